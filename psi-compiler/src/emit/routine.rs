//! Impls and hooks, as Rust functions.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::printer::Printer;
use super::signature;
use super::tokens::number;
use crate::ir::{Block, Body, Expr, ExprKind, Function, Node, OutId, Provision, Storage};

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
            let ExprKind::Provide(memory, Provision::Temporary(layout)) = expr.kind else { return None };
            (self.body.memory[memory].storage == Storage::Stack).then_some((memory, number(layout.size)))
        };
        let temporaries: BTreeMap<_, _> = routine.exprs().filter_map(temporary).collect();
        let (names, sizes) = (temporaries.keys(), temporaries.values());
        quote!(#(let mut #names = Temporary::<#sizes>::ZEROED; let #names = #names.address();)*)
    }
}
