//! Enums, and their cases in both directions.

use std::ffi::CStr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use super::input::{Input, Rule};
use super::memo::Memo;
use super::out::Out;
use crate::fault::throw::{self, Outcome, Thrown, UNEXPECTED_VALUE, rarely};
use crate::zend::api::{zend_class_entry, zend_object};
use crate::zend::{Tag, Zval, classes, executor};

pub struct Enum {
    pub name: &'static CStr,
    pub cases: &'static [(&'static CStr, i64)],
    /// Each with the case that it stands for.
    pub aliases: &'static [(&'static CStr, &'static CStr)],
    /// That of a value among the cases.
    pub position: fn(i64) -> Option<u32>,
    pub entry: &'static EnumEntry,
}

/// Set anew at each start-up.
pub type EnumEntry = AtomicPtr<zend_class_entry>;

impl Enum {
    /// # Safety
    /// PHP is starting the module.
    pub(crate) unsafe fn register(&self) {
        // SAFETY: the caller's promise, and PHP copies the names.
        unsafe {
            let entry = classes::psi_register_enum(self.name.as_ptr());
            self.cases.iter().for_each(|(name, value)| classes::psi_add_case(entry, name.as_ptr(), *value));
            self.aliases
                .iter()
                .for_each(|(name, case)| classes::psi_add_case_alias(entry, name.as_ptr(), case.as_ptr()));
            self.entry.store(entry, Relaxed);
        }
    }

    /// # Safety
    /// The value is alive.
    #[inline(always)]
    pub(crate) unsafe fn has_case(&self, value: &Zval) -> bool {
        // SAFETY: the caller's promise.
        value.tag() == Tag::OBJECT && unsafe { (*value.as_pointer::<zend_object>()).ce } == self.entry.load(Relaxed)
    }

    /// The case with this value, which PHP holds until the request ends.
    #[inline(always)]
    pub fn case(&self, value: i64) -> Outcome<Zval> {
        let position = (self.position)(value).ok_or_else(|| self.has_no(value))?;
        // SAFETY: the enum is registered. A `free` can run once PHP has destroyed the cases.
        unsafe {
            let is_active = (*executor::globals()).active;
            is_active.then(|| Zval::object(classes::psi_case_at(self.entry.load(Relaxed), position))).ok_or(Thrown(()))
        }
    }

    #[cold]
    fn has_no(&self, value: i64) -> Thrown {
        throw::from_function(UNEXPECTED_VALUE, format_args!("{value} is not a case of {}", self.text()))
    }

    pub(crate) fn text(&self) -> &'static str {
        self.name.to_str().unwrap_or_default()
    }
}

impl Input {
    /// # Safety
    /// The guard has found it to be a case.
    #[inline(always)]
    pub unsafe fn guarded_case(self) -> i64 {
        // SAFETY: the caller's promise.
        unsafe { self.value.value_of_case() }
    }

    /// The value of a case, or else a number.
    #[inline(always)]
    pub fn case(self, of: &Enum, rule: Rule, memo: Option<&Memo>) -> Outcome<i64> {
        match self.value.tag() {
            // SAFETY: an input is alive.
            _ if unsafe { of.has_case(&self.value) } => Ok(unsafe { self.value.value_of_case() }),
            Tag::OBJECT => Err(rarely(move || self.wrong_type(of.text()))),
            _ => self.int(rule, memo),
        }
    }
}

impl Out {
    #[inline(always)]
    pub fn case(self, of: &Enum, value: i64) -> Outcome {
        // SAFETY: PHP holds it.
        of.case(value).map(|case| self.set(unsafe { case.shared() }))
    }
}
