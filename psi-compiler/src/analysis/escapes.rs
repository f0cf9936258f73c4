//! In an ordered body, no pointer is stored where it outlives what it points into.
//!
//! The exception is a field of a handle's C object, which is lent the pointer, and gets NULL again when that is gone.

use super::targets::{PointsTo, Targets};
use crate::ir::*;

#[derive(Clone, Copy)]
pub struct Escapes<'a> {
    pub body: &'a Body,
    pub points_to: &'a PointsTo,
}

impl Escapes<'_> {
    /// Some memory that would be gone too soon, if `value` is stored at `address` or returned to C.
    pub fn first(self, value: &Expr, address: Option<&Expr>, lent_for: Option<Region>) -> Option<MemoryId> {
        let holders = address.map(|address| self.points_to.targets(address)).unwrap_or_default();
        if !value.ty.is_record() && self.handle_with(&holders).is_some() {
            return None;
        }
        let own: Vec<_> = holders.known.iter().copied().filter(|&holder| self.points_to.is_allocated(holder)).collect();
        self.perishable(value).find(|&memory| match (own.is_empty(), lent_for) {
            (false, _) => own.iter().any(|&holder| !self.lasts_as_long(memory, holder)),
            // Any other memory is made to last.
            (true, Some(region)) => {
                self.block_of(memory).is_some() && !self.body.memory[memory].region.outlives(region)
            }
            (true, None) => self.points_to.is_allocated(memory),
        })
    }

    /// What it points into, or what the pointers in it do, of the memory that ends with the body or sooner.
    fn perishable(self, value: &Expr) -> impl Iterator<Item = MemoryId> {
        let own = self.points_to.targets(value).known;
        let memories = if value.ty.is_record() { self.points_to.contents(&own).known } else { own };
        let is_pinned = move |memory| match self.points_to.provision(memory) {
            Some(Provision::Handle(variable, _) | Provision::State(variable)) => {
                !self.body.variables[*variable].is_steady_handle()
            }
            Some(_) | None => false,
        };
        memories.into_iter().filter(move |&memory| {
            (self.points_to.is_allocated(memory) || is_pinned(memory)) && self.body.memory[memory].region.is_transient()
        })
    }

    fn lasts_as_long(self, memory: MemoryId, holder: MemoryId) -> bool {
        let is_in_inner_block =
            self.block_of(memory).zip(self.block_of(holder)).is_some_and(|(own, holders)| own > holders);
        self.body.memory[memory].region.outlives(self.body.memory[holder].region) && !is_in_inner_block
    }

    /// For a C local.
    fn block_of(self, memory: MemoryId) -> Option<usize> {
        if let Provision::Variable(_, block) = self.points_to.provision(memory)? { Some(*block) } else { None }
    }

    /// The handle in whose C object this address lies.
    fn handle_with(self, address: &Targets) -> Option<VariableId> {
        let variable = self.points_to.provision(*address.known.first()?)?.open_handle()?;
        (!address.is_chosen && self.body.variables[variable].is_steady_handle()).then_some(variable)
    }

    /// `outermost` is the depth of the first pass in sight, and `lent_in` what a callback lasts for.
    fn lend(self, node: NodeMut<'_>, mut outermost: Option<Depth>, lent_in: Option<Region>) {
        if let NodeMut::Step(Step::Pass(pass)) = &node {
            outermost = outermost.or(Some(pass.depth));
        }
        let (NodeMut::Step(Step::Store(address, stored)), Some(outermost)) = (&node, outermost) else {
            return node.each_child(&mut |child| self.lend(child, outermost, lent_in));
        };
        let lent = self.handle_with(&self.points_to.targets(address)).and_then(|handle| {
            let Stored::Value(value, None) = stored else { return None };
            let depth =
                |memory: MemoryId| if let Region::Pass(depth) = self.body.memory[memory].region { depth } else { 0 };
            let depth =
                self.perishable(value).filter(|&memory| self.points_to.is_allocated(memory)).map(depth).max()?;
            // C reads what a callback has stored only once that has returned, so the handle keeps it instead.
            let is_kept = |memory| {
                self.block_of(memory).is_none()
                    && lent_in.is_some_and(|call| !self.body.memory[memory].region.outlives(call))
            };
            (value.ty.is_pointer() && !self.perishable(value).all(is_kept))
                .then(|| Stored::Lent(value.clone(), handle, depth.max(outermost)))
        });
        let NodeMut::Step(step) = node else { return };
        if let (Step::Store(_, stored), Some(lent)) = (&mut *step, lent) {
            *stored = lent;
        }
        NodeMut::Step(step).each_child(&mut |child| self.lend(child, Some(outermost), lent_in));
    }
}

pub fn lend_fields(body: &mut Body, points_to: &PointsTo) {
    body.edit_routines(|steps, callbacks, body| {
        let (escapes, outermost) = (Escapes { body, points_to }, matches!(steps[..], [Step::Pass(_)]).then_some(0));
        escapes.lend(NodeMut::Block(steps), None, None);
        for callback in callbacks.iter_mut().filter(|callback| callback.is_ordered()) {
            let outermost = outermost.filter(|_| !callback.is_stored());
            escapes.lend(NodeMut::Block(&mut callback.steps), outermost, Some(callback.lent_in));
        }
    });
}
