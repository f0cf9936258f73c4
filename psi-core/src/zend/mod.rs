//! PHP's own data structures and functions. Every difference between PHP versions lives in this module.
//!
//! What is hot is laid out again in Rust, so that it inlines; `layout.c` checks that against the real headers.
//! What is cold stays in C, where the macros are.

pub mod api;
pub mod array;
pub mod classes;
pub mod executor;
pub mod heap;
pub mod index;
pub mod insert;
pub mod iterator;
pub mod per_thread;
pub mod stack;
pub mod string;
pub mod zval;

pub use array::ZendArray;
pub(crate) use per_thread::per_thread;
pub use string::ZendString;
pub use zval::{Tag, Zval};

/// The bit of a type that says that it has a class's name, as C text.
#[cfg(php83)]
pub const CLASS_NAME: u32 = ext_php_rs::ffi::_ZEND_TYPE_LITERAL_NAME_BIT;
#[cfg(not(php83))]
pub const CLASS_NAME: u32 = ext_php_rs::ffi::_ZEND_TYPE_NAME_BIT;
