//! Values that need no reference or pin of their own: a private function's arguments, and the callable of a slot.

use std::mem;

use super::effects::Effects;
use crate::ir::*;

/// A `free` has not pinned its `$this`, and a callback may be part of another call than the handles that it sees.
pub fn lend_arguments(body: &mut Body, purpose: Purpose) {
    // A by-reference parameter is the caller's local, which the caller's callbacks can assign.
    let declared = |node| if let Node::Step(Step::Declare(local, _)) = node { Some(*local) } else { None };
    let own_locals: Vec<VariableId> = body.nodes().filter_map(declared).collect();
    let (variables, has_callbacks) = (mem::take(&mut body.variables), !body.callbacks.is_empty());
    for (index, routine) in body.routines_mut().into_iter().enumerate() {
        let has_pinned = index == 0 && purpose != Purpose::Free;
        routine.walk(&mut |node| {
            let NodeMut::Step(Step::Private(call)) = node else { return };
            let PrivateCall { arguments: Values { outs, steps }, references, borrowed, .. } = call;
            let keeps_locals =
                !has_callbacks && references.is_empty() && !Node::Block(steps).steps().any(changes_locals);
            steps.retain(|step| {
                let Step::Write(out, Output::Variable { variable, check: None, moves: false }) = *step else {
                    return true;
                };
                let own = &variables[variable];
                let lasts = match own.holder {
                    Holder::Call | Holder::Step => true,
                    Holder::Local => {
                        keeps_locals && matches!(own.source, Source::Local(local) if own_locals.contains(&local))
                    }
                    Holder::Slot { .. } => false,
                };
                let is_pinned =
                    has_pinned && own.is_steady_handle() && matches!(own.source, Source::Argument(_) | Source::This);
                let position = outs.iter().position(|other| *other == out).filter(|_| lasts);
                borrowed.extend(position.map(|position| Borrowed { position, variable, is_pinned }));
                position.is_none()
            });
        });
    }
    body.variables = variables;
}

/// A slot's callable is called in place if nothing can replace it before that. The call holds it meanwhile.
pub fn lend_callables(body: &mut Body) {
    body.edit_routines(|steps, callbacks, body| {
        for routine in callbacks.iter_mut().map(|callback| &mut callback.steps).chain([steps]) {
            NodeMut::Block(routine).walk(&mut |node| {
                let NodeMut::Block(steps) = node else { return };
                for start in 0..steps.len() {
                    if let [
                        Step::Slot(_, SlotUse::Read { variable, is_brief }),
                        Step::Pending(_),
                        Step::Invoke { callable, arguments, .. },
                        ..,
                    ] = &mut steps[start..]
                        && *callable == Some(*variable)
                        && body.variables[*variable].hint.ty == PhpType::Callable
                    {
                        let effects = Effects::of(Node::Block(&arguments.steps), body);
                        *is_brief = !effects.intersects(Effects::RUNS_PHP | Effects::CALLS_C);
                    }
                }
            });
        }
    });
}

fn changes_locals(step: &Step) -> bool {
    matches!(step, Step::Change { .. }) || matches!(step, Step::Private(call) if !call.references.is_empty())
}
