//! What a `do` body needs beyond one call: passes, cleanups, PHP locals, slots, private functions and generators.

pub mod generator;
mod invoke;
pub mod local;
pub mod pass;
mod pins;
mod slots;
mod streams;
