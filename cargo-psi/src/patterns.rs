//! The patterns by which an item names functions.

use std::collections::BTreeSet;

/// Patterns that match these functions and no others of `all`: a prefix of whole words wherever that serves for several.
pub fn patterns_for(functions: &BTreeSet<&str>, all: &BTreeSet<String>) -> Vec<String> {
    let is_family = |prefix: &&str| {
        let family: Vec<_> = all.range(prefix.to_string()..).take_while(|name| name.starts_with(prefix)).collect();
        family.len() > 1 && family.iter().all(|name| functions.contains(name.as_str()))
    };
    let pattern = |name: &&str| {
        let ends_word = |&end: &usize| {
            let [before, after] = [end - 1, end].map(|at| name.as_bytes()[at]);
            before == b'_' || (before.is_ascii_lowercase() && after.is_ascii_uppercase())
        };
        let mut prefixes = (2..name.len()).filter(ends_word).map(|end| &name[..end]);
        prefixes.find(is_family).map_or(name.to_string(), |prefix| format!("{prefix}*"))
    };
    functions.iter().map(pattern).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn quoted(patterns: &[impl AsRef<str>]) -> String {
    patterns.iter().map(|pattern| format!("\"{}\"", pattern.as_ref())).collect::<Vec<_>>().join(", ")
}
