//! Doubts about a function as a whole, whose types alone look harmless.

use psi_clang::{Function, Parameter};
use psi_compiler::reserved::is_keyword_or_value;

use super::context::Context;
use super::sheet::Sheet;
use super::words::{ADOPTING, CREATING, ENDING, KEEPING, RELEASING, UNDOING, is_releasing, says_it_frees};

const RESERVED: &str = "PHP reserves these names. Write an impl with another for each.";
const PRIVATE: &str = "These names look private. Are they meant to be called?";
const STOPS: &str = "Do these end something that later calls rely on? `shutdown f();` calls one once, when PHP stops.";
const SIZES: &str = "These take a size and give nothing back. Say with `require` which sizes are safe.";
const TABLES: &str = "Do these index a table unchecked? If so, say with `require` which numbers are valid.";
const UNDOES: &str = "These seem to undo an earlier call. Are they safe when there was none?";
const FREES: &str = "Do these free their handle? Leave out `always` if one that fails does not.";
const FREES_PART: &str = "Do these free something that a handle or a later call still needs?";
const LINKS: &str =
    "Does one handle keep the other (`kept`), or take it over (`given`)? If neither, no fact is needed.";

pub fn note<'a>(context: &Context<'_>, sheet: &mut Sheet<'a>, name: &'a str, function: &Function) {
    let (signature, parameters) = (&function.signature, &function.signature.parameters);
    let all_are = |test: fn(&Parameter) -> bool| !parameters.is_empty() && parameters.iter().all(test);
    let handles: Vec<_> =
        parameters.iter().enumerate().filter(|(_, own)| context.handles.of(&own.ty).is_some()).collect();
    let gives_entry = signature.result.is_c_string() || context.handles.of(&signature.result).is_some();
    let doubts = [
        (is_keyword_or_value(name), RESERVED),
        (name.starts_with('_') || name.ends_with('_'), PRIVATE),
        (
            is_releasing(name)
                && RELEASING.is_in(name)
                && !parameters.iter().any(|parameter| parameter.ty.is_pointer()),
            STOPS,
        ),
        (signature.result.is_void() && all_are(Parameter::is_length), SIZES),
        (gives_entry && all_are(|parameter| parameter.ty.is_integral()) && !CREATING.is_in(name), TABLES),
        (!handles.is_empty() && UNDOING.is_hidden_in(name), UNDOES),
    ];
    doubts.into_iter().filter(|(applies, _)| *applies).for_each(|(_, question)| sheet.doubt(name, question, None));

    let is_writable = |parameter: &Parameter| parameter.ty.pointee().is_some_and(|pointee| !pointee.is_const);
    let sounds_final = is_releasing(name) || (ENDING.ends(name) && parameters.len() == 1);
    let is_all_it_does = parameters.len() == 1 && !signature.result.is_pointer();
    match &handles[..] {
        [(_, only)] if is_writable(only) && is_all_it_does && (sounds_final || says_it_frees(function)) => {
            sheet.doubt(name, FREES, Some("taken handles always;"))
        }
        [_, ..] if sounds_final || says_it_frees(function) => sheet.doubt(name, FREES_PART, None),
        _ => {}
    }
    if let [_, .., (index, last)] = handles[..] {
        let verb = if ADOPTING.is_in(name) && is_writable(last) { "given" } else { "kept" };
        let proposal =
            (ADOPTING.is_in(name) || KEEPING.is_in(name)).then(|| format!("{verb} {};", last.selector(index)));
        sheet.doubt(name, LINKS, proposal.as_deref());
    }
}
