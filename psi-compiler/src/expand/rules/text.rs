//! Generated text, with marks that say which of the user's tokens is to blame for what follows.

use std::ops::Range;

use crate::base::{FileId, Kind, Origin, Sources, Span, Token, TokenId};
use crate::syntax::lex::lex_file;

/// It is a comment, so it can stand between any two tokens.
pub fn mark(span: Span) -> String {
    format!("/*@{}*/", span.first.index())
}

/// The user's own text, with what `meaning` gives in place of some C names.
pub fn quoted(span: Span, sources: &Sources, meaning: impl Fn(&str) -> Option<String>) -> String {
    let (mut text, mut is_field) = (String::new(), false);
    for id in (span.first.index()..=span.last.index()).map(TokenId::new) {
        let token = &sources[id];
        if matches!(token.kind, Kind::Doc | Kind::Directive) {
            continue;
        }
        // After a slash, a mark would begin a line comment.
        let space = if id > span.first && (token.spaced || text.ends_with('/')) { " " } else { "" };
        let replacement = (token.kind == Kind::Word && !is_field).then(|| meaning(&token.text)).flatten();
        text += &format!("{space}{}{}", mark(Span::of(id)), replacement.as_ref().unwrap_or(&token.text));
        is_field = token.is(".") || token.is("->");
    }
    text
}

/// A declaration of `name`.
pub fn declared(ty: &psi_clang::Type, name: &str) -> String {
    let spelling = ty.spelling.strip_suffix("const").or(ty.spelling.strip_prefix("const ").filter(|_| ty.is_const));
    let spelling = spelling.unwrap_or(&ty.spelling).trim_end_matches("restrict").trim_end_matches("__");
    format!("{spelling}{}{name}", if spelling.ends_with('*') { "" } else { " " })
}

/// Text with marks.
pub struct Written(pub String);

impl Written {
    /// Each token, and what stands before it.
    fn pieces(&self) -> impl Iterator<Item = (&str, Range<usize>, Token)> {
        let mut end = 0;
        lex_file(&self.0, FileId::new(0)).into_iter().filter_map(move |token| {
            let Origin::File(_, range) = token.origin.clone() else { return None };
            Some((&self.0[std::mem::replace(&mut end, range.end)..range.start], range, token))
        })
    }

    /// Each has the origin of the token that is to blame for it.
    pub fn tokens(&self, sources: &Sources) -> Vec<Token> {
        let mut blamed = TokenId::new(0);
        let tokens = self.pieces().map(|(before, _, token)| {
            let last_mark = before.rsplit_once("/*@").and_then(|(_, rest)| rest.split('*').next()?.parse().ok());
            blamed = last_mark.map_or(blamed, TokenId::new);
            Token { spaced: before.contains([' ', '\n']), origin: sources[blamed].origin.clone(), ..token }
        });
        tokens.collect()
    }

    pub fn without_marks(&self) -> String {
        let layout = |before: &str| before.replace(|c: char| !c.is_whitespace(), "");
        self.pieces().map(|(before, range, _)| layout(before) + &self.0[range]).collect()
    }
}
