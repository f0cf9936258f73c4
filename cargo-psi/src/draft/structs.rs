//! The structs that can cross as PHP's own values.

use psi_clang::{Facts, Field, Function, Kind, Type};

use super::context::Context;
use super::words::is_releasing;

/// Whether an array can stand for it with nothing lost and nothing trusted.
pub fn is_plain(facts: &Facts, ty: &Type) -> bool {
    let fields = fields(facts, ty);
    let is_plain_field = |field: &Field| match &field.ty.kind {
        _ if field.in_union => false,
        // A script could claim more elements than there are.
        Kind::Array(element, Some(1..)) => element.is_number() && !fields.iter().any(Field::is_count),
        _ => field.ty.is_number() || is_plain(facts, &field.ty),
    };
    !fields.is_empty() && fields.iter().all(is_plain_field)
}

/// The `type` under which its unsigned 64-bit fields keep their bits. `None` where it needs none, or is too intricate.
pub fn conversion(facts: &Facts, ty: &Type) -> Option<String> {
    let fields = fields(facts, ty);
    let has_bits = fields.iter().any(|field| outgrows_php(&field.ty) && !field.is_length());
    let rules = |rule: fn(&Field) -> String| fields.iter().map(rule).collect::<Vec<_>>().join(", ");
    let from = rules(|field| match outgrows_php(&field.ty) {
        true => format!("{0} = (uint64_t) ${0}", field.name),
        false => format!("${}", field.name),
    });
    let to = rules(|field| match field.ty.kind {
        _ if outgrows_php(&field.ty) => format!("to_int((int64_t) {})", field.name),
        Kind::Bool => format!("to_bool({})", field.name),
        Kind::Integer(_) => format!("to_int({})", field.name),
        _ => format!("to_float({})", field.name),
    });
    let name = ty.spelling.trim_start_matches("const ");
    (has_bits && fields.iter().all(|field| field.ty.is_number()))
        .then(|| format!("type {name} as array {{\n    from $fields => arrval($fields, {from});\n    to => to_array(value, {to});\n}}\n"))
}

/// The `type` for one that has only bytes and their number.
pub fn as_string(context: &Context<'_>, ty: &Type) -> Option<String> {
    let (fields, name) = (fields(context.facts, ty), ty.spelling.trim_start_matches("const "));
    let is_bytes = |field: &&Field| field.ty.pointee().is_some_and(|unit| unit.is_byte() || unit.is_void());
    let (start, size) = (&fields.iter().find(is_bytes)?.name, &fields.iter().rfind(|field| field.is_length())?.name);
    let disposes = |(own, function): &&(&str, &Function)| {
        is_releasing(own)
            && matches!(&function.signature.parameters[..], [only] if only.ty.spelling == format!("{name} *"))
    };
    let free = context
        .functions
        .iter()
        .find(disposes)
        .map(|(free, _)| format!("    free {free}(&value);\n"))
        .unwrap_or_default();
    (fields.len() <= 3 && fields.iter().filter(|field| field.ty.integer().is_none()).count() == 1).then(|| {
        let from = format!("    from $bytes => ({name}){{ .{start} = $bytes, .{size} = strlen($bytes) }};\n");
        format!("type {name} as string {{\n{from}    to => to_string(value.{start}, value.{size});\n{free}}}")
    })
}

/// Half of this type's values are beyond PHP's int.
pub fn outgrows_php(ty: &Type) -> bool {
    ty.integer().is_some_and(|integer| integer.max() > i64::MAX.into())
}

fn fields<'a>(facts: &'a Facts, ty: &Type) -> &'a [Field] {
    match &ty.kind {
        Kind::Record(key) => &facts.records[key].fields,
        _ => &[],
    }
}
