//! The one way through the IR, in the order of evaluation.

use super::body::{Body, Callback};
use super::code::{
    Expr, ExprKind, Iteration, Orphans, Output, Ownership, Pass, Provision, SlotUse, Step, Stored, Throw,
};
use super::ids::LocalId;

/// Generates the shared and the mutable visitor from one list.
macro_rules! visitor {
    ($(#[$attribute:meta])* $Node:ident, $Block:ty, $iter:ident, $routines:ident, $($mut:tt)?) => {
        $(#[$attribute])*
        pub enum $Node<'a> {
            Block(&'a $($mut)? $Block),
            Step(&'a $($mut)? Step),
            Expr(&'a $($mut)? Expr),
        }

        impl<'a> $Node<'a> {
            /// A cleanup comes where it is deferred. What only a peephole adds is left out.
            pub fn children(self) -> Vec<$Node<'a>> {
                match self {
                    Self::Block(steps) => steps.$iter().map(Self::Step).collect(),
                    Self::Step(step) => Self::within_step(step),
                    Self::Expr(expr) => Self::within_expr(&$($mut)? expr.kind),
                }
            }

            fn within_step(step: &'a $($mut)? Step) -> Vec<Self> {
                use $Node::{Block, Expr};
                match step {
                    Step::Bind(_) | Step::Pending(_) | Step::Settle(_) | Step::TailCall(_) | Step::Open(..) | Step::Unpack { .. }
                    | Step::Declare(..) | Step::Jump(_) | Step::Yield(None) | Step::Lend(_) | Step::Taking(_) | Step::Pin(_)
                    | Step::Slot(_, SlotUse::Read { .. } | SlotUse::Assign { .. })
                    | Step::Own(Ownership::Keep { .. } | Ownership::Give { .. } | Ownership::Release { kept: Err(_), .. })
                    | Step::Remember(_) | Step::Append { .. } | Step::Orphans(_, Orphans::Count | Orphans::Settle)
                    | Step::Throw(Throw::Precondition(_) | Throw::Postcondition(_)) => Vec::new(),
                    Step::Let(_, one) | Step::Evaluate(one) | Step::Return(one) | Step::Enqueue(one, _)
                    | Step::Own(Ownership::Take { handle: one, .. } | Ownership::Release { kept: Ok(one), .. })
                    | Step::Orphans(_, Orphans::Report(one, _)) | Step::Store(one, Stored::Chars(..) | Stored::Zeroes(_)) => vec![Expr(one)],
                    Step::Store(first, Stored::Value(second, _) | Stored::Lent(second, ..) | Stored::Copy(second, _)) => vec![Expr(first), Expr(second)],
                    Step::Throw(Throw::Exception { message, code, .. }) => vec![Expr(message), Expr(code)],
                    Step::Defer { cleanup: steps, .. } | Step::Block(steps) | Step::Pass(Pass { steps, .. }) | Step::Rehearse(_, steps)
                    | Step::Orphans(_, Orphans::Search(steps)) => vec![Block(steps)],
                    Step::Invoke { arguments: values, .. } | Step::Yield(Some(values)) | Step::Produce(_, values)
                    | Step::Fetch { key: values, .. } | Step::Change { values, .. } | Step::Insert(_, values)
                    | Step::Slot(_, SlotUse::Change { values, .. })
                    | Step::Throw(Throw::Values { values, .. }) => vec![Block(&$($mut)? values.steps)],
                    Step::Private(call) => call.c_arguments.$iter().map(Expr).chain([Block(&$($mut)? call.arguments.steps)]).collect(),
                    Step::If { condition, then, otherwise } => vec![Expr(condition), Block(then), Block(otherwise)],
                    Step::Follow { body, on_null } => [body].into_iter().chain(on_null).map(|steps| Block(steps)).collect(),
                    Step::Loop(Iteration::Elements { slots, .. }, body) => {
                        slots.$iter().map(|slots| Expr(&$($mut)? slots.start)).chain([Block(body)]).collect()
                    }
                    Step::Loop(Iteration::Items(items, count), body) => vec![Expr(&$($mut)? items.start), Expr(count), Block(body)],
                    Step::Loop(Iteration::Nodes { first, .. }, body) => vec![Expr(first), Block(body)],
                    Step::Call(site) => vec![Expr(&$($mut)? site.action)],
                    Step::Set(set) => vec![Block(&$($mut)? set.body)],
                    Step::Write(_, output) => match output {
                        Output::Constant(_) | Output::Fields(_) | Output::Variable { .. } | Output::NextKey | Output::Unmade(_) => Vec::new(),
                        Output::Joined(values) | Output::New(_, values) => vec![Block(&$($mut)? values.steps)],
                        Output::Bool(one) | Output::Int(one) | Output::Float(one) | Output::Decimal(one) | Output::Byte(one)
                        | Output::CString { pointer: one, .. } | Output::List(one) | Output::Opaque(one) | Output::Known(_, one) | Output::Case(_, one)
                        | Output::Wide { pointer: one, .. } => vec![Expr(one)],
                        Output::Bytes { start, length, .. } => vec![Expr(start), Expr(length)],
                        Output::Handle(handle) => vec![Expr(&$($mut)? handle.pointer)],
                    },
                }
            }

            fn within_expr(expr: &'a $($mut)? ExprKind) -> Vec<Self> {
                use ExprKind::*;
                use $Node::{Block, Expr};
                match expr {
                    Nothing | Int(_) | Float(_) | ForeignCase(_) | Local(_) | Address(_) | Callback(_) | Read(..) | Errno | HasFailed => Vec::new(),
                    Load(one, _) | Followed(one, _) | OrNull(one) | Not(one) | Cast(one) | Narrow { value: one, .. }
                    | Required(_, one) | Known(_, one) => vec![Expr(one)],
                    Offset(two) | Binary(_, two) | Within(two, _) | Transfer { bytes: two, .. } => two.$iter().map(Expr).collect(),
                    Conditional(three) => three.$iter().map(Expr).collect(),
                    Call(_, many) | First(many) => many.$iter().map(Expr).collect(),
                    Sequence(steps, value) => vec![Block(steps), Expr(value)],
                    Length(length) => [&$($mut)? length.start].into_iter().chain(&$($mut)? length.count).map(Expr).collect(),
                    Provide(_, provision) => match provision {
                        Provision::Calloc { sizes, .. } => sizes.$iter().map(Expr).collect(),
                        Provision::Buffer(size, _) => vec![Expr(size)],
                        Provision::Literal(_) | Provision::Temporary(_) | Provision::List { .. } | Provision::Text(_)
                        | Provision::Variable(..) | Provision::Wide(..) | Provision::State(_) | Provision::Token(_) | Provision::Kept { .. }
                        | Provision::Handle(..) | Provision::Opaque(_) | Provision::Callable { .. } | Provision::Rest { .. } => Vec::new(),
                    },
                }
            }
        }

        impl Body {
            /// Its own steps, and then each part of each callback.
            pub fn $routines(&$($mut)? self) -> Vec<$Node<'_>> {
                let mut routines = vec![$Node::Block(&$($mut)? self.steps)];
                for Callback { kept, steps, fallback, instead, .. } in &$($mut)? self.callbacks {
                    routines.extend(kept.$iter().map(|(user_data, _)| $Node::Expr(user_data)));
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
    iter,
    routines,
);
visitor!(NodeMut, Vec<Step>, iter_mut, routines_mut, mut);

impl<'a> Node<'a> {
    /// This node and all within it, each before its children.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|node| stack.extend(node.children().into_iter().rev())))
    }

    /// The same without what is in a pass within it.
    pub fn in_same_pass(self) -> impl Iterator<Item = Node<'a>> {
        let mut stack = vec![self];
        std::iter::from_fn(move || {
            let node = stack.pop()?;
            if !matches!(node, Node::Step(Step::Pass(_))) {
                stack.extend(node.children().into_iter().rev());
            }
            Some(node)
        })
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
        self.descendants().filter_map(Node::as_step)
    }

    pub fn exprs(self) -> impl Iterator<Item = &'a Expr> {
        self.descendants().filter_map(Node::as_expr)
    }
}

impl NodeMut<'_> {
    /// Visits this node and all within it, each before its children.
    pub fn walk(mut self, visit: &mut impl FnMut(&mut NodeMut<'_>)) {
        visit(&mut self);
        self.children().into_iter().for_each(|child| child.walk(visit));
    }
}

impl Body {
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.routines().into_iter().flat_map(Node::descendants)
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
