//! Callables for function pointers, and their user data.

use psi_clang::{Convention, Signature, Type};

use super::names;
use super::said::{Place, Said};
use super::sorts::{Direction, Sort};
use super::writer::{Passed, Planned, Writer, by_hand, facts};
use crate::syntax::{Fact, FactKind, Selector};

fn is_untyped(ty: &Type) -> bool {
    ty.pointee().is_some_and(|pointee| pointee.is_void() && !pointee.is_const)
}

impl Writer<'_> {
    fn is_callable(&self, index: usize) -> bool {
        self.said.ty(Place::Parameter(index)).callback().is_some()
            && self.said.role(index).is_none_or(|fact| matches!(fact.kind, FactKind::Lent | FactKind::Kept))
    }

    pub fn is_kept(&self, index: usize) -> bool {
        self.said.role(index).is_some_and(|fact| matches!(fact.kind, FactKind::Kept))
    }

    /// Where a callback gets the function's parameter `data` back: by the same name, or else as its last `void *`.
    fn comes_back(&self, callback: &Signature, data: usize) -> Option<usize> {
        let is_data = |ty: &Type| is_untyped(ty) && matches!(self.sort(ty), Sort::Untyped);
        let name = self.said.signature.parameters[data].plain_name();
        let namesake =
            callback.parameters.iter().position(|own| is_data(&own.ty) && name.is_some() && own.plain_name() == name);
        namesake.or_else(|| callback.parameters.iter().rposition(|own| is_data(&own.ty)))
    }

    /// The callback whose user data a `void *` may be: the nearest before it, or else after it.
    pub fn user_of(&self, data: usize) -> Option<usize> {
        let place = Place::Parameter(data);
        let gets_it = |&index: &usize| {
            let callback = self.said.ty(Place::Parameter(index)).callback();
            self.is_callable(index) && callback.is_some_and(|callback| self.comes_back(callback, data).is_some())
        };
        let is_possible = is_untyped(self.said.ty(place)) && self.said.lengths(place).is_empty();
        (0..data).rev().chain(data..self.names.len()).find(gets_it).filter(|_| is_possible)
    }

    pub fn is_user_data(&self, index: usize) -> bool {
        let is_data = |fact: &Fact| matches!(fact.kind, FactKind::Data | FactKind::Kept);
        self.said.role(index).is_some_and(is_data) && self.user_of(index).is_some()
    }

    /// A callback that lasts for the call finds its callable without any.
    pub fn user_data(&self, index: usize) -> Planned<Passed> {
        let argument = match self.user_of(index).filter(|&callback| self.is_kept(callback)) {
            Some(callback) => format!("keep({}, {})", self.variable(callback), self.keeper(callback)?),
            None => "NULL".into(),
        };
        Ok(Passed { argument, ..Passed::default() })
    }

    pub fn callback(&self, index: usize, is_kept: bool) -> Planned<String> {
        let ty = self.said.ty(Place::Parameter(index));
        let is_possible = |own: &&Signature| !own.variadic && own.convention != Convention::Other;
        let signature =
            ty.callback().filter(is_possible).ok_or_else(|| by_hand(format!("PHP cannot stand in for `{ty}`")))?;
        let mut all_data = (0..self.names.len()).filter(|&data| self.is_user_data(data));
        let own_data = all_data.clone().find(|&data| self.user_of(data) == Some(index));
        if is_kept && own_data.is_none() {
            let data = (0..self.names.len()).find(|&data| self.user_of(data) == Some(index));
            return Err(match data.map(|data| self.selector(Place::Parameter(data))) {
                Some(name) => facts("nothing says how C uses a callback's user data", format!("data {name};")),
                None => by_hand("C keeps a callback that has no user data of its own"),
            });
        }
        if !matches!(self.sort(&signature.result), Sort::Void | Sort::Number) {
            return Err(by_hand(format!("a callback returns `{}`", signature.result)));
        }
        let data = own_data.or_else(|| all_data.next()).and_then(|data| self.comes_back(signature, data));
        let own = names::parameters(signature);
        let locals: Vec<_> = own.iter().map(|name| names::local(name, &own, self.sorter().items.facts)).collect();
        // Positions count the function's own parameters, so only names and types reach into a callback.
        let reaches = |fact: &&Fact| {
            matches!(fact.kind, FactKind::Length(_) | FactKind::Bool)
                && fact.all_selectors().any(|selector| matches!(selector, Selector::Parameters { .. }))
                && !fact.all_selectors().any(|selector| matches!(selector, Selector::Position(_)))
        };
        let facts: Vec<_> = self.said.facts.iter().copied().filter(reaches).collect();
        let said = Said { signature, facts: &facts, ..self.said };
        let mut arguments = Vec::new();
        for position in (0..locals.len()).filter(|&position| Some(position) != data) {
            arguments.extend(self.callable_argument(said, position, &locals)?);
        }
        if arguments == locals {
            return Ok(self.variable(index));
        }
        let via = data.filter(|_| is_kept).map(|data| format!(" via {}", locals[data])).unwrap_or_default();
        Ok(format!("callback({}){via} as {}({})", locals.join(", "), self.variable(index), arguments.join(", ")))
    }

    /// `None` for a length, which goes with its pointer.
    fn callable_argument(&self, said: Said<'_>, position: usize, locals: &[String]) -> Planned<Option<String>> {
        let (place, local, parameters) = (Place::Parameter(position), &locals[position], &said.signature.parameters);
        let (ty, sorter) = (said.ty(place), self.sorter());
        let is_const = ty.pointee().is_some_and(|pointee| pointee.is_const);
        let unfit = || Err(by_hand(format!("a callback gets `{ty}`")));
        if !ty.is_pointer() && !said.counted(place).is_empty() {
            return Ok(None);
        }
        if let Some((element, Place::Parameter(length))) = ty.pointee().zip(said.lengths(place).first().copied()) {
            // What is not `const` may be for the callback to fill.
            let is_input = (is_const || element.is_pointer()) && !parameters[length].ty.is_pointer();
            return if is_input { Ok(Some(self.several(element, local, &locals[length])?.1)) } else { unfit() };
        }
        let length = parameters.get(position + 1).filter(|next| next.is_length());
        match (self.sort(ty), length.and_then(|length| length.plain_name())) {
            (Sort::Text | Sort::Bytes | Sort::Untyped, Some(name)) if is_const || ty.is_c_string() => {
                return Err(facts(
                    format!("\"{name}\" may count what the pointer before it leads to; if it does not, write an impl"),
                    format!("length \"{name}\";"),
                ));
            }
            (Sort::Untyped, Some(_)) => return unfit(),
            (Sort::Number, _) if matches!(said.form(place, ty), Some(FactKind::Bool)) => {
                return Ok(Some(format!("to_bool({local})")));
            }
            (Sort::Handle(_) | Sort::Object(_) | Sort::Number | Sort::Text | Sort::Untyped | Sort::Opaque, _) => {}
            (Sort::Converted(applied), _) if is_const || !applied.by_pointer => {
                _ = sorter.converted_hint(&applied, Direction::ToPhp)?
            }
            (Sort::Struct, _) => sorter.check_struct(ty, Direction::ToPhp)?,
            _ => match ty.pointee().filter(|pointee| pointee.is_record()) {
                Some(record) => sorter.check_struct(record, Direction::ToPhp)?,
                None => return unfit(),
            },
        }
        Ok(Some(local.clone()))
    }
}
