//! Every token of one macro invocation, inline or from a file, and where each came from.

use std::collections::HashMap;
use std::ops::{Index, Range};
use std::path::PathBuf;
use std::{iter, mem};

use index_vec::IndexVec;

use super::token::{FileId, Kind, Origin, Token};

index_vec::define_index_type! { pub struct TokenId = u32; }

/// A run of tokens, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub first: TokenId,
    pub last: TokenId,
}

impl Span {
    /// What is blamed where no token is to blame.
    pub const START: Span = Span { first: TokenId::from_raw_unchecked(0), last: TokenId::from_raw_unchecked(0) };

    pub fn of(token: TokenId) -> Span {
        Span { first: token, last: token }
    }

    pub fn to(self, end: Span) -> Span {
        Span { first: self.first, last: end.last }
    }
}

pub struct File {
    /// As the user would write it: relative to Cargo.toml where possible.
    pub name: String,
    pub text: String,
    /// The path in the `include` that led here.
    pub included_by: TokenId,
}

#[derive(Default)]
pub struct Sources {
    pub tokens: IndexVec<TokenId, Token>,
    pub files: IndexVec<FileId, File>,
    /// What must be built again when it changes.
    pub dependencies: Vec<PathBuf>,
    /// What the user wrote, of the tokens that have been replaced.
    written: HashMap<TokenId, String>,
}

impl Index<TokenId> for Sources {
    type Output = Token;

    fn index(&self, token: TokenId) -> &Token {
        &self.tokens[token]
    }
}

impl Sources {
    pub fn add(&mut self, tokens: Vec<Token>) -> Range<TokenId> {
        let start = self.tokens.len_idx();
        self.tokens.extend(tokens);
        start..self.tokens.len_idx()
    }

    pub fn add_directive(&mut self, text: String, blamed: TokenId) -> TokenId {
        self.tokens.push(Token { kind: Kind::Directive, text, spaced: true, origin: self[blamed].origin.clone() })
    }

    /// Makes a word stand for another, a number or a string. Messages still quote the word.
    pub fn replace(&mut self, id: TokenId, text: String) {
        let token = &mut self.tokens[id];
        token.kind = match text.bytes().next() {
            Some(b'"') => Kind::String,
            Some(b'0'..=b'9') => Kind::Number,
            _ => Kind::Word,
        };
        self.written.insert(id, mem::replace(&mut token.text, text));
    }

    pub fn line(&self, token: TokenId) -> usize {
        match &self[token].origin {
            Origin::File(file, range) => self.files[*file].text[..range.start].matches('\n').count() + 1,
            Origin::Inline(span, _) => span.start().line,
        }
    }

    /// The token's file, and then each whose `#include` led there.
    pub fn includers(&self, token: TokenId) -> impl Iterator<Item = FileId> {
        let file_of = |token: &Token| if let Origin::File(file, _) = token.origin { Some(file) } else { None };
        iter::successors(file_of(&self[token]), move |&file| {
            Some(&self[self.files[file].included_by]).filter(|by| by.kind == Kind::Directive).and_then(file_of)
        })
    }

    pub fn base_file(&self, token: TokenId) -> Option<FileId> {
        self.includers(token).last()
    }

    /// What the user wrote, on one line.
    pub fn text(&self, span: Span) -> String {
        let mut text = String::new();
        let tokens = self.tokens.raw.get(span.first.index()..=span.last.index()).unwrap_or_default();
        let tokens = tokens.iter().enumerate().filter(|(_, token)| !matches!(token.kind, Kind::Doc | Kind::Directive));
        for (offset, token) in tokens {
            if token.spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(self.written.get(&(span.first + offset)).unwrap_or(&token.text));
        }
        text
    }

    /// The Rust tokens that rustc should underline: the span's own, or the `include` that led to its file.
    pub fn anchor(&self, span: Span) -> (proc_macro2::Span, proc_macro2::Span) {
        match (&self[span.first].origin, &self[span.last].origin) {
            (Origin::Inline(first, _), Origin::Inline(_, last)) => (*first, *last),
            (Origin::File(file, _), _) | (_, Origin::File(file, _)) => {
                self.anchor(Span::of(self.files[*file].included_by))
            }
        }
    }
}
