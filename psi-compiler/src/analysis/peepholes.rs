//! Shorter ways for common shapes. Without them, a body means the same.

use std::mem;

use psi_clang::Kind;

use super::effects::Effects;
use crate::ir::*;

pub fn apply(body: &mut Body) {
    let mut steps = mem::take(&mut body.steps);
    steps.iter_mut().for_each(|step| reuse_string(step, body));
    lower_shields(&mut steps, body);
    let mut callbacks = mem::take(&mut body.callbacks);
    for routine in callbacks.iter_mut().map(|callback| &mut callback.steps).chain([&mut steps]) {
        routine
            .last_mut()
            .filter(|step| matches!(step, Step::Pass(_)))
            .into_iter()
            .for_each(|pass| lower_ordered_shields(pass, body));
    }
    body.callbacks = callbacks;
    if body.callbacks.is_empty() {
        tail_call(&mut steps);
    }
    body.steps = steps;
    for id in body.callbacks.indices() {
        body.callbacks[id].shortcut = shortcut(&body.callbacks[id], body);
    }
}

fn reuse_string(step: &mut Step, body: &Body) {
    let Step::Set(set) = step else { return };
    if let [Step::Follow { body: steps, .. }] = &set.body[..]
        && let [Step::Write(_, Output::CString { pointer, room: None, .. })] = &steps[..]
        && Effects::of(Node::Expr(pointer), body).only_reads()
    {
        set.reuse = Some(pointer.clone().or_null());
    }
}

/// A shield costs a `setjmp`. What an inner one catches is no risk to the cleanups outside it.
fn lower_shields(steps: &mut [Step], body: &Body) {
    let mut risk = Effects::empty();
    for index in (0..steps.len()).rev() {
        let Some((step, rest)) = steps[index..].split_first_mut() else { continue };
        if let Step::Defer { shield, cleanup } = step {
            *shield = if only_writes_back(cleanup) {
                Shield::NotNeeded
            } else if mem::take(&mut risk).contains(Effects::BAILS) {
                quiet_path(rest, body).unwrap_or(Shield::Always)
            } else {
                Shield::NotNeeded
            };
        }
        risk |= Effects::of(Node::Step(step), body);
    }
}

/// After a fatal error, no caller goes on to read its by-reference argument.
fn only_writes_back(cleanup: &[Step]) -> bool {
    matches!(cleanup, [Step::If { then, otherwise, .. }] if matches!((&then[..], &otherwise[..]), ([Step::Set(_)], [])))
}

/// The same at every depth. Only an impl's own steps have a frame for the quiet path.
fn lower_ordered_shields(pass: &mut Step, body: &Body) {
    NodeMut::Step(pass).walk(&mut |node| {
        let NodeMut::Block(steps) = node else { return };
        lower_shields(steps, body);
        for step in steps.iter_mut() {
            if let Step::Defer { shield: shield @ Shield::UnlessQuiet { .. }, .. } = step {
                *shield = Shield::Always;
            }
        }
    });
}

/// For steps that only write numbers and C strings, which the heap nearly always has room for.
fn quiet_path(steps: &[Step], body: &Body) -> Option<Shield> {
    let is_light = |node| match node {
        Node::Step(Step::Pending(callbacks)) => callbacks.is_empty(),
        Node::Step(Step::Set(_) | Step::Follow { .. } | Step::Write(_, Output::CString { room: None, .. }))
        | Node::Block(_) => true,
        Node::Step(Step::Write(..)) | Node::Expr(_) => Effects::own(node, body).only_reads(),
        Node::Step(_) => false,
    };
    Node::Block(steps).descendants().all(is_light).then(|| {
        let mut quietly = steps.to_vec();
        NodeMut::Block(&mut quietly).walk(&mut |node| {
            if let NodeMut::Step(Step::Write(_, Output::CString { is_quiet, .. })) = node {
                *is_quiet = true;
            }
        });
        let mut sets: Vec<_> =
            quietly.iter_mut().filter_map(|step| if let Step::Set(set) = step { Some(set) } else { None }).collect();
        sets.last_mut().into_iter().for_each(|set| set.is_last = true);
        Shield::UnlessQuiet { arguments: sets.iter().map(|set| set.argument).collect(), quietly }
    })
}

fn tail_call(steps: &mut Vec<Step>) {
    let writes_null = matches!(steps.last(), Some(Step::Write(_, Output::Constant(Literal::Null))));
    if let [before @ .., Step::Call(site), Step::Pending(_)] = &steps[..steps.len() - usize::from(writes_null)]
        && matches!(site.action.kind, ExprKind::Call(..))
        && site.adopts.is_empty()
    {
        steps.insert(before.len(), Step::TailCall(site.action.clone()));
    }
}

/// For a callable that gets only C's own numbers, and gives C only its number.
fn shortcut(callback: &Callback, body: &Body) -> Option<Shortcut> {
    let [Step::Invoke { arguments, result, .. }, Step::Return(value)] = &callback.steps[..] else { return None };
    let is_number = |step: &Step| {
        let Step::Write(_, Output::Int(value) | Output::Float(value) | Output::Bool(value)) = step else {
            return false;
        };
        let is_parameter = callback.parameters.iter().any(|(local, _)| value.unconverted().as_local() == Some(*local));
        is_parameter && Effects::of(Node::Step(step), body).is_empty()
    };
    if callback.is_stored() || !arguments.steps.iter().all(is_number) {
        return None;
    }
    let read = if let ExprKind::Narrow { value, .. } | ExprKind::Cast(value) = &value.kind { value } else { value };
    match (&read.kind, &value.ty.kind) {
        (ExprKind::Nothing, _) => Some(Shortcut::Nothing),
        (ExprKind::Read(variable, Read::Int), Kind::Integer(_)) if variable == result => Some(Shortcut::Int),
        (ExprKind::Read(variable, Read::Float), Kind::Double) if variable == result => Some(Shortcut::Float),
        _ => None,
    }
}
