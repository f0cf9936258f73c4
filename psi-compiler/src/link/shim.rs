//! C for what Rust cannot call: inline functions, macros, structs by value, `long double` and other conventions.
//!
//! A shim takes each struct by pointer, returns one through a first parameter, and has bytes for `long double`.
//! So the platform's rules for passing those are the C compiler's to know, and never ours.

use psi_clang::{Convention, Kind, Type};

use super::layouts;
use crate::ir::types::c_spelling;
use crate::ir::{Access, Block, Extern, ExternId, Shim};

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
/// One more is for a sentinel.
const MOST_VARIADIC: usize = 1024 + 1;

pub fn symbol(fingerprint: u64, id: ExternId) -> String {
    format!("psi_{fingerprint:016x}_{}", id.index())
}

/// `LongDouble` in the run time.
const LONG_DOUBLE_SUPPORT: &str = "\
typedef struct { __UINT64_TYPE__ bits[2]; } psi_long_double;
static inline psi_long_double psi_packed(long double value) {
    psi_long_double bytes = {0}; __builtin_memcpy(&bytes, &value, sizeof value); return bytes;
}
static inline long double psi_unpacked(psi_long_double bytes) {
    long double value; __builtin_memcpy(&value, &bytes, sizeof value); return value;
}
";

/// A type as it crosses between Rust and a shim.
fn across(ty: &Type) -> String {
    match &ty.kind {
        Kind::LongDouble { .. } => "psi_long_double".into(),
        _ if ty.is_void() || ty.is_number() => c_spelling(ty),
        _ => "void *".into(),
    }
}

/// The type itself, fit to stand before a name.
fn native(ty: &Type) -> String {
    format!("__typeof__({})", c_spelling(ty))
}

/// A value that has come from Rust, as C's own type.
fn arriving(ty: &Type, value: &str) -> String {
    match ty.kind {
        Kind::Record(_) => format!("(*({} *) {value})", native(ty)),
        Kind::LongDouble { .. } => format!("psi_unpacked({value})"),
        _ => format!("(({}) {value})", native(ty)),
    }
}

/// The reverse.
fn leaving(ty: &Type, value: &str) -> String {
    match ty.kind {
        Kind::Record(_) => format!("(void *) &{value}"),
        Kind::LongDouble { .. } => format!("psi_packed({value})"),
        _ => format!("({}) ({value})", across(ty)),
    }
}

pub fn source(block: &Block, fingerprint: u64) -> Option<String> {
    let shim = |(id, item): (ExternId, &Extern)| {
        if let Access::Shim(shim) = &item.access { Some(define(&symbol(fingerprint, id), item, shim)) } else { None }
    };
    let shims: String = block.externs.iter_enumerated().filter_map(shim).collect();
    let variadic_support = if block.first_variadic().is_some() { VARIADIC_SUPPORT } else { "" };
    (!shims.is_empty()).then(|| [variadic_support, LONG_DOUBLE_SUPPORT, &shims, &layouts::assertions(block)].concat())
}

fn define(symbol: &str, item: &Extern, shim: &Shim) -> String {
    let Extern { name, parameters, result, .. } = item;
    let numbered = || parameters.iter().zip((0..).map(|index| format!("psi_{index}")));
    let mut declared: Vec<String> = numbered().map(|(ty, parameter)| format!("{} {parameter}", across(ty))).collect();
    let value = match shim {
        Shim::Call => {
            let argument = |(ty, parameter): (&Type, String)| arriving(ty, &parameter);
            format!("{name}({})", numbered().map(argument).collect::<Vec<_>>().join(", "))
        }
        Shim::Indirect => {
            let mut arguments = numbered().map(|(ty, parameter)| arriving(ty, &parameter));
            format!("{}({})", arguments.next().unwrap_or_default(), arguments.collect::<Vec<_>>().join(", "))
        }
        Shim::Initializer(ty) => {
            format!("__typeof__({ty}) psi_value = {name}; __builtin_memcpy(psi_0, &psi_value, sizeof psi_value)")
        }
        Shim::Value => name.clone(),
        Shim::Address => format!("&({name})"),
        Shim::Variadic { fixed } => {
            declared.push("struct psi_variadic *psi_rest".into());
            return format!("{} {symbol}({}) {{ {} }}\n", across(result), declared.join(", "), variadic(item, *fixed));
        }
        Shim::Adapter { lanes, convention } => return adapter(symbol, item, *lanes, *convention),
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
        _ => (across(result), format!("return {};", leaving(result, &value))),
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

/// The reverse of a shim: functions with C's own types, each of which calls a Rust function that has a shim's.
fn adapter(symbol: &str, Extern { parameters, result, .. }: &Extern, lanes: usize, convention: Convention) -> String {
    let numbered = || parameters.iter().enumerate();
    let declared: Vec<String> = numbered().map(|(i, ty)| format!("{} psi_{i}", native(ty))).collect();
    let mut types: Vec<String> = parameters.iter().map(across).collect();
    let mut passed: Vec<String> = numbered().map(|(i, ty)| leaving(ty, &format!("psi_{i}"))).collect();
    if result.is_record() {
        types.insert(0, across(result));
        passed.insert(0, leaving(result, "psi_result"));
    }
    let attribute = if convention == Convention::Microsoft { "__attribute__((ms_abi))" } else { "" };
    let lane = |lane: usize| {
        let call = format!("{symbol}_targets[{lane}]({})", passed.join(", "));
        let body = match result.kind {
            Kind::Record(_) => format!("{} psi_result; {call}; return psi_result;", native(result)),
            Kind::Void => format!("{call};"),
            _ => format!("return {};", arriving(result, &call)),
        };
        format!("static {attribute} {} {symbol}_{lane}({}) {{ {body} }}\n", native(result), or_void(&declared))
    };
    format!(
        "static {} (*{symbol}_targets[{lanes}])({});\n{}\
         void *{symbol}(void *psi_target, __SIZE_TYPE__ psi_lane) {{ \
         void *psi_lanes[] = {{ {} }}; {symbol}_targets[psi_lane] = psi_target; return psi_lanes[psi_lane]; }}\n",
        if result.is_record() { "void".into() } else { across(result) },
        or_void(&types),
        (0..lanes).map(lane).collect::<String>(),
        (0..lanes).map(|lane| format!("(void *) {symbol}_{lane}, ")).collect::<String>(),
    )
}
