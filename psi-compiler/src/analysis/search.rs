//! A copy of a result's steps that converts nothing, and reports each pointer that a handle would own.

use super::effects::Effects;
use super::handles::frees;
use super::slices::{Missing, pruned};
use crate::ir::*;

/// Whether evaluating it again could make another C object. A function that gives a number is taken for a question.
pub fn acquires(value: &Expr, body: &Body) -> bool {
    !value.ty.is_number() && Effects::of(Node::Expr(value), body).contains(Effects::CALLS_C)
}

pub struct Search<'a> {
    pub body: &'a Body,
    pub block: &'a Block,
    pub id: OrphansId,
    pub forbidden: Effects,
    pub missing: Missing,
}

impl Search<'_> {
    /// The way to each pointer that has no other guard. Their handles are marked as counted.
    pub fn block(&mut self, steps: &mut [Step]) -> Vec<Step> {
        let walk = steps.iter_mut().filter_map(|step| self.step(step)).collect();
        pruned(walk, |step| Node::Step(step).steps().any(|step| matches!(step, Step::Orphans(..) | Step::Enqueue(..))))
    }

    fn step(&mut self, step: &mut Step) -> Option<Step> {
        match step {
            Step::Let(local, value) => {
                let again = self.again(value);
                if again.is_some() {
                    self.missing.remove(*local)
                } else {
                    self.missing.add(*local)
                }
                Some(Step::Let(*local, again?))
            }
            Step::If { condition, then, otherwise } => Some(Step::If {
                condition: self.again(condition)?,
                then: self.block(then),
                otherwise: self.block(otherwise),
            }),
            Step::Block(steps) => Some(Step::Block(self.block(steps))),
            Step::Follow { body, .. } => Some(Step::until_null(self.block(body))),
            Step::Loop(Iteration::Items(items, count), body) => {
                let iteration =
                    Iteration::Items(Items { start: self.again(&items.start)?, ..items.clone() }, self.again(count)?);
                self.missing.remove(items.current);
                Some(Step::Loop(iteration, self.block(body)))
            }
            Step::Loop(Iteration::Nodes { first, node, .. }, body) if !self.forbidden.contains(Effects::BAILS) => {
                let iteration = Iteration::Nodes { first: self.again(first)?, node: *node, outs: None };
                let walk = self.block(body);
                let reports = Node::Block(&walk).steps().any(|step| matches!(step, Step::Orphans(..)));
                reports.then_some(Step::Loop(iteration, walk))
            }
            Step::Enqueue(next, _) => Some(Step::Enqueue(self.again(next)?, None)),
            Step::Write(_, Output::Handle(handle))
                if handle.adoption == Adoption::OnTheSpot && frees(handle, self.block) =>
            {
                let report = Orphans::Report(self.again(&handle.pointer)?, handle.class.clone()?);
                handle.adoption = Adoption::Counted(self.id);
                Some(Step::Orphans(self.id, report))
            }
            Step::Bind(_)
            | Step::Declare(..)
            | Step::Pass(_)
            | Step::Jump(_)
            | Step::Yield(_)
            | Step::Private(_)
            | Step::Lend(_)
            | Step::Slot(..)
            | Step::Own(_)
            | Step::Taking(_)
            | Step::Pin(_)
            | Step::Produce(..)
            | Step::Fetch { .. }
            | Step::Change { .. }
            | Step::Insert(..)
            | Step::Evaluate(_)
            | Step::Store(..)
            | Step::Loop(Iteration::Elements { .. } | Iteration::Nodes { .. }, _)
            | Step::Throw(_)
            | Step::Defer { .. }
            | Step::Return(_)
            | Step::Call(_)
            | Step::TailCall(_)
            | Step::Pending(_)
            | Step::Settle(_)
            | Step::Invoke { .. }
            | Step::Open(..)
            | Step::Unpack { .. }
            | Step::Remember(_)
            | Step::Rehearse(..)
            | Step::Write(..)
            | Step::Append { .. }
            | Step::Set(_)
            | Step::Orphans(..) => None,
        }
    }

    /// The same value, if the search can have it. A count that the conversion refuses is zero there.
    fn again(&self, value: &Expr) -> Option<Expr> {
        let mut again = value.clone();
        if let ExprKind::Length(length) = &mut again.kind {
            length.text = None;
        }
        let is_forbidden = Effects::of(Node::Expr(&again), self.body).intersects(self.forbidden);
        let assigns = Node::Expr(value).steps().any(|step| matches!(step, Step::Store(..)));
        let is_made = |expr: &Expr| {
            let ExprKind::Read(variable, _) = expr.kind else { return false };
            matches!(self.body.variables[variable].holder, Holder::Step | Holder::Slot { .. })
        };
        (!is_forbidden
            && !assigns
            && !Node::Expr(value).exprs().any(is_made)
            && !acquires(value, self.body)
            && !self.missing.is_needed_by(value))
        .then_some(again)
    }
}
