//! In an ordered body, a string may hold NULs only if each call and each struct that gets it also gets its length.

use std::collections::{BTreeSet, HashMap};

use super::scratch::Sizes;
use super::targets::{Memories, PointsTo};
use crate::ir::*;
use crate::syntax::BinaryOp;

/// The values whose lengths a number or a pointer was computed from.
type Lengths = BTreeSet<(VariableId, String)>;

/// The strings that some call or struct gets without their lengths.
pub fn unpaired(body: &Body, points_to: &PointsTo) -> Memories {
    let sizes = Sizes::of(body);
    let mut flows = Flows { body, points_to, sizes, locals: HashMap::new(), holders: HashMap::new() };
    while body.nodes().filter_map(Node::as_step).fold(false, |has_grown, step| flows.learn(step) | has_grown) {}

    let given_to_c = flows.holders.get(&Holder::Unknown).cloned().unwrap_or_default();
    let mut unpaired = Memories::new();
    let mut check = |memories: Memories, lengths: Lengths| {
        let lacks_length = |&memory: &MemoryId| {
            let Some(Provision::Text(text)) = points_to.provision(memory) else { return false };
            !lengths.contains(&body.variables[text.variable].identity())
        };
        unpaired.extend(memories.into_iter().filter(lacks_length));
    };
    for node in body.nodes() {
        if let Some(arguments) = node.c_arguments() {
            let reached =
                flows.reached(arguments.iter().flat_map(|argument| points_to.targets(argument).known).collect());
            let lengths =
                arguments.iter().flat_map(|argument| flows.of(argument)).chain(flows.within(&reached)).collect();
            check(reached, lengths);
        } else if let Node::Step(Step::Store(address, stored)) = node
            && let holders = points_to.targets(address)
            && holders.is_foreign
        {
            check(points_to.stored(stored).known, flows.within(&holders.known).chain(given_to_c.clone()).collect());
        } else if let Node::Step(Step::Return(value)) = node {
            check(flows.reached(points_to.targets(value).known), given_to_c.clone());
        }
    }
    unpaired
}

/// Each use of a handle provides its pointer anew.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Memory(MemoryId),
    Handle(VariableId),
    /// C's own memory, or a callback's result.
    Unknown,
}

struct Flows<'a> {
    body: &'a Body,
    points_to: &'a PointsTo,
    sizes: Sizes,
    locals: HashMap<LocalId, Lengths>,
    holders: HashMap<Holder, Lengths>,
}

impl Flows<'_> {
    fn holder(&self, memory: MemoryId) -> Holder {
        if let Some(Provision::Handle(variable, _) | Provision::State(variable)) = self.points_to.provision(memory) {
            Holder::Handle(*variable)
        } else {
            Holder::Memory(memory)
        }
    }

    fn reached(&self, memories: Memories) -> Memories {
        self.points_to.reachable(memories, |contents| contents.known)
    }

    fn within(&self, memories: &Memories) -> impl Iterator<Item = (VariableId, String)> {
        memories.iter().filter_map(|&memory| self.holders.get(&self.holder(memory))).flatten().cloned()
    }

    fn of(&self, expr: &Expr) -> Lengths {
        if let ExprKind::Read(variable, Read::Length) = expr.kind {
            return [self.body.variables[variable].identity()].into();
        }
        if let ExprKind::Load(address, _) = &expr.kind {
            return self.within(&self.points_to.targets(address).known).collect();
        }
        if let Some(local) = expr.as_local() {
            return self.locals.get(&local).cloned().unwrap_or_default();
        }
        // A bound on an index is no part of it, and a condition none of what it chooses.
        let parts = Node::Expr(expr).children().into_iter().filter_map(Node::as_expr);
        let is_opaque = matches!(
            expr.kind,
            ExprKind::Provide(..)
                | ExprKind::Call(..)
                | ExprKind::Within(..)
                | ExprKind::Binary(BinaryOp::Compare(_), _)
        );
        parts.filter(|_| !is_opaque).flat_map(|part| self.of(part)).collect()
    }

    /// Whether that was news.
    fn learn(&mut self, step: &Step) -> bool {
        let grow = |known: &mut Lengths, more: &Lengths| {
            let count = known.len();
            known.extend(more.iter().cloned());
            known.len() > count
        };
        if let Step::Let(local, value) = step {
            let lengths = if self.sizes.is_only_a_size(*local, value) { Lengths::new() } else { self.of(value) };
            return grow(self.locals.entry(*local).or_default(), &lengths);
        }
        let (address, value) = if let Step::Store(address, Stored::Value(value, _) | Stored::Copy(value, _)) = step {
            (self.points_to.targets(address).known, value)
        } else if let Step::Return(value) = step {
            (Memories::new(), value)
        } else {
            return false;
        };
        let own = self.points_to.targets(value).known;
        let lengths = if value.ty.is_record() { self.within(&own).collect() } else { self.of(value) };
        let holders: Vec<_> = address.into_iter().map(|memory| self.holder(memory)).collect();
        let unknown = holders.is_empty().then_some(Holder::Unknown);
        holders
            .into_iter()
            .chain(unknown)
            .fold(false, |has_grown, holder| grow(self.holders.entry(holder).or_default(), &lengths) | has_grown)
    }
}
