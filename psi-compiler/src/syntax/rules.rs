//! The syntax tree of what holds for a whole library: `type`, `check`, `rules` and `bind`.

use super::tree::{Block, Call, Declarator, Expr, ExprKind, Hint, InstructionKind, Name};
use crate::base::Span;

/// `type T as hint { … }`.
#[derive(Clone, Debug)]
pub struct Conversion {
    pub c_type: Name,
    pub hint: Hint,
    /// With the name of its `$variable`.
    pub from: Option<(Name, Part)>,
    pub to: Option<Part>,
    pub free: Option<Part>,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub body: PartBody,
    /// Of the expression, or of the braces.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PartBody {
    Value(Expr),
    Do(Block),
}

#[derive(Clone, Debug)]
pub struct Check {
    pub patterns: Vec<Name>,
    pub parameters: Vec<Declarator>,
    pub body: Block,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub patterns: Vec<Name>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub kind: FactKind,
    pub selectors: Vec<Selector>,
    /// Its keyword.
    pub span: Span,
}

/// The text of an expression goes into each function that it applies to.
#[derive(Clone, Debug)]
pub enum FactKind {
    Lent,
    Kept,
    Taken {
        always: bool,
    },
    Given {
        always: bool,
    },
    /// `updated` is an `out` that starts as the script's value.
    Out {
        is_updated: bool,
    },
    Fixed(Expr),
    Data,
    Options(Start),
    /// With what follows `for`.
    Length(Vec<Selector>),
    Owned(Option<Name>),
    View,
    Counted(Name),
    Status,
    Bool,
    Bits,
    /// A plain number, whatever an earlier fact has said.
    Int,
    Path,
    Nullable,
    Require(Expr),
    /// With the reason.
    Skip(Option<Name>),
}

/// How a struct of options gets its defaults.
#[derive(Clone, Debug)]
pub enum Start {
    Value(Span),
    /// A call that fills `value`.
    Call(Span),
}

#[derive(Clone, Debug)]
pub enum Selector {
    Result,
    /// Counted from 1.
    Position(usize),
    Parameters {
        kind: Option<Selected>,
        name: Option<Name>,
    },
}

#[derive(Clone, Debug)]
pub enum Selected {
    Type(Name),
    Strings,
    Handles,
    Structs,
    Callbacks,
}

#[derive(Clone, Debug)]
pub struct Bind {
    pub patterns: Vec<Name>,
    /// Empty in a class.
    pub namespace: String,
}

impl Part {
    pub fn descendants(&self) -> Vec<&Expr> {
        match &self.body {
            PartBody::Value(value) => value.descendants().collect(),
            PartBody::Do(block) => block.descendants().collect(),
        }
    }

    /// Whether it has what only an ordered body can hold: a loop, a cleanup or a PHP local.
    pub fn needs_order(&self) -> bool {
        use InstructionKind::*;
        let PartBody::Do(block) = &self.body else { return false };
        let is_straight =
            |kind: &InstructionKind| matches!(kind, Declare(..) | Let(..) | Evaluate(_) | Block(_) | If { .. });
        let is_php = |target: &Expr| target.without_keys().as_variable().is_some();
        !block.all_instructions().iter().all(|instruction| is_straight(&instruction.kind))
            || block.descendants().filter_map(Expr::target).any(is_php)
    }
}

impl Conversion {
    /// What the `return` of a `from` assigns: `value`, by a name that no local can hide.
    pub const RESULT: &str = "(value)";

    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        self.from.iter().map(|(_, part)| part).chain(&self.to).chain(&self.free)
    }

    /// That of the private function for its `to`. No text can call it.
    pub fn function_name(&self) -> Name {
        Name::new(format!("type {}", self.c_type.span.first.index()), self.c_type.span)
    }
}

impl Check {
    /// That of the private function for all of it. No text can call it.
    pub fn function_name(&self) -> Name {
        Name::new(format!("check {}", self.patterns[0].span.first.index()), self.patterns[0].span)
    }

    /// The same for what its guard guards.
    pub fn action_name(&self) -> Name {
        Name::new(format!("action of {}", self.function_name().text), self.patterns[0].span)
    }

    /// A call of one of the two, with the check's own values.
    pub fn call(&self, function: Name, span: Span) -> Expr {
        let arguments = self.parameters.iter().map(|parameter| parameter.name.to_expr()).collect();
        Expr { kind: ExprKind::Call(Call::new(function, arguments)), span }
    }

    /// The condition of a check that is one `if` on C's values, and what that guards.
    pub fn guarded(&self) -> Option<(&Expr, &Block)> {
        let is_c =
            |expr: &Expr| expr.target().is_none() && !matches!(expr.kind, ExprKind::Variable(_) | ExprKind::Invoke(..));
        let [only] = &self.body.instructions[..] else { return None };
        let InstructionKind::If { condition, then, otherwise: None } = &only.kind else { return None };
        condition.descendants().all(is_c).then_some((condition, then))
    }
}

impl Fact {
    pub fn all_selectors(&self) -> impl Iterator<Item = &Selector> {
        let counted = if let FactKind::Length(counted) = &self.kind { &counted[..] } else { &[] };
        self.selectors.iter().chain(counted)
    }
}
