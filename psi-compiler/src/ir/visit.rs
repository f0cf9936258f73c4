//! The one way through the IR, in the order of evaluation.

use super::body::{Body, Callback};
use super::code::{
    Expr, ExprKind, Items, Iteration, Orphans, Output, Ownership, Pass, Provision, Released, SlotUse, Step, Stored,
    Throw,
};
use super::ids::LocalId;

macro_rules! each {
    ($visit:ident: $($child:expr),*) => {{ $($visit($child);)* }};
}

/// Generates the shared and the mutable visitor from one list.
macro_rules! visitor {
    ($(#[$attribute:meta])* $Node:ident, $Block:ty, $routines:ident, $($mut:tt)?) => {
        $(#[$attribute])*
        pub enum $Node<'a> {
            Block(&'a $($mut)? $Block),
            Step(&'a $($mut)? Step),
            Expr(&'a $($mut)? Expr),
        }

        impl<'a> $Node<'a> {
            pub fn children(self) -> Vec<$Node<'a>> {
                let mut children = Vec::new();
                self.each_child(&mut |child| children.push(child));
                children
            }

            /// A cleanup comes where it is deferred. What only a peephole adds is left out.
            // Cargo builds macros without optimization, where iterators and allocations here would be most of a build.
            pub fn each_child(self, visit: &mut dyn FnMut(Self)) {
                match self {
                    Self::Block(steps) => for step in steps { visit(Self::Step(step)) },
                    Self::Step(step) => Self::within_step(step, visit),
                    Self::Expr(expr) => Self::within_expr(&$($mut)? expr.kind, visit),
                }
            }

            fn within_step(step: &'a $($mut)? Step, visit: &mut dyn FnMut(Self)) {
                use $Node::{Block, Expr};
                match step {
                    Step::Bind(_) | Step::Pending(_) | Step::Settle(_) | Step::TailCall(_) | Step::Open(..) | Step::Unpack { .. }
                    | Step::Declare(..) | Step::Jump(_) | Step::Yield(None) | Step::Lend(_) | Step::Taking(_) | Step::Pin(_)
                    | Step::Slot(_, SlotUse::Read { .. } | SlotUse::Assign { .. })
                    | Step::Own(Ownership::Keep { .. } | Ownership::Give { .. } | Ownership::Release { kept: Released::Handle(_), .. })
                    | Step::Remember(_) | Step::Append { .. } | Step::Orphans(_, Orphans::Count | Orphans::Settle)
                    | Step::Throw(Throw::Precondition(_) | Throw::Postcondition(_)) => {}
                    Step::Let(_, one) | Step::Evaluate(one) | Step::Return(one) | Step::Enqueue(one, _)
                    | Step::Own(Ownership::Take { handle: one, .. } | Ownership::Release { kept: Released::Pointer(one), .. })
                    | Step::Orphans(_, Orphans::Report(one, _)) | Step::Store(one, Stored::Chars(..) | Stored::Zeroes(_)) => visit(Expr(one)),
                    Step::Store(first, Stored::Value(second, _) | Stored::Lent(second, ..) | Stored::Copy(second, _)) => each!(visit: Expr(first), Expr(second)),
                    Step::Throw(Throw::Exception { message, code, .. }) => each!(visit: Expr(message), Expr(code)),
                    Step::Defer { cleanup: steps, .. } | Step::Block(steps) | Step::Pass(Pass { steps, .. })
                    | Step::Rehearse(steps) | Step::Orphans(_, Orphans::Search(steps)) => visit(Block(steps)),
                    Step::Invoke { arguments: values, .. } | Step::Yield(Some(values)) | Step::Produce(_, values)
                    | Step::Fetch { key: values, .. } | Step::Change { values, .. } | Step::Insert(_, values)
                    | Step::Slot(_, SlotUse::Change { values, .. })
                    | Step::Throw(Throw::Values { values, .. }) => visit(Block(&$($mut)? values.steps)),
                    Step::Private(call) => {
                        for argument in &$($mut)? call.c_arguments { visit(Expr(argument)) }
                        visit(Block(&$($mut)? call.arguments.steps));
                    }
                    Step::If { condition, then, otherwise } => each!(visit: Expr(condition), Block(then), Block(otherwise)),
                    Step::Follow { body, on_null: None } | Step::Loop(Iteration::Elements { slots: None, .. }, body) => visit(Block(body)),
                    Step::Follow { body, on_null: Some(on_null) } => each!(visit: Block(body), Block(on_null)),
                    Step::Loop(Iteration::Elements { slots: Some(Items { start: first, .. }), .. } | Iteration::Nodes { first, .. }, body) => {
                        each!(visit: Expr(first), Block(body))
                    }
                    Step::Loop(Iteration::Items(Items { start, .. }, count), body) => each!(visit: Expr(start), Expr(count), Block(body)),
                    Step::Call(site) => visit(Expr(&$($mut)? site.action)),
                    Step::Set(set) => visit(Block(&$($mut)? set.body)),
                    Step::Write(_, output) => match output {
                        Output::Constant(_) | Output::Fields(_) | Output::Variable { .. } | Output::NextKey | Output::Unmade(_) => {}
                        Output::Joined(values) | Output::New(_, values) => visit(Block(&$($mut)? values.steps)),
                        Output::Bool(one) | Output::Int(one) | Output::Float(one) | Output::Decimal(one) | Output::Byte(one)
                        | Output::CString { pointer: one, .. } | Output::List(one) | Output::Opaque(one) | Output::Known(_, one) | Output::Case(_, one)
                        | Output::Wide { pointer: one, .. } => visit(Expr(one)),
                        Output::Bytes { start, length, .. } => each!(visit: Expr(start), Expr(length)),
                        Output::Handle(handle) => visit(Expr(&$($mut)? handle.pointer)),
                    },
                }
            }

            fn within_expr(expr: &'a $($mut)? ExprKind, visit: &mut dyn FnMut(Self)) {
                use ExprKind::*;
                use $Node::{Block, Expr};
                match expr {
                    Nothing | Int(_) | Float(_) | ForeignCase(_) | Local(_) | Address(_) | Callback(_) | Read(..) | Errno | HasFailed => {}
                    Load(one, _) | Followed(one, _) | OrNull(one) | Not(one) | Cast(one) | Narrow { value: one, .. }
                    | Required(_, one) | Known(_, one) | Provide(_, Provision::Buffer(one, _)) => visit(Expr(one)),
                    Offset(two) | Binary(_, two) | Within(two, _) | Transfer { bytes: two, .. } | Provide(_, Provision::Calloc { sizes: two, .. }) => {
                        let [first, second] = &$($mut)? **two;
                        each!(visit: Expr(first), Expr(second))
                    }
                    Conditional(three) => for part in &$($mut)? **three { visit(Expr(part)) },
                    Call(_, many) | First(many) => for part in many { visit(Expr(part)) },
                    Sequence(steps, value) => each!(visit: Block(steps), Expr(value)),
                    Length(length) => {
                        visit(Expr(&$($mut)? length.start));
                        if let Some(count) = &$($mut)? length.count { visit(Expr(count)) }
                    }
                    Provide(
                        _,
                        Provision::Literal(_) | Provision::Temporary(_) | Provision::List { .. } | Provision::Text(_)
                        | Provision::Variable(..) | Provision::Wide(..) | Provision::State(_) | Provision::Token(_) | Provision::Kept { .. }
                        | Provision::Handle(..) | Provision::Opaque(_) | Provision::Callable { .. } | Provision::Rest { .. },
                    ) => {}
                }
            }
        }

        impl Body {
            /// Its own steps, and then each part of each callback.
            pub fn $routines(&$($mut)? self) -> Vec<$Node<'_>> {
                let mut routines = vec![$Node::Block(&$($mut)? self.steps)];
                for Callback { kept, steps, fallback, instead, .. } in &$($mut)? self.callbacks {
                    if let Some((user_data, _)) = kept { routines.push($Node::Expr(user_data)) }
                    routines.extend([$Node::Block(steps), $Node::Block(instead), $Node::Expr(fallback)]);
                }
                routines
            }
        }
    };
}

visitor!(
    #[derive(Clone, Copy)]
    Node,
    [Step],
    routines,
);
visitor!(NodeMut, Vec<Step>, routines_mut, mut);

impl<'a> Node<'a> {
    /// Visits this node and all within it, each before its children.
    pub fn walk(self, visit: &mut dyn FnMut(Node<'a>)) {
        visit(self);
        self.each_child(&mut |child| child.walk(visit));
    }

    /// The nodes of [`Node::walk`].
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut nodes = Vec::new();
        self.walk(&mut |node| nodes.push(node));
        nodes.into_iter()
    }

    /// The same without what is in a pass within it.
    pub fn in_same_pass(self) -> impl Iterator<Item = Node<'a>> {
        fn gather<'a>(node: Node<'a>, nodes: &mut Vec<Node<'a>>) {
            nodes.push(node);
            if !matches!(node, Node::Step(Step::Pass(_))) {
                node.each_child(&mut |child| gather(child, nodes));
            }
        }
        let mut nodes = Vec::new();
        gather(self, &mut nodes);
        nodes.into_iter()
    }

    /// What C, a stream or a private function is given, if this calls one.
    pub fn c_arguments(self) -> Option<&'a [Expr]> {
        if let Node::Expr(Expr { kind: ExprKind::Call(_, arguments), .. }) = self {
            return Some(arguments);
        }
        if let Node::Expr(Expr { kind: ExprKind::Transfer { bytes, .. }, .. }) = self {
            return Some(&bytes[..]);
        }
        if let Node::Step(Step::Private(call)) = self { Some(&call.c_arguments) } else { None }
    }

    pub fn as_step(self) -> Option<&'a Step> {
        if let Node::Step(step) = self { Some(step) } else { None }
    }

    pub fn as_expr(self) -> Option<&'a Expr> {
        if let Node::Expr(expr) = self { Some(expr) } else { None }
    }

    pub fn steps(self) -> impl Iterator<Item = &'a Step> {
        let mut steps = Vec::new();
        self.walk(&mut |node| {
            if let Node::Step(step) = node {
                steps.push(step);
            }
        });
        steps.into_iter()
    }

    pub fn exprs(self) -> impl Iterator<Item = &'a Expr> {
        let mut exprs = Vec::new();
        self.walk(&mut |node| {
            if let Node::Expr(expr) = node {
                exprs.push(expr);
            }
        });
        exprs.into_iter()
    }
}

impl NodeMut<'_> {
    /// Visits this node and all within it, each before its children.
    pub fn walk(mut self, visit: &mut impl FnMut(&mut NodeMut<'_>)) {
        visit(&mut self);
        self.each_child(&mut |child| child.walk(visit));
    }
}

impl Body {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let mut nodes = Vec::new();
        self.routines().into_iter().for_each(|routine| routine.walk(&mut |node| nodes.push(node)));
        nodes.into_iter()
    }
}

impl Step {
    /// The locals that it gives values.
    pub fn defined(&self) -> Vec<LocalId> {
        match self {
            Step::Let(local, _) | Step::Loop(Iteration::Nodes { node: local, .. }, _) => vec![*local],
            Step::Loop(Iteration::Elements { slots: Some(items), .. } | Iteration::Items(items, _), _) => {
                vec![items.current]
            }
            Step::Call(site) => [site.result].into_iter().chain(site.errno).collect(),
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
            | Step::Store(..)
            | Step::If { .. }
            | Step::Loop(Iteration::Elements { slots: None, .. }, _)
            | Step::Follow { .. }
            | Step::Throw(_)
            | Step::Defer { .. }
            | Step::Return(_)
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
            | Step::Orphans(..) => Vec::new(),
        }
    }
}
