//! The files of one `include ext_psi`, before and after Clang has seen them.

use super::prototypes::Prototypes;
use super::{constants, globals, impls, layouts, results};
use crate::base::{Diagnostic, Kind, Sources, Span, error};
use crate::c::{C, Settings};
use crate::syntax::load::{Liberties, Piece};
use crate::syntax::{Impl, Item, Name};

pub const LIBERTIES: Liberties = Liberties { quoted_includes_are_psi: true, bodies_end_items: true };

/// ext-psi knew the standard integer types without being told.
const PRELUDE: &str = "\
#define _GNU_SOURCE 1
#define _FILE_OFFSET_BITS 64
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
";

pub struct Files {
    pub pieces: Vec<Piece>,
    prototypes: Prototypes,
}

impl Files {
    /// The C types that the rewrites spell out.
    pub const TYPE_NAMES: [&str; 1] = [results::PHP_INT];

    /// This comes before Clang, because a declaration that gives way to a header's is gone afterwards.
    pub fn new(mut pieces: Vec<Piece>, sources: &Sources) -> Files {
        layouts::refuse(&mut pieces, sources);
        Files { prototypes: Prototypes::gather(&pieces, sources), pieces }
    }

    pub fn settings(&self, sources: &Sources, arguments: Vec<String>) -> Settings {
        let tokens = self.pieces.iter().flat_map(|piece| &piece.tokens).map(|&token| &sources[token]);
        let accessors =
            tokens.filter(|token| token.kind == Kind::Word).filter_map(|word| globals::accessor(&word.text));
        Settings {
            arguments,
            prelude: PRELUDE,
            patterns: vec!["*".into()],
            names: accessors.map(|accessor| accessor.global.into()).collect(),
            headers_win: true,
        }
    }

    /// Returns the warnings. `span` is the `include`, which stands for what no file spells out.
    pub fn rewrite(&self, items: &mut Vec<Item>, c: &mut C, sources: &Sources, span: Span) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        items.retain_mut(|item| {
            let Item::Impl(definition) = item else { return true };
            if definition.ordered().is_some() {
                return true;
            }
            let lowered = impls::lower(definition, &c.facts, &self.prototypes);
            lowered.map_err(|decl| warnings.push(left_out(definition, &decl))).is_ok()
        });
        constants::lower(items, &self.pieces, sources, &mut c.facts, span);
        warnings
    }
}

pub fn left_out(definition: &Impl, decl: &str) -> Diagnostic {
    let Name { text: name, span } = &definition.signature.name;
    error(*span, format!("`{name}` is left out, because this platform has no `{decl}`"))
}
