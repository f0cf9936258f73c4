//! The syntax tree of bodies.

use super::builtin::Builtin;
use super::operator::{BinaryOp, UnaryOp};
use crate::base::Span;

/// A C name, a `$variable` without its `$`, or a PHP name with backslashes but no leading one.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Let {
        name: Name,
        value: Expr,
        is_temp: bool,
    },
    Return {
        value: Expr,
        result: Option<Expr>,
    },
    Set {
        variable: Name,
        result: Expr,
    },
    Free(Vec<Expr>),
    PreAssert(Expr),
    PostAssert(Expr),
    Throw {
        throw: Throw,
        condition: Expr,
    },
    /// A whole ordered body.
    Do(Block),
}

#[derive(Clone, Debug)]
pub struct Throw {
    pub class: Name,
    pub message: Expr,
    pub code: Option<Expr>,
    pub properties: Vec<(Name, Expr)>,
}

/// Statements that run in the order written.
#[derive(Clone, Debug)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    /// Its last token.
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub kind: InstructionKind,
    /// Its first token.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum InstructionKind {
    Declare(Declarator, Option<Expr>),
    Let(Name, Expr),
    Evaluate(Expr),
    Block(Block),
    If {
        condition: Expr,
        then: Block,
        otherwise: Option<Block>,
    },
    /// `while`, and `for` without its first part. `next` comes between two passes.
    Loop {
        condition: Option<Expr>,
        next: Vec<Expr>,
        body: Block,
    },
    Foreach {
        array: Expr,
        key: Option<Name>,
        value: Name,
        body: Block,
    },
    Break,
    Continue,
    /// If it `is_undo`, only when its block fails.
    Defer {
        cleanup: Block,
        is_undo: bool,
    },
    Return(Option<Expr>),
    Yield {
        key: Option<Expr>,
        value: Expr,
    },
}

/// A C name, and its type as C text.
#[derive(Clone, Debug)]
pub struct Declarator {
    pub ty: Name,
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int {
        value: i128,
        unsigned_bits: Option<u32>,
    },
    Float(f64),
    String(Vec<u8>),
    Bool(bool),
    Null,
    Name(String),
    Variable(String),
    /// What a `$name` has been found to be.
    RequestSlot(String),
    New(Name, Vec<Expr>),
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    Assign(Box<[Expr; 2]>),
    Update(Update, Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    /// `$list[]`.
    NextElement(Box<Expr>),
    Coalesce(Box<[Expr; 2]>),
    Match(Box<Match>),
    /// C's `{ … }`. With a cast, it is a compound literal.
    Braces(Vec<Member>),
    /// PHP's `[ … ]`, with the keys that are written.
    Array(Vec<(Option<Expr>, Expr)>),
    Throw(Box<Throw>),
    /// A callback's ordered body.
    Do(Block),
    /// A call of anything but a bare name or `$variable`.
    Indirect(Box<Expr>, Vec<Expr>),
    /// With `.` or `->`.
    Field(Box<Expr>, Name),
    /// The type is C text.
    Cast(Name, Box<Expr>),
    SizeOfType(Name),
    SizeOf(Box<Expr>),
    Call(Call),
    /// `...`, or `...list` among a callable's arguments.
    Ellipsis(Option<Box<Expr>>),
    Callback(Box<Callback>),
    /// `$fn(…)`.
    Invoke(Name, Vec<Expr>),
    /// `static calloc(…)`, which only ext-psi's files have.
    Static(Box<Expr>),
    Qualified(Qualifier, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// `x += n`, and `++x`.
    Compound(BinaryOp),
    /// `x++`.
    Postfix(BinaryOp),
    /// `$x .= text`.
    Append,
}

#[derive(Clone, Debug)]
pub struct Match {
    pub subject: Expr,
    pub arms: Vec<(Vec<Expr>, Expr)>,
    pub default: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// As in `.size[0] = …`. Without any, it is for what follows the member before.
    pub designators: Vec<Designator>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub enum Designator {
    Field(Name),
    Index(Expr),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    /// What it is within an expression. The call that a `return` or a `free` begins with goes to C even so.
    pub builtin: Option<Builtin>,
    /// Whether a `check` may follow it.
    pub is_checked: bool,
    pub arguments: Vec<Expr>,
}

/// Variations on a value or a result that have no spelling. Lowering ext-psi's dialect produces them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    /// A number is cast to whatever type is expected.
    Wrapping,
    /// A string may hold NUL bytes. On a call, the values of `...$rest` that are no numbers are cast to such strings.
    Binary,
    /// The array, its keys or a callable's result convert by PHP's casts, and unknown keys are ignored.
    Casting,
    /// A NULL pointer gives an empty string or array.
    OrEmpty,
    /// Its temporaries stay until the request ends.
    Lasting,
    /// Its temporaries stay until the function's next call has ended.
    Latest,
    /// For a null callable, C gets a callback that answers zero.
    NeverNull,
}

#[derive(Clone, Debug)]
pub struct Callback {
    /// `None` takes the names from the function pointer's type.
    pub parameters: Option<Vec<Name>>,
    pub via: Option<Expr>,
    pub value: Expr,
    /// `then $name => expr`.
    pub then: Option<(Name, Expr)>,
    pub fallback: Option<Expr>,
}

/// A PHP type as written.
#[derive(Clone, Debug)]
pub struct Hint {
    pub name: Name,
    /// The further members of a union.
    pub others: Vec<Name>,
    pub nullable: bool,
    pub or_false: bool,
    pub span: Span,
}

impl Hint {
    pub fn of(name: Name) -> Hint {
        Hint { span: name.span, name, others: Vec::new(), nullable: false, or_false: false }
    }
}

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Name {
        Name { text: text.into(), span }
    }

    pub fn to_expr(&self) -> Expr {
        Expr { kind: ExprKind::Name(self.text.clone()), span: self.span }
    }
}
