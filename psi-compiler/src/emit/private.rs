//! Private functions, as Rust functions.

use proc_macro2::TokenStream;
use quote::quote;

use super::printer::Printer;
use super::scalar::rust_type;
use super::tokens::numbered;
use crate::analysis::CallGraph;
use crate::ir::*;

pub fn functions(block: &Block) -> TokenStream {
    let graph = CallGraph::of(block);
    block.privates.indices().map(|id| function(id, block, &graph)).collect()
}

fn function(id: PrivateId, block: &Block, graph: &CallGraph<'_>) -> TokenStream {
    let Function { signature, body } = &block.privates[id];
    let mut printer = Printer::new(block, body, Some(signature));
    (printer.is_private, printer.is_deep) = (true, graph.is_deep[id]);
    printer.sees_scratch |= graph.sees_scratch;
    let callbacks = body.callbacks.indices().map(|id| printer.callback_items(id));
    let (locals, types): (Vec<_>, Vec<_>) = body.parameters.iter().map(|(local, ty)| (*local, rust_type(ty))).unzip();
    let parameters = body.variables.indices().zip(&signature.parameters);
    let references = parameters.filter(|(_, own)| own.passing != Passing::Value).map(|(variable, _)| variable);
    let (name, steps, out) = (numbered("private", id), printer.steps(&body.steps), OutId::RESULT);
    let steps = printer.for_purpose(signature, quote!(#steps Ok(())));
    let inline = graph.is_inlined(id).then(|| quote!(#[inline(always)]));
    quote! {
        #inline
        unsafe fn #name(
            frame: Frame, pinned: u64, caller: &Pass<'_>, #out: Out #(, #locals: #types)* #(, #references: &Local<'_>)*
        ) -> Outcome {
            #(#callbacks)*
            unsafe { #steps }
        }
    }
}
