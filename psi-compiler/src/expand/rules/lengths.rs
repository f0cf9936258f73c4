//! The integers that count a pointer's elements, and those that only look as if they might.

use super::said::{Place, mentions};
use super::sorts::Sort;
use super::text::declared;
use super::writer::{Passed, Planned, Writer, facts};
use crate::ir::types;
use crate::survey::Gap;
use crate::syntax::{Expr, Fact, FactKind, ToC};

impl Writer<'_> {
    /// Whether a `require` or a `fixed` counts it.
    pub fn is_measured(&self, index: usize) -> bool {
        let stated = self.said.facts.iter().filter_map(|fact| match &fact.kind {
            FactKind::Require(expr) | FactKind::Fixed(expr) => Some(expr),
            _ => None,
        });
        let exprs = stated.flat_map(Expr::descendants);
        let mut counts = exprs.filter(|expr| expr.as_call().is_some_and(|call| call.has_name_of(ToC::Count)));
        counts.any(|count| mentions(count, &self.said.signature.parameters[index], index))
    }

    /// The integers whose names say that they may count a pointer's elements.
    pub fn counts_beside(&self, index: usize) -> impl Iterator<Item = usize> {
        let parameters = &self.said.signature.parameters;
        let (sort, pointee) = (self.sort(&parameters[index].ty), parameters[index].ty.pointee());
        let is_writable = pointee.is_some_and(|pointee| !pointee.is_const);
        let (said, is_out) = (self.said, self.said.is_out(index));
        // The length of another pointer may be this one's too, if their elements are alike.
        let may_be_ours = move |&other: &usize| {
            let counted = said.counted(Place::Parameter(other));
            counted.is_empty()
                || counted.iter().any(|&own| types::identity(said.ty(own)) == types::identity(&parameters[index].ty))
        };
        (0..parameters.len()).filter(may_be_ours).filter(move |&other| {
            let (parameter, is_next) = (&parameters[other], other == index + 1);
            match sort {
                Sort::Text | Sort::WideText | Sort::Bytes | Sort::Untyped if is_writable => {
                    is_next && (parameter.is_count() || parameter.points_to_count())
                }
                Sort::Text | Sort::WideText => is_next && parameter.is_length(),
                Sort::Values if !is_out && pointee.is_some_and(|pointee| !pointee.is_record()) => parameter.is_count(),
                _ => is_next && parameter.is_count(),
            }
        })
    }

    /// One of those that no fact names.
    pub fn loose_count(&self, index: usize) -> Option<usize> {
        let is_stated = |fact: &Fact| matches!(fact.kind, FactKind::Fixed(_));
        let mut loose = self
            .counts_beside(index)
            .filter(|&other| !self.said.role(other).is_some_and(is_stated) && !self.said.is_required(other));
        let first = loose.next()?;
        Some(loose.find(|&other| other == index + 1).unwrap_or(first))
    }

    pub fn unstated_length(&self, pointer: usize, count: usize) -> Gap {
        let [name, counted] = [count, pointer].map(|index| self.selector(Place::Parameter(index)));
        let (subject, fact) = match count == pointer + 1 {
            true => ("the pointer before it", format!("length {name};")),
            false => (counted.as_str(), format!("length {name} for {counted};")),
        };
        let otherwise = self.said.signature.parameters[count].plain_name();
        let otherwise = otherwise.map(|own| format!("; if it does not, say `require {own} >= 0;`")).unwrap_or_default();
        facts(format!("{name} may count what {subject} leads to{otherwise}"), fact)
    }

    /// The number of an input's elements.
    pub fn measure(&self, index: usize) -> Option<String> {
        let function = if self.data(index).ok()?.0 == "string" { "strlen" } else { "count" };
        Some(format!("{function}({})", self.variable(index)))
    }

    pub fn length(&mut self, index: usize) -> Planned<Passed> {
        let place = Place::Parameter(index);
        let (ty, local, variable) = (self.said.ty(place), self.local(place), self.variable(index));
        let (mut inputs, mut is_capacity) = (Vec::new(), false);
        for counted in self.said.counted(place) {
            let Place::Parameter(counted) = counted else { continue };
            match self.said.role(counted).map(|fact| &fact.kind) {
                Some(FactKind::Out { .. }) => is_capacity |= !self.gives_pointer(counted),
                _ => inputs.extend(self.measure(counted)),
            }
        }
        for other in inputs.iter().skip(1) {
            let message = format!("\"{other} must equal {}\"", inputs[0]);
            self.inputs.push(format!("if ({other} != {}) throw ValueError({message});", inputs[0]));
        }
        let is_passed = inputs.is_empty() && (is_capacity || !ty.is_pointer());
        let value = inputs.into_iter().next().or(is_passed.then_some(variable));
        let hint = is_passed.then(|| "int".into());
        let Some(number) = ty.pointee() else {
            return Ok(Passed { hint, argument: value.unwrap_or_default(), ..Passed::default() });
        };
        let start = value.as_ref().map(|value| format!(" = {value}")).unwrap_or_default();
        self.inputs.push(format!("{}{start};", declared(number, &local)));
        if self.is_returned(place) {
            self.add_value(place, "int".into(), local.clone());
        }
        Ok(Passed { hint, default: None, argument: format!("&{local}"), meaning: value })
    }
}
