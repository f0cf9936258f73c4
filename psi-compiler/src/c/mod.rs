//! Everything that is C in a unit goes to Clang, and comes back as facts, errors, and which items are active.

mod known;
mod poison;
mod read;
mod report;
mod spellings;
mod text;

pub use known::C;
pub use read::{Settings, read};
