//! From an ordered body to the IR: names get their meanings, and values their types.
//!
//! Nothing here decides what is safe. It records claims, and the analyses judge them.

mod builder;
mod call;
mod coerce;
mod convert;
mod fold;
mod lets;
mod lookup;
mod lowering;
mod names;
mod operators;
mod place;
mod routine;
mod statement;

pub use routine::{Lowered, function, hook};
