//! Rewrites of the syntax tree, which leave one form of body for the later stages.

pub mod ext_psi;
