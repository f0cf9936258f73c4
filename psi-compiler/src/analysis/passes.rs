//! The analyses, in order.

use super::effects::Effects;
use super::regions::Caller;
use super::targets::PointsTo;
use super::{
    borrows, calls, claims, conversions, escapes, handles, hollow, lengths, liveness, orphans, peepholes, plain,
    regions, reservations, scratch, shared,
};
use crate::base::{Diagnostic, Sources};
use crate::ir::{Block, Body, Claim, Expectation, Node, Purpose};

pub struct Findings {
    pub errors: Vec<Diagnostic>,
    pub expectations: Vec<Expectation>,
}

pub fn analyse(
    body: &mut Body,
    claims: &[Claim],
    (caller, purpose): (Caller, Purpose),
    block: &Block,
    sources: &Sources,
) -> Findings {
    let points_to = PointsTo::of(body);
    let mut errors = lengths::analyse(body, &points_to);
    errors.extend(handles::taken_twice(handles::takes(Node::Block(&body.steps)), body));
    regions::mark_writable(body, &points_to);

    // Claims are about what the text says, so they come before any memory is made to last longer.
    let (refuted, expectations) = claims::judge(claims, body, &points_to, block, sources);
    errors.extend(refuted);
    escapes::lend_fields(body, &points_to);
    regions::place(body, &points_to, caller);

    regions::shield_passes(body);
    handles::complete_call(body, block);
    errors.extend(calls::complete(body));
    errors.extend(calls::stray_takes(body));
    reservations::reserve(body, &points_to);
    shared::mark(body);
    orphans::guard(body, &points_to, block);
    handles::watch_callbacks(body, &points_to);
    conversions::remember(body);
    liveness::analyse(body, &points_to);
    body.has_scratch = scratch::has_any(body);
    plain::simplify(body, block);
    body.runs_php = body.routines().into_iter().any(|routine| Effects::of(routine, body).contains(Effects::RUNS_PHP));
    peepholes::apply(body);
    borrows::lend_arguments(body, purpose);
    borrows::lend_callables(body);
    hollow::mark(body, purpose);
    Findings { errors, expectations }
}
