//! The compiler behind `php-psi`'s macros. It is an internal part of that crate, and promises no stable API.
//!
//! Data flows one way: tokens, items, C's facts from Clang, a syntax tree, the IR, Rust tokens.
//! `pipeline` has the order, and ARCHITECTURE.md the reasons.

#![forbid(unsafe_code)]

mod analysis;
mod base;
mod binding;
mod c;
mod check;
mod emit;
mod expand;
mod ir;
mod items;
mod link;
mod lower;
mod pipeline;
mod rust_impl;
mod stubs;
pub mod survey;
mod syntax;

use proc_macro2::TokenStream;

pub use base::{Ask, Environment, Rustc, Target};
pub use link::{Libraries, SharedObject, is_part_of_libc};
pub use pipeline::{check_file, survey_file};
pub use syntax::reserved;

/// `psi! { … }`.
pub fn expand_psi(input: TokenStream, environment: &Environment) -> TokenStream {
    pipeline::expand(input, environment)
}

/// `#[psi_impl(…)]`.
pub fn expand_psi_impl(attribute: TokenStream, item: TokenStream, environment: &Environment) -> TokenStream {
    rust_impl::expand(attribute, item, environment)
}

/// `module!()`, in a crate that depends on these `crates`.
pub fn expand_module(input: TokenStream, crates: &[String]) -> TokenStream {
    if input.is_empty() {
        return emit::module(crates);
    }
    let message = "`module!` takes no arguments: the extension's name and version are the crate's";
    syn::Error::new_spanned(input, message).into_compile_error()
}
