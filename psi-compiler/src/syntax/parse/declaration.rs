//! C's declarations, for locals and parameters. Only the name is taken out: the rest is a type, for Clang to read.

use super::expr::is_within_type;
use super::parser::{Parsed, Parser};
use crate::base::{Kind, Span, Token, error};
use crate::syntax::tree::{Declarator, Name};

fn is_qualifier(token: &Token) -> bool {
    ["const", "volatile", "restrict"].iter().any(|word| token.is(word))
}

/// The words before the first `*` or name.
pub(super) struct Specifiers<'a> {
    words: Vec<&'a str>,
    span: Span,
}

impl<'a> Parser<'a> {
    /// An unknown word is taken for a type where nothing else would parse, so that the error can say so.
    pub(super) fn sees_declaration(&self) -> bool {
        let (Some(first), Some(second)) = (self.peek(), self.peek_ahead(1)) else { return false };
        let stars = (1..).take_while(|&distance| self.sees_ahead(distance, "*")).count();
        let has_name = self.peek_ahead(stars + 1).is_some_and(|name| name.kind == Kind::Word);
        let ends_declarator = ["=", ";", ",", "["].iter().any(|symbol| self.sees_ahead(stars + 2, symbol));
        let starts_declarator =
            second.kind == Kind::Word || second.is("*") || (second.is("(") && self.sees_ahead(2, "*"));
        first.is_type_keyword()
            || first.is("static")
            || (self.is_type(first) && starts_declarator)
            || (first.kind == Kind::Word && has_name && ends_declarator)
    }

    pub(super) fn specifiers(&mut self) -> Parsed<Specifiers<'a>> {
        if self.sees("static") {
            return Err(error(self.here(), "a local cannot be `static`").help("declare it as C, outside the function"));
        }
        let (start, mut words, mut has_type) = (self.here(), Vec::new(), false);
        let mut needs_tag = false;
        while let Some(token) = self.peek().filter(|token| token.kind == Kind::Word) {
            if has_type && !needs_tag && !token.is_type_keyword() {
                break;
            }
            (has_type, needs_tag) = (has_type || !is_qualifier(token), token.is_tag_keyword());
            words.push(token.text.as_str());
            self.at += 1;
        }
        if !has_type {
            return Err(self.expected("a C type"));
        }
        Ok(Specifiers { words, span: self.since(start) })
    }

    /// Up to a `=`, `,`, `;` or `)`.
    pub(super) fn declarator(&mut self, specifiers: &Specifiers<'a>) -> Parsed<Declarator> {
        let (mut words, mut name, mut depth) = (specifiers.words.clone(), None, 0_usize);
        while let Some(token) = self.peek() {
            let opens = token.is("(") || token.is("[");
            let closes = depth > 0 && (token.is(")") || token.is("]"));
            if name.is_none() && token.kind == Kind::Word && !is_qualifier(token) {
                name = Some(self.token(Kind::Word, "a name")?);
                continue;
            }
            if depth > 0 && token.kind == Kind::Variable {
                return Err(error(self.here(), "an array's length must be a constant")
                    .help("use `calloc(count, size)` or `buffer(size)`"));
            }
            let is_inner = depth > 0
                && (matches!(token.kind, Kind::Word | Kind::Number) || token.is("*") || is_within_type(token));
            if !(opens || closes || is_inner || (name.is_none() && (token.is("*") || is_qualifier(token)))) {
                break;
            }
            depth = depth + usize::from(opens) - usize::from(closes);
            words.push(&token.text);
            self.at += 1;
        }
        let name = name.ok_or_else(|| match self.sees_kind(Kind::Variable) {
            true => self.expected("a C name").help("a PHP variable has no declaration: assign it, as in `$x = 0;`"),
            false => self.expected("a C name"),
        })?;
        self.locals.push(name.text.clone());
        self.type_names.push(words.join(" "));
        Ok(Declarator { ty: Name::new(words.join(" "), specifiers.span), name })
    }
}
