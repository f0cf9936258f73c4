//! The items of one unit.

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;
pub use psi_clang::Constant as CConstant;
use psi_clang::{Record, Type};

use super::body::Body;
use super::externs::Extern;
use super::ids::{ClassId, ExternId};
use super::literal::Literal;
use super::signature::Signature;
use crate::base::Diagnostic;
use crate::syntax::Name;

#[derive(Debug, Default)]
pub struct Block {
    pub functions: Vec<Function>,
    pub classes: IndexVec<ClassId, Class>,
    pub exceptions: Vec<Exception>,
    pub constants: Vec<Constant>,
    pub startup: Vec<Body>,
    pub shutdown: Vec<Body>,
    pub imports: Vec<Import>,
    pub externs: IndexVec<ExternId, Extern>,
    /// Classes that some other block of the crate must declare.
    pub foreign: Vec<Foreign>,
    pub expectations: Vec<Expectation>,
    pub records: BTreeMap<String, Record>,
    /// The keys of the records whose layout generated code relies on.
    pub laid_out: BTreeSet<String>,
}

#[derive(Debug)]
pub struct Function {
    pub signature: Signature,
    pub body: Body,
}

#[derive(Debug)]
pub struct Class {
    pub docs: String,
    pub name: Name,
    pub c_type: Type,
    pub free: Option<ExternId>,
    pub methods: Vec<Function>,
}

#[derive(Debug)]
pub struct Exception {
    pub docs: String,
    pub name: Name,
    pub parent: String,
}

#[derive(Debug)]
pub struct Constant {
    pub docs: String,
    pub name: Name,
    pub value: Literal,
    /// Whether a pattern made it. Two patterns may match one name.
    pub is_matched: bool,
}

#[derive(Debug)]
pub struct Foreign {
    pub name: Name,
    pub is_exception: bool,
    /// The error to give if no block declares it.
    pub message: String,
    pub help: String,
}

/// A check that needs another block's declaration, and so is left to rustc.
#[derive(Debug)]
pub struct Expectation {
    pub class: String,
    pub kind: Expected,
    pub otherwise: Diagnostic,
}

#[derive(Debug)]
pub enum Expected {
    Wraps(Type),
    FreesNothing,
    /// Of an exception.
    HasNoCycle {
        parent: String,
    },
}

/// An item of `use`.
#[derive(Debug)]
pub struct Import {
    pub alias: Name,
    pub kind: ImportKind,
}

#[derive(Debug)]
pub enum ImportKind {
    Function(ExternId, psi_clang::Signature),
    Constant(Type, CConstant),
    Type(Type),
}

impl Block {
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        let methods = self.classes.iter().flat_map(|class| &class.methods);
        self.functions.iter().chain(methods).map(|function| &function.body)
    }
}
