//! `take` and `give` as statements say what C has done. So each call that gets the handle before them first checks that
//! they will be possible.

use super::handles::heirs;
use super::targets::PointsTo;
use crate::ir::*;

/// By their positions among the steps of a routine.
#[derive(Default)]
struct Findings {
    reservations: Vec<(usize, Reservation)>,
    /// The statements that come after such a call.
    preceded: Vec<usize>,
}

pub fn reserve(body: &mut Body, points_to: &PointsTo) {
    let findings: Vec<_> = body.routines().into_iter().map(|routine| find(routine, body, points_to)).collect();
    let (own_heirs, is_private) =
        (heirs(body), matches!(body.steps[..], [Step::Pass(Pass { kind: PassKind::Private, .. })]));
    for (index, (routine, Findings { reservations, preceded })) in
        body.routines_mut().into_iter().zip(findings).enumerate()
    {
        let mut positions = 0..;
        routine.walk(&mut |node| {
            let NodeMut::Step(step) = node else { return };
            let position = positions.next().unwrap_or_default();
            if let Step::Call(CallSite { reserves, .. }) | Step::Private(PrivateCall { reserves, .. }) = step {
                reserves.extend(
                    reservations.iter().filter(|(own, _)| *own == position).map(|(_, reservation)| *reservation),
                );
            }
            if let Step::Own(Ownership::Take { c_has_had_it, .. } | Ownership::Give { c_has_had_it, .. }) = step {
                // What a caller has done is not known here.
                *c_has_had_it |= is_private || index > 0 || preceded.contains(&position);
            }
            if let Step::Own(Ownership::Take { heirs, .. }) = step
                && index == 0
            {
                heirs.clone_from(&own_heirs);
            }
        });
    }
}

fn find(routine: Node<'_>, body: &Body, points_to: &PointsTo) -> Findings {
    let steps: Vec<_> = routine.steps().collect();
    let cleanups = steps.iter().filter(|step| matches!(step, Step::Defer { .. }));
    let deferred: Vec<_> = cleanups.flat_map(|cleanup| Node::Step(cleanup).steps()).collect();
    let mut findings = Findings::default();
    for (position, statement) in steps.iter().enumerate() {
        let Some((handle, owner)) = transferred(statement) else { continue };
        let is_it = |other: VariableId| body.variables[other].identity() == body.variables[handle].identity();
        let end = if deferred.iter().any(|step| std::ptr::eq(*step, *statement)) { steps.len() } else { position };
        // Until it has been released, it cannot be taken.
        let releases = |step: &&Step| matches!(step, Step::Own(Ownership::Release { kept: Err(kept), .. }) if owner.is_none() && is_it(*kept));
        let start = steps[..end].iter().rposition(releases).unwrap_or(0);
        let calls: Vec<_> =
            (start..end).filter(|&index| handles_given(steps[index], points_to).into_iter().any(is_it)).collect();
        findings.preceded.extend((!calls.is_empty()).then_some(position));
        findings.reservations.extend(calls.iter().map(|&call| {
            let hides = calls.last() == Some(&call) && matches!(steps[call], Step::Call(_));
            let give = |owner: VariableId| Reservation::Give {
                handle,
                owner: Some(owner).filter(|&owner| body.variables[owner].is_steady_handle()),
            };
            (call, owner.map_or(Reservation::Take { handle, hides }, give))
        }));
    }
    findings
}

/// The handle, and the owner if it is given.
fn transferred(step: &Step) -> Option<(VariableId, Option<VariableId>)> {
    if let Step::Own(Ownership::Give { handle, owner, .. }) = step {
        return Some((*handle, Some(*owner)));
    }
    let Step::Own(Ownership::Take { handle, .. }) = step else { return None };
    if let ExprKind::Provide(_, Provision::Handle(variable, _)) = handle.kind { Some((variable, None)) } else { None }
}

/// The handles that stay open, and that a call gives C or a private function.
fn handles_given(step: &Step, points_to: &PointsTo) -> Vec<VariableId> {
    let call = if let Step::Call(site) = step { Node::Expr(&site.action) } else { Node::Step(step) };
    let is_call = matches!(step, Step::Call(_) | Step::Private(_));
    let arguments = call.descendants().take_while(|_| is_call).filter_map(Node::c_arguments).flatten();
    let memories = points_to
        .reachable(arguments.flat_map(|argument| points_to.targets(argument).known).collect(), |contents| {
            contents.known
        });
    let pointers = memories.into_iter().filter_map(|memory| {
        if let Provision::Handle(variable, None) = points_to.provision(memory)? { Some(*variable) } else { None }
    });
    let values = call.steps().take_while(|_| is_call).filter_map(|step| {
        if let Step::Write(_, Output::Variable { variable, .. }) = step { Some(*variable) } else { None }
    });
    pointers.chain(values).collect()
}
