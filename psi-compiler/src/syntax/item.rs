//! The syntax tree of items and signatures.

use std::path::Path;
use std::rc::Rc;

use super::rules::{Bind, Check, Conversion, Rules};
use super::tree::{Block, Declarator, Expr, Hint, Name, Statement, StatementKind};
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
    Enum(Enum),
    Startup(Expr),
    Shutdown(Expr),
    Use(Vec<Import>),
    Conversion(Conversion),
    Check(Check),
    Rules(Rules),
    Bind(Bind),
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
    /// Of a vector, that of its elements.
    pub c_type: Name,
    pub is_vector: bool,
    pub parent: Option<Name>,
    pub interfaces: Vec<Name>,
    pub constants: Vec<Constant>,
    /// The globs of further constants.
    pub patterns: Vec<Name>,
    pub properties: Vec<HookedProperty>,
    pub free: Option<Free>,
    pub slots: Vec<Slot>,
    /// `private T name;`
    pub state: Vec<Declarator>,
    pub methods: Vec<Impl>,
    pub binds: Vec<Bind>,
    /// Whether members are missing for their errors.
    pub has_errors: bool,
}

#[derive(Clone, Debug)]
pub struct HookedProperty {
    pub property: Property,
    pub access: Access,
}

#[derive(Clone, Debug)]
pub enum Access {
    Field { is_readonly: bool },
    Hooks { get: Option<Impl>, set: Option<Impl> },
}

#[derive(Clone, Debug)]
pub struct Enum {
    pub docs: String,
    pub name: Name,
    pub source: Cases,
}

#[derive(Clone, Debug)]
pub enum Cases {
    Pattern(Name),
    /// The members of a C enum.
    Members(Name),
    Written(Name, Vec<Constant>),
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
    /// Whether it stands for a `check`.
    pub is_check: bool,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub docs: String,
    pub pure: Option<Span>,
    pub optional: Option<Span>,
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

impl Signature {
    /// One without modifiers or docs, for a function that psi writes.
    pub fn plain(name: Name, parameters: Vec<Parameter>, result: Hint) -> Signature {
        Signature {
            docs: String::new(),
            pure: None,
            optional: None,
            persistent: None,
            r#static: None,
            by_reference: false,
            name,
            parameters,
            result,
        }
    }
}

impl Property {
    /// As PHP names its hooks.
    fn hook(&self, kind: &str, span: Span, parameters: Vec<Parameter>, result: Hint) -> Signature {
        Signature::plain(Name::new(format!("${}::{kind}", self.name.text), span), parameters, result)
    }

    pub fn getter(&self, span: Span) -> Signature {
        self.hook("get", span, Vec::new(), self.ty.clone())
    }

    pub fn setter(&self, span: Span) -> Signature {
        let (name, ty) = (Name::new("value", span), self.ty.clone());
        let value = Parameter { name, ty, by_reference: false, variadic: false, default: None };
        self.hook("set", span, vec![value], Hint::of(Name::new("void", span)))
    }
}

impl Impl {
    /// Its body, if that is `do { … }`.
    pub fn ordered(&self) -> Option<&Block> {
        if let [Statement { kind: StatementKind::Do(block), .. }] = &self.statements[..] { Some(block) } else { None }
    }
}
