//! Every pointer that `to_object` would own has an owner, whatever fails before its handle is made.
//!
//! Where the handle cannot be made ahead of the call, a deferred *search* walks the result once more, converts nothing,
//! and frees what the conversion did not get to.

use std::collections::BTreeMap;
use std::mem;

use super::effects::Effects;
use super::handles::frees;
use super::slices::{Missing, pruned};
use crate::ir::*;

pub fn guard(body: &mut Body, block: &Block) {
    let (mut steps, mut callbacks) = (mem::take(&mut body.steps), mem::take(&mut body.callbacks));
    let mut guard = Guard { body, block, next: OrphansId::new(0) };
    guard.results(&mut steps);
    guard.lets(&mut steps);
    callbacks.iter_mut().for_each(|callback| guard.callback(callback));
    (body.steps, body.callbacks) = (steps, callbacks);
}

struct Guard<'a> {
    body: &'a Body,
    block: &'a Block,
    next: OrphansId,
}

impl Guard<'_> {
    /// The searches wait from right after the call, and run before the `free`s that their way may lead through.
    fn results(&mut self, steps: &mut Vec<Step>) {
        let Some(call) = steps.iter().position(|step| matches!(step, Step::Call(_))) else { return };
        let start = call + 1 + steps[call + 1..].iter().take_while(|step| matches!(step, Step::Defer { .. })).count();
        let mut results = Vec::new();
        for step in steps.split_off(start) {
            let mut own = vec![step];
            // A `set` is skipped if its argument was omitted, and is then not settled.
            let written = if let [Step::Set(set)] = &mut own[..] { &mut set.body } else { &mut own };
            steps.extend(self.search(written));
            self.nested(written, None);
            results.extend(own);
        }
        steps.extend(results);
    }

    /// A `let` may make the pointer before the call, and a later argument or a `pre_assert` then fail.
    fn lets(&mut self, steps: &mut Vec<Step>) {
        let Some(call) = steps.iter().position(|step| matches!(step, Step::Call(_))) else { return };
        let mut owned = BTreeMap::new();
        for step in Node::Block(&steps[call..]).steps() {
            if let Step::Write(_, Output::Handle(handle @ NewHandle { class: Some(class), .. })) = step
                && let Some((index, pointer)) = self.made_by(&handle.pointer, &steps[..call])
                && frees(handle, self.block)
                && Effects::of(Node::Block(&steps[index + 1..=call]), self.body)
                    .intersects(Effects::THROWS | Effects::MEETS_NULL)
            {
                owned.insert(index, Orphans::Report(pointer, class.clone()));
            }
        }
        let ids: Vec<_> = owned.keys().map(|_| self.fresh_search(Effects::empty()).id).collect();
        steps.splice(call + 1..call + 1, ids.iter().map(|&id| Step::Orphans(id, Orphans::Settle)));
        for ((index, report), id) in owned.into_iter().rev().zip(ids) {
            steps.splice(index + 1..index + 1, deferred_search(id, vec![Step::Orphans(id, report)]));
        }
    }

    /// The position of the step in which C makes this very pointer, and the local that it gets.
    fn made_by(&self, pointer: &Expr, steps: &[Step]) -> Option<(usize, Expr)> {
        let pointer = if let ExprKind::Followed(inner, _) = &pointer.kind { inner } else { pointer }.unconverted();
        let (index, value) = steps.iter().enumerate().find_map(|(index, step)| {
            let Step::Let(local, value) = step else { return None };
            (pointer.as_local() == Some(*local)).then_some((index, value))
        })?;
        if acquires(value, self.body) { Some((index, pointer.clone())) } else { self.made_by(value, steps) }
    }

    fn callback(&mut self, callback: &mut Callback) {
        for step in &mut callback.steps {
            let Step::Invoke { arguments, .. } = step else { continue };
            // C has given its pointers away even where PHP cannot take them.
            let is_parameter = |local: &LocalId| callback.parameters.iter().any(|(own, _)| own == local);
            let mut search = self.fresh_search(Effects::FAILS | Effects::READS_PHP);
            Node::Block(arguments)
                .exprs()
                .filter_map(Expr::as_local)
                .filter(|local| !is_parameter(local))
                .for_each(|local| search.missing.add(local));
            let (id, walk) = (search.id, search.block(&mut arguments.clone()));
            if !walk.is_empty() {
                callback.instead = vec![Step::Orphans(id, Orphans::Count), Step::Orphans(id, Orphans::Search(walk))];
            }
            let before = self.search(arguments);
            self.nested(arguments, None);
            arguments.splice(..0, before);
        }
    }

    fn fresh_search(&mut self, forbidden: Effects) -> Search<'_> {
        self.next += 1;
        Search { body: self.body, block: self.block, id: self.next - 1, forbidden, missing: Missing::default() }
    }

    /// Makes `steps` count what they adopt, and returns the steps that must come before them.
    fn search(&mut self, steps: &mut Vec<Step>) -> Vec<Step> {
        let mut search = self.fresh_search(Effects::empty());
        let (id, walk) = (search.id, search.block(steps));
        if walk.is_empty() {
            return Vec::new();
        }
        steps.push(Step::Orphans(id, Orphans::Settle));
        deferred_search(id, vec![Step::until_null(walk)])
    }

    /// What a C function within a result returns gets a search of its own. `on_null` is that of the enclosing `Follow`.
    fn nested(&mut self, steps: &mut Vec<Step>, on_null: Option<&Vec<Step>>) {
        let acquiring = steps.iter().position(|step| matches!(step, Step::Let(_, value) if acquires(value, self.body)));
        let mut rest = steps.split_off(acquiring.map_or(steps.len(), |index| index + 1));
        for step in steps.iter_mut() {
            if let Step::Follow { body, on_null } = step {
                self.nested(body, on_null.as_ref());
                continue;
            }
            for child in NodeMut::Step(step).children() {
                if let NodeMut::Block(steps) = child {
                    self.nested(steps, on_null);
                }
            }
        }
        if rest.is_empty() {
            return;
        }
        let before = self.search(&mut rest);
        self.nested(&mut rest, on_null);
        if !before.is_empty() {
            // A NULL cannot jump out past a cleanup.
            rest = vec![Step::Follow { body: rest, on_null: on_null.cloned() }];
        }
        steps.extend(before.into_iter().chain(rest));
    }
}

fn deferred_search(id: OrphansId, walk: Vec<Step>) -> Vec<Step> {
    vec![Step::Orphans(id, Orphans::Count), Step::defer(vec![Step::Orphans(id, Orphans::Search(walk))])]
}

/// Whether evaluating it again could make another C object. A function that gives a number is taken for a question.
fn acquires(value: &Expr, body: &Body) -> bool {
    !value.ty.is_number() && Effects::of(Node::Expr(value), body).contains(Effects::CALLS_C)
}

struct Search<'a> {
    body: &'a Body,
    block: &'a Block,
    id: OrphansId,
    forbidden: Effects,
    missing: Missing,
}

impl Search<'_> {
    /// The way to each pointer that has no other guard. Their handles are marked as counted.
    fn block(&mut self, steps: &mut [Step]) -> Vec<Step> {
        let walk = steps.iter_mut().filter_map(|step| self.step(step)).collect();
        pruned(walk, |step| Node::Step(step).steps().any(|step| matches!(step, Step::Orphans(..) | Step::Enqueue(..))))
    }

    fn step(&mut self, step: &mut Step) -> Option<Step> {
        match step {
            Step::Let(local, value) => {
                let again = self.again(value);
                if again.is_some() {
                    self.missing.remove(*local)
                } else {
                    self.missing.add(*local)
                }
                Some(Step::Let(*local, again?))
            }
            Step::If { condition, then, otherwise } => Some(Step::If {
                condition: self.again(condition)?,
                then: self.block(then),
                otherwise: self.block(otherwise),
            }),
            Step::Follow { body, .. } => Some(Step::until_null(self.block(body))),
            Step::Loop(Iteration::Items(items, count), body) => {
                let iteration =
                    Iteration::Items(Items { start: self.again(&items.start)?, ..items.clone() }, self.again(count)?);
                self.missing.remove(items.current);
                Some(Step::Loop(iteration, self.block(body)))
            }
            Step::Loop(Iteration::Nodes { first, node, .. }, body) if !self.forbidden.contains(Effects::BAILS) => {
                let (iteration, walk) =
                    (Iteration::Nodes { first: self.again(first)?, node: *node, outs: None }, self.block(body));
                let reports = Node::Block(&walk).steps().any(|step| matches!(step, Step::Orphans(..)));
                reports.then_some(Step::Loop(iteration, walk))
            }
            Step::Enqueue(next, _) => Some(Step::Enqueue(self.again(next)?, None)),
            Step::Write(_, Output::Handle(handle))
                if handle.adoption == Adoption::OnTheSpot && frees(handle, self.block) =>
            {
                let report = Orphans::Report(self.again(&handle.pointer)?, handle.class.clone()?);
                handle.adoption = Adoption::Counted(self.id);
                Some(Step::Orphans(self.id, report))
            }
            Step::Bind(_)
            | Step::Evaluate(_)
            | Step::Store(..)
            | Step::Loop(Iteration::Elements { .. } | Iteration::Nodes { .. }, _)
            | Step::Throw(_)
            | Step::Defer { .. }
            | Step::Return(_)
            | Step::Call(_)
            | Step::TailCall(_)
            | Step::Pending(_)
            | Step::Settle(_)
            | Step::Invoke { .. }
            | Step::Open(..)
            | Step::Unpack { .. }
            | Step::Remember(_)
            | Step::Rehearse(..)
            | Step::Write(..)
            | Step::Append { .. }
            | Step::Set(_)
            | Step::Orphans(..) => None,
        }
    }

    /// The same value, if the search can have it. A count that the conversion refuses is zero there.
    fn again(&self, value: &Expr) -> Option<Expr> {
        let mut again = value.clone();
        if let ExprKind::Length(length) = &mut again.kind {
            length.text = None;
        }
        let is_forbidden = Effects::of(Node::Expr(&again), self.body).intersects(self.forbidden);
        let assigns = Node::Expr(value).steps().any(|step| matches!(step, Step::Store(..)));
        (!is_forbidden && !assigns && !acquires(value, self.body) && !self.missing.is_needed_by(value)).then_some(again)
    }
}
