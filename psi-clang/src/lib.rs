//! C text in, plain data out: functions, types, layouts, constants and diagnostics.
//!
//! libclang must never be loaded into rustc, whose own LLVM clashes with it. So [`Helper::ask`] starts a child
//! process: any executable whose `main` begins with [`serve_if_asked`].
//!
//! This crate is an internal part of `php-psi`, and promises no stable API.

#![forbid(unsafe_code)]

mod facts;
mod glob;
mod helper;
pub mod literal;
mod read;
mod types;

pub use facts::{Category, Constant, Diagnostic, Facts, Function, Macro, Request, Storage, Value};
pub use glob::{glob_captures, glob_matches};
pub use helper::{Helper, search_for_libclang, serve_if_asked};
pub use read::read_in_this_process;
pub use types::{Bits, Convention, Field, Integer, Kind, Layout, Parameter, Record, Signature, Type};
