//! What the rules say of one function, or of one of its callbacks.

use std::collections::HashMap;

use psi_clang::{Parameter, Signature, Type, glob_matches};

use super::sorts::{Sort, Sorter};
use crate::base::Span;
use crate::items::TypePattern;
use crate::syntax::{Expr, ExprKind, Fact, FactKind, Selected, Selector};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Parameter(usize),
    Result,
}

#[derive(Clone, Copy)]
pub struct Said<'s> {
    pub signature: &'s Signature,
    /// Those of all the rules that match, in their order.
    pub facts: &'s [&'s Fact],
    pub sorter: &'s Sorter<'s>,
    /// The types in selectors, by where they stand.
    pub patterns: &'s HashMap<Span, TypePattern>,
}

impl<'s> Said<'s> {
    pub fn ty(&self, place: Place) -> &'s Type {
        match place {
            Place::Parameter(index) => &self.signature.parameters[index].ty,
            Place::Result => &self.signature.result,
        }
    }

    pub fn places(&self) -> impl DoubleEndedIterator<Item = Place> + use<> {
        (0..self.signature.parameters.len()).map(Place::Parameter).chain([Place::Result])
    }

    fn sort(&self, ty: &Type) -> Sort {
        self.sorter.sort(ty, None)
    }

    fn selects(&self, selector: &Selector, place: Place, fact: &Fact) -> bool {
        let (kind, name, parameter) = match (selector, place) {
            (Selector::Result, _) => return place == Place::Result,
            (Selector::Position(position), _) => return place == Place::Parameter(position - 1),
            (Selector::Parameters { kind, name }, Place::Parameter(index)) => {
                (kind, name, &self.signature.parameters[index])
            }
            (_, Place::Result) => return false,
        };
        let names = || [parameter.name.as_deref().unwrap_or_default(), parameter.plain_name().unwrap_or_default()];
        name.as_ref().is_none_or(|glob| names().iter().any(|name| glob_matches(&glob.text, name)))
            && kind.as_ref().is_none_or(|kind| self.is_among(parameter, kind, fact))
    }

    fn is_among(&self, Parameter { ty, array, .. }: &Parameter, kind: &Selected, fact: &Fact) -> bool {
        let is_handle = |ty: &Type| matches!(self.sort(ty), Sort::Handle(_));
        let is_const = ty.pointee().is_some_and(|pointee| pointee.is_const);
        match kind {
            Selected::Type(written) => self.patterns.get(&written.span).is_some_and(|pattern| pattern.matches(ty)),
            Selected::Strings => is_const && ty.is_c_string(),
            Selected::Handles if is_about_output(&fact.kind) => {
                !is_const && array.is_none() && ty.pointee().is_some_and(is_handle)
            }
            Selected::Handles => is_handle(ty),
            Selected::Structs => is_const && ty.pointee().is_some_and(Type::is_record) && !is_handle(ty),
            Selected::Callbacks => ty.callback().is_some(),
        }
    }

    fn is_about(&self, fact: &Fact, place: Place) -> bool {
        fact.selectors.iter().any(|selector| self.selects(selector, place, fact))
    }

    /// The last fact about a place that is `wanted`.
    pub fn last(&self, place: Place, wanted: impl Fn(&'s Fact) -> bool) -> Option<&'s Fact> {
        self.facts.iter().rev().copied().find(|fact| wanted(fact) && self.is_about(fact, place))
    }

    pub fn is_nullable(&self, place: Place) -> bool {
        self.last(place, |fact| matches!(fact.kind, FactKind::Nullable)).is_some()
    }

    pub fn path(&self, place: Place) -> Option<&'s Fact> {
        self.last(place, |fact| matches!(fact.kind, FactKind::Path) && self.ty(place).is_c_string())
    }

    /// `bool`, `bits`, `int` or `status`, for a value of this type.
    pub fn form(&self, place: Place, ty: &Type) -> Option<&'s FactKind> {
        let fits = |fact: &Fact| match fact.kind {
            FactKind::Bool | FactKind::Int => ty.is_integral(),
            FactKind::Bits => ty.integer().is_some_and(|integer| integer.bits == 64 && !integer.signed),
            FactKind::Status => !ty.is_pointer(),
            _ => false,
        };
        self.last(place, fits).map(|fact| &fact.kind)
    }

    /// The fact that says what C gets for a parameter.
    pub fn role(&self, index: usize) -> Option<&'s Fact> {
        let (place, ty) = (Place::Parameter(index), &self.signature.parameters[index].ty);
        let (sort, is_writable) = (self.sort(ty), ty.pointee().is_some_and(|pointee| !pointee.is_const));
        if let Some(length) = self.as_length(place) {
            return Some(length);
        }
        self.last(place, |fact| match (&fact.kind, &sort) {
            (FactKind::Fixed(value), _) => can_be(value, ty),
            (_, Sort::Opaque | Sort::Unsupported) => false,
            (FactKind::Lent, Sort::Untyped) => !self.lengths(place).is_empty(),
            (FactKind::Lent | FactKind::Kept, _) => ty.is_pointer(),
            (FactKind::Taken { .. } | FactKind::Given { .. }, Sort::Handle(_)) => true,
            (FactKind::Out { .. }, Sort::Handle(class)) => {
                is_writable && self.sorter.items.block.classes[*class].members.has_struct
            }
            (FactKind::Out { .. }, Sort::Callback) => false,
            (FactKind::Out { .. }, _) => is_writable,
            (FactKind::Data, Sort::Untyped) => true,
            (FactKind::Options(_), _) => ty.pointee().is_some_and(Type::is_record),
            _ => false,
        })
    }

    pub fn is_out(&self, index: usize) -> bool {
        self.role(index).is_some_and(|fact| matches!(fact.kind, FactKind::Out { .. }))
    }

    /// The fact that says who frees a pointer that C gives.
    pub fn ownership(&self, place: Place, ty: &Type) -> Option<&'s Fact> {
        let is_handle = matches!(self.sort(ty), Sort::Handle(_));
        self.last(place, |fact| match fact.kind {
            FactKind::Lent => place == Place::Result && !is_handle,
            FactKind::Owned(_) | FactKind::View => true,
            FactKind::Counted(_) => is_handle,
            _ => false,
        })
    }

    /// The `length` that a number is, unless a later fact has fixed it.
    fn as_length(&self, place: Place) -> Option<&'s Fact> {
        let fact = self.last(place, |fact| match &fact.kind {
            FactKind::Fixed(value) => can_be(value, self.ty(place)),
            FactKind::Length(_) => !self.counted_by(place, fact).is_empty(),
            _ => false,
        });
        fact.filter(|fact| matches!(fact.kind, FactKind::Length(_)))
    }

    /// The pointers whose elements a number counts.
    pub fn counted(&self, length: Place) -> Vec<Place> {
        self.as_length(length).map(|fact| self.counted_by(length, fact)).unwrap_or_default()
    }

    /// The numbers that count a pointer's elements.
    pub fn lengths(&self, pointer: Place) -> Vec<Place> {
        self.places().filter(|&length| self.counted(length).contains(&pointer)).collect()
    }

    fn counted_by(&self, length: Place, fact: &Fact) -> Vec<Place> {
        let FactKind::Length(selectors) = &fact.kind else { return Vec::new() };
        let is_number = |place: Place| {
            let ty = self.ty(place);
            let number =
                ty.pointee().filter(|pointee| place != Place::Result && !pointee.is_const && !pointee.is_char());
            number.unwrap_or(ty).integer().is_some()
        };
        let can_be_counted = |place: &Place| {
            let is_fixed = |fact: &Fact| matches!(fact.kind, FactKind::Fixed(_) | FactKind::Data);
            let is_covered = |fact: &Fact| {
                is_fixed(fact) || matches!(fact.kind, FactKind::Lent | FactKind::Kept | FactKind::Out { .. })
            };
            self.ty(*place).is_pointer()
                && !matches!(self.sort(self.ty(*place)), Sort::Handle(_) | Sort::Callback | Sort::Opaque)
                && !self.last(*place, is_covered).is_some_and(is_fixed)
                && *place != length
        };
        let before =
            |place: &Place| matches!((*place, length), (Place::Parameter(own), Place::Parameter(other)) if own < other);
        let is_selected = |selectors: &[Selector], place| selectors.iter().any(|own| self.selects(own, place, fact));
        let mut counted: Vec<_> = match selectors.is_empty() {
            true => self.places().rfind(before).into_iter().collect(),
            false => self.places().filter(|&place| is_selected(selectors, place)).collect(),
        };
        counted.retain(|place| is_number(length) && can_be_counted(place));
        // Where the fact names several lengths, each counts the nearest pointer before it.
        let lengths =
            self.places().filter(|&own| own != Place::Result && is_selected(&fact.selectors, own) && is_number(own));
        match counted.iter().copied().rfind(before) {
            Some(nearest) if lengths.count() > 1 => vec![nearest],
            _ => counted,
        }
    }

    pub fn requirements(&self) -> impl Iterator<Item = (&'s Expr, Span)> + use<'s> {
        self.facts
            .iter()
            .filter_map(|fact| if let FactKind::Require(own) = &fact.kind { Some((own, fact.span)) } else { None })
    }

    pub fn is_required(&self, index: usize) -> bool {
        self.requirements().any(|(condition, _)| mentions(condition, &self.signature.parameters[index], index))
    }
}

/// Whether `name` is how a rule names this parameter.
pub fn is_named(name: &str, parameter: &Parameter, index: usize) -> bool {
    match &parameter.name {
        Some(own) => own == name || parameter.plain_name() == Some(name),
        None => name == format!("arg{}", index + 1),
    }
}

pub fn mentions(expr: &Expr, parameter: &Parameter, index: usize) -> bool {
    expr.descendants().filter_map(Expr::as_name).any(|name| is_named(name, parameter, index))
}

fn is_about_output(fact: &FactKind) -> bool {
    matches!(fact, FactKind::Out { .. } | FactKind::Owned(_) | FactKind::View | FactKind::Counted(_))
}

/// Only a literal shows its type. Any other value that does not fit is an error.
fn can_be(value: &Expr, ty: &Type) -> bool {
    match value.kind {
        ExprKind::Null => ty.is_pointer(),
        ExprKind::String(_) => ty.pointee().is_some_and(|unit| unit.is_void() || unit.integer().is_some()),
        ExprKind::Int { value: 0, .. } => !ty.is_record(),
        ExprKind::Int { .. } | ExprKind::Float(_) | ExprKind::Bool(_) => ty.is_number(),
        _ => true,
    }
}
