//! Registering what the macros declared.

pub mod block;
pub mod classes;
pub mod entry;
mod hooks;
pub mod names;
mod startup;
