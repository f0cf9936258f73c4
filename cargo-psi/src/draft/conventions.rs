//! How the library starts, and how it reports a failure.

use psi_clang::{Constant, Function, Type};

use super::context::Context;
use super::text::{commented, patterns, question, rules};
use super::words::{ERROR, PREPARING, RELEASING, split};

pub fn draft(context: &Context<'_>) -> String {
    [startup(context), check(context)].into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn startup(context: &Context<'_>) -> Option<String> {
    let starts = |(name, function): &&(&str, &Function)| {
        let (signature, words) = (&function.signature, split(name));
        let is_init = words.iter().any(|word| ["init", "initialize", "initialise", "startup"].contains(&word.as_str()));
        let takes_numbers = signature.parameters.iter().all(|parameter| parameter.ty.is_integral());
        is_init
            && words.len() <= 3
            && !RELEASING.is_in(name)
            && takes_numbers
            && !signature.result.is_pointer()
            && !signature.result.is_record()
    };
    let is_plain = |name: &str, function: &Function| function.signature.parameters.is_empty() && PREPARING.ends(name);
    let candidates = context.functions.iter().filter(starts).filter(|_| !context.wanted.is_empty());
    let &(name, function) = candidates.min_by_key(|(name, function)| (!is_plain(name, function), name.len()))?;
    let blanks: Vec<_> =
        function.signature.parameters.iter().map(|own| own.plain_name().unwrap_or("value").to_uppercase()).collect();
    let item = format!("startup {name}({});\n", blanks.join(", "));
    Some(if is_plain(name, function) {
        item
    } else {
        question("Must the library be started before any other call?") + &commented(&item)
    })
}

fn check(context: &Context<'_>) -> Option<String> {
    let results = || context.wanted.iter().map(|(_, function)| &function.signature.result);
    let is_status = |ty: &&Type| ty.spelling == "int" || (ty.is_integral() && ERROR.is_hidden_in(&ty.spelling));
    let count = |ty: &&Type| (ty.spelling != "int", results().filter(|other| other.spelling == ty.spelling).count());
    let status = results().filter(is_status).max_by_key(count).filter(|ty| count(ty).1 > 2)?;
    let describes = |(name, function): &&(&str, &Function)| {
        let takes_status = matches!(&function.signature.parameters[..], [only] if only.ty.spelling == status.spelling);
        takes_status && function.signature.result.is_c_string() && ERROR.is_hidden_in(name)
    };
    let message =
        context.functions.iter().find(describes).map_or("\"MESSAGE\"".into(), |(name, _)| format!("{name}(result)"));
    let members = status.enum_key.iter().flat_map(|key| &context.facts.enums[key]).map(|(name, _)| name);
    let is_success = |name: &&String| {
        let is_zero = context.facts.values.get(*name).is_some_and(|value| value.constant == Some(Constant::Int(0)));
        is_zero && (status.enum_key.is_some() || (name.ends_with("_SUCCESS") && context.is_own_value(name)))
    };
    let failure = members.chain(context.facts.values.keys().filter(|_| status.enum_key.is_none())).find(is_success);
    let failure = failure.map_or("result < 0".into(), |success| format!("result != {success}"));

    let (error, all) = (format!("{}\\Error", context.namespace), context.patterns_for(&context.wanted_names()));
    let items = format!(
        "exception {error};\n{} ({status} result) do {{\n    if ({failure}) throw {error}({message}, result);\n}}\n{}",
        patterns("check", &all),
        rules(&context.everything(), &["status result;".into()])
    );
    let text = format!(
        "Does a result of type `{status}` report a failure? Where it is a value too, add `int result;` or `bool result;`. Where it never \
        fails, add an empty `check`."
    );
    Some(question(&text) + &commented(&items))
}
