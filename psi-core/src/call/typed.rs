//! A PHP value on its way to a place that has a PHP type.

use super::signature::{Parameter, Type, TypeName};
use crate::fault::throw::{Message, Outcome, rarely};
use crate::memory::scope::Scope;
use crate::value::input::{Input, Rule};
use crate::value::memo::{Memo, Target};
use crate::zend::Tag;

impl Input {
    /// It converts as a weak-mode result does.
    #[inline(always)]
    pub fn of_type(
        self,
        ty: Type,
        nullable: bool,
        or_false: bool,
        scope: &Scope,
        memo: Option<&Memo>,
    ) -> Outcome<Input> {
        let fits = match ty {
            Type::Void => self.is_null(),
            Type::Float => self.is(Tag::FLOAT),
            // It may have been closed since it was checked.
            Type::Stream => self.is(Tag::RESOURCE),
            // SAFETY: an input is alive.
            _ => unsafe { Parameter::new(c"", ty).accepts(&self.value()) },
        };
        if fits || (nullable && self.is_null()) || (or_false && self.is(Tag::FALSE)) {
            return Ok(self);
        }
        rarely(move || {
            let target = match ty {
                Type::Bool => Some(Target::Bool),
                Type::Int => Some(Target::Int),
                Type::Float => Some(Target::Float),
                Type::String => Some(Target::String),
                Type::Union(mask) => self.nearest_in(mask),
                _ => None,
            };
            let Some(target) = target.filter(|_| !self.is_null()) else {
                let expected = Message::new(format_args!("{}", TypeName(ty, nullable)));
                let given = if self.is_null() { Input::null(self.place) } else { self };
                return Err(given.wrong_type(str::from_utf8(expected.as_bytes()).unwrap_or_default()));
            };
            let value = self.converted_in(scope, target, Rule::Weak, memo)?;
            // SAFETY: the scope or the memo holds it.
            Ok(unsafe { Input::passing(value, self.place) })
        })
    }

    /// The member of a union that PHP prefers for it.
    fn nearest_in(self, mask: u32) -> Option<Target> {
        let number = self.as_number();
        let is_whole = number
            .is_some_and(|number| number.tag() == Tag::INT || number.as_float() as i64 as f64 == number.as_float());
        let members = [
            (Tag::INT, Target::Int, is_whole),
            (Tag::FLOAT, Target::Float, number.is_some()),
            (Tag::STRING, Target::String, !self.is(Tag::ARRAY)),
            (Tag::TRUE, Target::Bool, self.value().tag() <= Tag::STRING),
        ];
        members.into_iter().find(|(tag, _, suits)| *suits && mask & tag.bit() != 0).map(|(_, target, _)| target)
    }
}
