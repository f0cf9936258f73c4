//! Drafting a `.psi` file from C headers.
//!
//! A function is bound only if its types and names leave nothing to ask. Any other is written out just the same, but
//! in a comment under its questions. A wrong question costs the user a moment; a wrong guess corrupts memory.

mod binding;
mod constants;
mod context;
mod handles;
mod hazards;
mod headers;
mod library;
mod parameters;
mod results;
mod structs;
mod words;

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use psi_clang::{Function, glob_matches};

use self::binding::Binding;
use self::context::Context;
use self::handles::Handles;
pub use self::headers::Header;
pub use self::library::Library;

const HEADING: &str = "\
// Drafted by `cargo psi new`, and yours to edit.
//
// Each TODO is a question that the header does not answer. Look it up in the library's manual, correct the draft
// below it, where words in capitals are blanks, and uncomment it. Types do not show every precondition, so read the
// bound functions, too.
";

pub struct Order<'a> {
    pub namespace: &'a str,
    pub headers: &'a [Header],
    pub library: Library,
    /// Globs for the names to draft. With none, all are.
    pub patterns: &'a [String],
}

pub struct Draft {
    pub text: String,
    /// How many functions are ready.
    pub bound: usize,
    /// How many are commented out.
    pub left: usize,
    pub constants: usize,
    pub classes: usize,
}

pub fn draft(order: &Order<'_>) -> Result<Draft> {
    let facts = headers::read(order.headers, order.library.compiler_flags()?)?;
    let own = headers::belonging_to_library(order.headers, &facts);
    let rank = |header: &Path| own.iter().position(|own| own == header);
    let is_wanted = |name: &str| order.patterns.is_empty() || order.patterns.iter().any(|p| glob_matches(p, name));

    let place = |function: &Function| function.header.as_ref().and_then(|(header, line)| Some((rank(header)?, *line)));
    let mut functions: Vec<_> = facts.functions.iter().map(|(name, function)| (name.as_str(), function)).collect();
    functions.retain(|(_, function)| place(function).is_some());
    functions.sort_by_key(|(_, function)| place(function));
    let handles = Handles::find(order.namespace, &facts, &functions);
    let context = Context { namespace: order.namespace, facts: &facts, functions: &functions, handles };

    let wanted: Vec<_> = functions.iter().copied().filter(|(name, _)| is_wanted(name)).collect();
    let bindings = bind_all(&context, &wanted, &order.library)?;
    let constants = constants::draft(&context, |name, header| rank(header).is_some() && is_wanted(name));
    let classes = context.handles.draft(&wanted);
    ensure!(
        !bindings.is_empty() || constants.count > 0,
        "found no function and no constant{}",
        if order.patterns.is_empty() { "\nhelp: name the header that declares them" } else { " that --match allows" }
    );

    let mut text = format!("{HEADING}\n{}", order.library.directives());
    for header in order.headers {
        writeln!(text, "#include {}", header.in_binding)?;
    }
    for paragraph in [&constants.text].into_iter().chain(&classes).filter(|paragraph| !paragraph.is_empty()) {
        write!(text, "\n{paragraph}")?;
    }
    let (ready, left): (Vec<_>, Vec<_>) = bindings.iter().partition(|binding| binding.questions.is_empty());
    text += &paragraphs(ready.iter().chain(&left).map(|binding| binding.render(order.namespace)));

    Ok(Draft { text, bound: ready.len(), left: left.len(), constants: constants.count, classes: classes.len() })
}

fn bind_all<'a>(
    context: &Context<'a>,
    functions: &[(&'a str, &'a Function)],
    library: &Library,
) -> Result<Vec<Binding<'a>>> {
    let symbols: HashSet<&str> = functions.iter().filter_map(|(_, function)| function.symbol.as_deref()).collect();
    let missing = library.missing_symbols(&symbols)?;
    ensure!(
        symbols.is_empty() || missing.len() < symbols.len(),
        "no linked library has any of these functions, such as `{}`\nhelp: name their library with --lib or --pkg",
        missing.first().unwrap_or(&"")
    );

    let mut php_names = HashMap::new();
    let bind = |&(name, function): &(&'a str, &'a Function)| {
        let mut binding = Binding::new(name, function);
        if function.symbol.as_deref().is_some_and(|symbol| missing.contains(symbol)) {
            binding.ask("The library lacks this function. Does another library, or another build, have it?");
        }
        let namesake = *php_names.entry(name.to_lowercase()).or_insert(name);
        if namesake != name {
            binding.ask(format!("To PHP this name is the same as `{namesake}`. What should it be called?"));
        }
        hazards::ask_about(context, &mut binding);
        parameters::draft(context, &mut binding);
        results::draft(context, &mut binding);
        binding
    };
    Ok(functions.iter().map(bind).collect())
}

/// One-liners stand together, and anything longer stands apart.
fn paragraphs(items: impl Iterator<Item = String>) -> String {
    let (mut text, mut was_short) = (String::new(), false);
    for item in items {
        let is_short = item.lines().count() == 1;
        text += if is_short && was_short { "" } else { "\n" };
        text += &item;
        was_short = is_short;
    }
    text
}
