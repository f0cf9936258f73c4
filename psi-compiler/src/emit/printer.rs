//! What the code of a step or an expression depends on, besides itself.
//!
//! Generated code has `frame`, `scope` for the running call or invocation, and `call_scope` for the call.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::tokens::numbered;
use crate::ir::{Block, Body, Region, Signature};

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub block: &'a Block,
    pub body: &'a Body,
    /// A hook has none.
    pub signature: Option<&'a Signature>,
    /// The region of `scope`.
    pub frame: Region,
    /// Whether the innermost `'null` block is in reach. Otherwise a NULL pointer throws.
    catches_null: bool,
    /// Numbers the labels, since rustc warns of one that hides another.
    depth: usize,
}

impl<'a> Printer<'a> {
    pub fn new(block: &'a Block, body: &'a Body, signature: Option<&'a Signature>) -> Self {
        Printer { block, body, signature, frame: Region::Call, catches_null: false, depth: 0 }
    }

    /// For a closure too, which no jump leaves.
    pub fn throwing_at_null(self) -> Self {
        Printer { catches_null: false, ..self }
    }

    pub fn in_invocation(self) -> Self {
        Printer { frame: Region::Invocation, ..self.throwing_at_null() }
    }

    /// The value of what `print` gives, or else of `other` if that meets a NULL pointer.
    pub fn or_else(self, print: impl FnOnce(Self) -> TokenStream, other: TokenStream) -> TokenStream {
        let inner = Printer { catches_null: true, depth: self.depth + 1, ..self };
        let (value, done, null) = (print(inner), inner.label("done"), inner.label("null"));
        if other.is_empty() {
            quote!(#null: { #value })
        } else {
            quote!(#done: { #null: { break #done ({ #value }); } #other })
        }
    }

    pub fn on_null(self, pointer: &str) -> TokenStream {
        let null = self.label("null");
        if self.catches_null { quote!(break #null) } else { quote!(return Err(unexpected_null(#pointer))) }
    }

    fn label(self, name: &str) -> Lifetime {
        Lifetime { apostrophe: Span::call_site(), ident: numbered(name, self.depth) }
    }
}
