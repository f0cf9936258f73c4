//! The statements of `do { … }`.

mod body;
mod calls;
mod cleanups;
mod locals;
mod loops;
mod slips;
mod statements;
mod variables;

pub use body::names_in_memory;
