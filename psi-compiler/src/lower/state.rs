//! What is known while an ordered body is lowered.

use std::collections::{HashMap, HashSet};

use psi_clang::Type;

use crate::base::Span;
use crate::ir::{Expr, Hint, Region, Step, VariableId};
use crate::syntax;

/// That of an impl, a private function or a callback.
pub struct OrderedBody {
    /// Its last token, which tells it from the others of its function.
    pub end: Span,
    pub exit: Exit,
    /// What each pass that is open must begin with, innermost last.
    pub prologues: Vec<Vec<Step>>,
    /// How many scopes of C names, and how many `$variables`, were in sight when each of those began.
    pub openings: Vec<[usize; 2]>,
    /// The C names that are assigned, pointed to or used by a callback, and so need an address.
    pub in_memory: HashSet<String>,
    /// The `$names` that are assigned.
    pub assigned: HashSet<String>,
    pub context: Context,
    /// Whether the innermost loop has a `break` so far.
    pub has_break: bool,
    /// The steps that assign `&$x`, once its call has returned. `None` outside a call's arguments.
    pub after_call: Option<Vec<Step>>,
}

/// What `return` does.
#[derive(Clone)]
pub enum Exit {
    Function,
    Generator,
    /// It gives C a value of this type, for as long as that region lasts.
    Callback(Type, Region),
}

/// Where a statement stands, for the jumps that it may make.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// The keyword of the enclosing `defer` or `undo`.
    pub cleanup: Option<&'static str>,
    /// Within that, if there is one.
    pub is_in_loop: bool,
}

/// A `defer` or an `undo` that is waiting.
pub struct Cleanup {
    pub block: syntax::Block,
    /// How many scopes of names it sees.
    pub scopes: usize,
    /// For an `undo`: the address of a `_Bool` that cancels it.
    pub cancelled: Option<Expr>,
}

/// The types of PHP locals. Each is that of all its assignments, so a body is lowered again until none changes.
#[derive(Default)]
pub struct Inference {
    /// By the end of their body and their name. `void` stands for null alone.
    pub types: HashMap<(Span, String), Hint>,
    /// The keys of those that this lowering has declared.
    pub keys: HashMap<VariableId, (Span, String)>,
    pub has_changed: bool,
}
