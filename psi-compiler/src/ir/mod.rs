//! The checked program: all that the analyses, the emitter and the stubs see.
//!
//! It is structured, and not a graph, since the target is Rust. `code` has the steps and expressions, `body` the tables
//! that they refer to, and `visit` the one way through them.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod block;
mod body;
mod build;
mod code;
mod externs;
mod ids;
mod literal;
mod memory;
mod reach;
mod read;
mod signature;
pub mod types;
mod variable;
mod visit;

pub use block::*;
pub use body::*;
pub use code::*;
pub use externs::*;
pub use ids::*;
pub use literal::*;
pub use memory::*;
pub use read::*;
pub use signature::*;
pub use variable::*;
pub use visit::*;
