//! From either form of body to the IR: names get their meanings, and values their types.
//!
//! Nothing here decides what is safe. It records claims, and the analyses judge them.

mod address;
mod assign;
mod builder;
mod call;
mod checks;
mod choice;
mod coerce;
mod convert;
mod fold;
mod inlined;
mod lets;
mod lookup;
mod lowering;
mod names;
mod numbers;
mod objects;
mod operators;
mod ordered;
mod place;
mod routine;
mod state;
mod statement;
mod throw;

pub use routine::{Lowered, free, function, hook, private};
