//! A block as PHP declarations, for editors and static analysers.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod classes;
mod declarations;
mod functions;
mod inputs;
mod outputs;
mod tags;
mod text;

pub use declarations::{render, render_function};
pub use outputs::hint;
pub use tags::or_null;
