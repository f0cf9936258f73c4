//! The syntax tree.

use std::path::Path;
use std::rc::Rc;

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
    /// `-`, `+`, `!`, `~`, `*` or `&`.
    Unary(&'static str, Box<Expr>),
    Binary(&'static str, Box<[Expr; 2]>),
    Conditional(Box<[Expr; 3]>),
    Assign(Box<[Expr; 2]>),
    Index(Box<[Expr; 2]>),
    /// With `.` or `->`.
    Field(Box<Expr>, Name),
    /// The type is C text.
    Cast(Name, Box<Expr>),
    SizeOfType(Name),
    SizeOf(Box<Expr>),
    /// A C function, or one of ours: the checker tells which.
    Call(Name, Vec<Expr>),
    /// `...`, or `...list` among a callable's arguments.
    Ellipsis(Option<Box<Expr>>),
    Callback(Box<Callback>),
    /// `$fn(…)`.
    Invoke(Name, Vec<Expr>),
    /// `static calloc(…)`, which only ext-psi's files have.
    Static(Box<Expr>),
    Qualified(Qualifier, Box<Expr>),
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

/// Generates the shared and the mutable way to an expression's operands from one list.
macro_rules! operands {
    ($name:ident, $iter:ident, $($mut:tt)?) => {
        pub fn $name(&$($mut)? self) -> Vec<&$($mut)? Expr> {
            use ExprKind::*;
            match &$($mut)? self.kind {
                Int { .. } | Float(_) | String(_) | Bool(_) | Null | Name(_) | Variable(_) | SizeOfType(_) | Ellipsis(None) => Vec::new(),
                Unary(_, one) | Field(one, _) | Cast(_, one) | SizeOf(one) | Ellipsis(Some(one)) | Static(one) | Qualified(_, one) => vec![one],
                Binary(_, two) | Assign(two) | Index(two) => two.$iter().collect(),
                Conditional(three) => three.$iter().collect(),
                Call(_, many) | Invoke(_, many) => many.$iter().collect(),
                Callback(callback) => {
                    let self::Callback { via, value, then, fallback, .. } = &$($mut)? **callback;
                    via.$iter().chain([value]).chain(then.$iter().map(|(_, then)| then)).chain(fallback).collect()
                }
            }
        }
    };
}

impl Expr {
    operands!(operands, iter,);
    operands!(operands_mut, iter_mut, mut);

    /// This expression and all within it, outermost and leftmost first.
    pub fn descendants(&self) -> impl Iterator<Item = &Expr> {
        let mut stack = vec![self];
        std::iter::from_fn(move || stack.pop().inspect(|expr| stack.extend(expr.operands().into_iter().rev())))
    }

    pub fn qualified(self, qualifier: Qualifier) -> Expr {
        Expr { span: self.span, kind: ExprKind::Qualified(qualifier, Box::new(self)) }
    }

    pub fn unqualified(&self) -> &Expr {
        match &self.kind {
            ExprKind::Qualified(_, inner) => inner.unqualified(),
            _ => self,
        }
    }

    pub fn has(&self, wanted: Qualifier) -> bool {
        matches!(&self.kind, ExprKind::Qualified(qualifier, inner) if *qualifier == wanted || inner.has(wanted))
    }

    /// The lower-case name and the arguments, if this is a call.
    pub fn as_call(&self) -> Option<(String, &[Expr])> {
        match &self.unqualified().kind {
            ExprKind::Call(name, arguments) => Some((name.text.to_ascii_lowercase(), arguments)),
            _ => None,
        }
    }

    pub fn as_name(&self) -> Option<&str> {
        match &self.unqualified().kind {
            ExprKind::Name(name) => Some(name),
            _ => None,
        }
    }

    pub fn as_variable(&self) -> Option<&str> {
        match &self.unqualified().kind {
            ExprKind::Variable(name) => Some(name),
            _ => None,
        }
    }

    /// How many `*` it starts with.
    pub fn stars(&self) -> usize {
        if let ExprKind::Unary("*", inner) = &self.kind { inner.stars() + 1 } else { 0 }
    }

    /// What is left without any leading `*`.
    pub fn without_stars(&self) -> &Expr {
        match &self.kind {
            ExprKind::Unary("*", inner) => inner.without_stars(),
            _ => self,
        }
    }

    /// Whether this is one of the conversions from C to PHP.
    pub fn is_result(&self) -> bool {
        self.as_call().is_some_and(|(name, arguments)| match name.as_str() {
            "zval" => arguments.first().is_some_and(|first| first.as_variable().is_none()),
            name => RESULTS.contains(&name),
        })
    }
}

pub const RESULTS: [&str; 8] =
    ["to_int", "to_float", "to_bool", "to_string", "to_array", "to_object", "to_view", "void"];

impl Statement {
    pub fn exprs(&self) -> Vec<&Expr> {
        match &self.kind {
            StatementKind::Let { value: one, .. }
            | StatementKind::Set { result: one, .. }
            | StatementKind::PreAssert(one)
            | StatementKind::PostAssert(one) => vec![one],
            StatementKind::Return { value, result } => [value].into_iter().chain(result).collect(),
            StatementKind::Free(many) => many.iter().collect(),
            StatementKind::Throw { message, code, condition, .. } => {
                [message].into_iter().chain(code).chain([condition]).collect()
            }
        }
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
