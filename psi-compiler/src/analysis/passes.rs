//! The analyses, in order.

use super::effects::Effects;
use super::regions::Caller;
use super::targets::PointsTo;
use super::{claims, conversions, handles, lengths, liveness, orphans, peepholes, regions};
use crate::base::{Diagnostic, Sources};
use crate::ir::{Block, Body, Claim, Expectation};

pub struct Findings {
    pub errors: Vec<Diagnostic>,
    pub expectations: Vec<Expectation>,
}

pub fn analyse(body: &mut Body, claims: &[Claim], caller: Caller, block: &Block, sources: &Sources) -> Findings {
    let mut errors = lengths::analyse(body);
    errors.extend(handles::mark_taken(body));

    // Claims are about what the text says, so they come before any memory is made to last longer.
    let points_to = PointsTo::of(body);
    let (refuted, expectations) = claims::judge(claims, body, &points_to, block, sources);
    errors.extend(refuted);
    regions::place(body, &points_to, caller);

    handles::complete_call(body, block);
    orphans::guard(body, &points_to, block);
    handles::watch_callbacks(body, &points_to);
    conversions::remember(body);
    liveness::analyse(body, &points_to);
    body.runs_php = body.routines().into_iter().any(|routine| Effects::of(routine, body).contains(Effects::RUNS_PHP));
    peepholes::apply(body);
    Findings { errors, expectations }
}
