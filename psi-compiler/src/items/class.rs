//! Handle classes and exception classes.

use std::collections::HashMap;

use psi_clang::Type;

use super::checker::{Checked, Items};
use super::host::HOST;
use crate::base::{Diagnostic, Span, error, nearest};
use crate::ir::{
    Class, ClassId, ClassRef, Enum, Exception, Expectation, Expected, ExternId, Foreign, Free, NameKind, types,
};
use crate::syntax::reserved;
use crate::syntax::{self, Item, Name};

/// Those that every PHP has, and that can be extended.
const BUILT_IN_EXCEPTIONS: [&str; 25] = [
    "Exception",
    "ErrorException",
    "Error",
    "TypeError",
    "ValueError",
    "ArithmeticError",
    "DivisionByZeroError",
    "ArgumentCountError",
    "AssertionError",
    "UnhandledMatchError",
    "JsonException",
    "ReflectionException",
    "LogicException",
    "BadFunctionCallException",
    "BadMethodCallException",
    "DomainException",
    "InvalidArgumentException",
    "LengthException",
    "OutOfRangeException",
    "RuntimeException",
    "OutOfBoundsException",
    "OverflowException",
    "RangeException",
    "UnderflowException",
    "UnexpectedValueException",
];

impl Items<'_> {
    pub fn declare_classes(&mut self, items: &[Item]) {
        let mut taken = HashMap::new();
        for item in items {
            let (Item::Class(syntax::Class { name, .. })
            | Item::Exception(syntax::Exception { name, .. })
            | Item::Enum(syntax::Enum { name, .. })) = item
            else {
                continue;
            };
            let declared = self.claim(&mut taken, "class", name).and_then(|()| self.declare(item, name));
            if self.report(declared).is_none() {
                self.poisoned.insert(name.text.clone());
            }
        }
        for item in items {
            if let Item::Exception(exception) = item {
                let checked = self.extend(exception);
                self.report(checked);
            }
        }
        for item in items {
            if let Item::Exception(exception) = item {
                self.declare_properties(exception);
            }
        }
        self.declare_parents(items);
    }

    fn declare(&mut self, item: &Item, name: &Name) -> Checked<()> {
        let is_exception = BUILT_IN_EXCEPTIONS.iter().any(|other| other.eq_ignore_ascii_case(&name.text));
        let last = name.text.rsplit('\\').next().unwrap_or(&name.text);
        if reserved::is_type(last) || is_exception || HOST.has_class(&name.text) {
            return Err(error(name.span, format!("PHP already has a `{}`", name.text))
                .help("choose another name or namespace")
                .into());
        }
        match item {
            Item::Class(class) => {
                let (c_type, members) = self.wrapped(&class.c_type, class.is_vector)?;
                let free = match &class.free {
                    Some(syntax::Free::Function(free)) => self.destructor(free, &c_type).map(Free::Function),
                    Some(syntax::Free::Body(..)) => Ok(Free::Body(None)),
                    None => Ok(Free::Nothing),
                };
                let (docs, name, free) = (class.docs.clone(), name.clone(), self.report(free).unwrap_or(Free::Nothing));
                self.block.classes.push(Class {
                    docs,
                    name,
                    c_type,
                    free,
                    members,
                    parent: None,
                    interfaces: Vec::new(),
                    vector_methods: Vec::new(),
                    constants: Vec::new(),
                    constructor: None,
                    properties: Vec::new(),
                    methods: Vec::new(),
                });
                if class.is_vector {
                    self.declare_vector(class, self.block.classes.last_idx());
                }
            }
            Item::Enum(declared) => {
                self.block.enums.push(Enum {
                    docs: declared.docs.clone(),
                    name: name.clone(),
                    c_key: None,
                    members: Vec::new(),
                });
            }
            Item::Exception(exception) => {
                self.block.exceptions.push(Exception {
                    docs: exception.docs.clone(),
                    name: name.clone(),
                    parent: "RuntimeException".into(),
                    properties: Vec::new(),
                });
            }
            _ => {}
        }
        Ok(())
    }

    fn destructor(&mut self, name: &Name, c_type: &Type) -> Checked<ExternId> {
        let callee = self.callee(name)?;
        let parameter = match &callee.parameters[..] {
            [only] if only.ty.as_ref().is_none_or(|ty| types::compatible(c_type, ty)) => {
                only.ty.as_ref().unwrap_or(c_type)
            }
            _ => {
                let message =
                    format!("`{}` cannot free a `{c_type}`: it must take that pointer and nothing else", name.text);
                let help = "write `free do { … }`, which can pass `$this` and more";
                return Err(error(name.span, message).note(callee.describe()).help(help).into());
            }
        };
        self.call_to(&callee, vec![parameter.clone()], false)
    }

    fn extend(&mut self, exception: &syntax::Exception) -> Checked<()> {
        let position = |checker: &Self, name: &str| {
            checker.block.exceptions.iter().position(|e| e.name.text.eq_ignore_ascii_case(name))
        };
        let (Some(written), Some(index)) = (&exception.parent, position(self, &exception.name.text)) else {
            return Ok(());
        };
        let parent = self.exception_class(written)?;
        let cycle = error(written.span, format!("`{}` would extend itself", exception.name.text))
            .help("extend another class, or leave out `extends`");
        let is_foreign = position(self, &parent).is_none() && !BUILT_IN_EXCEPTIONS.contains(&parent.as_str());
        let mut ancestors =
            std::iter::successors(position(self, &parent), |&at| position(self, &self.block.exceptions[at].parent));
        if ancestors.any(|at| at == index) {
            return Err(cycle.into());
        }
        if is_foreign {
            let class = exception.name.text.clone();
            self.block.expectations.push(Expectation {
                class,
                kind: Expected::HasNoCycle { parent: parent.clone() },
                otherwise: cycle,
            });
        }
        self.block.exceptions[index].parent = parent;
        Ok(())
    }

    pub fn is_exception(&self, name: &str) -> bool {
        let declared = self.block.exceptions.iter().map(|exception| exception.name.text.as_str());
        declared.chain(BUILT_IN_EXCEPTIONS).any(|known| known.eq_ignore_ascii_case(name))
    }

    pub fn exception_class(&mut self, name: &Name) -> Checked<String> {
        let known =
            || self.block.exceptions.iter().map(|exception| exception.name.text.as_str()).chain(BUILT_IN_EXCEPTIONS);
        if let Some(known) = known().find(|known| known.eq_ignore_ascii_case(&name.text)) {
            return Ok(known.into());
        }
        let is_handle = self.block.classes.iter().any(|class| class.name.text.eq_ignore_ascii_case(&name.text));
        let written = self.sources.text(name.span);
        let declare = format!("declare it with `exception {written};`");
        let help = nearest(&name.text, known().filter(|known| known.contains('\\') || !name.text.contains('\\')))
            .map_or(declare, |nearest| format!("did you mean `{}`?", self.as_written(&nearest, name)));
        let (message, help) = match is_handle {
            true => (
                format!("`{written}` is a handle class, not an exception"),
                "declare one with `exception Name;`".into(),
            ),
            false => (format!("unknown exception class `{written}`"), help),
        };
        self.foreign_class(name, NameKind::Exception, message, help, is_handle)?;
        Ok(name.text.clone())
    }

    /// A PHP name with the separator that `model` is written with, since a backslash cannot be typed inline.
    pub fn as_written(&self, name: &str, model: &Name) -> String {
        if self.sources.text(model.span).contains('\\') { name.into() } else { name.replace('\\', "::") }
    }

    /// A class that this block does not declare. Unless it `is_certain` that no other does, rustc must say.
    pub fn foreign_class(
        &mut self,
        name: &Name,
        kind: NameKind,
        message: String,
        help: String,
        is_certain: bool,
    ) -> Checked<()> {
        if is_certain || self.poisoned.contains(&name.text) {
            return Err(self.unknown(&name.text, || error(name.span, message).help(help)));
        }
        self.block.foreign.push(Foreign { name: name.clone(), kind, message, help });
        Ok(())
    }

    /// The only class of this block that wraps this pointer type, apart from those that extend it. A vector wraps none.
    pub fn class_for(&self, ty: &Type) -> Option<ClassRef> {
        self.class_among(ty, |_| true)
    }

    /// The same among a class and those that descend from it, or else that class.
    pub fn subclass_for(&self, ty: &Type, ancestor: &ClassRef) -> ClassRef {
        let descends = |id| self.block.descends(&self.class_ref(id), ancestor) == Some(true);
        // Another block's class may wrap this very type.
        self.class_among(ty, descends).filter(|_| ancestor.id.is_some()).unwrap_or_else(|| ancestor.clone())
    }

    fn class_among(&self, ty: &Type, is_candidate: impl Fn(ClassId) -> bool) -> Option<ClassRef> {
        let wraps = |class: &Class| types::identity(&class.c_type) == types::identity(ty) && !class.is_vector();
        let is_first = |id: &ClassId| wraps(&self.block.classes[*id]) && !self.block.ancestry(*id).skip(1).any(wraps);
        let mut classes = self.block.classes.indices().filter(is_first).filter(|&id| is_candidate(id));
        let is_typed = ty.pointee().is_some_and(|pointee| !pointee.is_void());
        classes.next().filter(|_| is_typed && classes.next().is_none()).map(|id| self.class_ref(id))
    }

    /// Leaves a check of another block's class to rustc.
    pub fn expect(&mut self, class: &ClassRef, kind: Expected, otherwise: Diagnostic) {
        self.block.expectations.push(Expectation { class: class.name.clone(), kind, otherwise });
    }

    /// `kind` is [`Expected::Wraps`] or [`Expected::ConvertsTo`].
    pub fn expect_to_wrap(&mut self, class: &ClassRef, kind: fn(Type) -> Expected, ty: &Type, span: Span) {
        let otherwise = error(span, format!("`{}` does not wrap a `{ty}`", class.name))
            .help("see what follows `for` where another block declares it");
        self.expect(class, kind(ty.clone()), otherwise);
    }
}
