//! Finding the libraries that a binding names, and asking which symbols they have.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::cc::{self, Link, Workshop};
use super::packages::Packages;
use crate::base::{Diagnostic, Span, error};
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
        let all = plain.chain(packages.iter().map(|name| library(name, LibrarySource::PkgConfig))).collect();
        let libraries = Libraries { all, packages: Packages::named(packages.iter().cloned()) };
        libraries
            .all
            .iter()
            .try_for_each(|library| resolve(library, &libraries.packages).map(drop))
            .map_err(describe)?;
        Ok(libraries)
    }

    pub fn compiler_flags(&self) -> Vec<String> {
        self.packages.compiler_flags()
    }

    pub fn lacking(&self, symbols: &BTreeSet<String>) -> Result<BTreeSet<String>, String> {
        lacking(&self.all.iter().collect::<Vec<_>>(), &self.packages, symbols)
    }
}

fn describe(Diagnostic { message, notes, .. }: Diagnostic) -> String {
    [vec![message], notes].concat().join("\n")
}

/// A header often declares more than its library was built with. Fails if a library cannot be linked at all.
pub fn lacking(
    libraries: &[&Library],
    packages: &Packages,
    symbols: &BTreeSet<String>,
) -> Result<BTreeSet<String>, String> {
    let mut links = Vec::new();
    for library in libraries.iter().filter(|_| !symbols.is_empty()) {
        links.extend(resolve(library, packages).map_err(describe)?.into_iter().map(|link| (library, link)));
    }
    let (all, mut lacking): (Vec<_>, _) = (links.iter().map(|(_, link)| link.clone()).collect(), BTreeSet::new());
    // Some linkers name only the first few.
    while lacking.len() < symbols.len() {
        let mut workshop = Workshop::new()?;
        workshop.refer_to(symbols.difference(&lacking).map(String::as_str))?;
        let undefined = workshop.undefined(&all, true).map_err(|complaint| {
            let unusable = links.iter().find(|(_, link)| workshop.undefined(std::slice::from_ref(link), true).is_err());
            unusable.map_or(complaint, |(library, link)| describe(not_found(library, link)))
        })?;
        let more = &(&undefined & symbols) - &lacking;
        if more.is_empty() {
            break;
        }
        lacking.extend(more);
    }
    Ok(lacking)
}

pub fn resolve(library: &Library, packages: &Packages) -> Result<Vec<Link>, Diagnostic> {
    let name = &library.name.text;
    match (library.source, path_of(library)) {
        (LibrarySource::PkgConfig, _) => packages.links(&library.name),
        (_, Some(path)) => Ok(vec![Link::File(path)]),
        _ if is_soname(name) => {
            Ok(vec![cc::find_file(name).map(Link::File).ok_or_else(|| not_found(library, &Link::Name(name.clone())))?])
        }
        // rustc would take what follows a colon for a new name.
        _ if name.contains(':') => Err(not_found(library, &Link::Name(name.clone()))),
        _ => Ok(vec![Link::Name(name.clone())]),
    }
}

/// Such as `libz.so.1`, by which PHP's FFI names a library.
fn is_soname(name: &str) -> bool {
    name.starts_with("lib")
        && name.split_once(".so.").is_some_and(|(_, version)| version.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn path_of(library: &Library) -> Option<PathBuf> {
    let is_path = library.source != LibrarySource::PkgConfig && library.name.text.contains('/');
    is_path.then(|| library.folder.join(&library.name.text).components().collect())
}

pub fn not_found(library: &Library, link: &Link) -> Diagnostic {
    let (name, span) = (&library.name.text, library.name.span);
    match (link, name.strip_prefix("lib")) {
        (Link::File(path), _) if path.is_file() => {
            error(span, format!("`{name}` is not a library that the linker can use"))
                .help("name a `.so` or `.a` file that was built for this platform")
        }
        (Link::File(_), _) => error(span, format!("cannot find the library `{name}`"))
            .help("a path is relative to Cargo.toml, or to the `.psi` file"),
        (Link::Name(name), Some(short)) if library.source != LibrarySource::PkgConfig => {
            let short = short.split(".so").next().unwrap_or(short);
            error(span, format!("cannot find the library `{name}`"))
                .help(format!("leave out `lib` and the ending: `lib \"{short}\";`"))
        }
        (Link::Name(name), _) => error(span, format!("cannot find the library `{name}`")).help(format!(
            "install the development package that has `lib{name}.so`, or add its folder to LIBRARY_PATH"
        )),
    }
}
