//! What an impl or a hook does, and the tables that its steps refer to.

use std::mem;

use index_vec::IndexVec;
use psi_clang::Type;

use super::code::{Expr, Output, Step};
use super::ids::{ArrayId, CallbackId, ExternId, LocalId, MemoryId, VariableId};
use super::literal::{Case, Literal};
use super::memory::{Memory, Region};
use super::signature::{ClassRef, Hint, PhpType};
use super::variable::{ArraySource, Variable};
use crate::base::{Diagnostic, Span, error};

#[derive(Debug, Default)]
pub struct Body {
    /// A private function's C parameters.
    pub parameters: Vec<(LocalId, Type)>,
    pub steps: Vec<Step>,
    /// The arguments come first, in order.
    pub variables: IndexVec<VariableId, Variable>,
    pub arrays: IndexVec<ArrayId, ArraySource>,
    pub memory: IndexVec<MemoryId, Memory>,
    pub callbacks: IndexVec<CallbackId, Callback>,
    /// Whether script code can run before it is done with its arguments, even if C calls nothing back.
    pub runs_php: bool,
    /// Whether it makes memory whose bounds lengths are checked against.
    pub has_scratch: bool,
}

#[derive(Debug)]
pub struct Callback {
    /// `None` for an ordered body that lasts for the call, which has no need of one.
    pub callable: Option<VariableId>,
    pub parameters: Vec<(LocalId, Type)>,
    /// For one that C stores: its user data, and its owner as it sees it. Without a callable, that data is a `token`.
    pub kept: Option<(Expr, VariableId)>,
    /// Whether it uses nothing of the call, so that C can store it without user data.
    pub stands_alone: bool,
    /// The region that it lasts for otherwise.
    pub lent_in: Region,
    /// They end in a [`Step::Return`], or in the pass of an ordered body.
    pub steps: Vec<Step>,
    /// What C gets if the steps fail or cannot run. It has C's result type.
    pub fallback: Expr,
    /// What runs instead of the steps, where PHP cannot be entered.
    pub instead: Vec<Step>,
    /// The generated C that stands in front, for what Rust cannot take.
    pub adapter: Option<ExternId>,
    /// If only numbers cross: the result that needs no converting.
    pub shortcut: Option<Shortcut>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Nothing,
    Int,
    Float,
}

/// What the text asks of a value, and only an analysis can confirm.
#[derive(Debug)]
pub struct Claim {
    pub value: Expr,
    pub span: Span,
    pub kind: ClaimKind,
}

#[derive(Debug)]
pub enum ClaimKind {
    /// `free` passes it on. A function that `takes_memory` frees what it points to, and not only what that holds.
    Freed { takes_memory: bool, is_named_free: bool, is_libc: bool },
    /// It is assigned to the place at `address`.
    Stored { address: Expr, target: Span },
    /// The same in an ordered body. Without an address, a callback returns it. In a callback, `lent_for` says how long
    /// C's memory is taken to hold on to it.
    Assigned { address: Option<Expr>, target: Span, lent_for: Option<Region> },
    /// It becomes a handle, which frees it as the class `owned_by` does.
    Wrapped { owned_by: Option<ClassRef> },
    /// C will call it.
    Function,
    /// It is computed where no script can catch an exception.
    NeedsNoPhp(Outside),
}

#[derive(Clone, Copy, Debug)]
pub enum Outside {
    Hook,
    Via,
    Else,
    /// Between closing handles and adopting results.
    Call,
}

impl Body {
    /// `void` stands for null alone.
    pub fn type_of(&self, output: &Output) -> Hint {
        Hint::of(match output {
            Output::Constant(Literal::Null) | Output::NextKey => PhpType::Void,
            Output::Constant(Literal::Bool(_)) | Output::Bool(_) => PhpType::Bool,
            Output::Constant(Literal::Int(_)) | Output::Int(_) => PhpType::Int,
            Output::Constant(Literal::Float(_)) | Output::Float(_) => PhpType::Float,
            Output::Constant(Literal::String(_))
            | Output::Decimal(_)
            | Output::Byte(_)
            | Output::CString { .. }
            | Output::Bytes { .. }
            | Output::Wide { .. }
            | Output::Joined(_) => PhpType::String,
            Output::Constant(Literal::EmptyArray) | Output::Fields(_) | Output::List(_) => PhpType::Array,
            Output::Handle(handle) => handle.class.clone().map_or(PhpType::Object, PhpType::Class),
            Output::Known(class, _) | Output::New(class, _) | Output::Unmade(class) => PhpType::Class(class.clone()),
            Output::Constant(Literal::Case(Case { of, .. })) | Output::Case(of, _) => PhpType::Enum(of.clone()),
            Output::Opaque(_) => PhpType::Mixed,
            Output::Variable { variable, .. } => return self.variables[*variable].hint.clone(),
        })
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self.steps[..], [Step::Pass(_)])
    }

    /// Lets `edit` change the steps while it reads the rest, which has none meanwhile.
    pub fn edit_steps<T>(&mut self, edit: impl FnOnce(&mut Vec<Step>, &Body) -> T) -> T {
        let mut steps = mem::take(&mut self.steps);
        let result = edit(&mut steps, self);
        self.steps = steps;
        result
    }

    /// The same with the callbacks too.
    pub fn edit_routines<T>(
        &mut self,
        edit: impl FnOnce(&mut Vec<Step>, &mut IndexVec<CallbackId, Callback>, &Body) -> T,
    ) -> T {
        let mut callbacks = mem::take(&mut self.callbacks);
        let result = self.edit_steps(|steps, body| edit(steps, &mut callbacks, body));
        self.callbacks = callbacks;
        result
    }
}

impl Outside {
    pub fn refusal(self, span: Span) -> Diagnostic {
        let in_callback = |keyword| {
            error(span, format!("`{keyword}` also runs where PHP cannot, so it must not be able to throw"))
                .help("use only constants, the callback's parameters, casts and C functions")
        };
        match self {
            Outside::Hook => error(span, "this call could throw, and there is no script to catch it")
                .help("use constants, or do the rest in a `static inline` C function"),
            Outside::Via => in_callback("via"),
            Outside::Else => in_callback("else"),
            Outside::Call => {
                error(span, "`take` and callables belong in the arguments of the C function that `return` calls")
                    .help("move it there, or make the body `do { … }`, which can have many calls")
            }
        }
    }
}

impl Callback {
    /// How many functions it has for C, so that nested calls of one impl get different pointers.
    const LANES: usize = 16;

    /// The variable for what the callable returns.
    pub fn result(&self) -> Option<VariableId> {
        self.steps.iter().find_map(|step| if let Step::Invoke { result, .. } = step { Some(*result) } else { None })
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self.steps.last(), Some(Step::Pass(_)))
    }

    /// How long C can use what it is given.
    pub fn region_of_results(&self) -> Region {
        let unowned = if self.stands_alone { Region::Request } else { self.lent_in };
        self.kept.as_ref().map_or(unowned, |(_, keeper)| Region::Object(*keeper))
    }

    pub fn is_stored(&self) -> bool {
        self.kept.is_some() || self.stands_alone
    }

    pub fn lanes(&self) -> usize {
        if self.is_stored() { 1 } else { Callback::LANES }
    }
}
