//! Registering what the macros declared.

pub mod block;
pub mod classes;
pub mod entry;
mod hooks;
pub mod names;
pub mod optional;
mod own_libraries;
mod startup;
