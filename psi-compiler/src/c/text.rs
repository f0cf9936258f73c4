//! The translation unit that Clang reads, and the way back from its bytes to tokens.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;

use super::aliases::OWN_PREFIX;
use super::spellings;
use crate::base::{Kind, Sources, TokenId};
use crate::syntax::load::{Piece, Role};

pub struct Text {
    pub source: String,
    /// Where each token starts, its piece's index, and the token. Ascending.
    starts: Vec<(usize, usize, TokenId)>,
    fallbacks: Vec<(Range<usize>, &'static str)>,
}

/// The macro that is defined if what follows this conditional directive is active.
pub fn marker(directive: TokenId) -> String {
    format!("{OWN_PREFIX}after_{}", directive.index())
}

impl Text {
    pub fn assemble(prelude: &str, fallbacks: &BTreeSet<&'static str>, pieces: &[Piece], sources: &Sources) -> Text {
        let mut text = Text { source: prelude.into(), starts: Vec::new(), fallbacks: Vec::new() };
        for &name in fallbacks {
            let start = text.source.len();
            _ = writeln!(text.source, "typedef {} {name};", spellings::fallback_definition(name));
            text.fallbacks.push((start..text.source.len(), name));
        }
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| !matches!(piece.role, Role::Failed(_))) {
            for &id in &piece.tokens {
                match (sources[id].kind, &piece.role) {
                    (Kind::Directive, _) => text.directive(index, id, piece, sources),
                    (Kind::Doc, _) => {}
                    (Kind::Invalid, Role::C { .. }) => text.push(index, id, "@ "),
                    (_, Role::C { .. }) => text.push(index, id, &format!("{} ", sources[id].text)),
                    _ => {}
                }
            }
            match piece.role {
                Role::C { lacks_semicolon: true } => text.source.push_str(";\n"),
                Role::C { .. } => text.source.push('\n'),
                _ => {}
            }
        }
        text
    }

    fn push(&mut self, piece: usize, token: TokenId, text: &str) {
        self.starts.push((self.source.len(), piece, token));
        self.source.push_str(text);
    }

    fn directive(&mut self, index: usize, id: TokenId, piece: &Piece, sources: &Sources) {
        let token = &sources[id];
        // Clang would look beside the main file, which is not where any of this was written.
        let quoted =
            token.directive().filter(|(name, _)| *name == "include").and_then(|(_, path)| path.strip_prefix('"'));
        let beside = quoted.and_then(|path| path.split('"').next()).map(|path| piece.folder.join(path));
        let line = match beside.filter(|path| path.is_file()).as_ref().and_then(|path| path.to_str()) {
            Some(path) if !path.contains(['"', '\n']) => format!("include \"{path}\""),
            Some(path) if !path.contains(['>', '\n']) => format!("include <{path}>"),
            _ => token.text.clone(),
        };
        self.source.push('\n');
        self.push(index, id, &format!("#{line}\n"));
        if token.is_conditional() {
            _ = writeln!(self.source, "#define {}", marker(id));
        }
    }

    /// The piece and the token at a byte.
    pub fn token_at(&self, offset: usize) -> Option<(usize, TokenId)> {
        let (_, piece, token) =
            self.starts[self.starts.partition_point(|(start, ..)| *start <= offset).checked_sub(1)?];
        Some((piece, token))
    }

    pub fn first_token(&self) -> Option<(usize, TokenId)> {
        self.starts.first().map(|&(_, piece, token)| (piece, token))
    }

    pub fn fallback_at(&self, offset: usize) -> Option<&'static str> {
        self.fallbacks.iter().find(|(range, _)| range.contains(&offset)).map(|(_, name)| *name)
    }
}
