//! The PHP signature of a Rust function: checked against a written one, or derived.

use quote::ToTokens;
use syn::ext::IdentExt;

use super::types::{Argument, Function, spell};
use crate::base::{Kind, Origin, Sink, Sources, Span, Token, error};
use crate::ir::{Hint, Literal, Parameter, Passing, PhpType, Purpose, Signature};
use crate::syntax::Name;

/// Lets a diagnostic point at Rust code.
fn span_of(code: &dyn ToTokens, sources: &mut Sources) -> Span {
    let spans: Vec<_> = code.to_token_stream().into_iter().map(|tree| tree.span()).collect();
    let end = |span: Option<&proc_macro2::Span>| span.copied().unwrap_or_else(proc_macro2::Span::call_site);
    let token = Token {
        kind: Kind::Word,
        text: String::new(),
        spaced: true,
        origin: Origin::Inline(end(spans.first()), end(spans.last())),
    };
    Span::of(sources.add(vec![token]).start)
}

/// A global function of the same name. Trailing `Option`s are optional.
pub fn derive(rust: &Function<'_>, sources: &mut Sources) -> Signature {
    let required = rust.arguments.iter().rposition(|argument| !argument.hint.nullable).map_or(0, |last| last + 1);
    let name = Name::new(rust.name.unraw().to_string(), span_of(rust.name, sources));
    let parameter = |(index, argument): (usize, &Argument<'_>)| Parameter {
        name: Name::new(
            argument.name.map_or(format!("argument{}", index + 1), |name| name.unraw().to_string()),
            name.span,
        ),
        ty: argument.hint.clone(),
        passing: if argument.is_mut { Passing::InOut } else { Passing::Value },
        default: (index >= required).then_some(Literal::Null),
    };
    let parameters = rust.arguments.iter().enumerate().map(parameter).collect();
    Signature {
        docs: rust.docs.clone(),
        name,
        parameters,
        result: rust.result.clone(),
        by_reference: false,
        pure: false,
        is_optional: false,
        has_this: false,
        purpose: Purpose::Plain,
    }
}

pub fn pair(mut signature: Signature, rust: &Function<'_>, sources: &mut Sources, sink: &mut Sink) -> Signature {
    signature.docs.clone_from(&rust.docs);
    for extra in signature.parameters.iter().skip(rust.arguments.len()) {
        let message = format!("the Rust function has no argument for `${}`", extra.name.text);
        sink.errors.push(
            error(extra.name.span, message).help(format!("add one of type `{}`, or remove this", rust_type_for(extra))),
        );
    }
    for extra in rust.arguments.iter().skip(signature.parameters.len()) {
        let name = extra.name.map_or("argument".into(), |name| name.unraw().to_string());
        let missing = error(
            span_of(extra.name.map_or(extra.ty as &dyn ToTokens, |name| name), sources),
            format!("the PHP signature has no argument for `{name}`"),
        );
        sink.errors.push(missing.help(format!(
            "add `{} {}${name}` to it",
            extra.hint,
            if extra.is_mut { "&" } else { "" }
        )));
    }
    for (parameter, argument) in signature.parameters.iter_mut().zip(&rust.arguments) {
        let by_reference = parameter.passing == Passing::Out;
        // What comes in by reference may be null anyway, so `= NULL` there only makes it optional.
        let is_optional_reference =
            by_reference && parameter.default == Some(Literal::Null) && parameter.ty.ty == argument.hint.ty;
        let is_fit =
            (in_rust_terms(&parameter.ty) == argument.hint || is_optional_reference) && by_reference == argument.is_mut;
        if parameter.passing == Passing::Variadic
            || matches!(parameter.ty.ty, PhpType::Mixed | PhpType::Union(_) | PhpType::Resource | PhpType::Enum(_))
        {
            let message = format!(
                "a Rust function cannot take `{} {}${}`",
                parameter.ty,
                if parameter.passing == Passing::Variadic { "..." } else { "" },
                parameter.name.text
            );
            sink.errors.push(
                error(parameter.name.span, message)
                    .help("it takes `int`, `float`, `bool`, `string`, `array`, `callable` and handles"),
            );
        } else if !is_fit {
            let written = format!("{} {}${}", parameter.ty, if by_reference { "&" } else { "" }, parameter.name.text);
            let mismatch =
                error(span_of(argument.ty, sources), format!("`{}` does not fit `{written}`", spell(argument.ty)));
            let other = format!("{} {}${}", argument.hint, if argument.is_mut { "&" } else { "" }, parameter.name.text);
            sink.errors.push(mismatch.help(format!("take `{}` here, or declare `{other}`", rust_type_for(parameter))));
        } else if by_reference {
            parameter.passing = Passing::InOut;
        }
    }

    let Hint { ty, nullable, or_false } = &in_rust_terms(&signature.result);
    if *ty != PhpType::Mixed
        && (!ty.members().contains(&rust.result.ty) || (rust.result.nullable && !nullable && !or_false))
    {
        let span = if let syn::ReturnType::Type(_, ty) = rust.output {
            span_of(ty, sources)
        } else {
            span_of(rust.name, sources)
        };
        let message =
            format!("the Rust function returns PHP's `{}`, but the signature says `{}`", rust.result, signature.result);
        sink.errors.push(error(span, message).help(format!("declare `: {}`, or change the Rust type", rust.result)));
    }
    signature
}

/// One type stands for the handles of all classes.
fn in_rust_terms(hint: &Hint) -> Hint {
    Hint { ty: if hint.ty.is_handle() { PhpType::Object } else { hint.ty.clone() }, ..hint.clone() }
}

fn rust_type_for(parameter: &Parameter) -> String {
    let by_reference = parameter.passing == Passing::Out;
    let plain = match parameter.ty.ty {
        PhpType::Float => "f64",
        PhpType::Bool => "bool",
        PhpType::String if by_reference => "String",
        PhpType::String => "&str",
        PhpType::Array => "Vec<T>",
        PhpType::Callable => "psi::Callable",
        PhpType::Object | PhpType::Class(_) => "psi::Handle",
        _ => "i64",
    };
    let value = if parameter.ty.nullable { format!("Option<{plain}>") } else { plain.into() };
    if by_reference { format!("&mut {value}") } else { value }
}
