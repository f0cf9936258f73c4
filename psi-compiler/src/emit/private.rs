//! Private functions, as Rust functions: which are inlined, and which guard against recursion.

use std::cell::OnceCell;
use std::mem;

use index_vec::{IndexVec, index_vec};
use proc_macro2::TokenStream;
use quote::quote;

use super::printer::Printer;
use super::scalar::rust_type;
use super::tokens::numbered;
use crate::ir::*;

/// In nodes of the IR, over all copies of one function.
const MOST_INLINED: usize = 1000;

/// In bytes. Smaller locals fit in the room that the last check of the stack has left.
const MOST_UNCHECKED: u64 = 256;

struct Graph<'a> {
    block: &'a Block,
    /// One entry for each call.
    callees: IndexVec<PrivateId, Vec<PrivateId>>,
    callers: IndexVec<PrivateId, usize>,
    /// Those that look at the stack and the clock: each with large locals, and one of every cycle.
    /// Never a check, which nothing may keep from starting.
    is_deep: IndexVec<PrivateId, bool>,
    /// With all that is inlined into it.
    sizes: IndexVec<PrivateId, OnceCell<usize>>,
}

pub fn functions(block: &Block) -> TokenStream {
    let graph = Graph::of(block);
    let sees_scratch = block.bodies().any(|body| body.has_scratch && !callees(body).is_empty());
    block.privates.indices().map(|id| graph.function(id, sees_scratch)).collect()
}

fn callees(body: &Body) -> Vec<PrivateId> {
    let callee = |node| if let Node::Step(Step::Private(call)) = node { Some(call.function) } else { None };
    body.nodes().filter_map(callee).collect()
}

fn has_large_locals(body: &Body) -> bool {
    let size = |node: Node<'_>| {
        let ExprKind::Provide(id, Provision::Temporary(layout) | Provision::Variable(layout, _)) = node.as_expr()?.kind
        else {
            return None;
        };
        (body.memory[id].storage == Storage::Stack).then_some(layout.size)
    };
    body.nodes().filter_map(size).sum::<u64>() > MOST_UNCHECKED
}

impl<'a> Graph<'a> {
    fn of(block: &'a Block) -> Self {
        let count = block.privates.len();
        let mut graph = Graph {
            block,
            callees: block.privates.iter().map(|private| callees(&private.body)).collect(),
            callers: index_vec![0; count],
            is_deep: block.privates.iter().map(|private| private.signature.purpose != Purpose::Check).collect(),
            sizes: index_vec![OnceCell::new(); count],
        };
        block.bodies().flat_map(callees).for_each(|callee| graph.callers[callee] += 1);
        // The smallest are excused first, as they gain the most from being inlined.
        let mut ids: Vec<_> = block.privates.indices().filter(|&id| graph.is_deep[id]).collect();
        ids.sort_by_cached_key(|&id| block.privates[id].body.nodes().count());
        for id in ids {
            graph.is_deep[id] = graph.recurses_unchecked(id) || has_large_locals(&block.privates[id].body);
        }
        graph
    }

    /// Whether it can call itself without passing another that is deep.
    fn recurses_unchecked(&self, id: PrivateId) -> bool {
        let (mut work, mut is_reached) = (self.callees[id].clone(), index_vec![false; self.callees.len()]);
        while let Some(next) = work.pop() {
            if !mem::replace(&mut is_reached[next], true) && !self.is_deep[next] {
                work.extend(&self.callees[next]);
            }
        }
        is_reached[id]
    }

    fn is_inlined(&self, id: PrivateId) -> bool {
        let Function { signature, body } = &self.block.privates[id];
        let copies = self.callers[id].max(1);
        let only_throws =
            matches!(&body.steps[..], [Step::Pass(pass)] if matches!(pass.steps.last(), Some(Step::Throw(_))));
        !self.is_deep[id]
            && signature.purpose != Purpose::Check
            && !only_throws
            && self.size(id) * copies <= MOST_INLINED
    }

    fn size(&self, id: PrivateId) -> usize {
        *self.sizes[id].get_or_init(|| {
            let inlined = self.callees[id].iter().filter(|&&callee| self.is_inlined(callee));
            self.block.privates[id].body.nodes().count() + inlined.map(|&callee| self.size(callee)).sum::<usize>()
        })
    }

    fn function(&self, id: PrivateId, sees_scratch: bool) -> TokenStream {
        let Function { signature, body } = &self.block.privates[id];
        let mut printer = Printer::new(self.block, body, Some(signature));
        (printer.is_private, printer.is_deep) = (true, self.is_deep[id]);
        printer.sees_scratch |= sees_scratch;
        let callbacks = body.callbacks.indices().map(|id| printer.callback_items(id));
        let (locals, types): (Vec<_>, Vec<_>) =
            body.parameters.iter().map(|(local, ty)| (*local, rust_type(ty))).unzip();
        let parameters = body.variables.indices().zip(&signature.parameters);
        let references = parameters.filter(|(_, own)| own.passing != Passing::Value).map(|(variable, _)| variable);
        let (name, steps, out) = (numbered("private", id), printer.steps(&body.steps), OutId::RESULT);
        let steps = printer.for_purpose(signature, quote!(#steps Ok(())));
        let inline = self.is_inlined(id).then(|| quote!(#[inline(always)]));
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
}
