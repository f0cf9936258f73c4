//! Everything that is C in a unit goes to Clang, and comes back as facts, errors, and which items are active.

mod aliases;
mod defines;
mod known;
mod places;
mod poison;
mod read;
mod repair;
mod report;
mod spellings;
mod text;

pub use aliases::{OWN_PREFIX, Sight};
pub use defines::{Define, words};
pub use known::C;
pub use read::{Settings, read};
