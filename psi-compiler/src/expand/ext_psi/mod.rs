//! `include ext_psi`: ext-psi's dialect, lowered to the syntax that the checker knows.
//!
//! Every leniency is a rewrite of the tree here. Nothing after this module knows which dialect it is looking at.

mod arrays;
mod callbacks;
mod constants;
mod decl;
mod globals;
mod impls;
mod layouts;
mod macros;
mod prototypes;
mod results;
mod signature;
mod tags;
mod tree;
mod types;
mod unit;
mod values;

pub use tree::mentions;
pub use unit::{Files, LIBERTIES, left_out};
