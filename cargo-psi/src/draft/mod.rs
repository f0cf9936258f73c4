//! Drafting a `.psi` file from C headers.
//!
//! A fact is stated only if types and names leave nothing to ask. Any other is proposed in a comment, under a question
//! that stands once for all the functions it concerns. A wrong question costs the user a moment; a wrong guess corrupts
//! memory. Which functions still lack a fact is the compiler's to say.

mod constants;
mod context;
mod conventions;
mod gaps;
mod handles;
mod hazards;
mod headers;
mod library;
mod parameters;
mod results;
mod sheet;
mod structs;
mod text;
mod words;

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use psi_clang::{Function, glob_matches};
use psi_compiler::Environment;
use psi_compiler::survey::{Fate, Survey};

use self::context::Context;
use self::handles::Handles;
pub use self::headers::Header;
pub use self::library::Library;
use self::sheet::Sheet;

const HEADING: &str = "\
// Drafted by `cargo psi new`, and yours to edit.
//
// Each TODO is a question that the header does not answer, with the likely answer below it, in which words in capitals
// are blanks. Look it up in the library's manual, correct the answer and uncomment it. `cargo psi report` shows what is
// still missing. Types do not show every precondition, so read `cargo psi expand`, too.
";

pub struct Order<'a> {
    pub namespace: &'a str,
    pub headers: &'a [Header],
    pub library: Library,
    /// Globs for the names to draft. With none, all are.
    pub patterns: &'a [String],
    /// Where the draft goes.
    pub path: &'a Path,
}

pub struct Draft {
    /// How many functions are ready.
    pub bound: usize,
    /// How many are not.
    pub left: usize,
    pub questions: usize,
    pub constants: usize,
    pub classes: usize,
}

pub fn draft(order: Order<'_>) -> Result<Draft> {
    let (facts, includes) = headers::read(order.headers, order.library.linked()?.compiler_flags())?;
    let own = headers::belonging_to_library(order.headers, &facts);
    let library = order.library.or_named_by(&facts)?;
    let is_own = |header: &Path| own.iter().any(|own| own == header);
    let is_wanted = |name: &str| order.patterns.is_empty() || order.patterns.iter().any(|p| glob_matches(p, name));

    let mut functions: Vec<_> = facts.functions.iter().map(|(name, function)| (name.as_str(), function)).collect();
    functions.retain(|(_, function)| function.header.as_ref().is_some_and(|(header, _)| is_own(header)));
    functions.sort_by_key(|(_, function)| function.position);
    let wanted: Vec<_> = functions.iter().copied().filter(|(name, _)| is_wanted(name)).collect();
    let functions = present(&functions, &wanted, &library)?;
    let handles = Handles::find(order.namespace, &facts, &functions);
    let context = Context {
        namespace: order.namespace,
        facts: &facts,
        declared: facts.function_names(),
        functions: &functions,
        wanted: &wanted,
        handles,
    };

    let constants = constants::draft(&context, |name, header| is_own(header) && is_wanted(name));
    ensure!(
        !wanted.is_empty() || constants.count > 0,
        "found no function and no constant{}",
        if order.patterns.is_empty() { "\nhelp: name the header that declares them" } else { " that --match allows" }
    );
    let mut sheet = Sheet::default();
    for &(name, function) in functions.iter().filter(|(name, _)| is_wanted(name)) {
        hazards::note(&context, &mut sheet, name, function);
        parameters::note(&context, &mut sheet, name, function);
        results::note(&context, &mut sheet, name, function);
    }
    let classes = context.handles.draft(&context.wanted_names(), &wanted);
    let head = [HEADING.into(), library.directives() + &includes, constants.text, conventions::draft(&context)];
    let survey = |questions: Vec<String>| {
        let paragraphs = head.iter().cloned().chain(sheet.facts(&context)).chain(questions).chain(classes.clone());
        let paragraphs = paragraphs.chain(context.bind()).filter(|paragraph| !paragraph.is_empty());
        let text = paragraphs.collect::<Vec<_>>().join("\n");
        fs::write(order.path, &text)?;
        Ok::<_, anyhow::Error>((compile(order.path)?, text))
    };
    // A skipped function shows no gaps, so the doubts come in a second round.
    let gaps = gaps::questions(&context, &survey(Vec::new())?.0);
    let (survey, text) = survey([gaps, sheet.doubts(&context)].concat())?;
    let bound = survey.entries.iter().filter(|entry| matches!(entry.fate, Fate::Bound(_))).count();
    let questions = text.matches("// TODO").count();
    Ok(Draft { bound, left: wanted.len() - bound, questions, constants: constants.count, classes: classes.len() })
}

/// Those that the libraries have.
fn present<'f>(
    functions: &[(&'f str, &'f Function)],
    wanted: &[(&str, &Function)],
    library: &Library,
) -> Result<Vec<(&'f str, &'f Function)>> {
    let symbols = functions.iter().filter_map(|(_, function)| function.symbol.clone()).collect();
    let lacking =
        library.linked()?.lacking(&symbols).map_err(|cause| anyhow!("could not link the library: {cause}"))?;
    let mut symbols = wanted.iter().filter_map(|(_, function)| function.symbol.as_ref()).peekable();
    if let Some(&first) = symbols.peek() {
        ensure!(
            symbols.any(|symbol| !lacking.contains(symbol)),
            "no linked library has any of these functions, such as `{first}`\nhelp: name their library with --lib or --pkg"
        );
    }
    let is_there = |function: &Function| function.symbol.as_ref().is_none_or(|symbol| !lacking.contains(symbol));
    Ok(functions.iter().copied().filter(|(_, function)| is_there(function)).collect())
}

fn compile(path: &Path) -> Result<Survey> {
    let scratch = tempfile::tempdir()?;
    let environment = Environment::without_linker(path.parent().unwrap_or(path), &psi_clang::read_in_this_process);
    let survey = psi_compiler::survey_file(path, &Environment { scratch: Some(scratch.path().into()), ..environment });
    ensure!(
        survey.errors.is_empty(),
        "psi cannot bind all of this header\n{}\nhelp: leave that part out with --match",
        survey.errors.join("\n")
    );
    Ok(survey)
}
