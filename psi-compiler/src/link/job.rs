//! Compiling the shims of one unit, and proving that its symbols exist.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use psi_clang::Request;

use super::cc::{Link, Workshop};
use super::library::{not_found, path_of, resolve};
use super::packages::Packages;
use super::{assembly, layouts, shim};
use crate::base::{Diagnostic, Span, error};
use crate::ir::{Access, Block, Extern, ExternId, Shim};
use crate::syntax::{Library, LibrarySource};

#[derive(Default)]
pub struct Linked {
    pub links: Vec<Link>,
    /// The compiled shims.
    pub assembly: Option<String>,
    /// Static libraries, whose code becomes part of the extension.
    pub archives: Vec<PathBuf>,
}

#[derive(Default)]
pub struct Report {
    pub missing_libraries: Vec<(LibrarySource, Diagnostic)>,
    /// Each with the name that the C text knows it by.
    pub missing_symbols: Vec<(String, Diagnostic)>,
    pub failures: Vec<Diagnostic>,
}

impl Report {
    /// Symbols are missing because their library is, so they are no news then.
    pub fn errors(self) -> impl Iterator<Item = Diagnostic> {
        let symbols = if self.missing_libraries.is_empty() { self.missing_symbols } else { Vec::new() };
        let libraries = self.missing_libraries.into_iter().map(|(_, error)| error);
        libraries.chain(symbols.into_iter().map(|(_, error)| error)).chain(self.failures)
    }
}

pub struct Job<'a> {
    pub block: &'a Block,
    pub libraries: &'a [&'a Library],
    pub packages: &'a Packages,
    /// The C text and its flags.
    pub request: &'a Request,
    /// Whether Clang accepted that text, without which no shim compiles.
    pub is_c_sound: bool,
    pub fingerprint: u64,
}

impl Job<'_> {
    pub fn run(&self, scratch: &Path) -> (Linked, Report) {
        let (mut linked, mut report) = (Linked::default(), Report::default());
        let spans = self
            .libraries
            .iter()
            .map(|library| library.name.span)
            .chain(self.block.externs.iter().map(|item| item.span));
        if let Some(span) = spans.min()
            && let Err(failure) = self.try_run(scratch, span, &mut linked, &mut report)
        {
            report.failures.push(failure);
        }
        (linked, report)
    }

    fn try_run(&self, scratch: &Path, span: Span, linked: &mut Linked, report: &mut Report) -> Result<(), Diagnostic> {
        let failed = |cause: String| error(span, cause);
        let mut workshop = Workshop::new().map_err(failed)?;
        let mut wanted: Vec<(Link, Diagnostic, LibrarySource)> = Vec::new();
        for library in self.libraries {
            match resolve(library, self.packages) {
                Ok(links) => wanted
                    .extend(links.into_iter().map(|link| (link.clone(), not_found(library, &link), library.source))),
                Err(missing) => report.missing_libraries.push((library.source, missing)),
            }
        }
        if let Some(variadic) =
            self.block.externs.iter().find(|item| matches!(item.access, Access::Shim(Shim::Variadic { .. })))
        {
            wanted.push((Link::Name("ffi".into()), needs_libffi(variadic.span), LibrarySource::Lib));
        }
        if let Some(source) = shim::source(self.block, self.fingerprint).filter(|_| self.is_c_sound) {
            let assembly = workshop.compile(&format!("{}\n{source}", self.request.source), &self.request.arguments);
            linked.assembly = Some(assembly::localize(
                &assembly.map_err(|complaint| self.shim_failed(&complaint, span))?,
                self.fingerprint,
            ));
        }
        workshop.refer_to(self.block.externs.iter().filter_map(symbol)).map_err(failed)?;

        let all = |wanted: &[(Link, _, _)]| wanted.iter().map(|(link, ..)| link.clone()).collect::<Vec<_>>();
        let mut undefined = workshop.undefined(&all(&wanted), true);
        if undefined.is_err() {
            wanted.retain(|(link, missing, source)| {
                let is_usable = workshop.undefined(std::slice::from_ref(link), true).is_ok();
                report.missing_libraries.extend((!is_usable).then(|| (*source, missing.clone())));
                is_usable
            });
            undefined = workshop.undefined(&all(&wanted), true);
        }
        report.missing_symbols =
            undefined.map_err(failed)?.iter().map(|missing| self.undefined_symbol(missing, span)).collect();

        let by_path: Vec<PathBuf> = self.libraries.iter().filter_map(|library| path_of(library)).collect();
        for link in all(&wanted) {
            linked.links.push(match link {
                Link::File(path) if path.extension().is_some_and(|extension| extension == "a") => {
                    linked.archives.push(path.clone());
                    Link::File(path)
                }
                Link::File(path) if by_path.contains(&path) => {
                    Link::File(stand_in(&workshop, &path, scratch, self.fingerprint).map_err(failed)?)
                }
                link => link,
            });
        }
        Ok(())
    }

    fn undefined_symbol(&self, missing: &str, otherwise: Span) -> (String, Diagnostic) {
        let user = self.block.externs.iter().find(|item| symbol(item) == Some(missing) || item.name == missing);
        let user = user.or(self.block.externs.iter().find(|item| matches!(item.access, Access::Shim(_))));
        let (name, span) = user.map_or((missing, otherwise), |item| (&item.name, item.span));
        let undefined = error(span, format!("no linked library has the symbol `{missing}`"));
        (name.into(), undefined.help("link its library with `lib \"name\";` in this block, or check the spelling"))
    }

    fn shim_failed(&self, complaint: &str, otherwise: Span) -> Diagnostic {
        if let Some(record) = layouts::disputed(complaint) {
            let message = format!("Clang and the C compiler disagree on the layout of `{record}`");
            let help = "look for a flag in CC, or an `#ifdef` in the header, that only one of them sees";
            return error(otherwise, message).help(help);
        }
        let is_blamed =
            |(id, _): &(ExternId, &Extern)| complaint.contains(&format!("{}'", shim::symbol(self.fingerprint, *id)));
        let blamed = self.block.externs.iter_enumerated().find(is_blamed).map(|(_, item)| item);
        match self.block.externs.iter().find(|item| matches!(item.access, Access::Shim(Shim::Variadic { .. }))) {
            Some(variadic) if complaint.contains("ffi.h") => needs_libffi(variadic.span),
            _ => {
                let line = complaint
                    .lines()
                    .find_map(|line| line.split_once("error: "))
                    .map_or(complaint, |(_, message)| message);
                error(blamed.map_or(otherwise, |item| item.span), "the C compiler could not compile this").note(line)
            }
        }
    }
}

fn symbol(item: &Extern) -> Option<&str> {
    match &item.access {
        Access::Direct { symbol, .. } | Access::Address { symbol } => Some(symbol),
        Access::Indirect | Access::Shim(_) => None,
    }
}

/// A library with the same symbols whose soname is the real one's path, so that the loader finds that by its path.
/// A macro has no way to pass the linker an rpath.
fn stand_in(workshop: &Workshop, library: &Path, scratch: &Path, fingerprint: u64) -> Result<PathBuf, String> {
    let needed = workshop.undefined(&[], false)?;
    let defined: BTreeSet<String> = &needed - &workshop.undefined(&[Link::File(library.into())], false)?;
    let name =
        library.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let path = scratch.join(format!("{name}-{fingerprint:x}.so"));
    workshop.stand_in(&defined, library, &path).map(|()| path)
}

fn needs_libffi(span: Span) -> Diagnostic {
    error(span, "passing `...$rest` to C needs libffi")
        .help("install its development package (Debian and Ubuntu: `libffi-dev`)")
}
