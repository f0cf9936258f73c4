//! `include ext_psi`: ext-psi's dialect, lowered to the syntax that the checker knows.
//!
//! Every leniency is a rewrite of the tree here. Nothing after this module knows which dialect it is looking at.

mod arrays;
mod callbacks;
mod constants;
mod decl;
mod globals;
mod impls;
mod layouts;
mod prototypes;
mod results;
mod signature;
mod tree;
mod types;
mod values;

use self::prototypes::Prototypes;
use crate::c::{C, Settings};
use crate::diagnostic::{Diagnostic, error};
use crate::lex::Kind;
use crate::link::Packages;
use crate::load::{Liberties, Piece};
use crate::pipeline::{Pipeline, Unit};
use crate::source::{Sources, Span};
use crate::syntax::{Impl, Item, LibrarySource, Name};

pub const LIBERTIES: Liberties = Liberties { quoted_includes_are_psi: true, bodies_end_items: true };

/// ext-psi knew the standard integer types without being told.
const PRELUDE: &str = "\
#define _GNU_SOURCE 1
#define _FILE_OFFSET_BITS 64
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>
";

/// `span` is the `include`, which stands for what no file spells out.
pub fn compile(
    pipeline: &mut Pipeline<'_>,
    mut pieces: Vec<Piece>,
    span: Span,
    outer: &Packages,
) -> Result<Unit, String> {
    layouts::refuse(&mut pieces, &pipeline.sources);
    // Before Clang, because a declaration that gives way to a header's is gone afterwards.
    let prototypes = Prototypes::gather(&pieces, &pipeline.sources);
    let settings = settings(&pieces, &pipeline.sources, outer);
    let (mut c, packages) = pipeline.read_c(&mut pieces, settings)?;
    let (mut items, mut type_names) = pipeline.parse(&pieces, &mut c);
    type_names.push(results::PHP_INT.into());
    c.probe(type_names, pipeline.ask())?;

    let warnings = &mut pipeline.sink.warnings;
    items.retain_mut(|item| {
        let Item::Impl(definition) = item else { return true };
        let lowered = impls::lower(definition, &c.facts, &prototypes);
        lowered.map_err(|decl| warnings.push(left_out(definition, &decl))).is_ok()
    });
    constants::lower(&mut items, &pieces, &pipeline.sources, &mut c.facts, span);
    check_and_link(pipeline, items, &mut c, &packages)
}

fn settings(pieces: &[Piece], sources: &Sources, outer: &Packages) -> Settings {
    let tokens = pieces.iter().flat_map(|piece| &piece.tokens).map(|&token| &sources[token]);
    let accessors = tokens.filter(|token| token.kind == Kind::Word).filter_map(|word| globals::accessor(&word.text));
    Settings {
        arguments: outer.compiler_flags(),
        prelude: PRELUDE,
        patterns: vec!["*".into()],
        names: accessors.map(|accessor| accessor.global.into()).collect(),
        headers_win: true,
    }
}

/// Only the linker can tell which of the declared functions this platform lacks, so their impls go in a later round.
fn check_and_link(
    pipeline: &mut Pipeline<'_>,
    mut items: Vec<Item>,
    c: &mut C,
    packages: &Packages,
) -> Result<Unit, String> {
    loop {
        let errors_before = pipeline.sink.errors.len();
        let block = pipeline.check(&items, c, Vec::new())?;
        let mut unit = pipeline.unit(items, block, c);
        let mut report = pipeline.link(&mut unit, c, packages);
        let pragmas: Vec<_> =
            report.missing_libraries.extract_if(.., |(source, _)| *source == LibrarySource::Pragma).collect();
        let count = unit.items.len();
        if report.missing_libraries.is_empty() {
            unit.items.retain(|item| {
                let Item::Impl(definition) = item else { return true };
                let missing = report.missing_symbols.iter().find(|(name, _)| tree::mentions(definition, name));
                missing.map(|(name, _)| pipeline.sink.warnings.push(left_out(definition, name))).is_none()
            });
        }
        if unit.items.len() == count {
            pipeline.sink.warnings.extend(pragmas.into_iter().map(|(_, missing)| missing));
            pipeline.sink.errors.extend(report.errors());
            return Ok(unit);
        }
        pipeline.sink.errors.truncate(errors_before);
        items = unit.items;
    }
}

fn left_out(definition: &Impl, decl: &str) -> Diagnostic {
    let Name { text: name, span } = &definition.signature.name;
    error(*span, format!("`{name}` is left out, because this platform has no `{decl}`"))
}
