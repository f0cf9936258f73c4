//! The PHPDoc tags that say what a signature cannot, in PHPStan's syntax.

use super::inputs::Inputs;
use super::{hint, outputs};
use crate::model::{Body, Check, Function, Hint, Output, Passing, PhpType, Step};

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
            let sets = body.sets.iter().filter(|(argument, _)| *argument == index).map(|(_, output)| output);
            let written = sets.map(|output| outputs::describe(body, output)).next_back().unwrap_or_else(|| hint(ty));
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

fn result(body: &Body, declared: &Hint) -> Option<String> {
    let is_vague = matches!(declared.ty, PhpType::Array | PhpType::Mixed) && !matches!(body.result, Output::Null);
    is_vague.then(|| outputs::describe(body, &body.result)).filter(|shape| shape != "mixed")
}

/// What the impl throws on purpose. As with a built-in, errors about an argument's type or range go unsaid.
fn thrown(body: &Body) -> Vec<&str> {
    let mut classes = Vec::new();
    classes.extend(body.before.iter().any(|step| matches!(step, Step::Require(..))).then_some("ValueError"));
    for check in &body.checks {
        let class = match check {
            Check::Assert(..) => "UnexpectedValueException",
            Check::Throw { class, .. } => class,
        };
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    classes
}
