//! What is still needed after a step, and so what that step may give away.

use super::effects::Effects;
use super::targets::{Memories, PointsTo};
use crate::ir::*;

pub fn analyse(body: &mut Body, points_to: &PointsTo) {
    body.edit_steps(|steps, body| {
        Liveness { body, points_to }.block(steps, Later::default());
        move_results(steps, body);
    });
}

/// A local that is returned is not needed afterwards, unless by the caller, a cleanup, or a callback that one calls.
fn move_results(steps: &mut Vec<Step>, body: &Body) {
    let cleanups = Node::Block(steps).steps().filter(|step| matches!(step, Step::Defer { .. }));
    let uses_php = |node: Node<'_>| Effects::own(node, body).contains(Effects::READS_PHP);
    let is_only_setting = |step: &&Step| Node::Step(step).steps().any(|step| matches!(step, Step::Set(_)));
    let cleanups: Vec<_> =
        cleanups.filter(|step| !is_only_setting(step)).flat_map(|cleanup| Node::Step(cleanup).descendants()).collect();
    let is_handle = |node: Node<'_>| {
        let Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(id, _)), .. }) = node else { return false };
        body.variables[*id].is_steady_handle()
    };
    if cleanups.into_iter().any(|node| !body.callbacks.is_empty() || (uses_php(node) && !is_handle(node))) {
        return;
    }
    let declared: Vec<_> = Node::Block(steps)
        .steps()
        .filter_map(|step| if let Step::Declare(local, _) = step { Some(*local) } else { None })
        .collect();
    NodeMut::Block(steps).walk(&mut |node| {
        if let NodeMut::Step(Step::Write(OutId::RESULT, Output::Variable { variable, moves, .. })) = node {
            *moves = declared.contains(variable) && body.variables[*variable].argument == 0;
        }
    });
}

/// What is yet to run.
#[derive(Clone, Default)]
struct Later {
    memories: Memories,
    /// C may have kept a pointer to anything.
    calls_c: bool,
    does_anything: bool,
}

struct Liveness<'a> {
    body: &'a Body,
    points_to: &'a PointsTo,
}

impl Liveness<'_> {
    fn add(&self, node: Node<'_>, later: &mut Later) {
        let addresses = node.exprs().filter(|expr| !expr.ty.is_number());
        later.memories.extend(addresses.flat_map(|address| self.points_to.targets(address).possible));
        later.calls_c |= Effects::of(node, self.body).contains(Effects::CALLS_C);
        later.does_anything |= !matches!(node, Node::Step(Step::Pending(_)));
    }

    /// Loops are not entered: what one pass uses, the next needs too.
    fn block(&self, steps: &mut [Step], mut later: Later) {
        steps
            .iter()
            .filter(|step| matches!(step, Step::Defer { .. }))
            .for_each(|defer| self.add(Node::Step(defer), &mut later));
        for step in steps.iter_mut().rev() {
            if let Step::Write(_, Output::Bytes { start, hands_over, .. }) = step {
                *hands_over =
                    !later.calls_c && self.buffer_at(start).is_some_and(|buffer| !later.memories.contains(&buffer));
            } else if let Step::Set(set) = step {
                set.is_last = !later.does_anything;
            }
            let is_body = matches!(step, Step::Pass(pass) if !pass.kind.is_loop());
            if is_body || matches!(step, Step::If { .. } | Step::Block(_) | Step::Follow { .. } | Step::Set(_)) {
                for child in NodeMut::Step(step).children() {
                    if let NodeMut::Block(steps) = child {
                        self.block(steps, later.clone());
                    }
                }
            }
            self.add(Node::Step(step), &mut later);
        }
    }

    fn buffer_at(&self, pointer: &Expr) -> Option<MemoryId> {
        let targets = self.points_to.targets(pointer);
        let is_buffer = |&memory: &MemoryId| matches!(self.points_to.provision(memory), Some(Provision::Buffer(..)));
        targets
            .only()
            .filter(is_buffer)
            .filter(|&buffer| !targets.is_shifted() && self.body.memory[buffer].region == Region::Call)
    }
}
