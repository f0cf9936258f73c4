//! Impls and hooks, as Rust functions.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::printer::Printer;
use super::scalar::rust_type;
use super::signature;
use super::tokens::{number, numbered};
use crate::ir::{Block, Body, Expr, ExprKind, Function, Node, OutId, Passing, PrivateId, Provision, Storage};

pub fn function(name: &Ident, Function { signature, body }: &Function, block: &Block) -> TokenStream {
    let printer = Printer::new(block, body, Some(signature));
    let signature = signature::signature(signature, body.runs_php);
    let callbacks = body.callbacks.indices().map(|id| printer.callback_items(id));
    let (temporaries, steps, out) =
        (printer.temporaries(Node::Block(&body.steps)), printer.steps(&body.steps), OutId::RESULT);
    quote! {
        struct #name;
        impl Impl for #name {
            const SIGNATURE: &'static Signature = #signature;

            #[inline(always)]
            unsafe fn call(frame: Frame, scope: &Scope, #out: Out) -> Outcome {
                #(#callbacks)*
                unsafe { let call_scope = scope; #temporaries #steps Ok(()) }
            }
        }
    }
}

pub fn private(id: PrivateId, Function { signature, body }: &Function, block: &Block) -> TokenStream {
    let mut printer = Printer::new(block, body, Some(signature));
    printer.is_private = true;
    let callbacks = body.callbacks.indices().map(|id| printer.callback_items(id));
    let (locals, types): (Vec<_>, Vec<_>) = body.parameters.iter().map(|(local, ty)| (*local, rust_type(ty))).unzip();
    let references = body
        .variables
        .indices()
        .zip(&signature.parameters)
        .filter(|(_, parameter)| parameter.passing != Passing::Value);
    let (references, name, steps, out) =
        (references.map(|(variable, _)| variable), numbered("private", id), printer.steps(&body.steps), OutId::RESULT);
    quote! {
        unsafe fn #name(frame: Frame, caller: &Pass<'_>, #out: Out #(, #locals: #types)* #(, #references: &Local<'_>)*) -> Outcome {
            #(#callbacks)*
            unsafe { #steps Ok(()) }
        }
    }
}

/// `startup` or `shutdown`, as a `fn() -> Outcome`.
pub fn hooks(bodies: &[Body], block: &Block) -> TokenStream {
    let hooks = bodies.iter().map(|body| {
        let printer = Printer::new(block, body, None);
        let (temporaries, steps) = (printer.temporaries(Node::Block(&body.steps)), printer.steps(&body.steps));
        quote!({ #temporaries #steps })
    });
    quote!(|| unsafe { #(#hooks)* Ok(()) })
}

impl Printer<'_> {
    /// The memory on the stack, which must outlive the expressions that provide it.
    pub fn temporaries(self, routine: Node<'_>) -> TokenStream {
        let temporary = |expr: &Expr| {
            let ExprKind::Provide(memory, Provision::Temporary(layout) | Provision::Variable(layout, _)) = expr.kind
            else {
                return None;
            };
            (self.body.memory[memory].storage == Storage::Stack).then_some((memory, number(layout.size)))
        };
        let temporaries: BTreeMap<_, _> =
            routine.in_same_pass().filter_map(Node::as_expr).filter_map(temporary).collect();
        let (names, sizes) = (temporaries.keys(), temporaries.values());
        quote!(#(let mut #names = Temporary::<#sizes>::ZEROED; let #names = #names.address();)*)
    }
}
