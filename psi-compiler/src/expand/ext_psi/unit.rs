//! The files of one `include ext_psi`, before and after Clang has seen them.

use super::prototypes::Prototypes;
use super::{constants, globals, impls, layouts, macros, results, tags};
use crate::base::{Diagnostic, Kind, Sink, Sources, Span, Topic, error};
use crate::c::{C, Settings, Sight};
use crate::syntax::load::{Liberties, Piece};
use crate::syntax::{Impl, Item, Name};

pub const LIBERTIES: Liberties =
    Liberties { quoted_includes_are_psi: true, bodies_end_items: true, folders_may_be_empty: true };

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
    pub fn new(mut pieces: Vec<Piece>, sources: &mut Sources) -> Files {
        layouts::refuse(&mut pieces, sources);
        macros::keep_apart(&mut pieces, sources);
        Files { prototypes: Prototypes::gather(&pieces, sources), pieces }
    }

    pub fn settings(&self, sources: &Sources, arguments: Vec<String>) -> Settings {
        let tokens = self.pieces.iter().flat_map(|piece| &piece.tokens).map(|&token| &sources[token]);
        let accessors =
            tokens.filter(|token| token.kind == Kind::Word).filter_map(|word| globals::accessor(&word.text));
        Settings {
            arguments,
            prelude: format!("{PRELUDE}{}", tags::used_early(&self.pieces, sources)),
            patterns: vec!["*".into()],
            names: accessors.map(|accessor| accessor.global.into()).collect(),
            is_lenient: true,
            sight: Sight::OwnFile,
        }
    }

    /// `span` is the `include`, which stands for what no file spells out.
    pub fn rewrite(&self, items: &mut Vec<Item>, c: &mut C, sources: &Sources, span: Span, sink: &mut Sink) {
        items.retain_mut(|item| {
            let Item::Impl(definition) = item else { return true };
            if definition.ordered().is_some() {
                return true;
            }
            let lowered = impls::lower(definition, &c.facts, &self.prototypes);
            lowered.map_err(|decl| sink.warn(Topic::LeftOut, left_out(definition, &decl))).is_ok()
        });
        constants::lower(items, &self.pieces, sources, &mut c.facts, span);
    }
}

pub fn left_out(definition: &Impl, decl: &str) -> Diagnostic {
    let Name { text: name, span } = &definition.signature.name;
    error(*span, format!("`{name}` is left out, because this platform has no `{decl}`"))
}
