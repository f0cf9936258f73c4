//! Which of a block's private functions are inlined, and which guard against recursion.

use std::cell::OnceCell;
use std::mem;

use index_vec::{IndexVec, index_vec};

use crate::ir::*;

/// In nodes of the IR, over all copies of one function.
const MOST_INLINED: usize = 1000;

/// In bytes. Smaller locals fit in the room that the last check of the stack has left.
const MOST_UNCHECKED: u64 = 256;

pub struct CallGraph<'a> {
    block: &'a Block,
    /// One entry for each call.
    callees: IndexVec<PrivateId, Vec<PrivateId>>,
    callers: IndexVec<PrivateId, usize>,
    /// Those that look at the stack and the clock: each with large locals, and one of every cycle.
    /// Never a check, which nothing may keep from starting.
    pub is_deep: IndexVec<PrivateId, bool>,
    /// With all that is inlined into it.
    sizes: IndexVec<PrivateId, OnceCell<usize>>,
    /// Whether a caller may have made memory that lengths are checked against.
    pub sees_scratch: bool,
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

impl<'a> CallGraph<'a> {
    pub fn of(block: &'a Block) -> Self {
        let count = block.privates.len();
        let mut graph = CallGraph {
            block,
            callees: block.privates.iter().map(|private| private.body.private_calls().collect()).collect(),
            callers: index_vec![0; count],
            is_deep: block.privates.iter().map(|private| private.signature.purpose != Purpose::Check).collect(),
            sizes: index_vec![OnceCell::new(); count],
            sees_scratch: block.bodies().any(|body| body.has_scratch && body.private_calls().next().is_some()),
        };
        block.bodies().flat_map(Body::private_calls).for_each(|callee| graph.callers[callee] += 1);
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

    pub fn is_inlined(&self, id: PrivateId) -> bool {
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
}
