//! `bind`: an impl for each function whose pointers all have a fact.
//!
//! The impls are written as text, and then parsed and checked like any others. So what `cargo psi expand` prints is
//! what was compiled.

mod arguments;
mod bind;
mod callbacks;
mod lengths;
mod names;
mod said;
mod sorts;
mod text;
mod values;
mod writer;

pub use bind::{Bound, bind, symbols};
pub use writer::by_hand;
