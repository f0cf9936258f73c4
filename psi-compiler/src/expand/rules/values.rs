//! What PHP gets: the result, and what C writes through `out`.

use psi_clang::Type;

use super::said::Place;
use super::sorts::{Direction, Sort, is_array_itself, or_null};
use super::text::{declared, mark};
use super::writer::{Passed, Planned, Value, Writer, by_hand, facts, needs_class};
use crate::ir::ClassId;
use crate::syntax::{Expr, ExprKind, Fact, FactKind, PartBody};

impl Writer<'_> {
    pub fn add_value(&mut self, place: Place, hint: String, result: String) {
        let key = if let Place::Parameter(index) = place { self.names[index].clone() } else { "result".into() };
        let is_taken = self.values.iter().any(|value| value.key == key);
        self.values.push(Value { key: if is_taken { format!("{key}_") } else { key }, hint, result });
    }

    pub fn is_returned(&self, place: Place) -> bool {
        let Place::Parameter(index) = place else {
            let ty = self.said.ty(place);
            let is_status = matches!(self.said.form(place, ty), Some(FactKind::Status)) && self.check().1;
            return !ty.is_void() && !is_status && !self.counts_output(place);
        };
        match self.said.counted(place).is_empty() {
            true => self.said.is_out(index),
            false => self.said.ty(place).is_pointer() && !self.counts_output(place),
        }
    }

    /// Whether it is the length of something that C gives, and so goes with that.
    fn counts_output(&self, length: Place) -> bool {
        self.said.counted(length).into_iter().any(|own| !matches!(own, Place::Parameter(own) if !self.said.is_out(own)))
    }

    /// Whether all that PHP gets is one new handle, which can hold what is `kept`.
    pub fn returns_owner(&self) -> bool {
        let returned: Vec<_> = self.said.places().filter(|&place| self.is_returned(place)).collect();
        let [place] = returned[..] else { return false };
        let ty = self.said.ty(place);
        let ty = if place == Place::Result { ty } else { ty.pointee().unwrap_or(ty) };
        let is_view = self.said.ownership(place, ty).is_some_and(|fact| matches!(fact.kind, FactKind::View));
        matches!(self.sort(ty), Sort::Handle(class) if !self.sorter().items.block.classes[class].members.has_struct)
            && !is_view
    }

    pub fn plan_result(&mut self) -> Planned {
        let (place, ty) = (Place::Result, &self.said.signature.result);
        if !self.is_returned(place) {
            return Ok(());
        }
        let (local, ownership) = (self.local(place), self.said.ownership(place, ty));
        if ty.is_pointer()
            && ownership.is_none()
            && !matches!(self.sort(ty), Sort::Opaque | Sort::Callback | Sort::Unsupported)
        {
            let is_const = ty.pointee().is_some_and(|pointee| pointee.is_const);
            let line = match (self.sort(ty), is_const) {
                (Sort::Handle(_), false) => "owned result;",
                (Sort::Handle(_), true) => "view result;",
                (_, false) => "owned result by FUNCTION;",
                (_, true) => "lent result;",
            };
            return Err(facts(format!("nothing says who frees the `{ty}` that C returns"), line));
        }
        let cleanups = self.outputs.len();
        self.give(place, ty, &local, ownership)?;
        self.has_declared_result = self.outputs.len() > cleanups;
        if self.has_declared_result {
            self.outputs.insert(cleanups, format!("{};", declared(ty, &local)));
        }
        Ok(())
    }

    /// Whether what an `out` gets is a pointer, of which a `length` tells the length rather than the room.
    pub fn gives_pointer(&self, index: usize) -> bool {
        let (place, ty) = (Place::Parameter(index), self.said.ty(Place::Parameter(index)));
        let is_told = |length: &Place| *length == Place::Result || self.said.ty(*length).is_pointer();
        let is_array = self.said.signature.parameters[index].array.is_some();
        ty.pointee().is_some_and(Type::is_pointer) && !is_array && self.said.lengths(place).iter().all(is_told)
    }

    pub fn out(&mut self, index: usize, is_updated: bool) -> Planned<Passed> {
        let (place, parameter) = (Place::Parameter(index), &self.said.signature.parameters[index]);
        let (local, ty) = (self.local(place), parameter.ty.pointee().unwrap_or(&parameter.ty));
        let has_length = !self.said.lengths(place).is_empty();
        if let Some(count) = self.loose_count(index).filter(|_| !has_length) {
            return Err(self.unstated_length(index, count));
        }
        if is_updated {
            if let Sort::Handle(_) = self.sort(&parameter.ty) {
                return Err(facts("an object is changed in place", format!("lent {};", self.selector(place))));
            }
            if has_length || parameter.array.is_some() || ty.is_pointer() || ty.is_char() {
                return Err(by_hand(format!("C updates a `{}`, which is not one value", parameter.ty)));
            }
            let (hint, variable) = (self.hint_of_one(ty)?, self.variable(index));
            self.inputs.push(format!("{} = {variable};", declared(ty, &local)));
            let (result_hint, result) = self.copied(place, ty, &local)?;
            self.add_value(place, result_hint, result);
            return Ok(Passed { hint: Some(hint), argument: format!("&{local}"), ..Passed::default() });
        }
        let (ty, argument) = match self.sort(&parameter.ty) {
            // A typedef of an array.
            Sort::Converted(applied) if is_array_itself(&applied, &parameter.ty) => {
                (&applied.conversion.c_type.ty.clone(), local.clone())
            }
            Sort::Handle(_) => (ty, format!("&{local}")),
            _ if !self.gives_pointer(index) && (has_length || self.is_for_several(index, ty)) => {
                return self.buffer(index, ty).map(|()| Passed { argument: local, ..Passed::default() });
            }
            _ => (ty, format!("&{local}")),
        };
        self.outputs.push(format!("{};", declared(ty, &local)));
        self.give(place, ty, &local, self.said.ownership(place, ty))?;
        Ok(Passed { argument, ..Passed::default() })
    }

    /// Whether an `out` without a `length` still shows that one value would not be enough.
    fn is_for_several(&self, index: usize, element: &Type) -> bool {
        let is_counted = self.counts_beside(index).next().is_some() && self.stated_room(index).as_deref() != Some("1");
        let is_plain_byte = element.is_byte() && element.aliases.is_empty();
        self.said.signature.parameters[index].array.is_some()
            || is_plain_byte
            || element.is_char()
            || element.is_void()
            || is_counted
    }

    /// That of the count after a pointer, if `fixed` gives it a number or `require` leaves it to the script.
    fn stated_room(&self, index: usize) -> Option<String> {
        let count =
            self.counts_beside(index).next().filter(|&count| !self.said.ty(Place::Parameter(count)).is_pointer())?;
        match self.said.role(count).map(|fact| &fact.kind) {
            Some(FactKind::Fixed(Expr { kind: ExprKind::Int { value, .. }, .. })) => Some(value.to_string()),
            Some(_) => None,
            None => Some(self.variable(count)),
        }
    }

    /// Room for several elements, which a script, an input or the declaration decides on.
    fn buffer(&mut self, index: usize, element: &Type) -> Planned {
        let (place, parameter) = (Place::Parameter(index), &self.said.signature.parameters[index]);
        let (local, lengths) = (self.local(place), self.said.lengths(place));
        let room = lengths.iter().find_map(|&length| match length {
            Place::Parameter(own) if self.said.ty(length).is_pointer() => Some(self.local(Place::Parameter(own))),
            Place::Parameter(own) => Some(self.room_from(own)),
            Place::Result => None,
        });
        let Some(room) =
            room.or(parameter.array.flatten().map(|length| length.to_string())).or(self.stated_room(index))
        else {
            let name = self.selector(place);
            return Err(facts(format!("nothing says how much room {name} needs"), format!("length COUNT for {name};")));
        };
        if matches!(self.sort(element), Sort::Converted(applied) if applied.conversion.written.free.is_some()) {
            return Err(by_hand(format!("C gives a list of `{element}`, of which each must be freed")));
        }
        let is_bytes = element.is_byte() || element.is_void();
        let (unit, told) = (if is_bytes { "char".into() } else { declared(element, "") }, self.told_length(place));
        // Text that fills its room still ends in a NUL.
        let size = if element.is_char() { format!("{room} + 1") } else { room.clone() };
        if element.is_char() {
            self.outputs.push(format!("if ({room} < 0) throw ValueError(\"a length cannot be negative\");"));
        }
        self.outputs.push(format!(
            "{} = calloc({size}, sizeof({}));",
            declared(&parameter.ty, &local),
            unit.trim_end()
        ));
        let (hint, result) = match told.or((!element.is_char()).then_some(room)) {
            None => ("string".into(), format!("to_string({local})")),
            Some(length) => self.several(element, &local, &length)?,
        };
        self.add_value(place, hint, result);
        Ok(())
    }

    /// The value of a `length` parameter: that of an input which it counts too, or else the script's.
    fn room_from(&self, length: usize) -> String {
        let is_input = |index: &usize| {
            self.said.role(*index).is_some_and(|fact| matches!(fact.kind, FactKind::Lent | FactKind::Kept))
        };
        let counted = self.said.counted(Place::Parameter(length));
        let Some(input) = (0..self.names.len()).filter(is_input).find(|&own| counted.contains(&Place::Parameter(own)))
        else {
            return self.variable(length);
        };
        self.measure(input).unwrap_or_default()
    }

    /// The length that C reports for a pointer.
    fn told_length(&self, pointer: Place) -> Option<String> {
        let lengths = self.said.lengths(pointer).into_iter();
        lengths
            .rev()
            .find(|&length| length == Place::Result || self.said.ty(length).is_pointer())
            .map(|length| self.local(length))
    }

    /// The PHP type and the conversion of counted elements.
    pub fn several(&self, element: &Type, pointer: &str, length: &str) -> Planned<(String, String)> {
        match self.sort(element) {
            _ if element.is_byte() || element.is_void() => {
                return Ok(("string".into(), format!("to_string({pointer}, {length})")));
            }
            Sort::Number | Sort::Text => {}
            Sort::Converted(applied) => _ = self.sorter().converted_hint(&applied, Direction::ToPhp)?,
            Sort::Struct => self.sorter().check_struct(element, Direction::ToPhp)?,
            _ => return Err(by_hand(format!("C gives a list of `{element}`"))),
        }
        Ok(("array".into(), format!("to_array({pointer}, {length}, *{pointer})")))
    }

    /// Adds the value of a local that C fills, and what frees it.
    fn give(&mut self, place: Place, ty: &Type, local: &str, ownership: Option<&Fact>) -> Planned {
        let (mut hint, result) = match self.sort(ty) {
            Sort::Handle(class) => self.new_handle(place, class, ty, local, ownership)?,
            _ => {
                self.free_copied(place, ty, local, ownership);
                self.copied(place, ty, local)?
            }
        };
        if ty.is_pointer() && self.said.is_nullable(place) {
            hint = or_null(&hint);
        }
        self.add_value(place, hint, result);
        Ok(())
    }

    fn free_copied(&mut self, place: Place, ty: &Type, local: &str, ownership: Option<&Fact>) {
        let (by, is_owned) = match ownership.map(|fact| &fact.kind) {
            Some(FactKind::Owned(by)) => (by.as_ref(), true),
            Some(_) => (None, false),
            None => (None, place != Place::Result && !ty.is_pointer()),
        };
        let guard = if ty.is_pointer() { format!("if ({local} != NULL) ") } else { String::new() };
        let applied = if let Sort::Converted(applied) = self.sort(ty) { Some(applied) } else { None };
        let is_own_pointer = applied.as_ref().is_some_and(|applied| !applied.by_pointer);
        let own = applied.as_ref().and_then(|applied| applied.conversion.written.free.as_ref());
        let cleanup = match (by, own) {
            (Some(by), _) if ty.is_pointer() => format!("{}{}({local});", mark(by.span), by.text),
            (_, Some(free)) if is_owned || (is_own_pointer && ownership.is_none() && place != Place::Result) => {
                let value = if is_own_pointer { local.into() } else { format!("(*{local})") };
                self.over_value(free.span, &value) + if matches!(free.body, PartBody::Do(_)) { "" } else { ";" }
            }
            _ if is_owned && ty.is_pointer() => format!("free((void *) {local});"),
            _ => return,
        };
        self.outputs.push(format!("defer {guard}{cleanup}"));
    }

    fn copied(&self, place: Place, ty: &Type, local: &str) -> Planned<(String, String)> {
        let (sorter, lengths) = (self.sorter(), self.said.lengths(place));
        let passed = lengths
            .iter()
            .find_map(|length| if let Place::Parameter(own) = length { Some(self.room_from(*own)) } else { None });
        if let Some((element, length)) = ty.pointee().zip(self.told_length(place).or(passed)) {
            return self.several(element, local, &length);
        }
        let needs_length = || {
            let name = self.selector(place);
            let told =
                (0..self.names.len()).map(Place::Parameter).find(|&other| other != place && self.tells_length(other));
            let line = format!("length {} for {name};", told.map_or("COUNT".into(), |told| self.selector(told)));
            Err(facts(format!("nothing says how long the `{ty}` that C gives is"), line))
        };
        let is_followed = matches!(place, Place::Parameter(index) if index + 1 < self.names.len() && self.tells_length(Place::Parameter(index + 1)));
        Ok(match (self.sort(ty), self.said.form(place, ty), ty.pointee()) {
            (Sort::Number, Some(FactKind::Bool), _) => ("bool".into(), format!("to_bool({local})")),
            (Sort::Number, Some(FactKind::Bits), _) => ("int".into(), format!("(long long) {local}")),
            (Sort::Number, ..) => (sorter.number_hint(ty), local.into()),
            (Sort::Converted(applied), ..) if !(applied.by_pointer && is_followed) => {
                (sorter.converted_hint(&applied, Direction::ToPhp)?, local.into())
            }
            (Sort::Object(class), ..) => (sorter.class_name(class), format!("to_object({local})")),
            (Sort::Struct, ..) => (sorter.check_struct(ty, Direction::ToPhp).map(|()| "array".into())?, local.into()),
            (Sort::Opaque, ..) => return Err(needs_class(ty)),
            (Sort::Callback | Sort::Unsupported, ..) => return Err(by_hand(format!("PHP has nothing like `{ty}`"))),
            _ if is_followed => return needs_length(),
            (Sort::Text | Sort::WideText, ..) => ("string".into(), local.into()),
            (Sort::Bytes, ..) if self.said.places().any(|other| self.tells_length(other)) => return needs_length(),
            (Sort::Bytes, ..) => ("string".into(), format!("to_string({local})")),
            (Sort::Values, _, Some(record)) if record.is_record() => {
                (sorter.check_struct(record, Direction::ToPhp).map(|()| "array".into())?, local.into())
            }
            (Sort::Values, _, Some(text)) if text.is_c_string() => ("array".into(), format!("to_array({local})")),
            _ => return needs_length(),
        })
    }

    /// Whether it points to an integer that is named like a length, and that no `length` or `fixed` names.
    fn tells_length(&self, place: Place) -> bool {
        let Place::Parameter(index) = place else { return false };
        let parameter = &self.said.signature.parameters[index];
        let is_stated =
            self.said.role(index).is_some_and(|fact| matches!(fact.kind, FactKind::Length(_) | FactKind::Fixed(_)));
        !is_stated && parameter.points_to_count()
    }

    fn new_handle(
        &mut self,
        place: Place,
        class: ClassId,
        ty: &Type,
        local: &str,
        ownership: Option<&Fact>,
    ) -> Planned<(String, String)> {
        let sorter = self.sorter();
        let is_alone = self.said.places().filter(|&other| self.is_returned(other)).count() == 1;
        if !is_alone && sorter.items.class_for(ty).is_none() {
            return Err(by_hand(format!("it gives several values, and nothing says which class its `{ty}` is of")));
        }
        // A static function makes an object of its own class, and not of that one's parent.
        let class = self.class.filter(|&own| self.this.is_none() && sorter.wraps(own, ty)).unwrap_or(class);
        let handles: Vec<_> = self.handle_arguments().into_iter().map(|index| self.variable(index)).collect();
        let (hint, here) = (sorter.class_name(class), mark(ownership.map_or(self.span, |fact| fact.span)));
        let undo = sorter.freeing(class, local).map(|free| format!("{here}undo if ({local} != NULL) {free};"));
        match ownership.map(|fact| &fact.kind) {
            Some(FactKind::View) => {
                let owner =
                    handles.first().ok_or_else(|| by_hand("it gives a view, and takes no handle to own that"))?;
                return Ok((hint, format!("{here}to_view({local}, {owner})")));
            }
            _ if sorter.items.block.classes[class].members.has_struct => {
                return Err(facts(
                    format!("a `{ty}` that C gives can only be a view"),
                    format!("view {};", self.selector(place)),
                ));
            }
            Some(FactKind::Counted(by)) => {
                let count = format!("{}if ({local} != NULL) unchecked({}({local}));", mark(by.span), by.text);
                self.retains.extend([count].into_iter().chain(undo));
            }
            None if ty.pointee().is_some_and(|pointee| pointee.is_const) => {
                return Err(facts(format!("nothing says who frees the `{ty}` that C gives"), format!("view {ty}*;")));
            }
            _ => self.outputs.extend(undo),
        }
        let parents: String = handles.iter().map(|parent| format!(", {parent}")).collect();
        Ok((hint, format!("{here}to_object({local}{parents})")))
    }
}
