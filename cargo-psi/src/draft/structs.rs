//! Structs that cross by value, as arrays.

use psi_clang::{Facts, Field, Kind, Type};

/// Whether an array can stand for it with nothing lost and nothing trusted.
pub fn is_plain(facts: &Facts, ty: &Type) -> bool {
    let fields = fields(facts, ty);
    let is_plain_field = |field: &Field| match &field.ty.kind {
        _ if field.in_union => false,
        // A script could claim more elements than there are.
        Kind::Array(element, Some(1..)) => element.is_number() && !fields.iter().any(Field::is_length),
        _ => field.ty.is_number() || is_plain(facts, &field.ty),
    };
    !fields.is_empty() && fields.iter().all(is_plain_field)
}

/// The rule for an argument, under which unsigned 64-bit fields take negative ints.
pub fn from_php(facts: &Facts, ty: &Type, variable: &str) -> String {
    let rule = |field: &Field| match outgrows_php(&field.ty) {
        true => format!("{0} = (uint64_t) ${0}", field.name),
        false => format!("${}", field.name),
    };
    rules(facts, ty, rule).map_or(variable.into(), |rules| format!("arrval({variable}, {rules})"))
}

/// The rule for a result, under which unsigned 64-bit fields keep their bits.
pub fn to_php(facts: &Facts, ty: &Type, value: &str) -> Option<String> {
    let rule = |field: &Field| match field.ty.kind {
        _ if outgrows_php(&field.ty) => format!("to_int((int64_t) {})", field.name),
        Kind::Bool => format!("to_bool({})", field.name),
        Kind::Integer(_) => format!("to_int({})", field.name),
        _ => format!("to_float({})", field.name),
    };
    rules(facts, ty, rule).map(|rules| format!("to_array({value}, {rules})"))
}

/// Half of this type's values are beyond PHP's int.
pub fn outgrows_php(ty: &Type) -> bool {
    ty.integer().is_some_and(|integer| integer.max() > i64::MAX.into())
}

/// `None` where the default rule serves, or the struct is too intricate to spell out.
fn rules(facts: &Facts, ty: &Type, rule: impl Fn(&Field) -> String) -> Option<String> {
    let fields = fields(facts, ty);
    let has_bits = fields.iter().any(|field| outgrows_php(&field.ty) && !field.is_length());
    let is_flat = fields.iter().all(|field| field.ty.is_number());
    (has_bits && is_flat).then(|| fields.iter().map(rule).collect::<Vec<_>>().join(", "))
}

fn fields<'a>(facts: &'a Facts, ty: &Type) -> &'a [Field] {
    match &ty.kind {
        Kind::Record(key) => &facts.records[key].fields,
        _ => &[],
    }
}
