//! Every pointer that `to_object` would own has an owner, whatever fails before its handle is made.
//!
//! Where the handle cannot be made ahead of the call, a deferred *search* walks the result once more, converts nothing,
//! and frees what the conversion did not get to.

use psi_clang::Kind;

use super::effects::Effects;
use super::search::{Search, acquires};
use super::slices::Missing;
use super::targets::PointsTo;
use crate::ir::*;

pub fn guard(body: &mut Body, points_to: &PointsTo, block: &Block) {
    body.edit_routines(|steps, callbacks, body| {
        let mut guard = Guard { body, points_to, block, next: OrphansId::new(0) };
        guard.results(steps);
        let routines = callbacks.iter_mut().map(|callback| &mut callback.steps).chain([&mut *steps]);
        routines
            .filter_map(|steps| steps.last_mut().filter(|step| matches!(step, Step::Pass(_))))
            .for_each(|pass| guard.lists(NodeMut::Step(pass)));
        guard.heed_checks(steps);
        callbacks.iter_mut().for_each(|callback| guard.callback(callback));
    });
}

/// Whether the pointers of a result are sound once a check has failed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    None,
    /// They are in C's memory, which a `post_assert` may be there to vouch for.
    UnlessRejected,
    /// C has returned them, or written them over zeroes.
    Full,
}

struct Guard<'a> {
    body: &'a Body,
    points_to: &'a PointsTo,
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

    /// An ordered body has `undo` for a single pointer. Only within a list can it not tell which have their handles.
    fn lists(&mut self, node: NodeMut<'_>) {
        let NodeMut::Block(steps) = node else {
            return node.each_child(&mut |child| self.lists(child));
        };
        let is_list = |step: &Step| matches!(step, Step::Loop(Iteration::Items(..) | Iteration::Nodes { .. }, _));
        let Some(end) = steps.iter().position(is_list) else {
            return steps.iter_mut().for_each(|step| self.lists(NodeMut::Step(step)));
        };
        let start = end - usize::from(end > 0 && matches!(steps[end - 1], Step::Write(_, Output::List(_))));
        let mut list: Vec<_> = steps.drain(start..=end).collect();
        let before = self.search(&mut list);
        let guarded =
            if before.is_empty() { list } else { vec![Step::Follow { body: [before, list].concat(), on_null: None }] };
        steps.splice(start..start, guarded);
    }

    /// What a failed check rejects may be garbage, and a leak is better than freeing that.
    fn heed_checks(&self, steps: &mut [Step]) {
        let searches = Node::Block(steps).steps().filter_map(|step| {
            let Step::Orphans(id, Orphans::Search(walk)) = step else { return None };
            steps
                .iter()
                .any(|step| matches!(step, Step::Orphans(own, Orphans::Count) if own == id))
                .then(|| (*id, self.trust(walk, steps)))
        });
        let searches: Vec<_> = searches.collect();
        for step in steps {
            let Step::If { then, .. } = step else { continue };
            let needed = match &then[..] {
                [Step::Throw(Throw::Postcondition(_))] => Trust::Full,
                [Step::Throw(Throw::Exception { .. })] => Trust::UnlessRejected,
                _ => continue,
            };
            let doubtful = searches.iter().filter(|(_, trust)| *trust < needed);
            then.splice(..0, doubtful.map(|(id, _)| Step::Orphans(*id, Orphans::Settle)));
        }
    }

    fn trust(&self, walk: &[Step], steps: &[Step]) -> Trust {
        let exprs = || Node::Block(walk).exprs();
        let has_union = |expr: &Expr| match &expr.ty.pointee().unwrap_or(&expr.ty).kind {
            Kind::Record(key) => {
                self.block.records.get(key).is_some_and(|record| record.fields.iter().any(|field| field.in_union))
            }
            Kind::Void
            | Kind::Bool
            | Kind::Integer(_)
            | Kind::Float
            | Kind::Double
            | Kind::LongDouble { .. }
            | Kind::Pointer(_)
            | Kind::Array(..)
            | Kind::Function(_)
            | Kind::Unsupported => false,
        };
        let read = exprs().filter(|expr| expr.ty.is_pointer()).filter_map(|expr| {
            if let ExprKind::Load(address, _) = &expr.kind { Some(self.points_to.targets(address)) } else { None }
        });
        let read: Vec<_> = read.collect();
        let is_buffer = |&memory: &MemoryId| matches!(self.points_to.provision(memory), Some(Provision::Buffer(..)));
        if exprs().any(has_union)
            || read.iter().any(|targets| targets.known.iter().any(is_buffer))
            || self.frees_itself(walk, steps)
        {
            return Trust::None;
        }
        if read.iter().any(|targets| targets.is_foreign) { Trust::UnlessRejected } else { Trust::Full }
    }

    /// Whether a `free` statement calls what the classes in `walk` are freed with.
    fn frees_itself(&self, walk: &[Step], steps: &[Step]) -> bool {
        let name = |id: ExternId| &self.block.externs[id].name;
        let frees = Node::Block(walk).steps().filter_map(|step| {
            if let Step::Orphans(_, Orphans::Report(_, class)) = step {
                self.block.classes[class.id?].free.function().map(name)
            } else {
                None
            }
        });
        // What frees any memory is as likely to be there for the list.
        let frees: Vec<_> = frees.filter(|name| *name != "free").collect();
        let cleanups = steps.iter().filter(|step| matches!(step, Step::Defer { .. }));
        cleanups
            .flat_map(|cleanup| Node::Step(cleanup).exprs())
            .any(|expr| matches!(expr.kind, ExprKind::Call(id, _) if frees.contains(&name(id))))
    }

    fn callback(&mut self, callback: &mut Callback) {
        for step in &mut callback.steps {
            let Step::Invoke { arguments: Values { steps: arguments, .. }, .. } = step else { continue };
            // C has given its pointers away even where PHP cannot take them.
            let is_parameter = |local: &LocalId| callback.parameters.iter().any(|(own, _)| own == local);
            let mut search = self.fresh_search(Effects::FAILS | Effects::READS_PHP);
            Node::Block(arguments)
                .exprs()
                .filter_map(Expr::as_local)
                .filter(|local| !is_parameter(local))
                .for_each(|local| search.missing.add(local));
            let id = search.id;
            let walk = search.block(&mut arguments.clone());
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
        let id = search.id;
        let walk = search.block(steps);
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
