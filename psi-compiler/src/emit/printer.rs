//! What the code of a step or an expression depends on, besides itself.
//!
//! Generated code has `frame`, `scope` for the running call, invocation or pass, and `call_scope` for the call. In an
//! ordered body it also has each enclosing pass and its memo, by their depths.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::Lifetime;

use super::tokens::numbered;
use crate::ir::{Block, Body, Depth, ExternId, Region, Signature};

/// In nodes of the IR.
const LONG_BODY: usize = 512;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    pub block: &'a Block,
    pub body: &'a Body,
    /// A hook has none.
    pub signature: Option<&'a Signature>,
    /// The region of `scope`.
    pub frame: Region,
    /// The depth of the innermost pass in sight.
    pub pass: Option<Depth>,
    /// The innermost body, if that is ordered.
    pub ordered: Option<Ordered>,
    /// Whether `frame` is a private function's.
    pub is_private: bool,
    /// Whether that function has large locals, or can call itself.
    pub is_deep: bool,
    /// Whether a pointer may lead into scratch memory, whose bounds a length is then checked against.
    pub sees_scratch: bool,
    /// Whether the code is in a closure or a future that is not inlined.
    pub captures: bool,
    /// Whether the innermost pass is another's, and must hold nothing more.
    pub is_hollow: bool,
    /// Whether `break` and `continue` can be Rust's, as no closure lies between here and their loop.
    pub jumps_directly: bool,
    /// Whether parts of the body may need functions of their own.
    pub is_long: bool,
    /// The C functions that locals stand for.
    pub callees: &'a [ExternId],
    /// Whether the innermost `'null` block is in reach. Otherwise a NULL pointer throws.
    pub catches_null: bool,
    /// Numbers the labels, since rustc warns of one that hides another.
    depth: usize,
}

#[derive(Clone, Copy)]
pub struct Ordered {
    pub keeps_errno: bool,
}

impl<'a> Printer<'a> {
    pub fn new(block: &'a Block, body: &'a Body, signature: Option<&'a Signature>) -> Self {
        Printer {
            block,
            body,
            signature,
            frame: Region::Call,
            pass: None,
            ordered: None,
            is_private: false,
            is_deep: false,
            captures: false,
            is_hollow: false,
            jumps_directly: false,
            sees_scratch: body.has_scratch,
            is_long: body.nodes().count() > LONG_BODY,
            callees: &[],
            catches_null: false,
            depth: 0,
        }
    }

    /// For a closure too, which no jump leaves.
    pub fn throwing_at_null(self) -> Self {
        Printer { catches_null: false, ..self }
    }

    pub fn in_invocation(self) -> Self {
        Printer { frame: Region::Invocation, ordered: None, ..self.throwing_at_null() }
    }

    /// The innermost pass. Outside any, one for the occasion.
    pub fn this_pass(self) -> TokenStream {
        match self.pass {
            Some(depth) => numbered("pass", depth).into_token_stream(),
            None if self.frame == Region::Call => quote!((&Pass::of_call(frame, signature))),
            None => quote!((&Pass::of_callback(None))),
        }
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
