//! What `cargo psi` asks of a block: which functions `bind` has bound, and why it has not bound the others.

mod data;
mod reach;

pub use data::{Entry, Fate, Gap, Remedy, Routine, Survey};
pub(crate) use reach::routines;
