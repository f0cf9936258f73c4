//! The PHPDoc tags of a Rust function.

use syn::Type;

use super::types::{self, Function};
use crate::ir::{Passing, PhpType, Signature};
use crate::stubs;

pub fn of(signature: &Signature, rust: &Function<'_>) -> Vec<String> {
    let mut tags = Vec::new();
    for (parameter, argument) in signature.parameters.iter().zip(&rust.arguments) {
        let (name, shape, is_reference) =
            (&parameter.name.text, shape(argument.value), parameter.passing == Passing::InOut);
        if argument.hint.ty == PhpType::Array {
            let accepted = if is_reference && !argument.hint.nullable { stubs::or_null(&shape) } else { shape.clone() };
            tags.push(format!("@param {accepted} ${name}"));
        }
        tags.extend(is_reference.then(|| format!("@param-out {shape} ${name}")));
    }
    if let Some(shape) = rust.returned.filter(|_| rust.result.ty == PhpType::Array).map(shape) {
        let is_false = signature.result.or_false && !signature.result.nullable;
        let shape =
            shape.strip_suffix("|null").filter(|_| is_false).map_or(shape.clone(), |shape| format!("{shape}|false"));
        tags.push(format!("@return {shape}"));
    }
    tags.extend(rust.has_own_errors.then(|| "@throws \\RuntimeException".into()));
    tags
}

fn shape(ty: &Type) -> String {
    let hint = types::hint(ty);
    match (types::type_arguments(ty).as_slice(), &hint) {
        ([inner], Some(hint)) if hint.nullable => stubs::or_null(&shape(inner)),
        ([element], Some(hint)) if hint.ty == PhpType::Array => format!("list<{}>", shape(element)),
        ([key, value, ..], _) => format!("array<{}, {}>", shape(key), shape(value)),
        _ => hint.map_or("mixed".into(), |hint| stubs::hint(&hint)),
    }
}
