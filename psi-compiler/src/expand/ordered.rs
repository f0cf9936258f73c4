//! A body whose statements stand in the order in which they run.

use index_vec::IndexVec;

use crate::base::Span;
use crate::items::{Callee, Slot};
use crate::syntax::{Block, Expr, Name, Throw};

index_vec::define_index_type! { pub struct LetId = u32; }

#[derive(Default)]
pub struct Ordered {
    pub lets: IndexVec<LetId, Let>,
    pub actions: Vec<Action>,
    /// Whether a mistake has been reported. What is left is still worth checking.
    pub has_errors: bool,
}

pub struct Let {
    pub name: Name,
    pub value: Expr,
    /// Whether it is a copy, and keeps its own type.
    pub is_temp: bool,
    /// The parameter that it is passed to.
    pub slot: Slot,
}

pub enum Action {
    /// It is evaluated here, unless another let has needed it.
    Let(LetId),
    Require(Expr),
    /// Afterwards the callee's name is its result. If it `is_binary`, the strings of `...$rest` may hold NUL bytes.
    Call {
        callee: Callee,
        arguments: Vec<Expr>,
        span: Span,
        is_binary: bool,
    },
    /// What stands in for the call, where there is no decl.
    Compute(Option<Expr>),
    /// A `free` of this, when the body ends.
    Defer(Expr),
    Ensure(Expr),
    Throw {
        throw: Throw,
        condition: Expr,
    },
    /// Without a conversion, the value of the call converts by the return type.
    Result {
        conversion: Option<Expr>,
        span: Span,
    },
    Set {
        variable: Name,
        result: Expr,
    },
    /// A body that was written in order.
    Do(Block),
}

impl Ordered {
    pub fn of(block: Block) -> Ordered {
        Ordered { actions: vec![Action::Do(block)], ..Ordered::default() }
    }

    pub fn find_let(&self, name: &str) -> Option<LetId> {
        self.lets.position(|definition| definition.name.text == name)
    }

    /// Every expression in it, however deep.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let exprs = self.actions.iter().flat_map(|action| match action {
            Action::Let(id) => vec![&self.lets[*id].value],
            Action::Require(one) | Action::Defer(one) | Action::Ensure(one) | Action::Set { result: one, .. } => {
                vec![one]
            }
            Action::Call { arguments, .. } => arguments.iter().collect(),
            Action::Compute(optional) | Action::Result { conversion: optional, .. } => optional.iter().collect(),
            Action::Throw { throw, condition } => throw.exprs().into_iter().chain([condition]).collect(),
            Action::Do(block) => block.exprs(),
        });
        exprs.flat_map(Expr::descendants)
    }
}
