//! `take` and `give` as statements say what C has done. So each call that gets the handle before them first checks that
//! they will be possible.

use std::ptr;

use super::aliases::{Aliases, written_to};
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
    let aliases = &Aliases::of(body);
    let find = |routine: Node<'_>| Routine { steps: routine.steps().collect(), body, points_to, aliases }.findings();
    let findings: Vec<_> = body.routines().into_iter().map(find).collect();
    let is_private = matches!(body.steps[..], [Step::Pass(Pass { kind: PassKind::Private, .. })]);
    for (index, (routine, Findings { reservations, preceded })) in
        body.routines_mut().into_iter().zip(findings).enumerate()
    {
        let mut positions = 0..;
        routine.walk(&mut |node| {
            let NodeMut::Step(step) = node else { return };
            let position = positions.next().unwrap_or_default();
            if let Step::Call(CallSite { reserves, .. }) | Step::Private(PrivateCall { reserves, .. }) = step {
                let own = reservations.iter().filter(|(own, _)| *own == position);
                reserves.extend(own.map(|(_, reservation)| reservation.clone()));
            }
            if let Step::Own(Ownership::Take { c_has_had_it, .. } | Ownership::Give { c_has_had_it, .. }) = step {
                // What a caller has done is not known here.
                *c_has_had_it |= is_private || index > 0 || preceded.contains(&position);
            }
        });
    }
}

struct Routine<'a> {
    /// In the order of the text, each before those within it.
    steps: Vec<&'a Step>,
    body: &'a Body,
    points_to: &'a PointsTo,
    aliases: &'a Aliases<'a>,
}

impl Routine<'_> {
    fn findings(&self) -> Findings {
        let mut findings = Findings::default();
        for (position, statement) in self.steps.iter().enumerate() {
            for (handle, transfer, owner) in transfers(statement) {
                let (own_end, end) = self.ends(position, handle);
                let calls: Vec<_> = (0..end)
                    .filter(|&call| call != position)
                    .filter_map(|call| Some((call, self.given_as(handle, self.steps[call])?)))
                    .collect();
                let positions = || calls.iter().map(|&(call, _)| call);
                let last = positions().rfind(|&call| call < own_end).or(positions().next_back());
                findings.preceded.extend(last.map(|_| position));
                findings.reservations.extend(calls.iter().filter_map(|&(call, given)| {
                    let reservation = match transfer {
                        Transfer::Give => {
                            Reservation::Give { handle: given, owner: owner.filter(|id| self.is_steady(*id)) }
                        }
                        Transfer::Take => Reservation::Take {
                            handle: given,
                            hides: last == Some(call) && matches!(self.steps[call], Step::Call(_)),
                            releasing: self
                                .releasing(handle, &self.steps[call..if call < own_end { own_end } else { end }])?,
                        },
                    };
                    Some((call, reservation))
                }));
            }
        }
        findings
    }

    fn is_steady(&self, id: VariableId) -> bool {
        self.body.variables[id].is_steady_handle()
    }

    /// Where the steps end that can run before a statement: in its own pass of a loop, and in any.
    fn ends(&self, position: usize, handle: VariableId) -> (usize, usize) {
        let end_of = |start: usize| start + Node::Step(self.steps[start]).steps().count();
        let around = || (0..position).filter(|&outer| position < end_of(outer));
        let is_own = |step: &Step| {
            let is_it = |id: &VariableId| self.body.variables[*id].identity() == self.body.variables[handle].identity();
            matches!(step, Step::Declare(id, _) | Step::Fetch { element: id, .. } if is_it(id))
                || matches!(step, Step::Pass(Pass { kind: PassKind::Foreach(_, entry), .. }) if entry.iter().any(is_it))
        };
        let repeats_for_it = |&outer: &usize| {
            matches!(self.steps[outer], Step::Pass(pass) if pass.kind.is_loop())
                && !Node::Step(self.steps[outer]).steps().any(is_own)
        };
        let cleanup = around().find(|&outer| matches!(self.steps[outer], Step::Defer { .. }));
        let own_end = cleanup.map_or(position, |cleanup| {
            let is_its_block = |node: &Node<'_>| {
                let Node::Block(steps) = node else { return false };
                steps.iter().any(|step| ptr::eq(step, self.steps[cleanup]))
            };
            let block = around().rfind(|&outer| Node::Step(self.steps[outer]).children().iter().any(is_its_block));
            block.map_or(self.steps.len(), end_of)
        });
        (own_end, around().find(repeats_for_it).map_or(0, end_of).max(own_end))
    }

    /// The variable by which a call gets this handle.
    fn given_as(&self, handle: VariableId, call: &Step) -> Option<VariableId> {
        handles_given(call, self.points_to).into_iter().find(|&given| self.aliases.may_be_same(given, handle))
    }

    /// The owners that release a handle in these steps. `None` if one is not at hand before them, so that nothing can
    /// be checked yet.
    fn releasing(&self, handle: VariableId, steps: &[&Step]) -> Option<Vec<VariableId>> {
        let owners = steps.iter().filter_map(|step| {
            let Step::Own(Ownership::Release { kept: Released::Handle(kept), owner }) = step else { return None };
            self.aliases.may_be_same(*kept, handle).then_some(*owner)
        });
        owners.map(|owner| self.is_steady(owner).then_some(owner)).collect()
    }
}

/// The handles that a step takes or gives, each with its new owner if that is known.
fn transfers(step: &Step) -> Vec<(VariableId, Transfer, Option<VariableId>)> {
    if let Step::Private(PrivateCall { arguments: Values { outs, steps }, transfers, .. }) = step {
        let handles =
            |&(index, transfer): &(usize, Transfer)| written_to(outs[index], steps).map(move |id| (id, transfer, None));
        return transfers.iter().flat_map(handles).collect();
    }
    if let Step::Own(Ownership::Give { handle, owner, .. }) = step {
        return vec![(*handle, Transfer::Give, Some(*owner))];
    }
    let Step::Own(Ownership::Take { handle, .. }) = step else { return Vec::new() };
    let ExprKind::Provide(_, Provision::Handle(variable, _)) = handle.kind else { return Vec::new() };
    vec![(variable, Transfer::Take, None)]
}

/// The handles that stay open, and that a call gives C or a private function.
fn handles_given(step: &Step, points_to: &PointsTo) -> Vec<VariableId> {
    if !matches!(step, Step::Call(_) | Step::Private(_)) {
        return Vec::new();
    }
    let call = if let Step::Call(site) = step { Node::Expr(&site.action) } else { Node::Step(step) };
    let arguments = call.descendants().filter_map(Node::c_arguments).flatten();
    let memories = points_to
        .reachable(arguments.flat_map(|argument| points_to.targets(argument).known).collect(), |contents| {
            contents.known
        });
    let pointers = memories.into_iter().filter_map(|memory| {
        if let Provision::Handle(variable, None) = points_to.provision(memory)? { Some(*variable) } else { None }
    });
    let values = call.steps().filter_map(|step| {
        if let Step::Write(_, Output::Variable { variable, .. }) = step { Some(*variable) } else { None }
    });
    pointers.chain(values).collect()
}
