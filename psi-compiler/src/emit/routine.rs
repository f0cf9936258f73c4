//! Impls and hooks, as Rust functions.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::printer::Printer;
use super::tokens::{number, numbered, optional};
use super::{names, signature};
use crate::ir::*;

/// The statements of an impl.
pub struct Code {
    /// The C functions that they know only as `callee0` and so on. Code with statics of its own has none.
    pub callees: Vec<ExternId>,
    pub body: TokenStream,
}

pub fn code(function @ Function { signature, body }: &Function, block: &Block) -> Code {
    let callees = if has_statics(function) { Vec::new() } else { callees(body, block) };
    let mut printer = Printer::new(block, body, Some(signature));
    printer.callees = &callees;
    let callbacks = body.callbacks.indices().map(|id| printer.callback_items(id));
    let (temporaries, steps) = (printer.temporaries(Node::Block(&body.steps)), printer.steps(&body.steps));
    let steps = printer.for_purpose(signature, quote!(#temporaries #steps Ok(())));
    Code { body: quote!(#(#callbacks)* let call_scope = scope; #steps), callees }
}

/// Whether it has a callback's site, memory that C may keep, or a `place_in_text!`.
fn has_statics(Function { signature, body }: &Function) -> bool {
    let is_static = |expr: &Expr| {
        let ExprKind::Provide(id, provision) = &expr.kind else { return false };
        let Memory { is_writable, storage, region } = body.memory[*id];
        let is_text = matches!(provision, Provision::Literal(_) | Provision::Text(_));
        region == Region::Latest || if is_text { is_writable } else { storage == Storage::Static }
    };
    signature.purpose == Purpose::Persistent
        || !body.callbacks.is_empty()
        || Node::Block(&body.steps).exprs().any(is_static)
}

fn callees(body: &Body, block: &Block) -> Vec<ExternId> {
    let mut callees = Vec::new();
    for expr in Node::Block(&body.steps).exprs() {
        if let ExprKind::Call(id, _) = expr.kind
            && block.externs[id].access != Access::Indirect
            && !callees.contains(&id)
        {
            callees.push(id);
        }
    }
    callees
}

/// `free do`.
pub fn free(class: ClassId, Function { signature, body }: &Function, block: &Block) -> TokenStream {
    let printer = Printer::new(block, body, Some(signature));
    let callbacks = body.callbacks.indices().map(|id| printer.callback_items(id));
    let (name, steps) = (numbered("free", class), printer.steps(&body.steps));
    quote! {
        unsafe fn #name(this: Input, freed: Pointer) -> Outcome {
            #(#callbacks)*
            unsafe { let frame = Frame::of_freed(this); #steps Ok(()) }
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
    /// The code of a whole body, and what surrounds it.
    pub fn for_purpose(self, own: &Signature, body: TokenStream) -> TokenStream {
        match own.purpose {
            Purpose::Plain | Purpose::Free => body,
            Purpose::Check => quote!(caller.reach_verdict(#[inline(always)] || { #body })),
            Purpose::Constructor | Purpose::Cloner => {
                let this = self.body.variables.iter().find(|variable| variable.source == Source::This);
                let class = this.and_then(|this| this.hint.ty.class()).map(names::class);
                quote!(frame.construct(signature, #class, #[inline(always)] || { #body }))
            }
            Purpose::Persistent => {
                let (this, out) =
                    (optional(own.has_this.then(|| quote!(frame.this().guarded_handle()))), OutId::RESULT);
                let arguments = (0..own.parameters.len()).map(|index| signature::argument(own, index));
                let are_floats = own.parameters.iter().map(|parameter| parameter.ty.ty == PhpType::Float);
                quote!(persistent((place_in_text!(), #this), [#((#arguments, #are_floats)),*], #out, || { #body }))
            }
        }
    }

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
