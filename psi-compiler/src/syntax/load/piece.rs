//! Items that are told apart, but not parsed yet.

use std::path::Path;
use std::rc::Rc;

use crate::base::{Diagnostic, Kind, Sources, TokenId};

/// The tokens of one top-level item.
#[derive(Debug)]
pub struct Piece {
    pub role: Role,
    pub tokens: Vec<TokenId>,
    /// What paths in it are relative to.
    pub folder: Rc<Path>,
}

#[derive(Debug)]
pub enum Role {
    C {
        lacks_semicolon: bool,
    },
    Directive,
    Psi,
    /// `include ext_psi …;` with its paths, whose files make a unit of their own.
    ExtPsi(Vec<TokenId>),
    Failed(Diagnostic),
}

impl Piece {
    /// A directive of psi's own, for which this piece takes the blame.
    pub fn beside(&self, directive: String, sources: &mut Sources) -> Piece {
        let tokens = vec![sources.add_directive(directive, self.tokens[0])];
        Piece { role: Role::Directive, tokens, folder: self.folder.clone() }
    }

    /// The word before the first parenthesis of C text, and its position.
    pub fn declared_function<'s>(&self, sources: &'s Sources) -> Option<(usize, &'s str)> {
        let position = self.tokens.windows(2).position(|pair| sources[pair[1]].is("("))?;
        matches!(self.role, Role::C { .. }).then_some((position, &sources[self.tokens[position]].text))
    }
}

/// The liberties that ext-psi's files take before they can even be parsed.
#[derive(Clone, Copy, Default)]
pub struct Liberties {
    pub quoted_includes_are_psi: bool,
    pub bodies_end_items: bool,
    pub folders_may_be_empty: bool,
}

/// Of each `lib pkg`. Clang needs their flags before the parser can run.
pub fn package_names(pieces: &[Piece], sources: &Sources) -> impl Iterator<Item = String> {
    pieces.iter().filter_map(|piece| {
        let mut tokens = piece.tokens.iter().map(|&token| &sources[token]).filter(|token| token.kind != Kind::Doc);
        let name = (tokens.next()?.is_keyword("lib") && tokens.next()?.is_keyword("pkg")).then(|| tokens.next())??;
        String::from_utf8(name.bytes().ok()?).ok()
    })
}
