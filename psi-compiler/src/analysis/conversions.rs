//! Each PHP value converts once, and before the impl looks at C.
//!
//! A conversion can run script code. That code could give a second conversion another answer, or undo what the impl has
//! already checked.

use std::collections::{HashMap, HashSet};

use super::effects::Effects;
use super::rehearsal::{converted, rehearse};
use crate::ir::*;

pub fn remember(body: &mut Body) {
    let mut roots = repeated(body);
    let late = first_look_before_conversion(body).filter(|_| !body.is_ordered());
    if let Some(start) = late {
        let late = Node::Block(&body.steps[start..]).descendants().filter_map(|node| converted(node, body));
        roots.extend(late.map(|id| body.variables[id].root));
        let rehearsal = rehearse(&body.steps[start..], body);
        body.steps.insert(start, Step::Rehearse(rehearsal));
    }

    // An ordered body has the memos of its passes, and what a step has made converts once.
    roots.retain(|&root| body.variables[root].memo.is_none() && body.variables[root].holder == Holder::Call);
    // A callable's result is remembered for one invocation, and all else for the call.
    let mut memos: HashMap<_, _> = roots.iter().map(|&root| (root, MemoId::CALL)).collect();
    for (id, callback) in body.callbacks.iter_mut_enumerated() {
        if let Some(memo) = callback.result().and_then(|result| memos.get_mut(&result)) {
            *memo = MemoId::CALL + 1 + id.index();
            callback.steps.insert(0, Step::Remember(*memo));
        }
    }
    if late.is_some() || memos.values().any(|&memo| memo == MemoId::CALL) {
        body.steps.insert(0, Step::Remember(MemoId::CALL));
    }
    for variable in &mut body.variables {
        variable.memo = variable.memo.or(memos.get(&variable.root).copied().map(Remembered::In));
    }
}

/// The step that first looks at C, if a conversion follows that look.
fn first_look_before_conversion(body: &Body) -> Option<usize> {
    /// Whether such a conversion is found. `has_looked` says whether C has been looked at so far.
    fn visit(node: Node<'_>, body: &Body, has_looked: &mut bool) -> bool {
        // One pass's look comes before the next one's conversion.
        *has_looked |=
            matches!(node, Node::Step(Step::Loop(..))) && Effects::of(node, body).intersects(Effects::LOOKS_AT_C);
        let is_late = node.children().into_iter().any(|child| visit(child, body, has_looked))
            || (*has_looked && converted(node, body).is_some());
        *has_looked |= Effects::own(node, body).intersects(Effects::LOOKS_AT_C);
        is_late
    }
    let start =
        body.steps.iter().position(|step| Effects::of(Node::Step(step), body).intersects(Effects::LOOKS_AT_C))?;
    visit(Node::Block(&body.steps[start..]), body, &mut false).then_some(start)
}

/// The arguments and callables' results of which some part is converted or walked more than once.
fn repeated(body: &Body) -> HashSet<VariableId> {
    let mut reads = Reads { body, seen: HashSet::new(), repeated: HashSet::new() };
    reads.visit(Node::Block(&body.steps), Round::Only);
    for callback in &body.callbacks {
        reads.visit(Node::Block(&callback.steps), Round::OneOfMany(callback.result()));
    }
    reads.repeated
}

#[derive(Clone, Copy)]
enum Round {
    Only,
    /// Of a loop or a callback, with the value that is another in each.
    OneOfMany(Option<VariableId>),
}

struct Reads<'a> {
    body: &'a Body,
    seen: HashSet<(VariableId, String)>,
    repeated: HashSet<VariableId>,
}

impl Reads<'_> {
    fn visit(&mut self, node: Node<'_>, pass: Round) {
        let opened =
            if let Node::Step(Step::Open(array, _)) = node { Some(self.body.arrays[*array].variable) } else { None };
        if let Some(variable) = opened.or(converted(node, self.body)).map(|id| &self.body.variables[id]) {
            let is_within = |outer: &Variable| outer.root == variable.root && variable.path.starts_with(&outer.path);
            let is_fresh = match pass {
                Round::Only => true,
                Round::OneOfMany(fresh) => fresh.is_some_and(|fresh| is_within(&self.body.variables[fresh])),
            };
            if !self.seen.insert(variable.identity()) || !is_fresh {
                self.repeated.insert(variable.root);
            }
        }
        let inner = match node {
            Node::Step(Step::Loop(Iteration::Elements { element, .. }, _)) => Round::OneOfMany(Some(*element)),
            Node::Step(Step::Loop(..) | Step::Pass(_)) => Round::OneOfMany(None),
            Node::Block(_) | Node::Step(_) | Node::Expr(_) => pass,
        };
        node.each_child(&mut |child| self.visit(child, inner));
    }
}
