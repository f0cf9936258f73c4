//! Which of psi's own memory each value can point to.

use std::collections::{BTreeSet, HashMap};

use psi_clang::Kind;

use crate::ir::*;
use crate::syntax::BinaryOp;

pub type Memories = BTreeSet<MemoryId>;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Targets {
    /// Where the text itself makes it point, on some path.
    pub known: Memories,
    /// All that it may point into, also by way of C.
    pub possible: Memories,
    /// Whether it may point to memory that is not psi's.
    pub is_foreign: bool,
    /// Whether it may point past the start.
    pub is_shifted: bool,
    /// Whether a condition chooses it.
    pub is_chosen: bool,
}

impl Targets {
    fn add(&mut self, other: Targets) {
        self.known.extend(other.known);
        self.possible.extend(other.possible);
        self.is_foreign |= other.is_foreign;
        self.is_shifted |= other.is_shifted;
        self.is_chosen |= other.is_chosen;
    }

    /// What an error may rest on. A condition that can also choose C's memory may be there to avoid the mistake.
    pub fn blamable(&self) -> impl Iterator<Item = MemoryId> {
        self.known.iter().copied().filter(|_| !(self.is_chosen && self.is_foreign))
    }

    /// The memory that it points into on every path.
    pub fn only(&self) -> Option<MemoryId> {
        self.known.first().copied().filter(|_| !self.is_foreign && !self.is_chosen)
    }
}

/// It takes no account of order: what is ever stored somewhere is always there.
#[derive(Clone, Default, PartialEq)]
struct Flows {
    locals: HashMap<LocalId, Targets>,
    contents: HashMap<MemoryId, Targets>,
    /// What C gets to see, and so may hand back.
    exposed: Memories,
}

pub struct PointsTo {
    flows: Flows,
    provisions: HashMap<MemoryId, Provision>,
}

impl PointsTo {
    pub fn of(body: &Body) -> PointsTo {
        let provided = |node| {
            let Node::Expr(Expr { kind: ExprKind::Provide(memory, provision), .. }) = node else { return None };
            Some((*memory, provision.clone()))
        };
        let mut points_to =
            PointsTo { flows: Flows::default(), provisions: body.nodes().filter_map(provided).collect() };
        loop {
            let before = points_to.flows.clone();
            for (parameter, _) in body.callbacks.iter().flat_map(|callback| &callback.parameters) {
                points_to.define(*parameter, points_to.given_by_c());
            }
            // A definition's parts may have definitions of their own.
            body.routines().into_iter().for_each(|routine| points_to.learn(routine));
            if points_to.flows == before {
                return points_to;
            }
        }
    }

    /// `None` for the memory of a statement that had an error.
    pub fn provision(&self, memory: MemoryId) -> Option<&Provision> {
        self.provisions.get(&memory)
    }

    /// Whether psi allocates it, as it does not a handle's C object, a token or a literal.
    pub fn is_allocated(&self, memory: MemoryId) -> bool {
        self.provision(memory).is_some_and(|provision| match provision {
            Provision::Temporary(_)
            | Provision::Calloc { .. }
            | Provision::Buffer(..)
            | Provision::List { .. }
            | Provision::Text(_) => true,
            Provision::Literal(_)
            | Provision::Handle(..)
            | Provision::Opaque(_)
            | Provision::Callable { .. }
            | Provision::Rest { .. } => false,
        })
    }

    pub fn targets(&self, expr: &Expr) -> Targets {
        match &expr.kind {
            ExprKind::Provide(memory, provision) => {
                let is_foreign = matches!(provision, Provision::Handle(..));
                Targets { known: [*memory].into(), possible: [*memory].into(), is_foreign, ..Targets::default() }
            }
            ExprKind::Local(local) => self.flows.locals.get(local).cloned().unwrap_or_default(),
            ExprKind::Address(_) => Targets { is_foreign: true, ..Targets::default() },
            ExprKind::Load(address, _) if matches!(expr.ty.kind, Kind::Record(_) | Kind::Array(..)) => {
                self.targets(address)
            }
            ExprKind::Load(address, _) => {
                let mut loaded = self.given_by_c();
                loaded.possible.extend(self.contents(&self.targets(address).possible).possible);
                loaded
            }
            ExprKind::Call(..) => self.given_by_c(),
            ExprKind::Followed(one, _)
            | ExprKind::OrNull(one)
            | ExprKind::Cast(one)
            | ExprKind::Narrow { value: one, .. }
            | ExprKind::Required(_, one)
            | ExprKind::Sequence(_, one) => {
                if matches!(expr.ty.kind, Kind::Bool) {
                    Targets::default()
                } else {
                    self.targets(one)
                }
            }
            ExprKind::Offset(parts) => {
                let base = self.targets(&parts[0]);
                Targets { is_shifted: base.is_shifted || parts[1].constant() != Some(0), ..base }
            }
            // An address can make its way through an integer.
            ExprKind::Binary(BinaryOp::Arithmetic(_) | BinaryOp::Bitwise(_), parts) => {
                let possible = parts.iter().flat_map(|part| self.targets(part).possible).collect();
                Targets { possible, is_foreign: true, ..Targets::default() }
            }
            ExprKind::Conditional(parts) => {
                let mut either = Targets { is_chosen: true, ..self.targets(&parts[1]) };
                either.add(self.targets(&parts[2]));
                either
            }
            ExprKind::Nothing
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Callback(_)
            | ExprKind::Not(_)
            | ExprKind::Binary(BinaryOp::Logic(_) | BinaryOp::Compare(_), _)
            | ExprKind::Length(_)
            | ExprKind::Read(..) => Targets::default(),
        }
    }

    /// Where the pointers lead that psi has stored in these.
    pub fn contents(&self, memories: &Memories) -> Targets {
        let mut contents = Targets::default();
        memories
            .iter()
            .filter_map(|memory| self.flows.contents.get(memory))
            .for_each(|stored| contents.add(stored.clone()));
        contents
    }

    /// Where the pointers lead that a store writes.
    pub fn stored(&self, stored: &Stored) -> Targets {
        match stored {
            Stored::Value(value, _) => self.targets(value),
            Stored::Copy(source, _) => self.contents(&self.targets(source).possible),
            Stored::Chars(..) | Stored::Zeroes(_) => Targets::default(),
        }
    }

    /// These, and all that can be reached through them along the `edges`.
    pub fn reachable(&self, mut memories: Memories, edges: fn(Targets) -> Memories) -> Memories {
        loop {
            let count = memories.len();
            memories.extend(edges(self.contents(&memories)));
            if memories.len() == count {
                return memories;
            }
        }
    }

    fn given_by_c(&self) -> Targets {
        Targets { possible: self.flows.exposed.clone(), is_foreign: true, ..Targets::default() }
    }

    fn define(&mut self, local: LocalId, targets: Targets) {
        self.flows.locals.entry(local).or_default().add(targets);
    }

    fn expose(&mut self, targets: Targets) {
        self.flows.exposed.extend(self.reachable(targets.possible, |contents| contents.possible));
    }

    fn learn(&mut self, node: Node<'_>) {
        node.children().into_iter().for_each(|child| self.learn(child));
        if let Node::Expr(Expr { kind: ExprKind::Call(_, arguments), .. }) = node {
            arguments.iter().for_each(|argument| self.expose(self.targets(argument)));
        }
        let Node::Step(step) = node else { return };
        match step {
            Step::Let(local, value) | Step::Call(CallSite { result: local, action: value, .. }) => {
                self.define(*local, self.targets(value))
            }
            Step::Loop(Iteration::Elements { slots: Some(items), .. } | Iteration::Items(items, _), _) => {
                self.define(items.current, Targets { is_shifted: true, ..self.targets(&items.start) });
            }
            Step::Loop(Iteration::Nodes { first, node, .. }, _) => {
                let mut nodes = self.given_by_c();
                nodes.possible.extend(self.reachable(self.targets(first).possible, |contents| contents.possible));
                self.define(*node, nodes);
            }
            Step::Store(address, stored) => {
                let (address, stored) = (self.targets(address), self.stored(stored));
                for memory in address.known {
                    self.flows.contents.entry(memory).or_default().add(stored.clone());
                }
                if address.is_foreign {
                    self.expose(stored);
                }
            }
            Step::Return(value) => self.expose(self.targets(value)),
            Step::Bind(_)
            | Step::Evaluate(_)
            | Step::If { .. }
            | Step::Loop(Iteration::Elements { slots: None, .. }, _)
            | Step::Follow { .. }
            | Step::Throw(_)
            | Step::Defer { .. }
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
            | Step::Enqueue(..)
            | Step::Set(_)
            | Step::Orphans(..) => {}
        }
    }
}
