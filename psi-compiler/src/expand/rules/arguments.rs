//! What C gets for each parameter.

use psi_clang::Type;

use super::said::{Place, mentions};
use super::sorts::{Direction, Sort, is_array_itself, or_null};
use super::text::{declared, mark};
use super::writer::{Passed, Planned, Writer, by_hand, facts, needs_class};
use crate::survey::Gap;
use crate::syntax::{Fact, FactKind, Start};

impl Writer<'_> {
    /// Gives all that is missing, and not just the first.
    pub fn plan(&mut self) -> Vec<Gap> {
        let mut gaps: Vec<_> = self.said.signature.variadic.then(|| by_hand("it is variadic")).into_iter().collect();
        gaps.extend(self.plan_result().err());
        for index in 0..self.names.len() {
            gaps.extend(self.plan_parameter(index).err());
        }
        if gaps.is_empty() {
            self.plan_expressions();
        }
        gaps.sort();
        gaps.dedup();
        gaps
    }

    fn plan_parameter(&mut self, index: usize) -> Planned {
        let (place, parameter) = (Place::Parameter(index), &self.said.signature.parameters[index]);
        let Some(fact) = self.said.role(index) else {
            if parameter.ty.is_pointer() {
                return Err(self.uncovered(index));
            }
            self.passed[index] = self.by_value(index)?;
            return Ok(());
        };
        let mut passed = match &fact.kind {
            FactKind::Fixed(_) => return Ok(()),
            FactKind::Length(_) => self.length(index)?,
            FactKind::Out { is_updated } => self.out(index, *is_updated)?,
            FactKind::Data | FactKind::Kept if self.is_user_data(index) => self.user_data(index)?,
            FactKind::Data => return Err(by_hand("it has user data, and no callback that gets that back")),
            FactKind::Options(start) => self.options(index, start, fact)?,
            _ => {
                let mut passed = self.input(index, fact)?;
                if self.said.is_nullable(place) && !parameter.nonnull {
                    passed.hint = passed.hint.as_deref().map(or_null);
                }
                Passed { meaning: Some(self.variable(index)), ..passed }
            }
        };
        passed.meaning.get_or_insert_with(|| passed.argument.clone());
        passed.argument.insert_str(0, &mark(fact.span));
        self.passed[index] = passed;
        Ok(())
    }

    /// The facts that name other parameters, which must be planned first.
    fn plan_expressions(&mut self) {
        let parameters = &self.said.signature.parameters;
        let role = |index| self.said.role(index).map(|fact| &fact.kind);
        let fixed = (0..parameters.len())
            .filter_map(|index| if let FactKind::Fixed(value) = role(index)? { Some((index, value)) } else { None });
        let fixed: Vec<_> = fixed.collect();
        let gives_always =
            (0..parameters.len()).any(|index| matches!(role(index), Some(FactKind::Given { always: true })));
        for (index, parameter) in parameters.iter().enumerate() {
            let is_mentioned =
                self.said.is_required(index) || fixed.iter().any(|(_, value)| mentions(value, parameter, index));
            let is_struct = match self.sort(&parameter.ty) {
                Sort::Converted(_) | Sort::Struct => true,
                Sort::Values => parameter.ty.pointee().is_some_and(Type::is_record),
                _ => false,
            };
            let is_whole = self.said.lengths(Place::Parameter(index)).is_empty()
                && self.passed[index].default.is_none()
                && !self.is_measured(index);
            // Once `give` is deferred, nothing may fail before the call.
            let may_fail = gives_always && parameter.ty.callback().is_none();
            // A local would lose what C declares of an array.
            if self.passed[index].hint.is_some()
                && parameter.array.is_none()
                && ((is_mentioned && is_struct && is_whole) || may_fail)
            {
                let (local, passed) = (self.local(Place::Parameter(index)), &mut self.passed[index]);
                if !passed.argument.ends_with(&local) || passed.argument.contains('$') {
                    self.inputs.push(format!("{} = {};", declared(&parameter.ty, &local), passed.argument));
                    (passed.argument, passed.meaning) = (local, passed.meaning.take().filter(|_| !is_struct));
                }
            }
        }
        for (index, value) in fixed {
            self.passed[index].argument = self.over_parameters(value.span);
        }
    }

    fn uncovered(&self, index: usize) -> Gap {
        let ty = self.said.ty(Place::Parameter(index));
        let Some(pointee) = ty.pointee() else { return by_hand(format!("PHP has nothing like `{ty}`")) };
        let name = self.selector(Place::Parameter(index));
        let (what, line) = match (self.sort(ty), self.sort(pointee)) {
            (Sort::Opaque, _) => return needs_class(ty),
            (Sort::Values, Sort::Opaque) => return needs_class(pointee),
            (Sort::Unsupported, _) => return by_hand(format!("PHP has nothing like `{ty}`")),
            (Sort::Handle(_), _) => ("a handle".into(), "lent handles;".into()),
            (Sort::Callback, _) => ("a callback".into(), "lent callbacks;".into()),
            (Sort::Text, _) if pointee.is_const => ("a string".into(), "lent strings;".into()),
            (Sort::Untyped, _) if self.user_of(index).is_some() => {
                ("a callback's user data".into(), format!("data {name};"))
            }
            (Sort::Untyped, _) if self.said.lengths(Place::Parameter(index)).is_empty() => {
                return self.loose_count(index).map_or_else(
                    || {
                        facts(
                            format!("nothing says how long the `{ty}` {name} is"),
                            format!("length COUNT for {name};"),
                        )
                    },
                    |count| self.unstated_length(index, count),
                );
            }
            (_, Sort::Handle(_)) if !pointee.is_const && self.loose_count(index).is_none() => {
                ("a pointer to a handle".into(), "out handles;".into())
            }
            (_, _) if pointee.is_const && pointee.is_record() => ("a `const` struct".into(), "lent structs;".into()),
            (_, Sort::Handle(_)) => (format!("`{ty}`"), format!("lent {ty};")),
            _ => (format!("`{ty}`"), format!("{} {ty};", if pointee.is_const { "lent" } else { "out" })),
        };
        facts(format!("nothing says how C uses {what}"), line)
    }

    fn by_value(&self, index: usize) -> Planned<Passed> {
        let (place, variable) = (Place::Parameter(index), self.variable(index));
        let ty = self.said.ty(place);
        let (hint, cast) = match (self.sort(ty), self.said.form(place, ty)) {
            (Sort::Number, Some(FactKind::Bool)) => ("bool".into(), ""),
            (Sort::Number, Some(FactKind::Bits)) => ("int".into(), "(unsigned long long) "),
            _ => (self.hint_of_one(ty)?, ""),
        };
        let argument = format!("{}{cast}{variable}", mark(self.span));
        Ok(Passed { hint: Some(hint), default: None, argument, meaning: Some(format!("{cast}{variable}")) })
    }

    /// What a script passes for one value of this type.
    pub fn hint_of_one(&self, ty: &Type) -> Planned<String> {
        let sorter = self.sorter();
        match self.sort(ty) {
            Sort::Number => Ok(sorter.number_hint(ty)),
            Sort::Converted(applied) => sorter.converted_hint(&applied, Direction::ToC),
            Sort::Handle(class) | Sort::Object(class) => Ok(sorter.class_name(class)),
            Sort::Struct => sorter.check_struct(ty, Direction::ToC).map(|()| "array".into()),
            Sort::Text | Sort::WideText => Ok("string".into()),
            Sort::Opaque => Err(needs_class(ty)),
            _ => Err(by_hand(format!("PHP has nothing like `{ty}`"))),
        }
    }

    /// A pointer that C only reads, stores or takes over.
    fn input(&mut self, index: usize, fact: &Fact) -> Planned<Passed> {
        let (place, variable) = (Place::Parameter(index), self.variable(index));
        let (ty, is_kept) = (self.said.ty(place), matches!(fact.kind, FactKind::Kept));
        let (hint, mut argument) = match self.sort(ty) {
            Sort::Handle(class) => (self.sorter().class_name(class), self.handle(index, fact)?),
            Sort::Callback => ("callable".into(), self.callback(index, is_kept)?),
            _ => self.data(index)?,
        };
        let is_bytes = matches!(self.sort(ty), Sort::Text | Sort::Bytes | Sort::Untyped) && hint == "string";
        let is_vector = self.sorter().vector_of(ty).is_some_and(|vector| self.sorter().class_name(vector) == hint);
        if is_kept && (is_bytes || is_vector) {
            // `keep` has no check of a path, so that comes first.
            self.inputs.extend(self.said.path(place).map(|_| format!("(void) {argument};")));
            argument = format!("keep({variable}, {})", self.keeper(index)?);
        } else if is_kept && !matches!(self.sort(ty), Sort::Handle(_) | Sort::Callback) {
            return Err(by_hand(format!("C keeps a `{ty}`, of which it would only get a copy for the call")));
        }
        Ok(Passed { hint: Some(hint), argument, ..Passed::default() })
    }

    fn handle(&mut self, index: usize, fact: &Fact) -> Planned<String> {
        let (variable, here) = (self.variable(index), mark(fact.span));
        match fact.kind {
            FactKind::Taken { always } if always || !self.check().0 => return Ok(format!("take({variable})")),
            FactKind::Taken { .. } => self.transfers.push(format!("{here}take({variable});")),
            FactKind::Given { always } => {
                let owner = self.handle_arguments().first().map(|&owner| self.variable(owner));
                let owner = owner.ok_or_else(|| by_hand("a handle is `given`, and there is no other to adopt it"))?;
                match always {
                    true => self.outputs.push(format!("{here}defer give({variable}, {owner});")),
                    false => self.transfers.push(format!("{here}give({variable}, {owner});")),
                }
            }
            FactKind::Kept if self.keeps_another(index) => {}
            // An owned handle has it as a parent anyway.
            FactKind::Kept if !self.returns_owner() => return Ok(format!("keep({variable}, {})", self.keeper(index)?)),
            _ => {}
        }
        Ok(variable)
    }

    /// Whether it is the first handle, and a later one is `kept`.
    fn keeps_another(&self, index: usize) -> bool {
        matches!(&self.handle_arguments()[..], [first, others @ ..] if *first == index && others.iter().any(|&own| self.is_kept(own)))
    }

    /// The handle that what is `kept` lives as long as.
    pub fn keeper(&self, kept: usize) -> Planned<String> {
        if self.returns_owner() {
            return Ok("return".into());
        }
        let owner = self.handle_arguments().into_iter().find(|&owner| owner != kept);
        owner.map(|owner| self.variable(owner)).ok_or_else(|| by_hand("C keeps an argument, and no handle can hold it"))
    }

    /// A string, a list, a vector or one value, with its PHP type.
    pub fn data(&self, index: usize) -> Planned<(String, String)> {
        let (place, variable) = (Place::Parameter(index), self.variable(index));
        let (parameter, sorter) = (&self.said.signature.parameters[index], self.sorter());
        let (ty, lengths) = (&parameter.ty, self.said.lengths(place));
        let Some(element) = ty.pointee() else { return Err(by_hand(format!("PHP has nothing like `{ty}`"))) };
        let has_length = lengths.iter().any(|&length| length != Place::Result);
        if let Some(count) = self.loose_count(index).filter(|_| !has_length) {
            return Err(self.unstated_length(index, count));
        }
        let vector = sorter.vector_of(ty).map(|vector| sorter.class_name(vector));
        let is_several = has_length || parameter.array.is_some() || self.is_measured(index);
        let is_list = is_several || self.counts_beside(index).next().is_some();
        Ok(match (self.sort(ty), vector) {
            (Sort::Converted(applied), _) if !applied.by_pointer || !is_several || is_array_itself(&applied, ty) => {
                (sorter.converted_hint(&applied, Direction::ToC)?, variable)
            }
            (Sort::Untyped, _) if !has_length => return Err(self.uncovered(index)),
            (Sort::WideText, _) if has_length => return Err(by_hand("it has a wide string and its length")),
            (Sort::Bytes, Some(vector)) if !element.is_const => (vector, variable),
            (Sort::Text, _) if self.said.path(place).is_some() => ("string".into(), format!("pathval({variable})")),
            (Sort::Text | Sort::Bytes | Sort::Untyped | Sort::WideText, _) => ("string".into(), variable),
            (_, Some(vector)) if is_list => (vector, variable),
            _ if element.is_number() && !is_list => {
                let unless_null =
                    if self.said.is_nullable(place) { format!("is_null({variable}) ? NULL : ") } else { String::new() };
                (
                    self.hint_of_one(element)?,
                    format!("{unless_null}&({}){{ {variable} }}", declared(element, "").trim_end()),
                )
            }
            _ if element.is_record() && !is_several => {
                (sorter.check_struct(element, Direction::ToC).map(|()| "array".into())?, variable)
            }
            _ => match (self.hint_of_one(element)?, self.sort(element)) {
                (_, Sort::Object(_)) => return Err(by_hand(format!("it has a list of `{element}`"))),
                (_, Sort::Struct) => ("array".into(), format!("arrval({variable}, arrval({variable}))")),
                _ => ("array".into(), format!("arrval({variable}, {variable})")),
            },
        })
    }

    fn options(&mut self, index: usize, start: &Start, fact: &Fact) -> Planned<Passed> {
        let (place, here) = (Place::Parameter(index), mark(fact.span));
        let (ty, local) = (self.said.ty(place), self.local(place));
        let record = ty.pointee().unwrap_or(ty);
        self.sorter().check_struct(record, Direction::ToC)?;
        let declaration = format!("{here}{}", declared(record, &local));
        self.inputs.extend(match start {
            Start::Value(span) => vec![format!("{declaration} = {};", self.over_value(*span, &local))],
            Start::Call(span) => vec![format!("{declaration};"), format!("{};", self.over_value(*span, &local))],
        });
        self.inputs.push(format!("{here}overlay(&{local}, {});", self.variable(index)));
        Ok(Passed { hint: Some("array".into()), default: Some("[]"), argument: format!("&{local}"), meaning: None })
    }
}
