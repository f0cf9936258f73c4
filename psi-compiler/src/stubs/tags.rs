//! The PHPDoc tags that say what a signature cannot, in PHPStan's syntax.

use super::inputs::Inputs;
use super::outputs;
use crate::ir::{Body, Function, Hint, Node, OutId, Passing, PhpType, Step, Throw};

pub fn of(Function { signature, body }: &Function) -> Vec<String> {
    let inputs = Inputs::of(body);
    let mut tags = Vec::new();
    for (index, parameter) in signature.parameters.iter().enumerate() {
        let (name, ty) = (&parameter.name.text, &parameter.ty);
        let accepted = match (parameter.passing, inputs.argument(index)) {
            (Passing::Out, _) => Some("mixed".into()),
            (Passing::Variadic, _) => None,
            (passing, Some(shape)) if matches!(ty.ty, PhpType::Array | PhpType::Callable) => {
                Some(if ty.nullable || passing == Passing::InOut { or_null(&shape) } else { shape })
            }
            _ => None,
        };
        tags.extend(accepted.map(|accepted| format!("@param {accepted} ${name}")));

        if matches!(parameter.passing, Passing::Out | Passing::InOut) {
            let set = |step: &Step| {
                let Step::Set(set) = step else { return None };
                (set.argument == index).then(|| outputs::describe(set.out, &set.body, body))
            };
            let written = body.steps.iter().find_map(set).unwrap_or_else(|| hint(ty));
            tags.push(format!("@param-out {written} ${name}"));
        }
    }
    tags.extend(result(body, &signature.result).map(|shape| format!("@return {shape}")));
    tags.extend(thrown(body).iter().map(|class| format!("@throws \\{class}")));
    tags
}

/// Without the parentheses, the null would join a callable's result.
fn or_null(shape: &str) -> String {
    if shape.starts_with("callable") { format!("({shape})|null") } else { format!("{shape}|null") }
}

pub fn hint(hint: &Hint) -> String {
    let mut hint = hint.clone();
    hint.nullable &= !matches!(hint.ty, PhpType::Mixed | PhpType::Void);
    if let PhpType::Class(class) = &mut hint.ty {
        class.name.insert(0, '\\');
    }
    hint.to_string()
}

fn result(body: &Body, declared: &Hint) -> Option<String> {
    let is_vague = matches!(declared.ty, PhpType::Array | PhpType::Mixed);
    is_vague
        .then(|| outputs::describe(OutId::RESULT, &body.steps, body))
        .filter(|shape| shape != "mixed" && shape != "null")
}

/// What the impl throws on purpose. As with a built-in, errors about an argument's type or range go unsaid.
fn thrown(body: &Body) -> Vec<&str> {
    let mut classes = Vec::new();
    for step in Node::Block(&body.steps).steps() {
        let Step::Throw(throw) = step else { continue };
        let class = match throw {
            Throw::Precondition(_) => "ValueError",
            Throw::Postcondition(_) => "UnexpectedValueException",
            Throw::Exception { class, .. } => class,
        };
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    classes
}
