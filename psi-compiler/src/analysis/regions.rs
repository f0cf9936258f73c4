//! No pointer outlives its target: memory lasts as long as whatever points to it, and lies where that allows.

use index_vec::IndexVec;

use super::targets::{Memories, PointsTo};
use crate::ir::*;

/// Larger temporaries go on the heap: a Fiber's stack is small.
const MOST_ON_STACK: u64 = 4096;
/// For all the C locals of a function. A recursive one checks the stack only once its frame is made.
const MOST_OF_LOCALS: u64 = 2 * MOST_ON_STACK;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Script,
    /// There is no request, and so no heap.
    Engine,
}

/// What C may write to must be a copy. A string argument that needs none is there for the whole call.
pub fn mark_writable(body: &mut Body, points_to: &PointsTo) {
    let given = body.nodes().flat_map(|node| match node {
        Node::Step(Step::Store(_, Stored::Value(value, _)) | Step::Return(value)) => std::slice::from_ref(value),
        Node::Block(_) | Node::Step(_) | Node::Expr(_) => node.c_arguments().unwrap_or_default(),
    });
    let given = given.chain(body.callbacks.iter().map(|callback| &callback.fallback));
    let writable = given.filter(|pointer| pointer.ty.pointee().is_some_and(|pointee| !pointee.is_const));
    for memory in writable.flat_map(|pointer| points_to.targets(pointer).known).collect::<Memories>() {
        body.memory[memory].is_writable = true;
    }
    for id in body.memory.indices() {
        if matches!(body.memory[id].region, Region::Pass(_)) && is_borrowed_argument(id, body, points_to) {
            body.memory[id].region = Region::Call;
        }
    }
}

fn is_borrowed_argument(memory: MemoryId, body: &Body, points_to: &PointsTo) -> bool {
    let Some(Provision::Text(text)) = points_to.provision(memory) else { return false };
    let variable = &body.variables[text.variable];
    !body.memory[memory].is_writable && variable.is_string_argument()
}

pub fn place(body: &mut Body, points_to: &PointsTo, caller: Caller) {
    let mut regions = Regions { memory: body.memory.clone(), body, points_to, locals: 0 };
    if body.nodes().any(reaches_other_calls) {
        regions.extend(body.memory.indices().filter(|&id| body.memory[id].region == Region::Latest), Region::Request);
    }
    regions.follow_stores(Node::Block(&regions.body.steps), Region::Request, regions.body.is_ordered());
    for callback in &regions.body.callbacks {
        let parts = callback.kept.iter().map(|(user_data, _)| user_data).chain([&callback.fallback]).map(Node::Expr);
        for part in parts.chain([Node::Block(&callback.steps)]) {
            regions.follow_stores(part, callback.region_of_results(), callback.is_ordered());
        }
        regions.follow_results(callback);
    }
    for holder in regions.memory.indices().filter(|&holder| points_to.is_allocated(holder)) {
        regions.extend(points_to.reachable([holder].into(), |contents| contents.known), regions.memory[holder].region);
    }

    regions.store(Node::Block(&regions.body.steps), (caller == Caller::Script).then_some(Region::Call), false);
    for Callback { kept, steps, fallback, .. } in &regions.body.callbacks {
        regions.store(Node::Block(steps), Some(Region::Invocation), false);
        kept.iter()
            .map(|(user_data, _)| user_data)
            .chain([fallback])
            .for_each(|part| regions.store(Node::Expr(part), None, false));
    }
    body.memory = regions.memory;
    body.routines_mut().into_iter().for_each(|routine| routine.walk(&mut |node| trust_scratch(node, points_to)));
}

/// A handle or a token can be all that leads to the memory of a call, however many others follow.
fn reaches_other_calls(node: Node<'_>) -> bool {
    matches!(
        node,
        Node::Step(Step::Write(_, Output::Handle(_)))
            | Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(..) | Provision::Opaque(_)), .. })
    )
}

struct Regions<'a> {
    body: &'a Body,
    points_to: &'a PointsTo,
    memory: IndexVec<MemoryId, Memory>,
    /// How many bytes of C locals are on the stack so far.
    locals: u64,
}

impl Regions<'_> {
    fn extend(&mut self, memories: impl IntoIterator<Item = MemoryId>, needed: Region) {
        // A C local ends with its block, whatever points to it.
        for memory in memories
            .into_iter()
            .filter(|&memory| !matches!(self.points_to.provision(memory), Some(Provision::Variable(..))))
        {
            let region = &mut self.memory[memory].region;
            if !region.outlives(needed) {
                // Of two handles, either may go first.
                *region = if needed.outlives(*region) { needed } else { Region::Request };
            }
        }
    }

    /// `unknown` is the region for what is stored in C's memory, where no handle says how long that lasts.
    fn follow_stores(&mut self, routine: Node<'_>, unknown: Region, is_ordered: bool) {
        let points_to = self.points_to;
        for step in routine.steps() {
            let Step::Store(address, stored @ (Stored::Value(..) | Stored::Copy(..))) = step else { continue };
            let address = points_to.targets(address);
            // In an ordered body, an address that may be psi's own has been judged as such.
            if !address.is_foreign || (is_ordered && address.known.iter().any(|&memory| points_to.is_allocated(memory)))
            {
                continue;
            }
            let escaping = points_to.reachable(points_to.stored(stored).known, |contents| contents.known);
            let region = self.holder(&address.known).filter(|_| !address.is_chosen).map_or(unknown, Region::Object);
            self.extend(escaping.into_iter().filter(|&memory| points_to.is_allocated(memory)), region);
        }
    }

    /// The handle whose C object this is, if it is at hand throughout the body.
    fn holder(&self, memories: &Memories) -> Option<VariableId> {
        let variable = self.points_to.provision(*memories.first()?)?.open_handle()?;
        self.body.variables[variable].is_steady_handle().then_some(variable)
    }

    /// What C gets of a callback is needed after that has returned.
    fn follow_results(&mut self, callback: &Callback) {
        let region = callback.region_of_results();
        let returned = Node::Block(&callback.steps)
            .steps()
            .filter_map(|step| if let Step::Return(value) = step { Some(value) } else { None });
        for (value, part, region) in returned.map(|value| (value, Node::Block(&callback.steps), region)).chain([(
            &callback.fallback,
            Node::Expr(&callback.fallback),
            Region::Process,
        )]) {
            let targets = self.points_to.targets(value).possible;
            // A struct is copied, so only what it points to must last.
            let roots = if value.ty.is_record() { self.points_to.contents(&targets).possible } else { targets };
            let escaping = self.points_to.reachable(roots, |contents| contents.possible);
            let own = part
                .exprs()
                .filter_map(|expr| if let ExprKind::Provide(memory, _) = expr.kind { Some(memory) } else { None });
            if value.ty.is_record() || value.ty.is_pointer() {
                self.extend(own.filter(|memory| escaping.contains(memory)), region);
            }
        }
    }

    /// `frame` is the region that ends with the running function, if that has a scope.
    fn store(&mut self, node: Node<'_>, frame: Option<Region>, is_repeated: bool) {
        if let Node::Expr(Expr { kind: ExprKind::Provide(id, provision), .. }) = node {
            let Memory { region, storage, .. } = &mut self.memory[*id];
            let is_small = if let Provision::Temporary(layout) | Provision::Variable(layout, _) = provision {
                layout.size <= MOST_ON_STACK && layout.align <= 16
            } else {
                false
            };
            let own = if let Provision::Variable(layout, _) = provision { layout.size } else { 0 };
            let is_small = is_small && (frame.is_none() || self.locals + own <= MOST_OF_LOCALS);
            self.locals += if is_small && frame.is_some() { own } else { 0 };
            *storage = match frame {
                _ if matches!(provision, Provision::Literal(_)) => Storage::Static,
                None if is_small && region.is_transient() => Storage::Stack,
                None => Storage::Static,
                Some(_) if region.is_transient() && is_borrowed_argument(*id, self.body, self.points_to) => {
                    Storage::Bounded
                }
                Some(frame) if frame != *region => Storage::Lasting,
                Some(_) if is_repeated => Storage::Heap,
                Some(_) if is_small => Storage::Stack,
                Some(_) => Storage::Bounded,
            };
        }
        if let Node::Step(Step::Pass(pass)) = node {
            return self.store(Node::Block(&pass.steps), Some(pass.region()), false);
        }
        let is_loop = matches!(node, Node::Step(Step::Loop(..)));
        for child in node.children() {
            self.store(child, frame, is_repeated || (is_loop && matches!(child, Node::Block(_))));
        }
    }
}

/// After a fatal error, scripts can still reach handles. So a pass that has lent to one, or made a loan, must end.
pub fn shield_passes(body: &mut Body) {
    let lent = body.nodes().filter_map(|node| {
        if let Node::Step(Step::Store(_, Stored::Lent(.., depth))) = node { Some(*depth) } else { None }
    });
    let lent: Vec<_> = lent.collect();
    let is_loan =
        |node: Node<'_>| matches!(node, Node::Step(Step::Write(_, Output::Handle(NewHandle { role: Role::Loan, .. }))));
    for routine in body.routines_mut() {
        routine.walk(&mut |node| {
            if let NodeMut::Step(Step::Pass(pass)) = node {
                pass.is_shielded = lent.contains(&pass.depth) || Node::Block(&pass.steps).in_same_pass().any(is_loan);
            }
        });
    }
}

/// Scratch memory is never NULL.
fn trust_scratch(node: &mut NodeMut<'_>, points_to: &PointsTo) {
    let NodeMut::Expr(expr) = node else { return };
    let ExprKind::Followed(pointer, _) = &expr.kind else { return };
    let is_scratch = |memory| {
        points_to.is_allocated(memory)
            && !matches!(points_to.provision(memory), Some(Provision::Text(_) | Provision::Wide(..)))
    };
    if points_to.targets(pointer).only().is_some_and(is_scratch) && !matches!(pointer.kind, ExprKind::OrNull(_)) {
        expr.kind = ExprKind::Cast(pointer.clone());
    }
}
