//! Compiling the shims of one unit, and proving that its symbols exist.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use psi_clang::{Facts, Request};

use super::blame::{Blame, needs_libffi};
use super::cc::{Link, Workshop};
use super::input::{Input, Search};
use super::optional::{Optional, Survey};
use super::packages::Packages;
use super::{assembly, definitions, shim, stand_in};
use crate::base::{Diagnostic, Span, Target, error};
use crate::ir::{Block, Extern};
use crate::syntax::{Library, LibrarySource, Name};

#[derive(Default)]
pub struct Linked {
    pub links: Vec<Link>,
    /// The compiled shims.
    pub assembly: Option<String>,
    /// Static libraries, whose code becomes part of the extension.
    pub archives: Vec<PathBuf>,
    pub optional: Optional,
    /// Symbols to refer to, so that the linker does not drop their libraries as unused.
    pub anchors: BTreeSet<String>,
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
        let (fingerprint, prefix) = (self.fingerprint, workshop.symbol_prefix());
        let blame = Blame { block: self.block, inputs: &inputs, fingerprint, prefix, otherwise: span };
        let may_be_called = |input: &Input| self.facts.defines_functions || input.archives().next().is_some();
        let is_asked_for = inputs.iter().any(|(_, input)| may_be_called(input));
        let shims =
            self.compile_shims(&mut workshop, is_asked_for).map_err(|complaint| blame.shim_failed(&complaint))?;

        let links: Vec<Link> = inputs.iter().map(|(_, input)| input.link.clone()).collect();
        let symbols = self.block.externs.iter().filter_map(Extern::symbol).collect();
        let undefined = workshop.undefined(&symbols, &links).map_err(|complaint| blame.refused(&complaint))?;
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
                None => report.missing_symbols.push(blame.undefined_symbol(missing, &shims)),
            }
        }

        let defined = definitions::in_assembly(&shims, self.fingerprint);
        for (library, input) in &inputs {
            report.failures.extend(definitions::out_of_reach(&defined, library, input));
            linked.archives.extend(input.archives().cloned());
            linked.links.push(match input.load_as.as_ref().and_then(|soname| Some((soname, input.shared_object()?))) {
                Some((soname, real)) => Link::File(stand_in::build(&workshop, real, soname, scratch).map_err(failed)?),
                None => input.link.clone(),
            });
        }
        linked.anchors = definitions::between_libraries(inputs.iter().map(|(_, input)| input));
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
        if let Some(span) = self.block.first_variadic() {
            let ffi =
                Library { name: Name::new("ffi", span), source: LibrarySource::Lib, folder: Path::new("").into() };
            report.missing_libraries.extend(add(&ffi).err().map(|_| (ffi.source, needs_libffi(span))));
        }
        inputs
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
}
