//! The C types of the names in one impl, as far as the rewrites need them.

use psi_clang::{Facts, Field, Kind, Type};

use crate::syntax::{Expr, ExprKind, UnaryOp};

#[derive(Clone)]
pub struct Types<'a> {
    pub facts: &'a Facts,
    /// Innermost last.
    names: Vec<Named>,
}

#[derive(Clone)]
struct Named {
    name: String,
    ty: Type,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// What the decl returned.
    Result,
    /// The address of one pointer, as in `let out = &NULL`.
    Slot,
    Other,
}

impl<'a> Types<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        Types { facts, names: Vec::new() }
    }

    pub fn define(&mut self, name: &str, ty: Type, role: Role) {
        self.names.push(Named { name: name.into(), ty, role });
    }

    /// The types within a rule or a callback, which has names of its own.
    pub fn with<'n>(&self, names: impl IntoIterator<Item = (&'n str, &'n Type)>) -> Self {
        let mut inner = self.clone();
        names.into_iter().for_each(|(name, ty)| inner.define(name, ty.clone(), Role::Other));
        inner
    }

    fn find(&self, name: &str) -> Option<&Named> {
        self.names.iter().rev().find(|named| named.name == name)
    }

    pub fn is(&self, expr: &Expr, role: Role) -> bool {
        expr.as_name().and_then(|name| self.find(name)).is_some_and(|named| named.role == role)
    }

    /// Of a name with any `*` and `&`, which is all that the dialect can do with a pointer.
    pub fn of(&self, expr: &Expr) -> Option<Type> {
        match &expr.kind {
            ExprKind::Name(name) => {
                let global = || self.facts.values.get(name).map(|value| &value.ty);
                self.find(name).map(|named| &named.ty).or_else(global).cloned()
            }
            ExprKind::Unary(UnaryOp::Dereference, pointer) => inner(&self.of(pointer)?).cloned(),
            ExprKind::Unary(UnaryOp::Address, place) => self.of(place).map(Type::pointer_to),
            _ => None,
        }
    }

    /// The fields of the struct or union behind any number of pointers.
    pub fn fields_behind(&self, ty: &Type) -> Option<&'a [Field]> {
        let Kind::Record(key) = &levels(ty).last()?.kind else { return None };
        self.facts.records.get(key).map(|record| &record.fields[..])
    }
}

/// What a pointer or an array has as elements.
pub fn inner(ty: &Type) -> Option<&Type> {
    match &ty.kind {
        Kind::Pointer(inner) | Kind::Array(inner, _) => Some(inner),
        _ => None,
    }
}

fn levels(ty: &Type) -> impl Iterator<Item = &Type> {
    std::iter::successors(Some(ty), |ty| inner(ty))
}

/// Two for `char **`.
pub fn depth(ty: &Type) -> usize {
    levels(ty).count() - 1
}
