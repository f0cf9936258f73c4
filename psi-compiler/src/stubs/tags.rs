//! The PHPDoc tags that say what a signature cannot, in PHPStan's syntax.

use std::collections::HashSet;

use super::inputs::Inputs;
use super::outputs::{Outputs, alternatives_of, hint};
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

/// With those that the signature alone gives.
pub fn completed(signature: &Signature, tags: &[String]) -> Vec<String> {
    let stream = |ty: &Hint| (ty.ty == PhpType::Resource).then(|| alternatives_of(ty).join("|"));
    let by_value = signature.parameters.iter().filter(|own| own.passing == Passing::Value);
    let parameters = by_value.filter_map(|own| Some(format!("@param {} ${}", stream(&own.ty)?, own.name.text)));
    let result = stream(&signature.result).map(|ty| format!("@return {ty}"));
    parameters
        .chain(result)
        .chain(tags.iter().cloned())
        .chain((!signature.pure).then(|| "@phpstan-impure".into()))
        .collect()
}

pub fn of_property(Function { signature, body }: &Function, block: &Block) -> Option<String> {
    result(Outputs::of(block, body), body, &signature.result).map(|shape| format!("@var {shape}"))
}

/// PHP's type for the elements of a vector.
fn element(class: &Class) -> Option<String> {
    class.vector_methods.iter().find(|own| own.name.text == "offsetGet").map(|get| hint(&get.result))
}

pub fn of_vector_method(signature: &Signature, class: &Class) -> Vec<String> {
    let element = element(class).unwrap_or_default();
    let is_list = |ty: &Hint| ty.ty == PhpType::Array;
    let lists = signature
        .parameters
        .iter()
        .filter(|own| is_list(&own.ty))
        .map(|own| format!("@param array<{element}> ${}", own.name.text));
    let iterator = (signature.result.ty == PhpType::Iterator).then(|| format!("@return \\Iterator<int, {element}>"));
    lists.chain(is_list(&signature.result).then(|| format!("@return list<{element}>"))).chain(iterator).collect()
}

/// The types of the keys and the values of its generic interfaces.
pub fn of_class(class: &Class, block: &Block) -> Vec<String> {
    let method = |name: &str| class.methods.iter().find(|own| own.signature.name.text.eq_ignore_ascii_case(name));
    let of_vector = || element(class).map(|element| ["int".into(), element]);
    let generic = |interface: &&str| {
        let [key, value] = match *interface {
            "IteratorAggregate" => {
                of_vector().or_else(|| Some(Outputs::of(block, &method("getIterator")?.body).yielded()))
            }
            "ArrayAccess" => {
                of_vector().or_else(|| Some(["mixed".into(), hint(&method("offsetGet")?.signature.result)]))
            }
            _ => None,
        }?;
        Some(format!("@implements \\{interface}<{key}, {value}>"))
    };
    class.interfaces.iter().filter_map(generic).collect()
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
        for node in [&body.steps].into_iter().chain(lent).flat_map(|steps| Node::Block(steps).descendants()) {
            if let Node::Step(Step::Private(call)) = node
                && seen.insert(call.function)
            {
                bodies.push(&block.privates[call.function].body);
            }
            if let Node::Step(Step::Write(_, Output::New(ClassRef { id: Some(id), .. }, _))) = node
                && constructed.insert(*id)
            {
                let constructors =
                    block.classes[*id].methods.iter().filter(|own| own.signature.purpose == Purpose::Constructor);
                bodies.extend(constructors.map(|constructor| &constructor.body));
            }
            classes.extend(exception_of(node).filter(|class| !classes.contains(class)));
        }
    }
    classes
}

fn exception_of(node: Node<'_>) -> Option<&str> {
    match node {
        Node::Step(Step::Throw(Throw::Precondition(_))) => Some("ValueError"),
        Node::Step(Step::Throw(Throw::Postcondition(_))) => Some("UnexpectedValueException"),
        Node::Step(Step::Throw(Throw::Exception { class, .. } | Throw::Values { class, .. })) => Some(class),
        Node::Expr(Expr { kind: ExprKind::Transfer { .. }, .. }) => Some("RuntimeException"),
        Node::Block(_) | Node::Step(_) | Node::Expr(_) => None,
    }
}
