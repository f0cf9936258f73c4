//! The types of the values that PHP gets.

use crate::model::{Body, NewHandle, OnNull, Output};

pub fn describe(body: &Body, output: &Output) -> String {
    let mut union = Vec::new();
    for alternative in alternatives(body, output) {
        if !union.contains(&alternative) {
            union.push(alternative);
        }
    }
    if union.iter().any(|alternative| alternative == "mixed") { "mixed".into() } else { union.join("|") }
}

fn alternatives(body: &Body, output: &Output) -> Vec<String> {
    vec![match output {
        Output::Null | Output::Void(_) => "null".into(),
        Output::Bool(_) => "bool".into(),
        Output::Int(_) => "int".into(),
        Output::Float(_) => "float".into(),
        Output::Decimal(_) | Output::Byte(_) | Output::CString(..) | Output::Bytes { .. } => "string".into(),
        Output::Struct { fields, .. } => {
            let fields: Vec<_> =
                fields.iter().map(|(key, value)| format!("{key}: {}", describe(body, value))).collect();
            format!("array{{{}}}", fields.join(", "))
        }
        // PHPDoc has no recursive types.
        Output::Repeat(_) => return vec!["array<string, mixed>".into(), "null".into()],
        Output::List { element, .. } => format!("list<{}>", describe(body, element)),
        Output::Handle(handle) => class_of(handle),
        Output::Prepared(index) => class_of(&body.prepared[*index]),
        Output::Opaque(_) => "mixed".into(),
        Output::Choice(_, branches) => return branches.iter().flat_map(|branch| alternatives(body, branch)).collect(),
        Output::OrElse(on_null, inner) => {
            let substitute = match on_null {
                OnNull::Throw => None,
                OnNull::Null => Some("null"),
                OnNull::False => Some("false"),
                OnNull::EmptyString => Some("string"),
                OnNull::EmptyArray => (!matches!(**inner, Output::List { .. })).then_some("array{}"),
            };
            return alternatives(body, inner).into_iter().chain(substitute.map(String::from)).collect();
        }
    }]
}

fn class_of(handle: &NewHandle) -> String {
    handle.class.as_ref().map_or("object".into(), |class| format!("\\{}", class.name))
}
