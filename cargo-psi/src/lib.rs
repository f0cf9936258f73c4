//! `cargo psi`: from a C header to an installed, typed PHP extension.
//!
//! The command line is the interface. This library promises no stable API.

#![forbid(unsafe_code)]

mod cli;
mod commands;
mod coverage;
mod draft;
mod embedded;
mod extension;
mod needs;
mod patterns;
mod php;
#[doc(hidden)]
pub mod phpt;
mod process;
mod report;
mod search_path;
mod stub_file;
mod user_files;

#[doc(hidden)]
pub use cli::main;
