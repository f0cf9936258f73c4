//! What every part of the drafter looks at.

use std::collections::BTreeSet;

use psi_clang::{Category, Facts, Function};

use super::handles::Handles;
use super::text::patterns;

/// More patterns than this are too many to repeat for each fact.
const FEW: usize = 3;

pub struct Context<'a> {
    pub namespace: &'a str,
    pub facts: &'a Facts,
    /// All that the library has, in the order of its headers.
    pub functions: &'a [(&'a str, &'a Function)],
    /// Those that are to be drafted, whether it has them or not.
    pub wanted: &'a [(&'a str, &'a Function)],
    pub handles: Handles<'a>,
}

impl<'a> Context<'a> {
    pub fn wanted_names(&self) -> BTreeSet<&'a str> {
        self.wanted.iter().map(|(name, _)| *name).collect()
    }

    /// Whether a header that declares one of the library's functions defines it.
    pub fn is_own_value(&self, name: &str) -> bool {
        let header = self.facts.values.get(name).and_then(|value| value.header.as_ref());
        self.functions.iter().any(|(_, function)| function.header.as_ref().map(|(own, _)| own) == header)
    }

    /// Patterns that match these functions and no others: a prefix of whole words wherever that serves for several.
    pub fn patterns_for(&self, functions: &BTreeSet<&str>) -> Vec<String> {
        let is_family = |prefix: &&str| {
            let named = self.facts.names.range(prefix.to_string()..).take_while(|(name, _)| name.starts_with(prefix));
            let is_function = |(name, category): &(&String, &Category)| {
                **category == Category::Function || self.facts.functions.contains_key(*name)
            };
            let family: Vec<_> = named.filter(is_function).collect();
            family.len() > 1 && family.iter().all(|(name, _)| functions.contains(name.as_str()))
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

    /// For the rules of the whole library. A rule binds nothing, so it may match more.
    pub fn everything(&self) -> Vec<String> {
        Some(self.patterns_for(&self.wanted_names())).filter(|all| all.len() <= FEW).unwrap_or(vec!["*".into()])
    }

    pub fn bind(&self) -> Option<String> {
        let all = self.patterns_for(&self.wanted_names());
        (!all.is_empty()).then(|| format!("{} in {};\n", patterns("bind", &all), self.namespace))
    }
}
