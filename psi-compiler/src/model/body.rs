//! An impl's steps, in the order in which they run.

use psi_clang::Type;

use super::{ClassRef, Expr, ExternId, Hint, Output};

pub type LocalId = usize;
pub type VariableId = usize;

#[derive(Debug, Default)]
pub struct Body {
    /// The PHP values in play. The arguments come first, in order.
    pub variables: Vec<Variable>,
    pub before: Vec<Step>,
    pub callbacks: Vec<Callback>,
    /// The handles that `take` closes.
    pub taken: Vec<VariableId>,
    /// The handles that are made before the call, and given their pointers right after it.
    pub prepared: Vec<NewHandle>,
    /// The call, whose arguments are all locals, and the local that holds its result.
    pub call: Option<(LocalId, Expr)>,
    pub reads_errno: bool,
    pub checks: Vec<Check>,
    pub result: Output,
    /// Each with the index of its argument.
    pub sets: Vec<(usize, Output)>,
    pub frees: Vec<Free>,
    /// Whether C is called again after the call, and so may run a kept callback.
    pub calls_afterwards: bool,
    pub has_anonymous_handles: bool,
}

#[derive(Debug)]
pub enum Step {
    Bind(LocalId, Expr),
    /// `pre_assert`, with its text.
    Require(Expr, String),
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "an impl has a handful")]
pub enum Check {
    /// `post_assert`, with its text.
    Assert(Expr, String),
    Throw {
        condition: Expr,
        class: String,
        message: Expr,
        code: Expr,
    },
}

/// The call is skipped if `pointer`, its first pointer argument, is NULL.
#[derive(Debug)]
pub struct Free {
    pub pointer: Option<(LocalId, Expr)>,
    pub call: Expr,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Without the `$`.
    pub name: String,
    pub hint: Hint,
    pub source: Source,
    pub rule: Rule,
    /// The argument that errors name, counted from 1, or 0.
    pub argument: usize,
    /// The way from that argument to this value, such as `["to"]["x"]`. Each `[]` is a list's index.
    pub path: String,
    pub is_read: bool,
    /// Whether it is converted to a string, which must then happen only once.
    pub becomes_text: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The guard has checked its type.
    Argument(usize),
    /// A copy of what a by-reference argument holds.
    Reference(usize),
    /// What a by-reference argument holds, if that is a number.
    Initial(usize),
    This,
    /// A key's value, a list's element or a callable's result: it converts to whatever C wants.
    Element,
    /// The owner of a kept callback, inside it.
    Keeper,
}

/// How a value of another type converts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Weak,
    WeakOrZero,
    Cast,
}

#[derive(Debug)]
pub struct NewHandle {
    pub pointer: Expr,
    /// `None` for an `object`.
    pub class: Option<ClassRef>,
    pub role: Role,
    pub parents: Vec<VariableId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Owner,
    View,
    /// A callback's argument, closed when the callback returns.
    Loan,
}

#[derive(Debug)]
pub struct Callback {
    pub callable: VariableId,
    pub parameters: Vec<(LocalId, Type)>,
    /// For a kept callback: its user data, and its owner as it sees it.
    pub kept: Option<(Expr, VariableId)>,
    pub arguments: Vec<Output>,
    /// Whether the last argument is a list of further ones.
    pub spreads: bool,
    /// The callable's result.
    pub returned: VariableId,
    /// What C gets, which has C's result type.
    pub value: Expr,
    pub fallback: Expr,
    /// The generated C that stands in front, for types that Rust cannot take.
    pub adapter: Option<ExternId>,
}

impl Body {
    /// Whether nothing is left to do once C returns, unless a callback has failed.
    pub fn ends_with_its_call(&self) -> bool {
        let is_void = matches!(&self.result, Output::OrElse(_, inner) if matches!(&**inner, Output::Void(value) if matches!(value.kind, super::ExprKind::Local(_))));
        let nothing_follows = self.checks.is_empty() && self.sets.is_empty() && self.frees.is_empty();
        is_void && nothing_follows && self.callbacks.is_empty() && self.taken.is_empty()
    }
}
