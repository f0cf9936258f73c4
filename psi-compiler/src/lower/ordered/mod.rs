//! The statements of `do { … }`.

mod body;
mod calls;
mod cleanups;
mod locals;
mod loops;
mod statements;
mod variables;
