//! From the tokens of the active items to their syntax trees. The parser recovers at `;` and `}`.

mod expr;
mod item;
mod signature;
mod statement;

use std::collections::BTreeSet;

use crate::diagnostic::{Diagnostic, Sink, error};
use crate::lex::{Kind, Token};
use crate::load::{Piece, Role};
use crate::source::{Sources, Span, TokenId};
use crate::syntax::{Item, Name, Signature};

type Parsed<T> = Result<T, Diagnostic>;

#[derive(Default)]
pub struct Tree {
    pub items: Vec<Item>,
    /// The C types that the items spell out, for Clang to resolve.
    pub type_names: BTreeSet<String>,
    /// The names that items which did not parse may have declared.
    pub poisoned: BTreeSet<String>,
}

/// `is_type` says whether a word is a typedef, without which `(x) - 1` is ambiguous.
pub fn parse(pieces: &[Piece], sources: &Sources, is_type: &dyn Fn(&str) -> bool, sink: &mut Sink) -> Tree {
    let mut tree = Tree::default();
    for piece in pieces {
        let mut parser = Parser::new(&piece.tokens, sources, is_type);
        let item = match &piece.role {
            Role::Psi => parser.item(&piece.folder),
            Role::Directive => parser.pragma(&piece.folder),
            Role::Failed(failure) => Err(failure.clone()),
            Role::C { .. } | Role::ExtPsi(_) => continue,
        };
        match item {
            Ok(Some(item)) => tree.items.push(item),
            Ok(None) => {}
            Err(failure) => {
                tree.poisoned.extend(parser.declared);
                parser.errors.push(failure);
            }
        }
        tree.type_names.extend(parser.type_names);
        sink.errors.extend(parser.errors);
    }
    tree
}

/// The argument of `#[psi_impl]`.
pub fn parse_signature(tokens: &[TokenId], sources: &Sources) -> Parsed<Signature> {
    let mut parser = Parser::new(tokens, sources, &|_| false);
    let signature = parser.signature()?;
    if parser.peek().is_some() {
        Err(parser.expected("the end of the signature").help("remove the rest: the Rust function is the body"))
    } else {
        Ok(signature)
    }
}

struct Parser<'a> {
    sources: &'a Sources,
    is_type: &'a dyn Fn(&str) -> bool,
    /// Without doc comments and directives.
    tokens: Vec<TokenId>,
    /// What to blame if there are no tokens at all.
    start: TokenId,
    at: usize,
    depth: usize,
    /// Those that the parser has recovered from.
    errors: Vec<Diagnostic>,
    type_names: Vec<String>,
    declared: Option<String>,
}

impl<'a> Parser<'a> {
    fn new(all: &[TokenId], sources: &'a Sources, is_type: &'a dyn Fn(&str) -> bool) -> Self {
        let tokens =
            all.iter().copied().filter(|&id| !matches!(sources[id].kind, Kind::Doc | Kind::Directive)).collect();
        let (errors, type_names, declared) = Default::default();
        Parser { sources, is_type, tokens, start: all[0], at: 0, depth: 0, errors, type_names, declared }
    }

    fn peek(&self) -> Option<&'a Token> {
        self.peek_ahead(0)
    }

    fn peek_ahead(&self, distance: usize) -> Option<&'a Token> {
        self.tokens.get(self.at + distance).map(|&id| &self.sources[id])
    }

    /// The next token's span, or the last one's at the end.
    fn here(&self) -> Span {
        Span::of(self.tokens.get(self.at).or(self.tokens.last()).copied().unwrap_or(self.start))
    }

    /// From `start` to the token just taken.
    fn since(&self, start: Span) -> Span {
        start.to(Span::of(self.tokens[..self.at].last().copied().unwrap_or(start.first).max(start.first)))
    }

    fn sees(&self, symbol: &str) -> bool {
        self.peek().is_some_and(|token| token.is(symbol))
    }

    fn sees_kind(&self, kind: Kind) -> bool {
        self.peek().is_some_and(|token| token.kind == kind)
    }

    fn take_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<Span> {
        let span = self.peek().filter(|token| wanted(token)).map(|_| self.here());
        self.at += usize::from(span.is_some());
        span
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.take_if(|token| token.is(symbol)).is_some()
    }

    fn keyword(&mut self, keyword: &str) -> Option<Span> {
        self.take_if(|token| token.is_keyword(keyword))
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) || self.keyword(text).is_some() {
            return Ok(());
        }
        let mut failure = self.expected(&format!("`{text}`"));
        // What follows a missing `;` is innocent, and usually on another line.
        let starts_next =
            self.peek().is_some_and(|next| next.is("}") || statement::is_keyword(next) || next.is_keyword("function"));
        if text == ";" && starts_next && self.at > 0 {
            failure.span = Span::of(self.tokens[self.at - 1]);
            failure.message = "expected `;` after this".into();
        }
        Err(failure)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        match self.peek() {
            Some(token) if token.kind == Kind::Invalid => error(self.here(), &token.text),
            Some(token) => error(self.here(), format!("expected {what}, found `{}`", token.text)),
            None => error(self.here(), format!("expected {what} after this")),
        }
    }

    fn token(&mut self, kind: Kind, what: &str) -> Parsed<Name> {
        let token = self.peek().filter(|token| token.kind == kind).ok_or_else(|| self.expected(what))?;
        let name = Name::new(token.text.trim_start_matches('$'), self.here());
        self.at += 1;
        Ok(name)
    }

    fn variable(&mut self, what: &str) -> Parsed<Name> {
        let word = self.peek().filter(|token| token.kind == Kind::Word);
        let help = word.map(|word| format!("write `${}`", word.text));
        self.token(Kind::Variable, what).map_err(|failure| help.into_iter().fold(failure, Diagnostic::help))
    }

    fn sees_name(&self) -> bool {
        self.sees_kind(Kind::Word) || self.sees("\\") || self.sees("::")
    }

    /// `a`, `a::b`, `a\b` or `\a`.
    fn php_name(&mut self, what: &str) -> Parsed<Name> {
        let start = self.here();
        _ = self.eat("\\") || self.eat("::");
        let mut text = self.token(Kind::Word, what)?.text;
        // In `int \NAME`, the backslash starts the next name.
        while self.take_if(|token| token.is("::") || (token.is("\\") && !token.spaced)).is_some() {
            text = format!("{text}\\{}", self.token(Kind::Word, "the rest of the name")?.text);
        }
        Ok(Name::new(text, self.since(start)))
    }

    /// Adjacent string literals, joined.
    fn string(&mut self, what: &str) -> Parsed<(Vec<u8>, Span)> {
        let (start, mut bytes) = (self.here(), Vec::new());
        loop {
            let span = self.token(Kind::String, what)?.span;
            bytes.extend(self.sources[span.first].bytes().map_err(|message| error(span, message))?);
            if !self.sees_kind(Kind::String) {
                return Ok((bytes, self.since(start)));
            }
        }
    }

    /// Items separated by commas, up to and including `close`.
    fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") && !self.sees(close) {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    /// The doc comments just before the next token, without their margins.
    fn docs(&self) -> String {
        let before = self.sources.tokens[..self.here().first].iter().rev();
        let count = before.take_while(|token| token.kind == Kind::Doc).count();
        let comments = &self.sources.tokens[self.here().first - count..self.here().first];
        let lines = comments.iter().flat_map(|comment| {
            let is_block = comment.text.contains('\n');
            comment
                .text
                .split('\n')
                .map(move |line| line.trim_start().strip_prefix('*').filter(|_| is_block).unwrap_or(line))
        });
        lines.map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect::<Vec<_>>().join("\n").trim().into()
    }

    /// Records an error, and skips what is left of the statement or member that began at `start`.
    fn recover(&mut self, failure: Diagnostic, start: usize, starts_next: impl Fn(&Token) -> bool) {
        self.errors.push(failure);
        let (failed_at, mut depth) = (self.at, 0_usize);
        self.at = start;
        while let Some(token) = self.peek() {
            if depth == 0 && (token.is("}") || (self.at >= failed_at && self.at > start && starts_next(token))) {
                break;
            }
            self.at += 1;
            depth = depth + usize::from(token.is("{")) - usize::from(token.is("}"));
            if depth == 0 && (token.is(";") || token.is("}")) {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests;
