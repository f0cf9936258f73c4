//! The C types that the language itself needs.

use std::collections::BTreeMap;

use psi_clang::{Convention, Integer, Kind, Layout, Record, Type};

pub fn integer(spelling: &str, bits: u32, signed: bool) -> Type {
    Type::new(spelling, Kind::Integer(Integer { bits, signed, is_char: false }))
}

/// What integer arithmetic is done in.
pub fn exact() -> Type {
    integer("int64_t", 128, true)
}

pub fn is_exact(ty: &Type) -> bool {
    ty.integer().is_some_and(|integer| integer.bits == 128)
}

pub fn int() -> Type {
    integer("int", 32, true)
}

pub fn int64() -> Type {
    integer("int64_t", 64, true)
}

const CASE_OF: &str = "a case of ";

/// The value of a case of this PHP enum, which converts back to it.
pub fn of_case(name: &str) -> Type {
    Type { enum_key: Some(format!("{CASE_OF}{name}")), ..int64() }
}

/// The PHP enum that [`of_case`] was given.
pub fn enum_of_case(ty: &Type) -> Option<&str> {
    ty.enum_key.as_ref()?.strip_prefix(CASE_OF)
}

pub fn size() -> Type {
    integer("size_t", 64, false)
}

pub fn double() -> Type {
    Type::new("double", Kind::Double)
}

/// Its size matters only where it is stored, and there C's own type stands.
pub fn long_double() -> Type {
    Type::new("long double", Kind::LongDouble { size: 16 })
}

pub fn boolean() -> Type {
    Type::new("_Bool", Kind::Bool)
}

pub fn void() -> Type {
    Type::new("void", Kind::Void)
}

pub fn void_pointer() -> Type {
    Type::pointer_to(void())
}

pub fn c_string(is_const: bool) -> Type {
    let char = Kind::Integer(Integer { bits: 8, signed: std::ffi::c_char::MIN != 0, is_char: true });
    Type::pointer_to(Type { is_const, ..Type::new(if is_const { "const char" } else { "char" }, char) })
}

/// The same for all spellings of a type, whatever their qualifiers.
pub fn identity(ty: &Type) -> String {
    match &ty.kind {
        Kind::Void => "void".into(),
        Kind::Bool => "_Bool".into(),
        Kind::Integer(Integer { bits: 8, .. }) => "char".into(),
        Kind::Integer(Integer { bits, signed, .. }) => format!("{}int{bits}", if *signed { "" } else { "u" }),
        Kind::Float => "float".into(),
        Kind::Double => "double".into(),
        Kind::LongDouble { .. } => "long double".into(),
        Kind::Pointer(pointee) => identity(pointee) + "*",
        Kind::Array(element, length) => format!("{}[{}]", identity(element), length.unwrap_or(0)),
        Kind::Record(key) => key.clone(),
        Kind::Function(signature) if signature.convention == Convention::C => {
            format!("function/{}", signature.parameters.len())
        }
        Kind::Function(signature) => format!("function/{}/{:?}", signature.parameters.len(), signature.convention),
        Kind::Unsupported => ty.spelling.clone(),
    }
}

/// Whether only compiled C can pass or return it.
pub fn needs_shim(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Record(_) | Kind::LongDouble { .. })
}

pub fn layout(ty: &Type, records: &BTreeMap<String, Record>) -> Option<Layout> {
    let scalar = |size: u64| Some(Layout { size, align: size });
    match &ty.kind {
        Kind::Bool => scalar(1),
        Kind::Integer(integer) => scalar(u64::from(integer.bits.min(64)) / 8),
        Kind::Float => scalar(4),
        Kind::Double | Kind::Pointer(_) => scalar(8),
        Kind::LongDouble { size } => scalar(*size),
        Kind::Array(element, length) => {
            let element = layout(element, records)?;
            Some(Layout { size: element.size.checked_mul((*length)?)?, ..element })
        }
        Kind::Record(key) => records.get(key)?.layout,
        Kind::Void | Kind::Function(_) | Kind::Unsupported => None,
    }
}

/// An array or a function as a pointer.
pub fn decayed(ty: &Type) -> Type {
    if let Kind::Array(element, _) = &ty.kind {
        return Type::pointer_to((**element).clone());
    }
    if matches!(ty.kind, Kind::Function(_)) { Type::pointer_to(ty.clone()) } else { ty.clone() }
}

/// The type that `let` gives a local with a value of this one.
pub fn of_let(value: &Type) -> Type {
    if is_exact(value) { int64() } else { Type { is_const: false, ..decayed(value) } }
}

/// Whether a pointer converts without a cast. Qualifiers do not matter, and `void *` matches all.
pub fn compatible(from: &Type, to: &Type) -> bool {
    let pointees = from.pointee().zip(to.pointee());
    pointees.is_some_and(|(from, to)| from.is_void() || to.is_void() || identity(from) == identity(to))
}

pub fn is_long_double(ty: &Type) -> bool {
    matches!(ty.kind, Kind::LongDouble { .. })
}

/// The bits of `wchar_t`, `char16_t` or `char32_t`, if this points to one.
pub fn wide_bits(ty: &Type) -> Option<u32> {
    let unit = decayed(ty).pointee()?.clone();
    let is_wide = unit.aliases.iter().any(|alias| ["wchar_t", "char16_t", "char32_t"].contains(&alias.as_str()));
    unit.integer().map(|integer| integer.bits).filter(|bits| is_wide && [16, 32].contains(bits))
}

/// Whether it is a struct or an array, which evaluates to its address.
pub fn is_aggregate(ty: &Type) -> bool {
    matches!(ty.kind, Kind::Record(_) | Kind::Array(..))
}

/// Whether every value of this type is one of PHP's ints.
pub fn fits_php_int(ty: &Type) -> bool {
    ty.is_integral() && ty.integer().is_none_or(|integer| integer.max() <= i64::MAX.into())
}

/// A type as the C text can name it.
pub fn c_spelling(ty: &Type) -> String {
    match &ty.kind {
        Kind::Void | Kind::Bool | Kind::Float | Kind::Double | Kind::LongDouble { .. } => identity(ty),
        Kind::Integer(integer) => format!("__{}INT{}_TYPE__", if integer.signed { "" } else { "U" }, integer.bits),
        Kind::Pointer(_) | Kind::Record(_) if !ty.spelling.contains(" at ") => ty.spelling.clone(),
        Kind::Pointer(_) | Kind::Record(_) | Kind::Array(..) | Kind::Function(_) | Kind::Unsupported => "void *".into(),
    }
}

/// The type in which two numbers are computed, of which at least one has fractions.
pub fn floating(left: &Type, right: &Type) -> Type {
    [left, right].into_iter().find(|ty| is_long_double(ty)).cloned().unwrap_or_else(double)
}
