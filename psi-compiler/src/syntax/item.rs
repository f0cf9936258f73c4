//! The syntax tree of items and signatures.

use std::path::Path;
use std::rc::Rc;

use super::tree::{Block, Declarator, Expr, Name, Statement, StatementKind};
use crate::base::Span;

#[derive(Clone, Debug)]
pub enum Item {
    Library(Library),
    Impl(Impl),
    Private(Private),
    /// One of the request's.
    Slot(Slot),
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
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub docs: String,
    pub ty: Hint,
    pub name: Name,
}

#[derive(Clone, Debug)]
pub struct Class {
    pub docs: String,
    pub name: Name,
    pub c_type: Name,
    pub free: Option<Free>,
    pub slots: Vec<Slot>,
    /// `private T name;`
    pub state: Vec<Declarator>,
    pub methods: Vec<Impl>,
}

#[derive(Clone, Debug)]
pub enum Free {
    Function(Name),
    /// `free do`, with its keyword. `None` if it had errors.
    Body(Span, Option<Block>),
}

/// `private T $name;`
#[derive(Clone, Debug)]
pub struct Slot {
    pub ty: Hint,
    pub name: Name,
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

/// A `private function`.
#[derive(Clone, Debug)]
pub struct Private {
    /// Its signature has only PHP's parameters.
    pub definition: Impl,
    /// Each with its position among all.
    pub c_parameters: Vec<(usize, Declarator)>,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub docs: String,
    pub pure: Option<Span>,
    pub persistent: Option<Span>,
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

impl Impl {
    /// Its body, if that is `do { … }`.
    pub fn ordered(&self) -> Option<&Block> {
        if let [Statement { kind: StatementKind::Do(block), .. }] = &self.statements[..] { Some(block) } else { None }
    }
}
