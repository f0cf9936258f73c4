//! The types of the values that PHP gets.

use crate::analysis::Effects;
use crate::ir::{Body, Iteration, Literal, Node, OutId, Output, Step};

/// All that these steps can write to `out`.
pub fn describe(out: OutId, steps: &[Step], body: &Body) -> String {
    let mut union = Vec::new();
    for alternative in alternatives(out, steps, body) {
        if !union.contains(&alternative) {
            union.push(alternative);
        }
    }
    if union.iter().any(|alternative| alternative.starts_with("list<")) {
        union.retain(|alternative| alternative != "array{}");
    }
    if union.is_empty() || union.iter().any(|alternative| alternative == "mixed") {
        "mixed".into()
    } else {
        union.join("|")
    }
}

fn alternatives(out: OutId, steps: &[Step], body: &Body) -> Vec<String> {
    let within = |steps: &[Step]| alternatives(out, steps, body);
    let of_step = |(index, step): (usize, &Step)| {
        if let Step::Write(target, output) = step {
            (*target == out).then(|| name(out, output, &steps[index + 1..], body)).into_iter().collect()
        } else if let Step::If { then, otherwise, .. } = step {
            [within(then), within(otherwise)].concat()
        } else if let Step::Follow { body: steps, on_null } = step {
            let meets_null = Effects::of(Node::Block(steps), body).contains(Effects::MEETS_NULL);
            [within(steps), on_null.as_deref().filter(|_| meets_null).map(within).unwrap_or_default()].concat()
        } else if let Step::Loop(Iteration::Nodes { outs: Some([outermost, each]), .. }, steps) = step {
            if *outermost == out { alternatives(*each, steps, body) } else { Vec::new() }
        } else {
            // PHPDoc has no recursive types.
            matches!(step, Step::Enqueue(_, target) if *target == Some(out))
                .then(|| "array<string, mixed>".into())
                .into_iter()
                .collect()
        }
    };
    steps.iter().enumerate().flat_map(|(index, step)| of_step((index, step))).collect()
}

/// `rest` has the steps that fill an array.
fn name(out: OutId, output: &Output, rest: &[Step], body: &Body) -> String {
    match output {
        Output::Constant(Literal::Bool(value)) => value.to_string(),
        Output::Constant(Literal::EmptyArray) => "array{}".into(),
        Output::Constant(literal) => literal.type_name().into(),
        Output::Bool(_) => "bool".into(),
        Output::Int(_) => "int".into(),
        Output::Float(_) => "float".into(),
        Output::Decimal(_) | Output::Byte(_) | Output::CString { .. } | Output::Bytes { .. } => "string".into(),
        Output::Fields(fields) => {
            let fields: Vec<_> =
                fields.iter().map(|(key, out)| format!("{key}: {}", describe(*out, rest, body))).collect();
            format!("array{{{}}}", fields.join(", "))
        }
        Output::List(_) => {
            let elements = |step: &Step| {
                let Step::Loop(_, steps) = step else { return None };
                let [Step::Append { list, element }, steps @ ..] = &steps[..] else { return None };
                (*list == out).then(|| describe(*element, steps, body))
            };
            format!("list<{}>", rest.iter().find_map(elements).unwrap_or("mixed".into()))
        }
        Output::Handle(handle) => handle.class.as_ref().map_or("object".into(), |class| format!("\\{}", class.name)),
        Output::Opaque(_) => "mixed".into(),
    }
}
