//! No pointer outlives its target: memory lasts as long as whatever points to it, and lies where that allows.

use index_vec::IndexVec;

use super::targets::{Memories, PointsTo};
use crate::ir::*;

/// Larger temporaries go on the heap: a Fiber's stack is small.
const MOST_ON_STACK: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Script,
    /// There is no request, and so no heap.
    Engine,
}

pub fn place(body: &mut Body, points_to: &PointsTo, caller: Caller) {
    let mut regions = Regions { memory: body.memory.clone(), body, points_to };
    Node::Block(&regions.body.steps).descendants().for_each(|node| regions.follow_uses(node, Region::Request));
    for callback in &regions.body.callbacks {
        let parts = callback.kept.iter().map(|(user_data, _)| user_data).chain([&callback.fallback]).map(Node::Expr);
        for node in parts.chain([Node::Block(&callback.steps)]).flat_map(Node::descendants) {
            regions.follow_uses(node, callback.region_of_results());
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

struct Regions<'a> {
    body: &'a Body,
    points_to: &'a PointsTo,
    memory: IndexVec<MemoryId, Memory>,
}

impl Regions<'_> {
    fn extend(&mut self, memories: impl IntoIterator<Item = MemoryId>, needed: Region) {
        for memory in memories {
            let region = &mut self.memory[memory].region;
            if !region.outlives(needed) {
                // Of two handles, either may go first.
                *region = if needed.outlives(*region) { needed } else { Region::Request };
            }
        }
    }

    /// `unknown` is the region for what is stored in C's memory, where no handle says how long that lasts.
    fn follow_uses(&mut self, node: Node<'_>, unknown: Region) {
        if let Node::Expr(Expr { kind: ExprKind::Call(_, arguments), .. }) = node {
            arguments.iter().for_each(|argument| self.give_to_c(argument));
        }
        let Node::Step(Step::Store(address, stored)) = node else { return };
        if let Stored::Value(value, _) = stored {
            self.give_to_c(value);
        }
        let (points_to, address) = (self.points_to, self.points_to.targets(address));
        if address.is_foreign {
            let escaping = points_to.reachable(points_to.stored(stored).known, |contents| contents.known);
            let region = self.holder(&address.known).filter(|_| !address.is_chosen).map_or(unknown, Region::Object);
            self.extend(escaping.into_iter().filter(|&memory| points_to.is_allocated(memory)), region);
        }
    }

    /// The handle whose C object this is, if it is at hand throughout the body.
    fn holder(&self, memories: &Memories) -> Option<VariableId> {
        let Provision::Handle(variable, None) = self.points_to.provision(*memories.first()?)? else { return None };
        let Variable { source, hint, .. } = &self.body.variables[*variable];
        (hint.ty.is_handle() && *source != Source::Element).then_some(*variable)
    }

    fn give_to_c(&mut self, pointer: &Expr) {
        if pointer.ty.pointee().is_some_and(|pointee| !pointee.is_const) {
            self.points_to.targets(pointer).known.into_iter().for_each(|memory| self.memory[memory].is_writable = true);
        }
    }

    /// What C gets of a callback is needed after that has returned.
    fn follow_results(&mut self, callback: &Callback) {
        let region = callback.region_of_results();
        let returned =
            callback.steps.iter().filter_map(|step| if let Step::Return(value) = step { Some(value) } else { None });
        for (value, part, region) in returned.map(|value| (value, Node::Block(&callback.steps), region)).chain([(
            &callback.fallback,
            Node::Expr(&callback.fallback),
            Region::Process,
        )]) {
            self.give_to_c(value);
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
            let is_small =
                matches!(provision, Provision::Temporary(layout) if layout.size <= MOST_ON_STACK && layout.align <= 16);
            *storage = match frame {
                _ if matches!(provision, Provision::Literal(_)) => Storage::Static,
                None if is_small && region.is_transient() => Storage::Stack,
                None => Storage::Static,
                Some(frame) if frame != *region => Storage::Lasting,
                Some(_) if is_repeated => Storage::Heap,
                Some(_) if is_small => Storage::Stack,
                Some(_) => Storage::Bounded,
            };
        }
        let is_loop = matches!(node, Node::Step(Step::Loop(..)));
        for child in node.children() {
            self.store(child, frame, is_repeated || (is_loop && matches!(child, Node::Block(_))));
        }
    }
}

/// Scratch memory is never NULL.
fn trust_scratch(node: &mut NodeMut<'_>, points_to: &PointsTo) {
    let NodeMut::Expr(expr) = node else { return };
    let ExprKind::Followed(pointer, _) = &expr.kind else { return };
    let is_scratch =
        |memory| points_to.is_allocated(memory) && !matches!(points_to.provision(memory), Some(Provision::Text(_)));
    if points_to.targets(pointer).only().is_some_and(is_scratch) && !matches!(pointer.kind, ExprKind::OrNull(_)) {
        expr.kind = ExprKind::Cast(pointer.clone());
    }
}
