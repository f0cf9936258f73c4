//! The types of the values that PHP gets.

use crate::model::{Body, Expr, ExprKind, NewHandle, OnNull, Output, Step};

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
                _ if !may_meet_null(body, inner) => None,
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

/// Not counting the parts that have an `OrElse` of their own.
fn may_meet_null(body: &Body, output: &Output) -> bool {
    use Output::*;
    match output {
        Null | OrElse(..) => false,
        Handle(_) | Prepared(_) | Repeat(_) => true,
        Void(value) | Bool(value) | Int(value) | Float(value) | Decimal(value) | Byte(value) | Opaque(value) => {
            may_follow_null(body, value)
        }
        CString(pointer, _) | Bytes { pointer, .. } | List { pointer, .. } | Struct { address: pointer, .. } => {
            may_follow_null(body, pointer)
        }
        Choice(condition, branches) => {
            may_follow_null(body, condition) || branches.iter().any(|branch| may_meet_null(body, branch))
        }
    }
}

fn may_follow_null(body: &Body, value: &Expr) -> bool {
    use ExprKind::*;
    let any = |operands: &[Expr]| operands.iter().any(|operand| may_follow_null(body, operand));
    match &value.kind {
        Followed(pointer, _) => !is_scratch(body, pointer),
        Load(one, _) | Unary(_, one) | Cast(one) | Narrow { value: one, .. } => may_follow_null(body, one),
        Offset(two) | Binary(_, two) => any(&two[..]),
        Conditional(three) => any(&three[..]),
        Call { arguments, .. } => any(arguments),
        _ => false,
    }
}

/// Whether it points to memory that the impl itself provided.
fn is_scratch(body: &Body, pointer: &Expr) -> bool {
    match &pointer.kind {
        ExprKind::Temporary(..) | ExprKind::Calloc { .. } | ExprKind::Buffer(..) | ExprKind::List { .. } => true,
        ExprKind::Cast(inner) | ExprKind::Lasting(inner) => is_scratch(body, inner),
        ExprKind::Local(local) => (body.before.iter())
            .any(|step| matches!(step, Step::Bind(bound, value) if bound == local && is_scratch(body, value))),
        _ => false,
    }
}

fn class_of(handle: &NewHandle) -> String {
    handle.class.as_ref().map_or("object".into(), |class| format!("\\{}", class.name))
}
