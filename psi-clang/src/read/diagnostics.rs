//! Clang's errors, each traced back to a byte of the source.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clang::diagnostic::Severity;
use clang::source::{Location, SourceLocation};
use clang::{Entity, EntityKind, TranslationUnit};

use super::parser::MAIN_FILE;
use crate::facts::{Diagnostic, Facts};

pub fn read(unit: &TranslationUnit<'_>, entities: &[Entity<'_>], facts: &mut Facts) {
    // For each header, the byte of the `#include` in the source that first led to it.
    let mut included_at = BTreeMap::<PathBuf, usize>::new();
    let mut current = 0;
    for directive in entities.iter().filter(|entity| entity.get_kind() == EntityKind::InclusionDirective) {
        current = directive.get_location().and_then(offset_in_source).unwrap_or(current);
        if let Some(file) = directive.get_file() {
            included_at.entry(file.get_path()).or_insert(current);
        }
    }

    for diagnostic in unit.get_diagnostics().iter().filter(|diagnostic| diagnostic.get_severity() >= Severity::Error) {
        let Location { file, line, offset, .. } = diagnostic.get_location().get_expansion_location();
        let header = file.map(|file| file.get_path()).filter(|path| path.as_os_str() != MAIN_FILE);
        facts.diagnostics.push(Diagnostic {
            message: diagnostic.get_text(),
            offset: header.as_ref().and_then(|path| included_at.get(path).copied()).unwrap_or(offset as usize),
            in_header: header.map(|path| format!("{}:{line}", path.display())),
            notes: (diagnostic.get_children().iter())
                .filter(|note| !note.get_text().starts_with("in file included from"))
                .filter_map(|note| offset_in_source(note.get_location()))
                .collect(),
        });
    }
    facts.headers = included_at.into_keys().collect();
}

fn offset_in_source(location: SourceLocation<'_>) -> Option<usize> {
    let location = location.get_expansion_location();
    (location.file?.get_path().as_os_str() == MAIN_FILE).then_some(location.offset as usize)
}
