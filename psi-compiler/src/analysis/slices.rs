//! What the analyses share that copy a part of a body, to run it earlier or once more.

use std::collections::HashSet;

use crate::ir::{Expr, LocalId, Node, Step};

/// The locals that the copy does not have, since their definitions were left out.
#[derive(Default)]
pub struct Missing(HashSet<LocalId>);

impl Missing {
    pub fn add(&mut self, local: LocalId) {
        self.0.insert(local);
    }

    pub fn remove(&mut self, local: LocalId) {
        self.0.remove(&local);
    }

    pub fn is_needed_by(&self, expr: &Expr) -> bool {
        Node::Expr(expr).exprs().filter_map(Expr::as_local).any(|local| self.0.contains(&local))
    }
}

/// Only the steps that `matter`, and those whose locals they use.
pub fn pruned(steps: Vec<Step>, matters: impl Fn(&Step) -> bool) -> Vec<Step> {
    let mut used = HashSet::new();
    let mut is_needed = |step: &Step| {
        let is_needed = matters(step) || matches!(step, Step::Let(local, _) if used.contains(local));
        used.extend(Node::Step(step).exprs().filter_map(Expr::as_local).filter(|_| is_needed));
        is_needed
    };
    let mut kept: Vec<_> = steps.into_iter().rev().filter(|step| is_needed(step)).collect();
    kept.reverse();
    kept
}
