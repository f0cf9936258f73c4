//! What a `do` body needs beyond one call: passes, cleanups, checks, PHP locals, slots, private functions and generators.

mod check;
pub mod generator;
mod invoke;
pub mod local;
pub mod pass;
mod pins;
mod slots;
mod streams;
