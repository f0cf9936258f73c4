//! The items of one unit.

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;
pub use psi_clang::Constant as CConstant;
use psi_clang::{Layout, Record, Type};

use super::body::Body;
use super::externs::Extern;
use super::ids::{ClassId, ExternId, PrivateId};
use super::literal::Literal;
use super::signature::{Hint, PhpType, Signature};
use crate::base::Diagnostic;
use crate::syntax::Name;

#[derive(Debug, Default)]
pub struct Block {
    pub functions: Vec<Function>,
    pub privates: IndexVec<PrivateId, Function>,
    pub classes: IndexVec<ClassId, Class>,
    /// Those of the request.
    pub slots: Vec<SlotDeclaration>,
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
    /// A pointer, also where the struct lives in the object.
    pub c_type: Type,
    pub free: Free,
    pub members: Members,
    pub constructor: Option<Signature>,
    pub methods: Vec<Function>,
}

#[derive(Debug)]
pub enum Free {
    Nothing,
    Function(ExternId),
    /// `None` until it has been lowered.
    Body(Option<Function>),
}

/// What each handle of a class has beside its pointer.
#[derive(Debug)]
pub struct Members {
    pub slots: Vec<SlotDeclaration>,
    /// Each with its offset.
    pub state: Vec<(String, Type, u64)>,
    pub has_struct: bool,
    /// Of the struct, and then the C state.
    pub layout: Layout,
}

#[derive(Clone, Debug)]
pub struct SlotDeclaration {
    pub name: String,
    pub ty: Hint,
}

impl Free {
    pub fn function(&self) -> Option<ExternId> {
        if let Free::Function(function) = self { Some(*function) } else { None }
    }

    pub fn body(&self) -> Option<&Function> {
        if let Free::Body(body) = self { body.as_ref() } else { None }
    }

    pub fn is_any(&self) -> bool {
        !matches!(self, Free::Nothing)
    }
}

#[derive(Debug)]
pub struct Exception {
    pub docs: String,
    pub name: Name,
    pub parent: String,
    pub properties: Vec<Property>,
}

#[derive(Clone, Debug)]
pub struct Property {
    pub docs: String,
    pub name: String,
    pub ty: Hint,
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

/// The name by which another block finds that an exception has a property.
pub fn property_key(class: &str, property: &str) -> String {
    // The letter case of a class is ignored, and that of a property is not.
    format!("{class}::${:?}", property.as_bytes())
}

impl Block {
    /// This exception, and then its ancestors as far as this block declares them.
    pub fn lineage(&self, class: &str) -> impl Iterator<Item = &Exception> {
        let find = |name: &str| self.exceptions.iter().find(|exception| exception.name.text.eq_ignore_ascii_case(name));
        std::iter::successors(find(class), move |exception| find(&exception.parent))
    }

    pub fn all_functions(&self) -> impl Iterator<Item = &Function> {
        let methods = self.classes.iter().flat_map(|class| class.methods.iter().chain(class.free.body()));
        self.functions.iter().chain(methods).chain(&self.privates)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.all_functions().map(|function| &function.body)
    }
}

impl SlotDeclaration {
    /// Whether C can point to what it holds.
    pub fn can_be_lent(&self) -> bool {
        self.ty.ty.is_handle() || matches!(self.ty.ty, PhpType::String | PhpType::Mixed)
    }
}
