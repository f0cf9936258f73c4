//! The stages, in order.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;
use std::path::Path;

use proc_macro2::TokenStream;

use crate::base::{Ask, Environment, Kind, Sink, Sources, Span, Topic, error, render};
use crate::binding::{self, Binding};
use crate::c::{self, C};
use crate::check;
use crate::emit::{self, Unit};
use crate::expand::{self, ext_psi, rules};
use crate::ir::Block;
use crate::link::{self, Linked, Packages};
use crate::survey::{self, Entry, Survey};
use crate::syntax::load::{Liberties, Loader, Piece, Role};
use crate::syntax::{Item, Library, LibrarySource, lex, parse};

struct Pipeline<'a> {
    sources: Sources,
    sink: Sink,
    environment: &'a Environment<'a>,
    units: Vec<Unit>,
    /// What `bind` has made of each function.
    entries: Vec<Entry>,
    /// The C functions that it had to choose from.
    declared: BTreeSet<String>,
}

pub fn expand(input: TokenStream, environment: &Environment) -> TokenStream {
    let pipeline = Pipeline::run(input, environment);
    let mut output = pipeline.output();
    if let Some(folder) = &environment.surveys {
        let (file, line, column) = &environment.position;
        let path = folder.join(format!("{}-{line:06}-{column}.json", file.replace(['/', '\\'], "-")));
        let written =
            serde_json::to_vec(&pipeline.survey()).map_err(Into::into).and_then(|json| std::fs::write(&path, json));
        let failure = written.err().map(|cause| format!("could not write {}: {cause}", path.display()));
        output.extend(failure.map(|failure| quote::quote!(::core::compile_error!(#failure);)));
    }
    output
}

/// Compiles a `.psi` file, for the tool that is drafting it.
pub fn survey_file(path: &Path, environment: &Environment) -> Survey {
    let path = path.to_string_lossy();
    Pipeline::run(quote::quote!(include #path;), environment).survey()
}

/// Compiles a `.psi` file without linking it, for fuzzing and tests. Returns the error messages.
pub fn check_file(path: &Path, as_ext_psi: bool, ask: Ask<'_>) -> Vec<String> {
    let dialect = as_ext_psi.then(|| quote::quote!(ext_psi));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let environment = Environment::without_linker(path.parent().unwrap_or(path), ask);
    let pipeline = Pipeline::run(quote::quote!(include #dialect #name;), &environment);
    pipeline.output();
    pipeline.sink.errors.iter().map(|error| render::text(error, &pipeline.sources)).collect()
}

/// The IR of a block that has no mistakes.
#[cfg(test)]
pub fn checked(input: TokenStream, environment: &Environment) -> Block {
    let mut pipeline = Pipeline::run(input, environment);
    assert_eq!(pipeline.sink.errors, []);
    pipeline.units.remove(0).block
}

impl<'a> Pipeline<'a> {
    fn output(&self) -> TokenStream {
        let Pipeline { sources, sink, units, environment, .. } = self;
        let mut output = render::tokens(sink, sources);
        output.extend(emit::dependencies(sources));
        for unit in units {
            output.extend(if sink.errors.is_empty() {
                emit::unit(unit, sources, environment)
            } else {
                emit::remains(unit, sources)
            });
        }
        output
    }

    fn survey(self) -> Survey {
        let classes = self.units.iter().flat_map(|unit| &unit.block.classes);
        Survey {
            entries: self.entries,
            declared: self.declared,
            routines: self.units.iter().flat_map(|unit| survey::routines(&unit.block)).collect(),
            parents: classes
                .filter_map(|class| Some((class.name.text.clone(), class.parent.as_ref()?.name.clone())))
                .collect(),
            errors: self.sink.errors.iter().map(|error| render::text(error, &self.sources)).collect(),
        }
    }

    fn run(input: TokenStream, environment: &'a Environment<'a>) -> Self {
        let mut pipeline = Pipeline {
            sources: Sources::default(),
            sink: Sink::default(),
            environment,
            units: Vec::new(),
            entries: Vec::new(),
            declared: BTreeSet::new(),
        };
        let root = &environment.manifest_dir;
        let tokens = pipeline.sources.add(lex::lex_inline(input));
        let pieces = Loader::new(&mut pipeline.sources, root, Liberties::default()).load_tokens(tokens);
        if let Err(cause) = pipeline.native_unit(pieces) {
            pipeline.sink.errors.push(error(Span::START, cause));
        }
        pipeline
    }

    fn native_unit(&mut self, mut pieces: Vec<Piece>) -> Result<(), String> {
        if pieces.is_empty() {
            return Ok(());
        }
        let (mut c, packages) = self.read_c(&mut pieces, c::Settings::default())?;
        let (mut items, mut type_names) = self.parse(&pieces, &mut c);
        let binding = self.bind(&mut items, &mut c, &type_names, &packages)?;
        type_names.extend_from_slice(&binding.type_names);
        let block = self.check(&items, &mut c, type_names)?;
        let mut unit = self.unit(items, block, &c);
        let report = self.link(&mut unit, &c, &packages);
        self.sink.errors.extend(report.errors());
        self.units.push(unit);
        binding.explain(&mut self.sink.errors, &self.sources);
        self.entries = binding.entries;

        for piece in &pieces {
            if let Role::ExtPsi(paths) = &piece.role {
                let loader = Loader::new(&mut self.sources, &self.environment.manifest_dir, ext_psi::LIBERTIES);
                let files = ext_psi::Files::new(loader.load_paths(paths, &piece.folder), &mut self.sources);
                self.ext_psi_unit(files, Span::of(paths[0]), &packages)?;
            }
        }
        Ok(())
    }

    fn ext_psi_unit(&mut self, mut files: ext_psi::Files, span: Span, outer: &Packages) -> Result<(), String> {
        let settings = files.settings(&self.sources, outer.compiler_flags());
        let (mut c, packages) = self.read_c(&mut files.pieces, settings)?;
        let (mut items, mut type_names) = self.parse(&files.pieces, &mut c);
        type_names.extend(ext_psi::Files::TYPE_NAMES.map(String::from));
        c.probe(type_names, self.environment.ask)?;
        files.rewrite(&mut items, &mut c, &self.sources, span, &mut self.sink);

        // Only the linker can tell which of the declared functions this platform lacks, so their impls go in a later round.
        loop {
            let (errors_before, warnings_before) = (self.sink.errors.len(), self.sink.warnings.len());
            let block = self.check(&items, &mut c, Vec::new())?;
            let mut unit = self.unit(items, block, &c);
            let mut report = self.link(&mut unit, &c, &packages);
            let pragmas: Vec<_> =
                report.missing_libraries.extract_if(.., |(source, _)| *source == LibrarySource::Pragma).collect();
            let mut left_out = Vec::new();
            if report.missing_libraries.is_empty() {
                unit.items.retain(|item| {
                    let Item::Impl(definition) = item else { return true };
                    let missing = report.missing_symbols.iter().find(|(name, _)| ext_psi::mentions(definition, name));
                    missing
                        .map(|(name, _)| left_out.push((Topic::LeftOut, ext_psi::left_out(definition, name))))
                        .is_none()
                });
            }
            if left_out.is_empty() {
                self.sink.warnings.extend(pragmas.into_iter().map(|(_, missing)| (Topic::MissingLibrary, missing)));
                self.sink.errors.extend(report.errors());
                self.units.push(unit);
                return Ok(());
            }
            self.sink.errors.truncate(errors_before);
            self.sink.warnings.splice(warnings_before.., left_out);
            items = unit.items;
        }
    }

    fn read_c(&mut self, pieces: &mut Vec<Piece>, mut settings: c::Settings) -> Result<(C, Packages), String> {
        let packages = Packages::find(pieces, &self.sources, &self.environment.target);
        settings.arguments.extend(self.environment.target.clang_arguments());
        settings.arguments.extend(packages.compiler_flags());
        settings.arguments.extend(["-iquote".into(), self.environment.manifest_dir.display().to_string()]);
        let mut sink = Sink::default();
        let c = c::read(pieces, &mut self.sources, &settings, self.environment.ask, &mut sink)?;
        // The missing package is the cause of its missing headers, and is reported by itself.
        if c.is_broken && packages.lacks_any_of(pieces, &self.sources) {
            sink.errors.clear();
        }
        self.sink.append(sink);
        self.sources.dependencies.extend(c.facts.headers.iter().cloned());
        Ok((c, packages))
    }

    /// The items, and the C types that they spell out.
    fn parse(&mut self, pieces: &[Piece], c: &mut C) -> (Vec<Item>, Vec<String>) {
        let tree = parse::parse(pieces, &self.sources, &c.facts.names, &mut self.sink);
        c.is_broken |= pieces
            .iter()
            .any(|piece| matches!(piece.role, Role::Failed(_)) && self.sources[piece.tokens[0]].kind == Kind::String);
        c.poisoned.extend(tree.poisoned);
        let functions: Vec<_> = tree.items.iter().flat_map(expand::functions_of).collect();
        ([tree.items, functions].concat(), tree.type_names.into_iter().collect())
    }

    fn bind(
        &mut self,
        items: &mut Vec<Item>,
        c: &mut C,
        type_names: &[String],
        packages: &Packages,
    ) -> Result<Binding, String> {
        if c.is_broken || !binding::has_rules(items) {
            return Ok(Binding::default());
        }
        let symbols =
            if self.environment.scratch.is_some() { rules::symbols(items, &c.facts) } else { BTreeSet::new() };
        // If a library cannot be linked, the link of the whole unit says so.
        let lacking =
            link::lacking(&libraries(items), packages, &symbols, &self.environment.target).unwrap_or_default();
        self.declared = c.facts.function_names();
        let mut questions = type_names.to_vec();
        let bound = loop {
            c.probe(questions, self.environment.ask)?;
            match binding::write(items, c, &lacking, &self.sources, &mut self.sink) {
                Ok(bound) => break bound,
                Err(more) => questions = more,
            }
        };
        Ok(Binding::add(bound, items, c, &mut self.sources, &mut self.sink))
    }

    /// Checks again until Clang has answered all that the checker asks, which is nearly always at once.
    fn check(&mut self, items: &[Item], c: &mut C, type_names: Vec<String>) -> Result<Block, String> {
        let mut expected: BTreeSet<String> =
            type_names.into_iter().filter(|name| !c.facts.probes.contains_key(name)).collect();
        while !c.is_broken {
            let outcome = check::check(items, &c.facts, &c.poisoned, &self.sources);
            if outcome.questions.is_empty() {
                self.sink.append(outcome.sink);
                return Ok(outcome.block);
            }
            expected.extend(outcome.questions);
            c.probe(mem::take(&mut expected).into_iter().collect(), self.environment.ask)?;
        }
        Ok(Block::default())
    }

    fn unit(&self, items: Vec<Item>, block: Block, c: &C) -> Unit {
        let mut hasher = DefaultHasher::new();
        (&self.environment.position, self.units.len()).hash(&mut hasher);
        // Opcache's files hold the results of `pure` functions, which a header can change.
        c.facts.headers.iter().for_each(|header| std::fs::read(header).ok().hash(&mut hasher));
        self.sources.tokens.iter().for_each(|token| token.text.hash(&mut hasher));
        Unit { items, block, linked: Linked::default(), fingerprint: hasher.finish() }
    }

    fn link(&mut self, unit: &mut Unit, c: &C, packages: &Packages) -> link::Report {
        let Some(scratch) = &self.environment.scratch else { return link::Report::default() };
        let libraries = libraries(&unit.items);
        let job = link::Job {
            block: &unit.block,
            libraries: &libraries,
            packages,
            request: &c.request,
            facts: &c.facts,
            target: &self.environment.target,
            fingerprint: unit.fingerprint,
        };
        let mut report;
        (unit.linked, report) = job.run(scratch);
        report.warnings.drain(..).for_each(|warning| self.sink.warn(Topic::LeftOut, warning));
        self.sources.dependencies.extend(unit.linked.archives.iter().cloned());
        report
    }
}

fn libraries(items: &[Item]) -> Vec<&Library> {
    items.iter().filter_map(|item| if let Item::Library(library) = item { Some(library) } else { None }).collect()
}
