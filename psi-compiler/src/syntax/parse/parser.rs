//! What all parts of the parser share: looking at tokens, taking them, and recovering.

use std::collections::BTreeMap;

use psi_clang::Category;

use crate::base::{Diagnostic, Kind, Sources, Span, Token, TokenId, error, limits};
use crate::syntax::habits;
use crate::syntax::tree::Name;

/// Without them, `(x) - 1` is ambiguous.
pub type CNames = BTreeMap<String, Category>;

pub type Parsed<T> = Result<T, Diagnostic>;

pub const STATEMENTS: [&str; 8] = ["let", "temp", "return", "set", "free", "pre_assert", "post_assert", "throw"];

pub fn starts_statement(token: &Token) -> bool {
    STATEMENTS.iter().any(|keyword| token.is_keyword(keyword))
}

pub struct Parser<'a> {
    pub sources: &'a Sources,
    pub c_names: &'a CNames,
    /// Without doc comments and directives.
    pub tokens: Vec<TokenId>,
    /// What to blame if there are no tokens at all.
    pub start: TokenId,
    pub at: usize,
    pub depth: usize,
    /// Those that the parser has recovered from.
    pub errors: Vec<Diagnostic>,
    pub type_names: Vec<String>,
    pub declared: Option<String>,
    /// The C names that the impl has defined so far.
    pub locals: Vec<String>,
}

impl<'a> Parser<'a> {
    pub fn new(all: &[TokenId], sources: &'a Sources, c_names: &'a CNames) -> Self {
        let tokens =
            all.iter().copied().filter(|&id| !matches!(sources[id].kind, Kind::Doc | Kind::Directive)).collect();
        let (errors, type_names, declared, locals) = Default::default();
        Parser { sources, c_names, tokens, start: all[0], at: 0, depth: 0, errors, type_names, declared, locals }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.peek_ahead(0)
    }

    pub fn peek_ahead(&self, distance: usize) -> Option<&'a Token> {
        self.tokens.get(self.at + distance).map(|&id| &self.sources[id])
    }

    /// The next token's span, or the last one's at the end.
    pub fn here(&self) -> Span {
        Span::of(self.tokens.get(self.at).or(self.tokens.last()).copied().unwrap_or(self.start))
    }

    /// From `start` to the token just taken.
    pub fn since(&self, start: Span) -> Span {
        start.to(Span::of(self.tokens[..self.at].last().copied().unwrap_or(start.first).max(start.first)))
    }

    pub fn sees(&self, symbol: &str) -> bool {
        self.peek().is_some_and(|token| token.is(symbol))
    }

    pub fn sees_ahead(&self, distance: usize, symbol: &str) -> bool {
        self.peek_ahead(distance).is_some_and(|token| token.is(symbol))
    }

    pub fn is_type(&self, token: &Token) -> bool {
        token.kind == Kind::Word && self.c_names.get(&token.text) == Some(&Category::Type)
    }

    /// Later stages recurse over the tree, so its height is bounded here.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let parsed = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        parsed
    }

    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            Err(error(self.here(), limits::too_deep()).help("give a part of this expression a `let` of its own"))
        } else {
            Ok(())
        }
    }

    pub fn sees_kind(&self, kind: Kind) -> bool {
        self.peek().is_some_and(|token| token.kind == kind)
    }

    pub fn take_if(&mut self, wanted: impl FnOnce(&Token) -> bool) -> Option<Span> {
        let span = self.peek().filter(|token| wanted(token)).map(|_| self.here());
        self.at += usize::from(span.is_some());
        span
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        self.take_if(|token| token.is(symbol)).is_some()
    }

    pub fn keyword(&mut self, keyword: &str) -> Option<Span> {
        self.take_if(|token| token.is_keyword(keyword))
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) || self.keyword(text).is_some() {
            return Ok(());
        }
        let mut failure = self.expected(&format!("`{text}`"));
        // What follows a missing `;` is innocent, and usually on another line.
        let starts_next =
            self.peek().is_some_and(|next| next.is("}") || starts_statement(next) || next.is_keyword("function"));
        if text == ";" && starts_next && self.at > 0 {
            failure.span = Span::of(self.tokens[self.at - 1]);
            failure.message = "expected `;` after this".into();
        }
        Err(failure)
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        match self.peek() {
            Some(token) if token.kind == Kind::Invalid => error(self.here(), &token.text),
            Some(token) if token.is("and") || token.is("or") => {
                let operator = if token.is("and") { "&&" } else { "||" };
                error(self.here(), format!("there is no `{}`", token.text)).help(format!("write `{operator}`"))
            }
            Some(token) => error(self.here(), format!("expected {what}, found `{}`", token.text)),
            None => error(self.here(), format!("expected {what} after this")),
        }
    }

    /// Reports and skips words such as `public`, so that what follows is still checked.
    pub fn skip_modifiers_of_php(&mut self, allowed: &[&str]) {
        let is_foreign = |token: &&Token| !allowed.iter().any(|word| token.is_keyword(word));
        // Before a `$name` or a `::`, it is a class of that name.
        let is_type = |next: &Token| !next.is("?") && next.kind != Kind::Word;
        while let Some(habit) = self.peek().filter(is_foreign).and_then(habits::modifier)
            && !self.peek_ahead(1).is_none_or(is_type)
        {
            self.errors.push(habit.at(self.here()));
            self.at += 1;
        }
    }

    pub fn token(&mut self, kind: Kind, what: &str) -> Parsed<Name> {
        let token = self.peek().filter(|token| token.kind == kind).ok_or_else(|| self.expected(what))?;
        let name = Name::new(token.text.trim_start_matches('$'), self.here());
        self.at += 1;
        Ok(name)
    }

    pub fn variable(&mut self, what: &str) -> Parsed<Name> {
        let word = self.peek().filter(|token| token.kind == Kind::Word);
        let help = word.map(|word| format!("write `${}`", word.text));
        self.token(Kind::Variable, what).map_err(|failure| help.into_iter().fold(failure, Diagnostic::help))
    }

    pub fn sees_name(&self) -> bool {
        self.sees_kind(Kind::Word) || self.sees("\\") || self.sees("::")
    }

    /// `a`, `a::b`, `a\b` or `\a`.
    pub fn php_name(&mut self, what: &str) -> Parsed<Name> {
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
    pub fn string(&mut self, what: &str) -> Parsed<(Vec<u8>, Span)> {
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
    pub fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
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
    pub fn docs(&self) -> String {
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
    pub fn recover(&mut self, failure: Diagnostic, start: usize, starts_next: impl Fn(&Token) -> bool) {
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
