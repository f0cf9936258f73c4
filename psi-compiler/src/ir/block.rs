//! The items of one unit.

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;
pub use psi_clang::Constant as CConstant;
use psi_clang::{Layout, Record, Type};

use super::body::Body;
use super::externs::{Access, Extern, Shim};
use super::ids::{ClassId, EnumId, ExternId, PrivateId};
use super::literal::Literal;
use super::signature::{ClassRef, Hint, PhpType, Signature};
use crate::base::{Diagnostic, Span};
use crate::syntax::Name;

#[derive(Debug, Default)]
pub struct Block {
    pub functions: Vec<Function>,
    pub privates: IndexVec<PrivateId, Function>,
    pub classes: IndexVec<ClassId, Class>,
    pub enums: IndexVec<EnumId, Enum>,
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
    pub parent: Option<ClassRef>,
    pub interfaces: Vec<&'static str>,
    /// The methods that it has as a vector. Any other class has none.
    pub vector_methods: Vec<Signature>,
    pub constants: Vec<Constant>,
    pub constructor: Option<Signature>,
    pub properties: Vec<HookedProperty>,
    pub methods: Vec<Function>,
}

#[derive(Debug)]
pub struct HookedProperty {
    pub property: Property,
    pub get: Option<Function>,
    pub set: Option<Function>,
    pub is_field: bool,
}

#[derive(Debug)]
pub struct Enum {
    pub docs: String,
    pub name: Name,
    /// That of the C enum whose values convert to it.
    pub c_key: Option<String>,
    /// The first with each value is a case, and the others are constants for that.
    pub members: Vec<Member>,
}

#[derive(Debug)]
pub struct Member {
    pub docs: String,
    pub name: String,
    pub value: i64,
}

#[derive(Debug)]
pub enum Free {
    Nothing,
    Function(ExternId),
    /// `None` until it has been lowered.
    Body(Option<Function>),
    /// Its parent's, which is no plain function of this block.
    Inherited,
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
    pub kind: NameKind,
    /// The error to give if no block declares it.
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Handle,
    /// Or one of its properties.
    Exception,
    Enum,
    Case,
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
    /// It or one of its ancestors wraps this type.
    ConvertsTo(Type),
    IsVector(bool),
    /// Its `free`, if it has one, leaves the struct's own memory alone.
    SuitsStruct,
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

/// The name by which another block finds an exception's property or an enum's case.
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

    /// This class, and then its ancestors as far as this block declares them.
    pub fn ancestry(&self, class: ClassId) -> impl Iterator<Item = &Class> {
        std::iter::successors(Some(&self.classes[class]), |class| Some(&self.classes[class.parent.as_ref()?.id?]))
    }

    /// The nearest of a class and its ancestors that another block declares.
    pub fn first_foreign<'c>(&'c self, class: &'c ClassRef) -> Option<&'c ClassRef> {
        class.id.map_or(Some(class), |id| self.ancestry(id).last()?.parent.as_ref())
    }

    /// `None` if only another block can tell.
    pub fn descends(&self, class: &ClassRef, ancestor: &ClassRef) -> Option<bool> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(&ancestor.name);
        let mut own = class.id.into_iter().flat_map(|id| self.ancestry(id));
        let foreign = self.first_foreign(class);
        let is_found = own.any(|own| is_it(&own.name.text)) || foreign.is_some_and(|foreign| is_it(&foreign.name));
        (is_found || foreign.is_none()).then_some(is_found)
    }

    pub fn is_vector(&self, ty: &PhpType) -> bool {
        ty.class().and_then(|class| class.id).is_some_and(|id| self.classes[id].is_vector())
    }

    /// The class that the item with this name has declared. Another item may have the same text.
    pub fn class_at(&self, name: &Name) -> Option<ClassId> {
        self.classes.position(|class| class.name.span == name.span)
    }

    /// The first call that passes `...$rest`.
    pub fn first_variadic(&self) -> Option<Span> {
        self.externs
            .iter()
            .find(|item| matches!(item.access, Access::Shim(Shim::Variadic { .. })))
            .map(|item| item.span)
    }

    pub fn all_functions(&self) -> impl Iterator<Item = &Function> {
        let methods = self.classes.iter().flat_map(|class| class.methods_and_hooks().chain(class.free.body()));
        self.functions.iter().chain(methods).chain(&self.privates)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.all_functions().map(|function| &function.body)
    }
}

impl Class {
    pub fn is_vector(&self) -> bool {
        !self.vector_methods.is_empty()
    }

    /// All that a script can run.
    pub fn methods_and_hooks(&self) -> impl Iterator<Item = &Function> {
        let hooks = self.properties.iter().flat_map(|property| property.get.iter().chain(&property.set));
        self.methods.iter().chain(hooks)
    }

    /// Those of all its own methods.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.vector_methods.iter().chain(self.methods.iter().map(|method| &method.signature))
    }
}

impl Enum {
    /// The case with this value.
    pub fn case(&self, value: i64) -> Option<&Member> {
        self.members.iter().find(|member| member.value == value)
    }

    /// Each member, with the case that it stands for unless it is one.
    pub fn members_and_cases(&self) -> impl Iterator<Item = (&Member, Option<&Member>)> {
        self.members.iter().map(|member| (member, self.case(member.value).filter(|case| case.name != member.name)))
    }
}

impl SlotDeclaration {
    /// Whether C can point to what it holds.
    pub fn can_be_lent(&self) -> bool {
        self.ty.ty.is_handle() || matches!(self.ty.ty, PhpType::String | PhpType::Mixed | PhpType::Union(_))
    }
}
