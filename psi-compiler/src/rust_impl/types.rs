//! A Rust signature, in PHP's terms. A macro sees only names, so these are known by theirs.

use quote::ToTokens;
use syn::{Error, FnArg, GenericArgument, GenericParam, Ident, ItemFn, Pat, PathArguments, ReturnType, Type};

use crate::ir::{Hint, PhpType};

const INTEGERS: [&str; 23] = [
    "i8",
    "i16",
    "i32",
    "i64",
    "i128",
    "isize",
    "u8",
    "u16",
    "u32",
    "u64",
    "u128",
    "usize",
    "c_char",
    "c_schar",
    "c_uchar",
    "c_short",
    "c_ushort",
    "c_int",
    "c_uint",
    "c_long",
    "c_ulong",
    "c_longlong",
    "c_ulonglong",
];

const SUPPORTED: &str = "help: use an integer, `f64`, `bool`, `&[u8]`, `&str`, `&CStr`, `&Path`, `String`, `Vec<T>`, \
    `BTreeMap<K, V>`, `HashMap<K, V>`, `psi::Handle`, `psi::Callable` or `Option<T>`; `&mut T` for an argument by reference; `()` or `Result<T, E>` for the result";

pub struct Function<'a> {
    pub name: &'a Ident,
    pub docs: String,
    pub arguments: Vec<Argument<'a>>,
    pub result: Hint,
    pub output: &'a ReturnType,
    /// Without the `Result`.
    pub returned: Option<&'a Type>,
    pub is_fallible: bool,
    /// Whether an error can be any other than a callable's failure.
    pub has_own_errors: bool,
    /// Whether any of its values has a destructor, which a fatal error must not skip.
    pub owns_memory: bool,
}

pub struct Argument<'a> {
    pub name: Option<&'a Ident>,
    pub ty: &'a Type,
    /// Without the `&mut`.
    pub value: &'a Type,
    pub hint: Hint,
    pub is_mut: bool,
}

impl<'a> Function<'a> {
    pub fn read(function: &'a ItemFn) -> syn::Result<Self> {
        let signature = &function.sig;
        let mut errors = Vec::new();
        let mut refuse = |tokens: Option<&dyn ToTokens>, message: &str| {
            errors.extend(tokens.map(|tokens| Error::new_spanned(tokens, message)))
        };
        refuse(
            signature.asyncness.as_ref().map(|t| t as _),
            "a PHP function cannot be `async`\nhelp: block on the future inside a plain function",
        );
        refuse(
            signature.unsafety.as_ref().map(|t| t as _),
            "a script cannot keep the promises of an `unsafe` function\nhelp: check them in a safe one",
        );
        let generic =
            signature.generics.params.iter().find(|parameter| !matches!(parameter, GenericParam::Lifetime(_)));
        refuse(generic.map(|t| t as _), "a PHP function cannot be generic\nhelp: name the types");
        refuse(
            signature.receiver().map(|t| t as _),
            "`#[psi_impl]` belongs on a free function, not on a method\nhelp: call the method from one",
        );
        if generic.is_some() {
            return Err(combined(errors));
        }

        let typed = signature
            .inputs
            .iter()
            .filter_map(|input| if let FnArg::Typed(typed) = input { Some(typed) } else { None });
        let arguments = typed
            .filter_map(|typed| argument(&typed.pat, &typed.ty).map_err(|error| errors.push(error)).ok())
            .collect();
        let returned = match &signature.output {
            ReturnType::Default => None,
            ReturnType::Type(_, ty) => Some(&**ty),
        };
        let success = returned.and_then(named).filter(|(name, _)| name.ends_with("Result"));
        let error = returned.and_then(|ty| type_arguments(ty).get(1).copied());
        let value = success.as_ref().map_or(returned, |(_, success)| *success);
        let result = value
            .map_or(Ok(Hint::of(PhpType::Void)), |ty| {
                hint(ty).filter(|_| !is_named_within(ty, "Callable")).ok_or_else(|| unsupported(ty))
            })
            .map_err(|error| errors.push(error));
        let words = signature.to_token_stream().to_string();
        let owns_memory = ["Vec", "String", "Map"].iter().any(|name| words.contains(name));
        match result {
            Ok(result) if errors.is_empty() => Ok(Function {
                name: &signature.ident,
                docs: docs(function),
                arguments,
                result,
                output: &signature.output,
                returned: value,
                is_fallible: success.is_some(),
                has_own_errors: success.is_some() && !error.is_some_and(|error| is_named(error, &["Thrown"])),
                owns_memory,
            }),
            _ => Err(combined(errors)),
        }
    }
}

fn combined(errors: Vec<Error>) -> Error {
    let combine = |mut all: Error, next| {
        all.combine(next);
        all
    };
    errors.into_iter().reduce(combine).unwrap_or_else(|| Error::new(proc_macro2::Span::call_site(), SUPPORTED))
}

fn argument<'a>(pattern: &'a Pat, ty: &'a Type) -> syn::Result<Argument<'a>> {
    let name = if let Pat::Ident(pattern) = pattern { Some(&pattern.ident) } else { None };
    let (is_mut, value) = match plain(ty) {
        Type::Reference(reference) if reference.mutability.is_some() => (true, &*reference.elem),
        _ => (false, ty),
    };
    if value.to_token_stream().to_string().contains("'static") {
        return Err(Error::new_spanned(
            ty,
            "an argument lives only as long as the call\nhelp: remove `'static`, or take a `String`",
        ));
    }
    if is_mut && ["Handle", "Callable"].iter().any(|name| is_named_within(value, name)) {
        return Err(Error::new_spanned(
            ty,
            "a handle or a callable is only borrowed, and cannot be by reference\nhelp: remove the `&mut`",
        ));
    }
    let hint = hint(value).filter(|hint| hint.ty != PhpType::Void).ok_or_else(|| unsupported(ty))?;
    Ok(Argument { name, ty, value, hint, is_mut })
}

fn unsupported(ty: &Type) -> Error {
    Error::new_spanned(ty, format!("`{}` has no PHP type\n{SUPPORTED}", spell(ty)))
}

/// A type as it was probably written.
pub fn spell(ty: &Type) -> String {
    let tight = [(" < ", "<"), (" >", ">"), (" :: ", "::"), ("& ", "&"), (" ,", ",")];
    tight.iter().fold(ty.to_token_stream().to_string(), |text, (loose, tight)| text.replace(loose, tight))
}

/// Without parentheses, and without the invisible ones of `macro_rules!`.
fn plain(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => plain(&group.elem),
        Type::Paren(paren) => plain(&paren.elem),
        _ => ty,
    }
}

/// A path's last name, and its first type argument.
fn named(ty: &Type) -> Option<(String, Option<&Type>)> {
    let Type::Path(path) = plain(ty) else { return None };
    Some((path.path.segments.last()?.ident.to_string(), type_arguments(ty).first().copied()))
}

pub fn type_arguments(ty: &Type) -> Vec<&Type> {
    let Type::Path(path) = plain(ty) else { return Vec::new() };
    let Some(PathArguments::AngleBracketed(generics)) = path.path.segments.last().map(|last| &last.arguments) else {
        return Vec::new();
    };
    generics
        .args
        .iter()
        .filter_map(|argument| if let GenericArgument::Type(ty) = argument { Some(ty) } else { None })
        .collect()
}

fn is_named_within(ty: &Type, name: &str) -> bool {
    is_named(ty, &[name]) || type_arguments(ty).into_iter().any(|inner| is_named_within(inner, name))
}

fn is_named(ty: &Type, names: &[&str]) -> bool {
    named(ty).is_some_and(|(name, _)| names.contains(&name.as_str()))
}

pub fn hint(ty: &Type) -> Option<Hint> {
    let is_byte = |ty: &Type| is_named(ty, &["u8", "c_uchar"]);
    Some(Hint::of(match plain(ty) {
        Type::Tuple(tuple) if tuple.elems.is_empty() => PhpType::Void,
        Type::Reference(reference) if reference.mutability.is_none() => match plain(&reference.elem) {
            Type::Slice(slice) if is_byte(&slice.elem) => PhpType::String,
            other => is_named(other, &["str", "CStr", "Path"]).then_some(PhpType::String)?,
        },
        _ => match named(ty).as_ref().map(|(name, argument)| (name.as_str(), *argument))? {
            (name, None) if INTEGERS.contains(&name) => PhpType::Int,
            ("f32" | "f64" | "c_float" | "c_double", None) => PhpType::Float,
            ("bool", None) => PhpType::Bool,
            ("String", None) => PhpType::String,
            ("Handle", None) => PhpType::Object,
            ("Callable", None) => PhpType::Callable,
            ("BTreeMap" | "HashMap", Some(key)) => {
                let is_key =
                    hint(key).is_some_and(|key| !key.nullable && matches!(key.ty, PhpType::Int | PhpType::String));
                hint(type_arguments(ty).get(1)?)
                    .filter(|value| is_key && value.ty != PhpType::Void)
                    .map(|_| PhpType::Array)?
            }
            ("Vec", Some(element)) if is_byte(element) => PhpType::String,
            ("Vec", Some(element)) => {
                hint(element).filter(|element| element.ty != PhpType::Void).map(|_| PhpType::Array)?
            }
            ("Option", Some(inner)) => {
                return hint(inner).filter(|inner| !inner.allows_null()).map(|inner| Hint { nullable: true, ..inner });
            }
            _ => return None,
        },
    }))
}

fn docs(function: &ItemFn) -> String {
    let lines = function.attrs.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(|attribute| {
        let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) =
            &attribute.meta.require_name_value().ok()?.value
        else {
            return None;
        };
        Some(text.value().strip_prefix(' ').map_or(text.value(), String::from))
    });
    lines.collect::<Vec<_>>().join("\n").trim().into()
}
