//! The header's constants, by the family where a glob can take them all.

use std::collections::BTreeSet;
use std::path::Path;

use psi_clang::{Constant, Storage, Value};
use psi_compiler::reserved::is_keyword_or_value;

use super::context::Context;

/// Fewer read better one by one.
const SMALLEST_FAMILY: usize = 3;

pub struct Constants {
    pub text: String,
    pub count: usize,
}

pub fn draft(context: &Context<'_>, is_wanted: impl Fn(&str, &Path) -> bool) -> Constants {
    let namespace = context.namespace;
    let all: Vec<_> = context.facts.values.iter().filter(|(_, value)| is_number_or_string(value)).collect();
    let is_ours = |name: &str, value: &Value| {
        let is_public = |header: &Path| is_wanted(name, header) && !is_include_guard(name, header);
        let is_for_ffi = ["FFI_LIB", "FFI_SCOPE"].contains(&name);
        !name.starts_with('_')
            && !is_for_ffi
            && !is_keyword_or_value(name)
            && value.header.as_deref().is_some_and(is_public)
    };
    let is_whole_family = |prefix: &&str| {
        let family: Vec<_> = all.iter().filter(|(name, _)| name.starts_with(prefix)).collect();
        family.len() >= SMALLEST_FAMILY && family.iter().all(|(name, value)| is_ours(name, value))
    };

    let (mut families, mut singles, mut count) = (BTreeSet::new(), String::new(), 0);
    for &(name, value) in all.iter().filter(|(name, value)| is_ours(name, value)) {
        count += 1;
        if let Some(prefix) = name.match_indices('_').map(|(end, _)| &name[..=end]).find(is_whole_family) {
            families.insert(format!("const \"{prefix}*\" in {namespace};\n"));
        } else {
            let cast = if wraps(value) { "(int64_t) " } else { "" };
            singles += &format!("const {namespace}\\{name} = {cast}{name};\n");
        }
    }
    Constants { text: families.into_iter().chain([singles]).collect(), count }
}

fn is_number_or_string(value: &Value) -> bool {
    let is_address = matches!(value.constant, Some(Constant::Int(_))) && !value.ty.is_number();
    value.constant.is_some() && !is_address && value.storage == Storage::None
}

/// Such as `SIZE_MAX`, which PHP can hold only as -1.
fn wraps(value: &Value) -> bool {
    matches!(value.constant, Some(Constant::Int(number)) if i64::try_from(number).is_err())
}

/// Such as `XXHASH_H_5627` in xxhash.h.
fn is_include_guard(name: &str, header: &Path) -> bool {
    let guard = header.file_name().unwrap_or_default().to_string_lossy().to_uppercase().replace(['.', '-'], "_");
    name.split_once(&guard).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with('_'))
}
