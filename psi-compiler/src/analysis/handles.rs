//! What a call does to handles: which it closes, which inherit from those, and which get their pointers from it.

use std::mem;

use super::effects::Effects;
use super::targets::PointsTo;
use crate::base::{Diagnostic, error};
use crate::ir::*;

/// A handle is open until the call, and closed by it at most once.
pub fn mark_taken(body: &mut Body) -> Vec<Diagnostic> {
    let take = |expr: &Expr| {
        if let ExprKind::Provide(_, Provision::Handle(id, Some(span))) = expr.kind { Some((id, span)) } else { None }
    };
    let mut errors = Vec::new();
    for (id, span) in Node::Block(&body.steps).exprs().filter_map(take) {
        let variable = &mut body.variables[id];
        if mem::replace(&mut variable.is_taken, true) {
            errors.push(error(span, format!("`${}` is taken twice", variable.name)));
        }
    }
    errors
}

pub fn complete_call(body: &mut Body, block: &Block) {
    let mut steps = mem::take(&mut body.steps);
    let call = steps.iter().position(|step| matches!(step, Step::Call(_))).unwrap_or(steps.len());
    if let Some((Step::Call(site), after)) = steps[call..].split_first_mut() {
        site.takes = body.variables.indices().filter(|&id| body.variables[id].is_taken).collect();
        site.lends = body.callbacks.indices().filter(|&id| body.callbacks[id].kept.is_none()).collect();
        let is_heir = |variable: &Variable| {
            matches!(variable.source, Source::Argument(_) | Source::This) && variable.hint.ty.is_handle()
        };
        site.heirs =
            body.variables.indices().filter(|&id| !site.takes.is_empty() && is_heir(&body.variables[id])).collect();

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
    }
    body.steps = steps;
}

/// Whether its pointer would leak without it. Of another block's class, that is not known.
pub fn frees(handle: &NewHandle, block: &Block) -> bool {
    let has_free = |class: &ClassRef| class.id.is_none_or(|id| block.classes[id].free.is_some());
    handle.role == Role::Owner && handle.class.as_ref().is_some_and(has_free)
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
    let mut steps = mem::take(&mut body.steps);
    let calls_c = |steps: &[Step]| Effects::of(Node::Block(steps), body).contains(Effects::CALLS_C);
    // The same check tells a watched conversion that the extension was used.
    let assigns = Node::Block(&steps)
        .steps()
        .any(|step| matches!(step, Step::Store(address, _) if points_to.targets(address).is_foreign));
    let site = steps
        .iter()
        .enumerate()
        .find_map(|(index, step)| if let Step::Call(site) = step { Some((index, site.lends.clone())) } else { None });
    if let Some((call, lends)) = site {
        let is_preparation = |step: &&Step| matches!(step, Step::Defer { .. } | Step::Orphans(..));
        let results = call + 1 + steps[call + 1..].iter().take_while(is_preparation).count();
        if calls_c(&steps[results..]) {
            steps.push(Step::Pending(Vec::new()));
        }
        // The first cleanup runs last.
        if let Some(Step::Defer { cleanup, .. }) =
            steps[call..results].iter_mut().find(|step| matches!(step, Step::Defer { .. }))
        {
            cleanup.push(Step::Pending(Vec::new()));
        }
        if assigns || calls_c(&steps[..=call]) {
            steps.insert(results, Step::Pending(lends));
        }
    }
    body.steps = steps;
}
