//! What every part of the drafter looks at.

use psi_clang::{Facts, Function};

use super::handles::Handles;

pub struct Context<'a> {
    pub namespace: &'a str,
    pub facts: &'a Facts,
    /// All of the library's functions, in the order of its headers.
    pub functions: &'a [(&'a str, &'a Function)],
    pub handles: Handles<'a>,
}
