//! PHP's own data structures and functions. Every difference between PHP versions lives in this module.
//!
//! What is hot is laid out again in Rust, so that it inlines; `layout.c` checks that against the real headers.
//! What is cold stays in C, where the macros are.

pub mod api;
pub mod arginfo;
pub mod array;
pub mod memory;
pub mod string;
pub mod zval;

pub use array::ZendArray;
pub use string::ZendString;
pub use zval::{Tag, Zval};
