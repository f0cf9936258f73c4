//! Asking which symbols a binding's libraries have, before there is a binding.

use std::collections::BTreeSet;
use std::path::Path;

use super::cc::{Link, Workshop};
use super::input::Search;
use super::packages::Packages;
use crate::base::{Diagnostic, Span, Target};
use crate::syntax::{Library, LibrarySource, Name};

/// The libraries of a binding that is yet to be written.
pub struct Libraries {
    all: Vec<Library>,
    packages: Packages,
}

impl Libraries {
    /// `names` are as they follow `lib`, and `packages` as they follow `lib pkg`.
    pub fn new(names: &[String], packages: &[String]) -> Result<Libraries, String> {
        let library = |name: &String, source| Library {
            name: Name::new(name, Span::START),
            source,
            folder: Path::new("").into(),
        };
        let plain = names.iter().map(|name| library(name, LibrarySource::Lib));
        let all: Vec<_> = plain.chain(packages.iter().map(|name| library(name, LibrarySource::PkgConfig))).collect();
        let target = Target::default();
        let packages = Packages::named(packages.iter().cloned(), &target);
        // Without a package there are no headers to read either.
        let from_packages: Vec<_> = all.iter().filter(|library| library.source == LibrarySource::PkgConfig).collect();
        links(&from_packages, &packages, &Workshop::new(&target)?)?;
        Ok(Libraries { all, packages })
    }

    pub fn compiler_flags(&self) -> Vec<String> {
        self.packages.compiler_flags()
    }

    pub fn lacking(&self, symbols: &BTreeSet<String>) -> Result<BTreeSet<String>, String> {
        lacking(&self.all.iter().collect::<Vec<_>>(), &self.packages, symbols, &Target::default())
    }
}

fn links(libraries: &[&Library], packages: &Packages, workshop: &Workshop) -> Result<Vec<Link>, String> {
    let describe = |Diagnostic { message, notes, .. }| [vec![message], notes].concat().join("\n");
    let mut links = Vec::new();
    for library in libraries {
        let inputs = Search { library, packages, workshop }.inputs().map_err(describe)?;
        links.extend(inputs.into_iter().map(|input| input.link));
    }
    Ok(links)
}

/// A header often declares more than its library was built with. Fails if a library cannot be linked at all.
pub fn lacking(
    libraries: &[&Library],
    packages: &Packages,
    symbols: &BTreeSet<String>,
    target: &Target,
) -> Result<BTreeSet<String>, String> {
    let (workshop, mut lacking) = (Workshop::new(target)?, BTreeSet::new());
    let links = if symbols.is_empty() { Vec::new() } else { links(libraries, packages, &workshop)? };
    // Some linkers name only the first few.
    while lacking.len() < symbols.len() {
        let undefined = workshop.undefined(&symbols.difference(&lacking).map(String::as_str).collect(), &links)?;
        let more = &(&undefined & symbols) - &lacking;
        if more.is_empty() {
            break;
        }
        lacking.extend(more);
    }
    Ok(lacking)
}
