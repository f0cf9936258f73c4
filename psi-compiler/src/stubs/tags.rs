//! The PHPDoc tags that say what a signature cannot, in PHPStan's syntax.

use std::collections::HashSet;

use super::inputs::Inputs;
use super::outputs::{Outputs, hint};
use crate::ir::*;

pub fn of(Function { signature, body }: &Function, block: &Block) -> Vec<String> {
    let (inputs, outputs) = (Inputs::of(block, body), Outputs::of(block, body));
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
                (set.argument == index).then(|| outputs.describe(set.out, &set.body))
            };
            let written = Node::Block(&body.steps).steps().find_map(set).unwrap_or_else(|| hint(ty));
            tags.push(format!("@param-out {written} ${name}"));
        }
    }
    tags.extend(result(outputs, body, &signature.result).map(|shape| format!("@return {shape}")));
    tags.extend(thrown(body, block).iter().map(|class| format!("@throws \\{class}")));
    tags
}

/// Without the parentheses, the null would join a callable's result.
pub fn or_null(shape: &str) -> String {
    if shape.starts_with("callable") { format!("({shape})|null") } else { format!("{shape}|null") }
}

fn result(outputs: Outputs<'_>, body: &Body, declared: &Hint) -> Option<String> {
    if declared.ty == PhpType::Iterator {
        let [key, value] = outputs.yielded();
        return Some(format!("\\Iterator<{key}, {value}>"));
    }
    let is_vague = matches!(declared.ty, PhpType::Array | PhpType::Mixed);
    is_vague
        .then(|| outputs.describe(OutId::RESULT, &body.steps))
        .filter(|shape| !["mixed", "null", "array"].contains(&shape.as_str()))
}

/// What the impl throws on purpose. As with a built-in, errors about an argument's type or range go unsaid.
fn thrown<'a>(body: &'a Body, block: &'a Block) -> Vec<&'a str> {
    let (mut classes, mut bodies, mut seen) = (Vec::new(), vec![body], HashSet::new());
    let mut constructed = HashSet::new();
    while let Some(body) = bodies.pop() {
        // A kept callback throws in whichever impl is running.
        let lent = body.callbacks.iter().filter(|callback| callback.kept.is_none()).map(|callback| &callback.steps);
        for step in [&body.steps].into_iter().chain(lent).flat_map(|steps| Node::Block(steps).steps()) {
            if let Step::Private(call) = step
                && seen.insert(call.function)
            {
                bodies.push(&block.privates[call.function].body);
            }
            if let Step::Write(_, Output::New(ClassRef { id: Some(id), .. }, _)) = step
                && constructed.insert(*id)
            {
                let constructors =
                    block.classes[*id].methods.iter().filter(|own| own.signature.purpose == Purpose::Constructor);
                bodies.extend(constructors.map(|constructor| &constructor.body));
            }
            let Step::Throw(throw) = step else { continue };
            let class = match throw {
                Throw::Precondition(_) => "ValueError",
                Throw::Postcondition(_) => "UnexpectedValueException",
                Throw::Exception { class, .. } | Throw::Values { class, .. } => class,
            };
            if !classes.contains(&class) {
                classes.push(class);
            }
        }
    }
    classes
}
