//! The compiler behind `php-psi`'s macros. It is an internal part of that crate, and promises no stable API.
//!
//! Data flows one way: tokens, items, C's facts from Clang, a syntax tree, a checked model, Rust tokens.
//! `pipeline` has the order, and ARCHITECTURE.md the reasons.

#![forbid(unsafe_code)]

mod c;
mod check;
mod diagnostic;
mod dialect;
mod emit;
mod lex;
mod limits;
mod link;
mod load;
mod model;
mod parse;
mod pipeline;
mod rust_impl;
mod source;
mod stubs;
mod syntax;

use std::path::PathBuf;

use proc_macro2::TokenStream;

pub use pipeline::{Ask, check_file};

/// What a macro invocation knows of the world.
pub struct Environment {
    /// An executable that serves [`psi_clang::Helper`].
    pub clang_helper: PathBuf,
    /// A folder for files that the linker needs after the macro has returned.
    pub scratch: PathBuf,
    pub manifest_dir: PathBuf,
    /// The invocation's file, line and column.
    pub position: (String, u32, u32),
}

impl Environment {
    fn ask(&self, request: &psi_clang::Request) -> Result<psi_clang::Facts, String> {
        psi_clang::Helper(self.clang_helper.clone()).ask(request)
    }
}

/// `psi! { … }`.
pub fn expand_psi(input: TokenStream, environment: &Environment) -> TokenStream {
    pipeline::expand(input, environment)
}

/// `#[psi_impl(…)]`.
pub fn expand_psi_impl(attribute: TokenStream, item: TokenStream, environment: &Environment) -> TokenStream {
    rust_impl::expand(attribute, item, environment)
}

/// `module!()`.
pub fn expand_module(input: TokenStream) -> TokenStream {
    if input.is_empty() {
        return emit::module();
    }
    let message = "`module!` takes no arguments: the extension's name and version are the crate's";
    syn::Error::new_spanned(input, message).into_compile_error()
}
