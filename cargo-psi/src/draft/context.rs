//! What every part of the drafter looks at.

use std::collections::BTreeSet;

use psi_clang::{Facts, Function};

use super::handles::Handles;
use super::text::patterns;
use crate::patterns::patterns_for;

/// More patterns than this are too many to repeat for each fact.
const FEW: usize = 3;

pub struct Context<'a> {
    pub namespace: &'a str,
    pub facts: &'a Facts,
    /// The names of all functions, the library's or not.
    pub declared: BTreeSet<String>,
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

    pub fn patterns_for(&self, functions: &BTreeSet<&str>) -> Vec<String> {
        patterns_for(functions, &self.declared)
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
