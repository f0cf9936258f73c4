//! What the checker knows while it is inside one impl.

use std::collections::{HashMap, HashSet};

use psi_clang::Type;

use super::Checker;
use super::externs::Slot;
use crate::base::Span;
use crate::model::{Body, Expr, ExprKind, Hint, LocalId, Rule, Signature, Source, Variable, VariableId};
use crate::syntax::{self, Name};

pub(super) struct Context<'c, 'a> {
    pub checker: &'c mut Checker<'a>,
    pub signature: Signature,
    pub statements: &'c [syntax::Statement],
    pub body: Body,
    pub stage: Stage,
    pub locals: Vec<Local>,
    pub lets: Vec<Let<'c>>,
    /// What stands in front of the lets, innermost last: list elements, a struct's fields, a callback's parameters.
    pub scopes: Vec<Scope>,
    /// The `$variables` in sight, innermost last.
    pub variables: Vec<(String, VariableId)>,
    /// The decl's name, and its result once that is checked.
    pub decl: Option<(String, Option<Expr>)>,
    /// The callable's result, inside a callback.
    pub returned: Option<VariableId>,
    /// The variables whose `strlen` C gets too, so that their NUL bytes do no harm.
    pub measured: HashSet<String>,
    /// For each variable, where it is counted and whether it becomes one struct.
    pub counts: HashMap<VariableId, (Option<Span>, bool)>,
    /// Whether a part had an error, which is reported.
    pub failed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Before,
    After,
    Callback { is_kept: bool },
}

pub(super) struct Local {
    pub memory: Memory,
    /// The only argument that its value comes from, if there is just one.
    pub origin: Option<VariableId>,
}

/// What a pointer is known to point to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Memory {
    Unknown,
    /// Zeroed, or filled, and gone after the call.
    Scratch,
    Buffer,
    /// A temporary of that size. If it `holds_scratch`, it starts out as a pointer to such memory or to a string.
    Temporary {
        size: u64,
        holds_scratch: bool,
    },
    PhpString {
        is_copy: bool,
    },
    /// Ours, but there until the request ends.
    Lasting,
    Literal,
    Handle,
}

pub(super) struct Let<'c> {
    pub name: &'c Name,
    pub value: &'c syntax::Expr,
    pub is_temp: bool,
    /// The parameter that it is passed to.
    pub slot: Slot,
    pub state: LetState,
}

#[derive(Clone)]
pub(super) enum LetState {
    Unchecked,
    Checking,
    Checked(Expr),
    Failed,
}

pub(super) enum Scope {
    /// `name` stands for the element, with up to this many stars.
    Element {
        name: String,
        stars: usize,
        value: Expr,
    },
    /// The struct at this address.
    Fields {
        address: Expr,
        record: Type,
    },
    Parameters(Vec<(String, Expr)>),
}

impl Context<'_, '_> {
    pub fn text(&self, span: Span) -> String {
        self.checker.sources.text(span)
    }

    pub fn new_local(&mut self, memory: Memory, origin: Option<VariableId>) -> LocalId {
        self.locals.push(Local { memory, origin });
        self.locals.len() - 1
    }

    pub fn new_variable(
        &mut self,
        name: &str,
        hint: Hint,
        source: Source,
        rule: Rule,
        argument: usize,
        path: String,
    ) -> VariableId {
        let variable =
            Variable { name: name.into(), hint, source, rule, argument, path, is_read: false, becomes_text: false };
        self.body.variables.push(variable);
        self.body.variables.len() - 1
    }

    pub fn memory(&self, value: &Expr) -> Memory {
        match &value.kind {
            ExprKind::Local(local) => self.locals[*local].memory,
            ExprKind::Calloc { .. } | ExprKind::List { .. } => Memory::Scratch,
            ExprKind::Buffer(..) => Memory::Buffer,
            ExprKind::Temporary(layout, fill) => {
                let is_scratch = |value| !matches!(self.memory(value), Memory::Unknown | Memory::Handle);
                let holds_scratch =
                    matches!(fill.as_deref(), Some(crate::model::Fill::Value(value, _)) if is_scratch(value));
                Memory::Temporary { size: layout.size, holds_scratch }
            }
            ExprKind::String(_, lifetime) => Memory::PhpString {
                is_copy: matches!(
                    lifetime,
                    crate::model::Lifetime::Copied | crate::model::Lifetime::Kept { writable: true, .. }
                ),
            },
            ExprKind::Text(_) => Memory::Literal,
            ExprKind::Handle { variable, .. } if !self.body.taken.contains(variable) => Memory::Handle,
            ExprKind::Lasting(inner) if self.memory(inner) == Memory::Scratch => Memory::Lasting,
            ExprKind::Cast(inner) | ExprKind::Lasting(inner) | ExprKind::Followed(inner, _) => self.memory(inner),
            ExprKind::UnlessNull(_, inner) | ExprKind::Required(_, inner) => self.memory(inner),
            _ => Memory::Unknown,
        }
    }

    /// Reports an error, so that the impl's other statements can be checked too.
    pub fn attempt<T>(&mut self, check: impl FnOnce(&mut Self) -> super::Checked<T>) -> Option<T> {
        let (scopes, variables, stage) = (self.scopes.len(), self.variables.len(), self.stage);
        let checked = check(self);
        self.scopes.truncate(scopes);
        self.variables.truncate(variables);
        self.stage = stage;
        self.failed |= checked.is_err();
        self.checker.report(checked)
    }
}
