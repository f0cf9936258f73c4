//! Questions about a function as a whole, whose types alone look harmless.

use psi_clang::Parameter;

use super::binding::Binding;
use super::context::Context;
use super::words::{CREATING, RELEASING, UNDOING};
use crate::php::is_keyword;

pub fn ask_about(context: &Context<'_>, binding: &mut Binding<'_>) {
    let (name, signature) = (binding.name, &binding.function.signature);
    let parameters = &signature.parameters;
    let all_are = |test: fn(&Parameter) -> bool| !parameters.is_empty() && parameters.iter().all(test);
    let handles = parameters.iter().filter(|parameter| context.handles.of(&parameter.ty).is_some()).count();
    let probe = context.facts.probes.get(name).and_then(|probe| probe.as_ref().ok());

    if is_keyword(name) {
        binding.ask("PHP reserves this name. What should it be called?");
    }
    if name.starts_with('_') || name.ends_with('_') {
        binding.ask("The name looks private. Is it meant to be called?");
    }
    if probe.is_some_and(|probe| probe.ty.spelling.contains("noreturn")) {
        binding.ask("It never returns. Should a script be able to end the process?");
    } else if RELEASING.is_in(name) && !parameters.iter().any(|parameter| parameter.ty.is_pointer()) {
        binding.ask("Does it end something that later calls rely on? `shutdown f();` calls it once, when PHP stops.");
    }
    if signature.result.is_void() && all_are(Parameter::is_length) {
        binding.ask("It takes a size and gives nothing back. Which sizes are safe? State them with `pre_assert`.");
    }
    let gives_entry = signature.result.is_c_string() || context.handles.of(&signature.result).is_some();
    if gives_entry && all_are(|parameter| parameter.ty.is_integral()) && !CREATING.is_in(name) {
        binding.ask("Does it index a table unchecked? If so, state the valid numbers with `pre_assert`.");
    }
    if handles > 0 && UNDOING.is_hidden_in(name) {
        binding.ask("It seems to undo an earlier call. Is it safe when there was none?");
    }
    if handles > 1 {
        binding.ask("Does one handle keep, or take over, the other? Then it must not be freed first.");
    }
    if signature.variadic {
        binding.ask("Which extra arguments does it read? A script that chose them could crash PHP, so fix them here.");
    }
}
