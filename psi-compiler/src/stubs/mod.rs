//! A block as PHP declarations, for editors and static analysers.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod declarations;
mod inputs;
mod outputs;
mod tags;

pub use declarations::{render, render_function};
pub use outputs::hint;
pub use tags::or_null;
