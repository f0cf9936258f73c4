//! A PHP value on its way to a place that has a PHP type.

use super::signature::{Parameter, Type};
use crate::fault::throw::{Message, Outcome, rarely};
use crate::memory::scope::Scope;
use crate::value::input::{Input, Rule};
use crate::value::memo::{Memo, Target};
use crate::zend::{Tag, Zval};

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
                _ => None,
            };
            let Some(target) = target.filter(|_| !self.is_null()) else {
                let expected = Message::new(format_args!("{}{}", if nullable { "?" } else { "" }, ty.name()));
                // SAFETY: null is always alive.
                let given = if self.is_null() { unsafe { Input::passing(Zval::NULL, self.place) } } else { self };
                return Err(given.wrong_type(str::from_utf8(expected.as_bytes()).unwrap_or_default()));
            };
            let value = self.converted(target, Rule::Weak, memo)?;
            if memo.is_none() {
                scope.hold(value);
            }
            // SAFETY: the scope or the memo holds it.
            Ok(unsafe { Input::passing(value, self.place) })
        })
    }
}
