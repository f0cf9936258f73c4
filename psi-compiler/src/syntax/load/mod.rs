//! From the macro's input to one list of items, with the included files in their places.
//!
//! Nothing is known yet about `#if`, so a failure here becomes an item too, which counts only if it turns out active.

mod loader;
mod piece;
mod split;

pub use loader::Loader;
pub use piece::{Liberties, Piece, Role, package_names};
