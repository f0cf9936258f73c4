//! Compiling the shims of one unit, and proving that its symbols exist.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use psi_clang::{Facts, Request};

use super::cc::{Link, Workshop};
use super::input::{Input, Search};
use super::optional::{Optional, Survey};
use super::packages::Packages;
use super::{assembly, definitions, layouts, shim, stand_in};
use crate::base::{Diagnostic, Span, Target, error};
use crate::ir::{Access, Block, Extern, ExternId, Shim};
use crate::syntax::{Library, LibrarySource, Name};

#[derive(Default)]
pub struct Linked {
    pub links: Vec<Link>,
    /// The compiled shims.
    pub assembly: Option<String>,
    /// Static libraries, whose code becomes part of the extension.
    pub archives: Vec<PathBuf>,
    pub optional: Optional,
}

#[derive(Default)]
pub struct Report {
    pub missing_libraries: Vec<(LibrarySource, Diagnostic)>,
    /// Each with the name that the C text knows it by.
    pub missing_symbols: Vec<(String, Diagnostic)>,
    pub failures: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl Report {
    /// Symbols are missing because their library is, so they are no news then.
    pub fn errors(self) -> impl Iterator<Item = Diagnostic> {
        let symbols = if self.missing_libraries.is_empty() { self.missing_symbols } else { Vec::new() };
        let libraries = self.missing_libraries.into_iter().map(|(_, error)| error);
        libraries.chain(symbols.into_iter().map(|(_, error)| error)).chain(self.failures)
    }
}

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub block: &'a Block,
    pub libraries: &'a [&'a Library],
    pub packages: &'a Packages,
    /// The C text and its flags.
    pub request: &'a Request,
    pub facts: &'a Facts,
    pub target: &'a Target,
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
        let mut workshop = Workshop::new(self.target).map_err(failed)?;
        let inputs = self.inputs(&workshop, report);
        let may_be_called = |input: &Input| self.facts.defines_functions || input.archives().next().is_some();
        let is_asked_for = inputs.iter().any(|(_, input)| may_be_called(input));
        let shims =
            self.compile_shims(&mut workshop, is_asked_for).map_err(|complaint| self.shim_failed(&complaint, span))?;

        let links: Vec<Link> = inputs.iter().map(|(_, input)| input.link.clone()).collect();
        let symbols = self.block.externs.iter().filter_map(Extern::symbol).collect();
        let undefined = workshop.undefined(&symbols, &links).map_err(|complaint| refused(&complaint, &inputs, span))?;
        if self.is_c_sound() {
            let (Job { block, facts, fingerprint, .. }, inputs) = (*self, inputs.iter().map(|(_, input)| input));
            let survey = Survey {
                block,
                names: &facts.names,
                workshop: &workshop,
                inputs: &inputs.collect::<Vec<_>>(),
                fingerprint,
            };
            linked.optional = survey.run().map_err(failed)?;
        }
        for missing in &undefined {
            match linked.optional.user_of(missing) {
                Some(span) => report.warnings.push(error(span, format!(
                    "no linked library has the symbol `{missing}`, so on this machine PHP will not have this function"
                ))),
                None => report.missing_symbols.push(self.undefined_symbol(missing, &shims, &inputs, span)),
            }
        }

        let defined = definitions::in_assembly(&shims, self.fingerprint);
        for (library, input) in &inputs {
            report.failures.extend(definitions::out_of_reach(&defined, library, input));
            linked.archives.extend(input.archives().cloned());
            linked.links.push(match input.load_as.as_ref().and_then(|soname| Some((soname, input.shared_object()?))) {
                Some((soname, real)) => Link::File(stand_in::build(&workshop, &real, soname, scratch).map_err(failed)?),
                None => input.link.clone(),
            });
        }
        // Or Rust's own code would need libgcc_s.
        linked.links.extend(self.target.is_static.then(|| workshop.find_file("libgcc_eh.a")).flatten().map(Link::File));
        linked.assembly = self.assembly(&shims, &defined, linked);
        Ok(())
    }

    fn inputs(&self, workshop: &Workshop, report: &mut Report) -> Vec<(Library, Input)> {
        let mut inputs = Vec::new();
        let mut add = |library: &Library| {
            let found = Search { library, packages: self.packages, workshop }.inputs()?;
            inputs.extend(found.into_iter().map(|input| (library.clone(), input)));
            Ok(())
        };
        for library in self.libraries {
            report.missing_libraries.extend(add(library).err().map(|missing: Diagnostic| (library.source, missing)));
        }
        if let Some(span) = self.first_variadic() {
            let ffi =
                Library { name: Name::new("ffi", span), source: LibrarySource::Lib, folder: Path::new("").into() };
            report.missing_libraries.extend(add(&ffi).err().map(|_| (ffi.source, needs_libffi(span))));
        }
        inputs
    }

    fn first_variadic(&self) -> Option<Span> {
        let mut externs = self.block.externs.iter();
        externs.find(|item| matches!(item.access, Access::Shim(Shim::Variadic { .. }))).map(|item| item.span)
    }

    /// No shim compiles unless Clang accepted the text.
    fn is_c_sound(&self) -> bool {
        self.facts.diagnostics.is_empty()
    }

    /// Empty if there are none, unless the block's own C `is_asked_for` by a library.
    fn compile_shims(&self, workshop: &mut Workshop, is_asked_for: bool) -> Result<String, String> {
        let source = shim::source(self.block, self.fingerprint).or_else(|| is_asked_for.then(String::new));
        let Some(source) = source.filter(|_| self.is_c_sound()) else { return Ok(String::new()) };
        // Clang has to be told the target. The C compiler was chosen for it.
        let arguments = &self.request.arguments;
        let arguments: Vec<_> = arguments.iter().filter(|flag| !flag.starts_with("--target=")).cloned().collect();
        workshop.compile(&format!("{}\n{source}", self.request.source), &arguments)
    }

    fn assembly(&self, shims: &str, defined: &BTreeSet<&str>, linked: &Linked) -> Option<String> {
        let own = shims.to_owned() + &linked.optional.assembly(self.target.architecture(), self.fingerprint);
        let aliases = (!linked.archives.is_empty()).then(|| definitions::aliases(defined, self.fingerprint));
        (!own.is_empty()).then(|| assembly::localize(&own, self.fingerprint) + &aliases.unwrap_or_default())
    }

    fn undefined_symbol(
        &self,
        missing: &str,
        shims: &str,
        inputs: &[(Library, Input)],
        otherwise: Span,
    ) -> (String, Diagnostic) {
        let externs = &self.block.externs;
        let user = externs.iter().find(|item| item.symbol() == Some(missing) || item.name == missing);
        let archive = inputs.iter().find(|(_, input)| input.archives().next().is_some());
        if let Some((library, _)) = archive.filter(|_| user.is_none() && !shims.contains(missing)) {
            let undefined = error(
                library.name.span,
                format!("no linked library has the symbol `{missing}`, which an archive needs"),
            );
            return (
                missing.into(),
                undefined.help("link its library with a `lib` after this one, or define it in this block"),
            );
        }
        let user = user.or(externs.iter().find(|item| matches!(item.access, Access::Shim(_))));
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
        match self.first_variadic() {
            Some(span) if complaint.contains("ffi.h") => needs_libffi(span),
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

/// Each library could be found, but they do not link with the block.
fn refused(complaint: &str, inputs: &[(Library, Input)], otherwise: Span) -> Diagnostic {
    let is_named = |input: &Input| {
        input.files.iter().filter_map(|file| file.file_name()?.to_str()).any(|name| complaint.contains(name))
    };
    let span = inputs.iter().find(|(_, input)| is_named(input)).map_or(otherwise, |(library, _)| library.name.span);
    let failure = error(span, "the linker cannot use this library with this block");
    if let Some((before, _)) = complaint.split_once(": TLS ") {
        let name = before.rsplit(' ').next().unwrap_or(before);
        return error(span, format!("the library and this block disagree on whether `{name}` is thread-local"))
            .help("declare it as the library does, with or without `_Thread_local`");
    }
    let failure = failure
        .note(complaint.lines().filter(|line| !line.starts_with("collect2")).take(3).collect::<Vec<_>>().join("\n"));
    match complaint.contains("-fPIC") {
        true => failure.help("an extension is a shared library, so compile the archive with -fPIC"),
        false => failure,
    }
}

fn needs_libffi(span: Span) -> Diagnostic {
    error(span, "passing `...$rest` to C needs libffi")
        .help("install its development package (Debian and Ubuntu: `libffi-dev`)")
}
