//! What a call does to handles: which it closes, which inherit from those, and which get their pointers from it.

use std::collections::{BTreeSet, HashSet};

use super::effects::Effects;
use super::targets::PointsTo;
use crate::base::{Diagnostic, Span, error};
use crate::ir::*;

/// Each `take` within a node, and its variable.
pub fn takes(node: Node<'_>) -> impl Iterator<Item = (MemoryId, VariableId, Span)> {
    node.in_same_pass().filter_map(Node::as_expr).filter_map(|expr| {
        if let ExprKind::Provide(memory, Provision::Handle(variable, Some(span))) = expr.kind {
            Some((memory, variable, span))
        } else {
            None
        }
    })
}

/// The handles of the call that are at hand throughout it.
fn heirs(body: &Body) -> Vec<VariableId> {
    let is_heir = |variable: &Variable| {
        matches!(variable.source, Source::Argument(_) | Source::This) && variable.hint.ty.is_handle()
    };
    body.variables.indices().filter(|&id| is_heir(&body.variables[id])).collect()
}

/// One call closes a handle at most once.
pub fn taken_twice(takes: impl Iterator<Item = (MemoryId, VariableId, Span)>, body: &Body) -> Vec<Diagnostic> {
    let mut taken = HashSet::new();
    let again = takes.filter(|(_, variable, _)| !taken.insert(*variable));
    again
        .map(|(_, variable, span)| error(span, format!("`${}` is taken twice", body.variables[variable].name)))
        .collect()
}

pub fn complete_call(body: &mut Body, block: &Block) {
    body.edit_steps(|steps, body| {
        let call = steps.iter().position(|step| matches!(step, Step::Call(_))).unwrap_or(steps.len());
        let taken: Vec<_> = takes(Node::Block(steps)).map(|(memory, ..)| memory).collect();
        let lent = Node::Block(steps)
            .exprs()
            .filter_map(|expr| if let ExprKind::Callback(id) = expr.kind { Some(id) } else { None });
        let lent: BTreeSet<_> = lent.filter(|&id| !body.callbacks[id].is_stored()).collect();
        if let Some((Step::Call(site), after)) = steps[call..].split_first_mut() {
            site.takes.clone_from(&taken);
            site.lends = lent.into_iter().collect();
            site.heirs = if taken.is_empty() { Vec::new() } else { heirs(body) };
            let makes_pointers = Effects::of(Node::Expr(&site.action), body).contains(Effects::CALLS_C);
            for step in after {
                NodeMut::Step(step).walk(&mut |node| {
                    if let NodeMut::Step(Step::Write(_, Output::Handle(handle @ NewHandle { role: Role::Owner, .. }))) =
                        node
                    {
                        handle.inherits.clone_from(&site.takes);
                    }
                });
                if let Some(handle) = whole_value(step).filter(|handle| makes_pointers && frees(handle, block))
                    && Effects::of(Node::Expr(&handle.pointer), body).only_reads()
                {
                    let id = PreparedId::new(site.adopts.len());
                    handle.adoption = Adoption::Prepared(id);
                    site.adopts.push((id, NewHandle { pointer: handle.pointer.clone().or_null(), ..handle.clone() }));
                }
            }
            let settle: Vec<_> = site.takes.iter().copied().map(Step::Settle).collect();
            steps.splice(call + 1..call + 1, (!settle.is_empty()).then(|| Step::defer(settle)));
            steps.splice(..0, taken.into_iter().map(Step::Taking));
        }
    });
}

/// Whether its pointer would leak without it. Of another block's class, that is not known.
pub fn frees(handle: &NewHandle, block: &Block) -> bool {
    let has_free = |class: &ClassRef| class.id.is_none_or(|id| block.classes[id].free.is_any());
    handle.role == Role::Owner && handle.pointer.ty.is_pointer() && handle.class.as_ref().is_some_and(has_free)
}

/// The handle that is all of a result or a `set`.
fn whole_value(step: &mut Step) -> Option<&mut NewHandle> {
    if let Step::Set(Set { body, .. }) | Step::Follow { body, .. } = step {
        let [only] = &mut body[..] else { return None };
        return whole_value(only);
    }
    if let Step::Write(_, Output::Handle(handle)) = step { Some(handle) } else { None }
}

/// Any C function may call a kept callback, which may fail. The impl then fails too, once its cleanups are in place.
pub fn watch_callbacks(body: &mut Body, points_to: &PointsTo) {
    body.edit_steps(|steps, body| {
        let calls_c = |steps: &[Step]| Effects::of(Node::Block(steps), body).contains(Effects::CALLS_C);
        // The same check tells a watched conversion that the extension was used.
        let assigns = Node::Block(steps)
            .steps()
            .any(|step| matches!(step, Step::Store(address, _) if points_to.targets(address).is_foreign));
        let site = steps.iter().enumerate().find_map(|(index, step)| {
            if let Step::Call(site) = step { Some((index, site.lends.clone())) } else { None }
        });
        if let Some((call, lends)) = site {
            let is_preparation = |step: &&Step| matches!(step, Step::Defer { .. } | Step::Orphans(..));
            let results = call + 1 + steps[call + 1..].iter().take_while(is_preparation).count();
            if calls_c(&steps[results..]) {
                steps.push(Step::checkpoint());
            }
            // The first cleanup runs last.
            if let Some(Step::Defer { cleanup, .. }) =
                steps[call..results].iter_mut().find(|step| matches!(step, Step::Defer { .. }))
            {
                cleanup.push(Step::checkpoint());
            }
            if assigns || calls_c(&steps[..=call]) {
                steps.insert(results, Step::Pending(lends));
            }
        }
    });
}
