//! C for what Rust cannot call: inline functions, macros, structs by value and `long double`.
//!
//! A shim takes each struct by pointer, returns one through a first parameter, and has `double` for `long double`.
//! So the platform's rules for passing those are the C compiler's to know, and never ours.

use psi_clang::{Kind, Type};

use crate::model::{Access, Extern, ExternId, Shim};

/// Its `kind`s and its limit are those of the run time's `variadic_arguments`.
const VARIADIC_SUPPORT: &str = "\
#include <ffi.h>
struct psi_variadic { __UINT64_TYPE__ kind, bits; };
static void psi_call_variadic(
    void (*function)(void), ffi_type *returns, void *result,
    unsigned fixed, unsigned count, ffi_type **types, void **values, struct psi_variadic *rest
) {
    for (; rest->kind != 3; rest++, count++) {
        types[count] = rest->kind == 0 ? &ffi_type_slong : rest->kind == 1 ? &ffi_type_double : &ffi_type_pointer;
        values[count] = &rest->bits;
    }
    ffi_cif cif;
    if (ffi_prep_cif_var(&cif, FFI_DEFAULT_ABI, fixed, count, returns, types) == FFI_OK) ffi_call(&cif, function, result, values);
}
";
const MOST_VARIADIC: usize = 1024;

pub fn symbol(fingerprint: u64, id: ExternId) -> String {
    format!("psi_{fingerprint:016x}_{id}")
}

/// A type as the C text can name it.
pub fn c_spelling(ty: &Type) -> String {
    match &ty.kind {
        Kind::Pointer(_) | Kind::Record(_) if !ty.spelling.contains(" at ") => ty.spelling.clone(),
        _ => across(ty),
    }
}

/// A type as it crosses between Rust and a shim.
fn across(ty: &Type) -> String {
    match &ty.kind {
        Kind::Void => "void".into(),
        Kind::Bool => "_Bool".into(),
        Kind::Integer(integer) => format!("__{}INT{}_TYPE__", if integer.signed { "" } else { "U" }, integer.bits),
        Kind::Float => "float".into(),
        Kind::Double | Kind::LongDouble { .. } => "double".into(),
        _ => "void *".into(),
    }
}

/// The type itself, fit to stand before a name.
fn native(ty: &Type) -> String {
    if matches!(ty.kind, Kind::LongDouble { .. }) {
        "long double".into()
    } else {
        format!("__typeof__({})", c_spelling(ty))
    }
}

pub fn source(externs: &[Extern], fingerprint: u64) -> Option<String> {
    let shims = externs.iter().enumerate().filter_map(|(id, item)| match &item.access {
        Access::Shim(shim) => Some(define(&symbol(fingerprint, id), item, shim)),
        _ => None,
    });
    let has_variadic = externs.iter().any(|item| matches!(item.access, Access::Shim(Shim::Variadic { .. })));
    let source: String = has_variadic.then(|| VARIADIC_SUPPORT.into()).into_iter().chain(shims).collect();
    (!source.is_empty()).then_some(source)
}

fn define(symbol: &str, item: &Extern, shim: &Shim) -> String {
    let Extern { name, parameters, result, .. } = item;
    let numbered = || parameters.iter().zip((0..).map(|index| format!("psi_{index}")));
    let mut declared: Vec<String> = numbered().map(|(ty, parameter)| format!("{} {parameter}", across(ty))).collect();
    let value = match shim {
        Shim::Call => {
            let argument = |(ty, parameter): (&Type, String)| match ty.is_record() {
                true => format!("(*({} *) {parameter})", native(ty)),
                false => format!("(({}) {parameter})", native(ty)),
            };
            format!("{name}({})", numbered().map(argument).collect::<Vec<_>>().join(", "))
        }
        Shim::Value => name.clone(),
        Shim::Address => format!("&({name})"),
        Shim::Variadic { fixed } => {
            declared.push("struct psi_variadic *psi_rest".into());
            return format!("{} {symbol}({}) {{ {} }}\n", across(result), declared.join(", "), variadic(item, *fixed));
        }
        Shim::Adapter => return adapter(symbol, item),
    };
    let (returns, body) = match &result.kind {
        Kind::Void => ("void".into(), format!("{value};")),
        Kind::Record(_) => {
            declared.insert(0, "void *psi_result".into());
            (
                "void".into(),
                format!("__auto_type psi_value = {value}; __builtin_memcpy(psi_result, &psi_value, sizeof psi_value);"),
            )
        }
        _ => (across(result), format!("return ({}) ({value});", across(result))),
    };
    format!("{returns} {symbol}({}) {{ {body} }}\n", or_void(&declared))
}

fn or_void(parameters: &[String]) -> String {
    if parameters.is_empty() { "void".into() } else { parameters.join(", ") }
}

fn variadic(Extern { name, parameters, result, .. }: &Extern, fixed: usize) -> String {
    let ffi_type = |ty: &Type| match &ty.kind {
        Kind::Void | Kind::Float | Kind::Double => format!("&ffi_type_{}", across(ty)),
        Kind::Bool => "&ffi_type_uint8".into(),
        Kind::Integer(integer) => format!("&ffi_type_{}int{}", if integer.signed { 's' } else { 'u' }, integer.bits),
        _ => "&ffi_type_pointer".into(),
    };
    let (count, room) = (parameters.len(), parameters.len() + MOST_VARIADIC);
    let written = parameters
        .iter()
        .enumerate()
        .map(|(i, ty)| format!("psi_types[{i}] = {}; psi_values[{i}] = &psi_{i}; ", ffi_type(ty)));
    // libffi widens a small integer result to a whole register.
    let slot = if result.is_integral() || result.is_void() { "ffi_arg".into() } else { across(result) };
    format!(
        "ffi_type *psi_types[{room}]; void *psi_values[{room}]; {slot} psi_result = 0; {}\
         psi_call_variadic((void (*)(void)) {name}, {}, &psi_result, {fixed}, {count}, psi_types, psi_values, psi_rest); {}",
        written.collect::<String>(),
        ffi_type(result),
        if result.is_void() { "" } else { "return psi_result;" },
    )
}

/// The reverse of a shim: a function with C's own types, which calls a Rust function that has a shim's.
fn adapter(symbol: &str, Extern { parameters, result, .. }: &Extern) -> String {
    let numbered = || parameters.iter().enumerate();
    let declared: Vec<String> = numbered().map(|(i, ty)| format!("{} psi_{i}", native(ty))).collect();
    let mut types: Vec<String> = parameters.iter().map(across).collect();
    let mut passed: Vec<String> = numbered()
        .map(|(i, ty)| if ty.is_record() { format!("(void *) &psi_{i}") } else { format!("({}) psi_{i}", across(ty)) })
        .collect();
    let (returns, before, after) = match &result.kind {
        Kind::Record(_) => {
            types.insert(0, "void *".into());
            passed.insert(0, "(void *) &psi_result".into());
            ("void".into(), format!("{} psi_result;", native(result)), "return psi_result;")
        }
        Kind::Void => ("void".into(), String::new(), ""),
        _ => (across(result), "return".into(), ""),
    };
    format!(
        "static {returns} (*{symbol}_target)({});\n\
         static {} {symbol}_adapter({}) {{ {before} {symbol}_target({}); {after} }}\n\
         void *{symbol}(void *psi_target) {{ {symbol}_target = psi_target; return (void *) {symbol}_adapter; }}\n",
        or_void(&types),
        native(result),
        or_void(&declared),
        passed.join(", "),
    )
}
