//! The calls of an ordered body. Each lends the callbacks of the passes around it, and may take handles, and a failure
//! that a callback has left waiting is raised before the next.

use std::mem;

use super::effects::Effects;
use super::handles::{taken_twice, takes};
use crate::base::{Diagnostic, Span, error};
use crate::ir::*;

pub fn complete(body: &mut Body) -> Vec<Diagnostic> {
    body.edit_routines(|steps, callbacks, body| {
        let mut calls = Calls { body, keeper: None, lent: Vec::new(), taken: Vec::new(), errors: Vec::new() };
        let routines = callbacks.iter_mut().map(|own| (own.kept.as_ref().map(|(_, keeper)| *keeper), &mut own.steps));
        for (keeper, steps) in routines.chain([(None, steps)]) {
            let Some(pass @ Step::Pass(_)) = steps.last_mut() else { continue };
            let is_bound = |id: &VariableId| {
                body.variables[*id].source == Source::Keeper && body.variables[*id].hint.ty.is_handle()
            };
            calls.keeper = keeper.filter(is_bound);
            calls.visit(NodeMut::Step(pass));
        }
        calls.errors
    })
}

struct Calls<'a> {
    body: &'a Body,
    /// A stored callback's owner. It is an heir, as are the handles that the passes know of.
    keeper: Option<VariableId>,
    /// Those of the passes that are open.
    lent: Vec<CallbackId>,
    taken: Vec<MemoryId>,
    errors: Vec<Diagnostic>,
}

impl Calls<'_> {
    fn visit(&mut self, mut node: NodeMut<'_>) {
        match &mut node {
            NodeMut::Step(Step::Pass(pass)) => return self.pass(pass),
            // The steps that a search copies have been seen.
            NodeMut::Step(Step::Orphans(..)) => return,
            NodeMut::Block(steps) => self.block(steps),
            NodeMut::Step(Step::Own(Ownership::Take { heirs, .. })) => heirs.extend(self.keeper),
            NodeMut::Step(Step::Private(call)) => call.lends.clone_from(&self.lent),
            NodeMut::Step(Step::Write(_, Output::Handle(handle @ NewHandle { role: Role::Owner, .. }))) => {
                handle.inherits.clone_from(&self.taken)
            }
            NodeMut::Step(Step::Invoke { arguments: values, .. } | Step::Yield(Some(values))) => {
                if Effects::of(Node::Block(&values.steps), self.body).contains(Effects::CALLS_C) {
                    values.steps.push(Step::checkpoint());
                }
            }
            NodeMut::Step(_) | NodeMut::Expr(_) => {}
        }
        node.each_child(&mut |child| self.visit(child));
    }

    /// A taken handle is settled when its pass ends, so that the results until then can inherit from it.
    fn pass(&mut self, pass: &mut Pass) {
        let (lent, taken) = (self.lent.len(), self.taken.len());
        self.lent.extend(pass.steps.iter().filter_map(|step| if let Step::Lend(id) = step { Some(*id) } else { None }));
        self.taken.extend(takes(Node::Block(&pass.steps)).map(|(memory, ..)| memory));
        self.visit(NodeMut::Block(&mut pass.steps));
        self.lent.truncate(lent);
        let own = self.taken.split_off(taken);
        let settle = (!own.is_empty()).then(|| Step::defer(own.iter().copied().map(Step::Settle).collect()));
        pass.steps.splice(..0, own.into_iter().map(Step::Taking).chain(settle));
    }

    /// A call's arguments are the steps before it in a sequence of its own.
    fn block(&mut self, steps: &mut Vec<Step>) {
        for mut step in mem::take(steps) {
            if let Step::Call(site) = &mut step {
                let own: Vec<_> = steps.iter().flat_map(|argument| own_takes(Node::Step(argument))).collect();
                self.errors.extend(taken_twice(own.iter().copied(), self.body));
                site.lends.clone_from(&self.lent);
                site.takes = own.into_iter().map(|(memory, ..)| memory).collect();
                if !site.takes.is_empty() {
                    site.follows = self.taken.iter().copied().filter(|other| !site.takes.contains(other)).collect();
                    site.heirs = Vec::from_iter(self.keeper);
                }
            }
            if matches!(step, Step::Call(_) | Step::Invoke { .. } | Step::Yield(Some(_)) | Step::Throw(_)) {
                steps.push(Step::checkpoint());
            }
            steps.push(step);
        }
    }
}

/// The takes in an argument that are not those of a call within it.
fn own_takes(node: Node<'_>) -> Vec<(MemoryId, VariableId, Span)> {
    match node {
        Node::Block(steps) if steps.iter().any(|step| matches!(step, Step::Call(_))) => Vec::new(),
        // One `take` closes one handle, and not a list of them.
        Node::Step(Step::Loop(..)) => Vec::new(),
        Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(..)), .. }) => takes(node).collect(),
        Node::Block(_) | Node::Step(_) | Node::Expr(_) => node.children().into_iter().flat_map(own_takes).collect(),
    }
}

/// Each `take` must be for a call, which closes its handle.
pub fn stray_takes(body: &Body) -> impl Iterator<Item = Diagnostic> {
    let closes = |step: &Step| {
        if let Step::Own(Ownership::Take { handle, .. }) = step {
            return takes(Node::Expr(handle)).map(|(memory, ..)| memory).collect();
        }
        if let Step::Call(site) = step { site.takes.clone() } else { Vec::new() }
    };
    let closed: Vec<_> = body.nodes().filter_map(Node::as_step).flat_map(closes).collect();
    let all = body
        .nodes()
        .filter(|node| matches!(node, Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(..)), .. })));
    all.flat_map(takes).filter(move |(memory, ..)| body.is_ordered() && !closed.contains(memory)).map(|(.., span)| {
        error(span, "`take` belongs in the arguments of the C function that takes the pointer")
            .help("move it there, or make it a statement of its own")
    })
}
