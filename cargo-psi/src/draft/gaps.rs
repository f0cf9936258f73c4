//! The facts that the compiler finds missing, as questions with their likely answers.

use std::collections::{BTreeMap, BTreeSet};

use psi_clang::{Function, Parameter, Type};
use psi_compiler::survey::{Fate, Gap, Remedy, Survey};

use super::context::Context;
use super::parameters::{may_be_several, user_data};
use super::structs;
use super::text::{comment, commented, question, rules};
use super::words::{BUILDING, CREATING, DESCRIBING, KEEPING, PREPARING, says_caller_frees};

const HANDLES: &str = "Who frees the handles that these give? The caller's is `owned`, and a `view` belongs to the first handle argument.";
const RESULTS: &str =
    "Who frees what these return? `owned result;` alone means libc's `free`, and what is `lent` stays C's.";
const LENGTHS: &str =
    "Which numbers count the elements behind a pointer? If one counts something else, bound it with `require`.";
const CALLBACKS: &str = "Does C call these callbacks only during the call, or does it keep them?";
const OPTIONS: &str = "Are these structs options, which start with the library's defaults?";
const ARRAYS: &str =
    "Do these point to several numbers? Which argument counts them, and does C read (`lent`) or write (`out`) them?";

/// A whole item, or a fact for all functions, or for just these.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Answer {
    Item(String),
    Everywhere(String),
    Here(String),
}

pub fn questions(context: &Context<'_>, survey: &Survey) -> Vec<String> {
    let mut asked = BTreeMap::<String, BTreeMap<Answer, BTreeSet<&str>>>::new();
    let mut beyond_rules = BTreeSet::new();
    for entry in &survey.entries {
        let (Fate::Unbound(gaps), name) = (&entry.fate, entry.c_name.as_str()) else { continue };
        if gaps.iter().any(|gap| gap.remedy == Remedy::Impl) {
            beyond_rules.insert(name);
            continue;
        }
        for (text, answer) in gaps.iter().flat_map(|gap| ask(context, gap, name, &context.facts.functions[name])) {
            asked.entry(text).or_default().entry(answer).or_default().insert(name);
        }
    }
    let mut asked: Vec<_> = asked.into_iter().collect();
    asked.sort_by_key(|(_, answers)| std::cmp::Reverse(answers.values().flatten().collect::<BTreeSet<_>>().len()));
    let paragraphs = asked.into_iter().map(|(text, answers)| {
        let waiting = answers.values().flatten().collect::<BTreeSet<_>>();
        let items = answers.iter().map(|(answer, functions)| match answer {
            Answer::Everywhere(fact) => rules(&context.everything(), std::slice::from_ref(fact)),
            Answer::Here(fact) => rules(&context.patterns_for(functions), std::slice::from_ref(fact)),
            Answer::Item(item) => format!("{item}\n"),
        });
        let example = waiting.first().map_or("", |name| name);
        let concerned =
            if waiting.len() == 1 { example.into() } else { format!("{example} and {} more", waiting.len() - 1) };
        question(&format!("{text} ({concerned})")) + &commented(&items.collect::<String>())
    });
    let names: Vec<_> = beyond_rules.into_iter().collect();
    let others = (!names.is_empty()).then(|| {
        comment("//", &format!("No fact can bind these, so write an impl for each that you need: {}", names.join(", ")))
    });
    paragraphs.chain(others).collect()
}

fn ask(context: &Context<'_>, gap: &Gap, name: &str, function: &Function) -> Vec<(String, Answer)> {
    let fact = match &gap.remedy {
        Remedy::Facts(fact) => fact.as_str(),
        Remedy::Item(item) => {
            return vec![(format!("{}. What should PHP see of it?", gap.problem), Answer::Item(item.clone()))];
        }
        Remedy::Impl => return Vec::new(),
    };
    let (parameters, is_new) = (&function.signature.parameters, CREATING.is_in(name) || says_caller_frees(function));
    let here = |text: &str, fact: String| vec![(text.into(), Answer::Here(fact))];
    let concerned = parameters.iter().enumerate().filter(|(_, own)| match fact {
        "lent structs;" => {
            own.ty.pointee().is_some_and(|to| to.is_const && to.is_record()) && context.handles.of(&own.ty).is_none()
        }
        _ => fact.split_once(' ').is_some_and(|(_, ty)| ty.trim_end_matches(';') == own.ty.spelling),
    });
    match fact {
        "owned result;" | "view result;" => {
            let is_owned = fact.starts_with("owned")
                && (is_new
                    || BUILDING.is_in(name)
                    || parameters.iter().all(|own| context.handles.of(&own.ty).is_none()));
            here(HANDLES, format!("{} result; nullable result;", if is_owned { "owned" } else { "view" }))
        }
        "owned result by FUNCTION;" | "lent result;"
            if is_new
                || (fact.starts_with("owned")
                    && function.signature.result.is_c_string()
                    && !DESCRIBING.is_in(name)) =>
        {
            here(
                RESULTS,
                format!(
                    "owned result{}; nullable result;",
                    general_free(context).map(|by| format!(" by {by}")).unwrap_or_default()
                ),
            )
        }
        "owned result by FUNCTION;" | "lent result;" => here(RESULTS, "lent result; nullable result;".into()),
        _ if fact.starts_with("length ")
            && !user_data(function).is_some_and(|data| fact.ends_with(&format!("for {data};"))) =>
        {
            here(LENGTHS, fact.into())
        }
        _ if fact == "lent callbacks;" || fact.starts_with("data ") || fact.starts_with("length ") => {
            let data = user_data(function).map(|data| format!(" data {data};")).unwrap_or_default();
            here(CALLBACKS, format!("{} callbacks;{data}", if KEEPING.is_in(name) || is_new { "kept" } else { "lent" }))
        }
        _ if concerned.clone().next().is_some() => concerned
            .flat_map(|own| {
                about_struct(context, name, own).unwrap_or_else(|| vec![about_pointer(fact, name, function, own)])
            })
            .collect(),
        "out handles;" => vec![(
            "Does C store a new handle through each pointer to one, for the caller to free?".into(),
            Answer::Everywhere(fact.into()),
        )],
        _ => vec![(format!("Is this right? Otherwise {}.", gap.problem), Answer::Here(fact.into()))],
    }
}

/// `None` unless it points to a struct that an array would not do for.
fn about_struct(
    context: &Context<'_>,
    name: &str,
    (index, parameter): (usize, &Parameter),
) -> Option<Vec<(String, Answer)>> {
    let (ty, record) = (&parameter.ty, parameter.ty.pointee().filter(|pointee| pointee.is_record())?);
    let (c_type, own) = (record.spelling.trim_start_matches("const "), parameter.plain_name().unwrap_or_default());
    if let Some(start) = initializer(context, record).filter(|_| record.is_const || !PREPARING.is_in(name) || index > 0)
    {
        return Some(vec![(OPTIONS.into(), Answer::Everywhere(format!("options {ty} = {start};")))]);
    }
    if let Some(conversion) = structs::as_string(context, record) {
        let text = format!("Is a `{c_type}` just bytes and their number? Where does C write one?");
        let is_out =
            !record.is_const && (own.contains("out") || index == 0 || (name.ends_with("_get") && own != "key"));
        let fact = format!("{} {};", if is_out { "out" } else { "lent" }, parameter.selector(index));
        return Some(vec![(text.clone(), Answer::Item(conversion)), (text, Answer::Here(fact))]);
    }
    let is_object =
        !record.is_const && !structs::is_plain(context.facts, record) && own != "out" && !PREPARING.ends(name);
    let class = format!("class {}\\NAME for {c_type} {{ function __construct() do {{}} }}", context.namespace);
    let text =
        format!("Is a `{c_type}` an object that C works on in place? If C makes it, the class is for its pointer.");
    is_object.then(|| vec![(text, Answer::Item(class))])
}

fn about_pointer(
    fact: &str,
    name: &str,
    function: &Function,
    (index, parameter): (usize, &Parameter),
) -> (String, Answer) {
    let (ty, pointee) = (&parameter.ty, parameter.ty.pointee().unwrap_or(&parameter.ty));
    if pointee.is_number() && !pointee.is_byte() && may_be_several(name, function, parameter) {
        return (ARRAYS.into(), Answer::Here(format!("lent {ty}; length COUNT for {};", parameter.selector(index))));
    }
    let text = match (fact, pointee.is_const) {
        ("lent structs;", _) => {
            return (
                "Does C only read its `const` structs, and only during the call?".into(),
                Answer::Everywhere(fact.into()),
            );
        }
        (_, true) if pointee.is_byte() => {
            format!("How many bytes does C read through `{ty}`? Say so with `length` or `require`.")
        }
        (_, true) => format!("Does C read through `{ty}` only during the call?"),
        (_, false) if pointee.is_byte() => format!("Is a `{ty}` room for C to write to? Say how much with `length`."),
        (_, false) => format!("Does C only write one value through `{ty}`? If it reads that first, it is `updated`."),
    };
    // Bytes need more than this one fact, which must then not reach the others.
    let size = if pointee.is_const { "require strlen(NAME) == SIZE;" } else { "length COUNT for NAME;" };
    (
        text,
        if pointee.is_byte() && parameter.array.flatten().is_none() {
            Answer::Here(format!("{fact} {size}"))
        } else {
            Answer::Here(fact.into())
        },
    )
}

/// Such as `GIT_CLONE_OPTIONS_INIT` for `git_clone_options`.
fn initializer(context: &Context<'_>, record: &Type) -> Option<String> {
    let name = record.aliases.first().filter(|_| record.is_record())?.trim_end_matches("_t").to_uppercase();
    let is_options = ["OPT", "CONFIG", "PARAM", "SETTINGS", "CALLBACKS"].iter().any(|word| name.contains(word));
    ["INIT", "INITIALIZER", "DEFAULT"]
        .iter()
        .map(|end| format!("{name}_{end}"))
        .find(|own| is_options && context.facts.names.contains_key(own))
}

/// The library's own `free`.
fn general_free<'a>(context: &Context<'a>) -> Option<&'a str> {
    let frees = |(name, function): &&(&str, &Function)| {
        let is_memory = |ty: &Type| ty.is_c_string() || ty.spelling == "void *";
        name.to_lowercase().ends_with("free")
            && matches!(&function.signature.parameters[..], [only] if is_memory(&only.ty))
    };
    context.functions.iter().filter(frees).map(|(name, _)| *name).min_by_key(|name| name.len())
}
