//! The names that are in sight.

use index_vec::IndexVec;
use psi_clang::Type;

use super::state::Cleanup;
use crate::expand::LetId;
use crate::ir::{Expr, VariableId};
use crate::syntax;

#[derive(Default)]
pub struct Names {
    pub lets: IndexVec<LetId, LetState>,
    /// What stands in front of the lets, innermost last.
    pub scopes: Vec<Scope>,
    /// The `$variables`, innermost last.
    pub variables: Vec<(String, VariableId)>,
    /// The PHP locals, which outlast the blocks that first assign them.
    pub locals: Vec<(String, VariableId)>,
    /// The by-reference arguments that are sure to have been assigned.
    pub assigned: Vec<VariableId>,
    pub cleanups: Vec<Cleanup>,
    pub barrier: Option<Barrier>,
    pub decl: Option<Decl>,
    /// The callable's result, inside a callback.
    pub returned: Option<VariableId>,
}

/// Where a kept callback begins, or an `else`. What was named before it is out of reach.
#[derive(Clone, Copy)]
pub struct Barrier {
    pub scopes: usize,
    pub variables: VariableId,
    pub is_else: bool,
}

#[derive(Clone)]
pub enum LetState {
    Waiting,
    Lowering,
    Lowered(Expr),
    Failed,
}

pub enum Scope {
    /// Within a rule for the elements of `list`, that and `name` stand for the element, with up to this many stars.
    Element { list: syntax::Expr, name: String, stars: usize, value: Expr },
    /// The struct at this address. If it `repeats`, a rule has `...`.
    Fields { address: Expr, record: Type, repeats: bool },
    /// A callback's parameters, or a block's C locals. `None` is one whose declaration had an error.
    Values(Vec<(String, Option<Expr>)>),
}

/// The C function that the impl calls.
pub struct Decl {
    pub name: String,
    /// Once the call is lowered.
    pub result: Option<Expr>,
}

impl Names {
    /// The position of the scope that has this parameter or C local, among the first `count`.
    pub fn scope_of(&self, name: &str, count: usize) -> Option<usize> {
        self.scopes[..count]
            .iter()
            .rposition(|scope| matches!(scope, Scope::Values(all) if all.iter().any(|(other, _)| other == name)))
    }

    /// Whether a parameter or a C local of this name is in sight.
    pub fn has_local(&self, name: &str) -> bool {
        self.scope_of(name, self.scopes.len()).is_some()
    }

    /// The element that `*operand` is, if `operand` is a list that is being converted.
    pub fn element_behind(&self, operand: &syntax::Expr) -> Option<Expr> {
        let bare = operand.without_stars();
        self.scopes.iter().rev().find_map(|scope| {
            let Scope::Element { list, name, stars, value } = scope else { return None };
            ((bare.as_name() == Some(name) || bare.is_like(list)) && operand.stars() < *stars).then(|| value.clone())
        })
    }

    /// The same without a star, for a list that is more than a name.
    pub fn element_for(&self, written: &syntax::Expr) -> Option<Expr> {
        self.element_behind(written).filter(|_| written.stars() == 0 && written.as_name().is_none())
    }
}
