//! The syntax tree.

use std::path::Path;
use std::rc::Rc;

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
pub enum Item {
    Library(Library),
    Impl(Impl),
    Constant(Constant),
    Pattern(Pattern),
    Exception(Exception),
    Class(Class),
    Startup(Expr),
    Shutdown(Expr),
    Use(Vec<Import>),
}

#[derive(Clone, Debug)]
pub struct Library {
    pub name: Name,
    pub source: LibrarySource,
    pub folder: Rc<Path>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LibrarySource {
    Lib,
    Pragma,
    PkgConfig,
}

#[derive(Clone, Debug)]
pub struct Constant {
    pub docs: String,
    pub ty: Option<Hint>,
    pub name: Name,
    pub value: ConstantExpr,
}

/// A C constant expression, which Clang evaluates.
#[derive(Clone, Debug)]
pub struct ConstantExpr {
    pub atoms: Vec<Atom>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Atom {
    /// A name, which may be a PHP constant's.
    Name(Name),
    /// A literal or an operator.
    Text(String),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub glob: Name,
    pub namespace: String,
}

#[derive(Clone, Debug)]
pub struct Exception {
    pub docs: String,
    pub name: Name,
    pub parent: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub docs: String,
    pub name: Name,
    pub c_type: Name,
    pub free: Option<Name>,
    pub methods: Vec<Impl>,
}

#[derive(Clone, Debug)]
pub struct Import {
    pub name: Name,
    pub alias: Option<Name>,
}

#[derive(Clone, Debug)]
pub struct Impl {
    pub signature: Signature,
    pub statements: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub docs: String,
    pub pure: Option<Span>,
    pub r#static: Option<Span>,
    pub by_reference: bool,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Hint,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub ty: Hint,
    pub by_reference: bool,
    pub variadic: bool,
    pub default: Option<ConstantExpr>,
}

/// A PHP type as written.
#[derive(Clone, Debug)]
pub struct Hint {
    pub name: Name,
    pub nullable: bool,
    pub or_false: bool,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Let { name: Name, value: Expr, is_temp: bool },
    Return { value: Expr, result: Option<Expr> },
    Set { variable: Name, result: Expr },
    Free(Vec<Expr>),
    PreAssert(Expr),
    PostAssert(Expr),
    Throw { class: Name, message: Expr, code: Option<Expr>, condition: Expr },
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
    Unary(UnaryOp, Box<Expr>),
    Binary(BinaryOp, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    Assign(Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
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

#[derive(Clone, Debug)]
pub struct Call {
    pub name: Name,
    /// What it is within an expression. The call that a `return` or a `free` begins with goes to C even so.
    pub builtin: Option<Builtin>,
    pub arguments: Vec<Expr>,
}

/// Variations on a value or a result that have no spelling. Lowering ext-psi's dialect produces them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    /// A number is cast to whatever type is expected.
    Wrapping,
    /// A string may hold NUL bytes.
    Binary,
    /// The array, its keys or a callable's result convert by PHP's casts, and unknown keys are ignored.
    Casting,
    /// A NULL pointer gives an empty string or array.
    OrEmpty,
    /// Its temporaries stay until the request ends.
    Lasting,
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

impl Name {
    pub fn new(text: impl Into<String>, span: Span) -> Name {
        Name { text: text.into(), span }
    }

    pub fn to_expr(&self) -> Expr {
        Expr { kind: ExprKind::Name(self.text.clone()), span: self.span }
    }
}
