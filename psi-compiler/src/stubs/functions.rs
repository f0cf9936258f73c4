//! The PHP source for a function or a method.

use super::outputs::hint;
use super::tags;
use super::text::{doc_comment, split};
use crate::ir::{Hint, Parameter, Passing, PhpType, Purpose, Signature};
use crate::syntax::reserved::is_keyword;

pub fn function(signature: &Signature, tags: &[String]) -> String {
    match split(&signature.name.text).1 {
        name if is_keyword(name) || name.eq_ignore_ascii_case("assert") => {
            format!("// PHP source cannot declare the function {name}().")
        }
        _ => declaration("", signature, tags),
    }
}

pub fn method(signature: &Signature, tags: &[String]) -> String {
    declaration(if signature.has_this { "public " } else { "public static " }, signature, tags)
}

fn declaration(modifiers: &str, signature: &Signature, tags: &[String]) -> String {
    let parameters = if signature.purpose == Purpose::Cloner { &[] } else { &signature.parameters[..] };
    let is_untyped = signature.purpose == Purpose::Constructor || signature.result.ty == PhpType::Resource;
    format!(
        "{}{modifiers}function {}{}({}){} {{}}",
        doc_comment(&signature.docs, &tags::completed(signature, tags)),
        if signature.by_reference { "&" } else { "" },
        split(&signature.name.text).1,
        parameters.iter().map(parameter).collect::<Vec<_>>().join(", "),
        if is_untyped { String::new() } else { format!(": {}", hint(&signature.result)) },
    )
}

fn parameter(Parameter { name, ty, passing, default }: &Parameter) -> String {
    let typed = |ty: &Hint| if ty.ty == PhpType::Resource { String::new() } else { hint(ty) + " " };
    let prefix = match passing {
        Passing::Value => typed(ty),
        Passing::Variadic => typed(ty) + "...",
        Passing::InOut => typed(&Hint { nullable: true, ..ty.clone() }) + "&",
        Passing::Out => "&".into(),
    };
    let default = default.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
    format!("{prefix}${}{default}", name.text)
}
