//! What the run time must prepare for, given all the bodies of a block.

use crate::ir::*;

/// The class that a variable is declared with.
fn class_of(variable: VariableId, body: &Body) -> Option<&ClassRef> {
    body.variables[variable].hint.ty.class()
}

/// The classes that `find` gives for any node of the block, each once.
fn gather<'b>(block: &'b Block, find: impl Fn(Node<'b>, &'b Body) -> Option<&'b ClassRef>) -> Vec<&'b ClassRef> {
    let mut classes = Vec::new();
    for class in block.bodies().flat_map(|body| body.nodes().filter_map(|node| find(node, body)).collect::<Vec<_>>()) {
        if !classes.contains(&class) {
            classes.push(class);
        }
    }
    classes
}

/// Facts about a block that all its bodies have a part in.
pub struct Uses<'b> {
    block: &'b Block,
    /// Those that keep or are given handles, or have views with slots.
    holders: Vec<&'b ClassRef>,
    pub asked_if_forked: Vec<&'b ClassRef>,
}

impl<'b> Uses<'b> {
    pub fn of(block: &'b Block) -> Self {
        let has_slots = |class: &ClassRef| class.id.is_some_and(|id| !block.classes[id].members.slots.is_empty());
        let holders = gather(block, |node, body| {
            if let Node::Step(Step::Own(Ownership::Keep { owner, .. } | Ownership::Give { owner, .. })) = node {
                return class_of(*owner, body);
            }
            let Node::Step(Step::Write(_, Output::Handle(NewHandle { role: Role::View, class, parents, .. }))) = node
            else {
                return None;
            };
            class_of(*parents.first()?, body).filter(|_| class.as_ref().is_some_and(has_slots))
        });
        let asked_if_forked = gather(block, |node, body| {
            if let ExprKind::Read(variable, Read::IsInherited) = node.as_expr()?.kind {
                class_of(variable, body)
            } else {
                None
            }
        });
        Uses { block, holders, asked_if_forked }
    }

    pub fn class_retires(&self, id: ClassId) -> bool {
        self.block.ancestry(id).flat_map(|class| &class.members.slots).any(SlotDeclaration::can_be_lent)
            || self.block.ancestry(id).any(|class| class.parent.as_ref().is_some_and(|parent| parent.id.is_none()))
            || self.holders.iter().any(|class| class.id == Some(id))
    }

    /// Whether something may wait for the end of a call, by its `$this` or by what it assigns or takes.
    pub fn retires(&self, Function { signature, body }: &Function, class: Option<ClassId>) -> bool {
        let mut slots = self.block.classes.iter().flat_map(|class| &class.members.slots).chain(&self.block.slots);
        let assigns = |node| {
            matches!(
                node,
                Node::Step(Step::Slot(_, SlotUse::Assign { .. } | SlotUse::Change { .. }) | Step::Private(_))
            )
        };
        // The persistent children that must go first.
        let takes = |node| matches!(node, Node::Step(Step::Taking(_) | Step::Private(_)));
        class.is_some_and(|class| signature.has_this && self.class_retires(class))
            || (slots.any(SlotDeclaration::can_be_lent) && body.nodes().any(assigns))
            || (body.nodes().any(takes) && self.has_persistent_functions())
    }

    pub fn has_persistent_functions(&self) -> bool {
        self.block.all_functions().any(|function| function.signature.purpose == Purpose::Persistent)
    }

    /// The classes whose handles are found by their pointers.
    pub fn looked_up(&self) -> Vec<&'b ClassRef> {
        gather(
            self.block,
            |node, _| if let ExprKind::Known(class, _) = &node.as_expr()?.kind { Some(class) } else { None },
        )
    }

    /// Those whose handles C gets a `token` of.
    pub fn with_tokens(&self) -> Vec<&'b ClassRef> {
        gather(self.block, |node, body| {
            if let ExprKind::Provide(_, Provision::Token(variable)) = node.as_expr()?.kind {
                class_of(variable, body)
            } else {
                None
            }
        })
    }

    /// Those that have handles which own nothing.
    pub fn viewed(&self) -> Vec<&'b ClassRef> {
        gather(self.block, |node, body| {
            if let Node::Step(Step::Own(Ownership::Give { handle, .. })) = node {
                return class_of(*handle, body);
            }
            let Node::Step(Step::Write(_, Output::Handle(handle))) = node else { return None };
            handle.class.as_ref().filter(|_| handle.role != Role::Owner)
        })
    }

    pub fn has_anonymous_handles(&self) -> bool {
        let is_anonymous =
            |node| matches!(node, Node::Step(Step::Write(_, Output::Handle(NewHandle { class: None, .. }))));
        self.block.bodies().flat_map(Body::nodes).any(is_anonymous)
    }

    /// A `free` that runs script code does so under any call, as a stored callback does.
    pub fn keeps_callbacks(&self) -> bool {
        let frees = self.block.classes.iter().filter_map(|class| class.free.body());
        let runs_php = |node| matches!(node, Node::Step(Step::Invoke { .. } | Step::Private(_)));
        self.block.bodies().flat_map(|body| &body.callbacks).any(Callback::is_stored)
            || frees.flat_map(|free| free.body.nodes()).any(runs_php)
    }

    /// The optimizer runs where there may be no cases, and caches its results where no object can be.
    pub fn is_foldable(&self, Function { signature, body }: &Function) -> bool {
        let makes_cases = |step: &Step| matches!(step, Step::Write(_, Output::Case(..)) | Step::Private(_));
        let has_enums =
            !self.block.enums.is_empty() || self.block.foreign.iter().any(|foreign| foreign.kind == NameKind::Enum);
        signature.pure
            && signature.parameters.iter().all(|own| own.ty.ty.as_enum().is_none())
            && !(has_enums && Node::Block(&body.steps).steps().any(makes_cases))
    }
}
