//! Which of psi's own memory each value can point to.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use psi_clang::{Kind, Type};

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
    /// How many bytes from the start of the `known` it points, if that is always the same.
    pub offset: Option<i128>,
    /// Whether a condition chooses it.
    pub is_chosen: bool,
}

impl Targets {
    fn add(&mut self, other: Targets) {
        if self.known.is_empty() {
            self.offset = other.offset;
        } else if !other.known.is_empty() && self.offset != other.offset {
            self.offset = None;
        }
        self.known.extend(other.known);
        self.possible.extend(other.possible);
        self.is_foreign |= other.is_foreign;
        self.is_chosen |= other.is_chosen;
    }

    /// Whether it may point past the start.
    pub fn is_shifted(&self) -> bool {
        !self.known.is_empty() && self.offset != Some(0)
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
    /// By the offset at which they are stored.
    contents: HashMap<MemoryId, BTreeMap<Option<i128>, Targets>>,
    /// What C gets to see, and so may hand back.
    exposed: Memories,
}

pub struct PointsTo {
    flows: Flows,
    provisions: HashMap<MemoryId, Provision>,
    /// With ordered bodies, memory serves as variables, and what is read from it is known.
    has_variables: bool,
}

impl PointsTo {
    pub fn of(body: &Body) -> PointsTo {
        let provided = |node| {
            let Node::Expr(Expr { kind: ExprKind::Provide(memory, provision), .. }) = node else { return None };
            Some((*memory, provision.clone()))
        };
        let has_variables = body.nodes().any(|node| matches!(node, Node::Step(Step::Pass(_))));
        let mut points_to = PointsTo {
            flows: Flows::default(),
            provisions: body.nodes().filter_map(provided).collect(),
            has_variables,
        };
        loop {
            let before = points_to.flows.clone();
            for (parameter, _) in
                body.callbacks.iter().flat_map(|callback| &callback.parameters).chain(&body.parameters)
            {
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
            | Provision::Variable(..)
            | Provision::Wide(..)
            | Provision::Text(_) => true,
            Provision::Literal(_)
            | Provision::Handle(..)
            | Provision::State(_)
            | Provision::Token(_)
            | Provision::Kept { .. }
            | Provision::Opaque(_)
            | Provision::Callable { .. }
            | Provision::Rest { .. } => false,
        })
    }

    pub fn targets(&self, expr: &Expr) -> Targets {
        match &expr.kind {
            ExprKind::Provide(memory, provision) => {
                let is_foreign = matches!(provision, Provision::Handle(..) | Provision::State(_));
                Targets {
                    known: [*memory].into(),
                    possible: [*memory].into(),
                    is_foreign,
                    offset: Some(0),
                    is_chosen: false,
                }
            }
            ExprKind::Local(local) => self.flows.locals.get(local).cloned().unwrap_or_default(),
            ExprKind::Address(_) | ExprKind::Errno => Targets { is_foreign: true, ..Targets::default() },
            ExprKind::Load(address, _) if types::is_aggregate(&expr.ty) => self.targets(address),
            ExprKind::Load(address, _) => self.loaded(self.targets(address), &expr.ty),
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
                let offset = base.offset.zip(parts[1].constant()).map(|(base, more)| base.wrapping_add(more));
                Targets { offset, ..base }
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
            | ExprKind::ForeignCase(_)
            | ExprKind::Transfer { .. }
            | ExprKind::Callback(_)
            | ExprKind::Not(_)
            | ExprKind::Binary(BinaryOp::Logic(_) | BinaryOp::Compare(_), _)
            | ExprKind::Length(_)
            | ExprKind::HasFailed
            | ExprKind::Known(..)
            | ExprKind::First(_)
            | ExprKind::Within(..)
            | ExprKind::Read(..) => Targets::default(),
        }
    }

    fn loaded(&self, address: Targets, ty: &Type) -> Targets {
        let is_own = self.has_variables && !address.is_foreign && !address.known.is_empty();
        let is_hidden_from_c = is_own && address.known.is_disjoint(&self.flows.exposed);
        let mut loaded = if is_hidden_from_c { Targets::default() } else { self.given_by_c() };
        let allocated =
            address.known.iter().filter(|&&memory| self.has_variables && ty.is_pointer() && self.is_allocated(memory));
        for (offset, stored) in allocated.filter_map(|memory| self.flows.contents.get(memory)).flatten() {
            if offset.is_none() || address.offset.is_none() || *offset == address.offset {
                // It may also be the NULL that it started as.
                loaded.add(Targets { is_chosen: true, ..stored.clone() });
            }
        }
        loaded.possible.extend(self.contents(&address.possible).possible);
        loaded
    }

    /// Where the pointers lead that psi has stored in these.
    pub fn contents(&self, memories: &Memories) -> Targets {
        let mut contents = Targets::default();
        memories
            .iter()
            .filter_map(|memory| self.flows.contents.get(memory))
            .flat_map(BTreeMap::values)
            .for_each(|stored| contents.add(stored.clone()));
        contents
    }

    /// Where the pointers lead that a store writes.
    pub fn stored(&self, stored: &Stored) -> Targets {
        match stored {
            Stored::Value(value, _) | Stored::Lent(value, ..) => self.targets(value),
            Stored::Copy(source, _) => {
                let source = self.targets(source);
                let (known, possible) = (self.contents(&source.known), self.contents(&source.possible));
                // Its other pointers are whatever C has put there.
                Targets { possible: possible.possible, is_foreign: true, ..known }
            }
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
        node.each_child(&mut |child| self.learn(child));
        node.c_arguments().into_iter().flatten().for_each(|argument| self.expose(self.targets(argument)));
        let Node::Step(step) = node else { return };
        match step {
            Step::Let(local, value) | Step::Call(CallSite { result: local, action: value, .. }) => {
                self.define(*local, self.targets(value))
            }
            Step::Loop(Iteration::Elements { slots: Some(items), .. } | Iteration::Items(items, _), _) => {
                self.define(items.current, Targets { offset: None, ..self.targets(&items.start) });
            }
            Step::Loop(Iteration::Nodes { first, node, .. }, _) => {
                let mut nodes = self.given_by_c();
                nodes.possible.extend(self.reachable(self.targets(first).possible, |contents| contents.possible));
                self.define(*node, nodes);
            }
            Step::Store(address, stored) => {
                let address = self.targets(address);
                let offset = address.offset.filter(|_| !matches!(stored, Stored::Copy(..)));
                let stored = self.stored(stored);
                for memory in address.known {
                    self.flows.contents.entry(memory).or_default().entry(offset).or_default().add(stored.clone());
                }
                if address.is_foreign {
                    self.expose(stored);
                }
            }
            Step::Return(value) => self.expose(self.targets(value)),
            Step::Bind(_)
            | Step::Declare(..)
            | Step::Block(_)
            | Step::Pass(_)
            | Step::Jump(_)
            | Step::Yield(_)
            | Step::Private(_)
            | Step::Lend(_)
            | Step::Slot(..)
            | Step::Own(_)
            | Step::Taking(_)
            | Step::Pin(_)
            | Step::Produce(..)
            | Step::Fetch { .. }
            | Step::Change { .. }
            | Step::Insert(..)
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
