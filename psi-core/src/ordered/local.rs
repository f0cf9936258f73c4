//! A PHP variable that a body assigns.

use std::cell::Cell;
use std::ptr;

use super::pass::Pass;
use crate::fault::place::Place;
use crate::fault::throw::{Outcome, rarely};
use crate::memory::scope::Scope;
use crate::value::input::{Input, Rule};
use crate::value::out::Out;
use crate::value::text::Text;
use crate::value::values::Values;
use crate::zend::{Tag, ZendString, Zval, heap};

pub struct Local<'a> {
    home: &'a Scope,
    value: *mut Zval,
    /// What the value has become as a string, once there has been need of that.
    text: Cell<*mut Zval>,
    /// The length that the value's memory has room for, if `.=` made it. Otherwise 0.
    capacity: Cell<usize>,
    is_assigned: Cell<bool>,
}

fn slot_in(scope: &Scope) -> *mut Zval {
    // SAFETY: the entry is new.
    unsafe { &raw mut (*scope.hold(Zval::NULL)).value }
}

impl<'a> Local<'a> {
    /// A generator's, whose value `home` holds and shows to the collector. It starts as null.
    ///
    /// # Safety
    /// As for [`Local::at`].
    #[inline]
    pub unsafe fn new(home: &'a Scope) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Local::at(slot_in(home), home) }
    }

    /// # Safety
    /// The value is owned, and stays where it is. The local is not used once `home` is released, and what is read from
    /// it not after its next change, unless held.
    #[inline(always)]
    pub unsafe fn at(value: *mut Zval, home: &'a Scope) -> Self {
        let (text, capacity, is_assigned) = (Cell::new(ptr::null_mut()), Cell::new(0), Cell::new(false));
        Local { home, value, text, capacity, is_assigned }
    }

    /// One for a single change of a value that is not its own.
    ///
    /// # Safety
    /// The value is owned, and stays where it is until script code runs. `capacity` is its string's.
    #[inline(always)]
    pub(super) unsafe fn over(value: *mut Zval, capacity: usize, home: &'a Scope) -> Self {
        // SAFETY: the caller's promise.
        Local { capacity: Cell::new(capacity), ..unsafe { Local::at(value, home) } }
    }

    pub(super) fn capacity(&self) -> usize {
        self.capacity.get()
    }

    /// An argument's value, which is no assignment.
    #[inline(always)]
    pub fn start_as(&self, argument: Input) {
        Out(self.value).value(argument);
    }

    #[inline(always)]
    fn get(&self) -> Zval {
        // SAFETY: the promise of `at`.
        unsafe { (*self.value).get() }
    }

    #[inline(always)]
    pub fn input(&self, place: Place) -> Input {
        // SAFETY: the promise of `at`.
        unsafe { Input::passing(self.get(), place) }
    }

    #[inline(always)]
    pub fn is_assigned(&self) -> bool {
        self.is_assigned.get()
    }

    /// It converts at most once for each assignment. If it is `nullable`, null stays null.
    #[inline(always)]
    pub fn text(&self, place: Place, rule: Rule, nullable: bool, pass: &Pass<'_>) -> Outcome<Text> {
        let input = self.input(place);
        if input.is(Tag::STRING) || (nullable && input.is_null()) {
            // SAFETY: the tag says that it is a string or null.
            Ok(unsafe { input.guarded_text() })
        } else {
            rarely(move || self.converted(place, rule, pass))
        }
    }

    fn converted(&self, place: Place, rule: Rule, pass: &Pass<'_>) -> Outcome<Text> {
        if self.text.get().is_null() {
            self.text.set(slot_in(self.home));
        }
        // SAFETY: the home scope is alive, and the slot holds null or a string.
        unsafe {
            if (*self.text.get()).tag() != Tag::STRING {
                let text = self.input(place).text(rule, pass.scope(), Some(&pass.memo()))?;
                self.forget_text();
                Out(self.text.get()).value(text.input());
            }
            Ok(Input::passing((*self.text.get()).get(), place).guarded_text())
        }
    }

    #[inline(always)]
    fn forget_text(&self) {
        // SAFETY: the home scope is alive, and the slot holds null or a string.
        unsafe {
            self.text.get().as_mut().into_iter().for_each(|text| std::mem::replace(text, Zval::NULL).release_scalar())
        }
    }

    /// `$x = value` and `$x[key]… = value`: the keys, and then the value.
    #[inline(always)]
    pub fn assign<const N: usize>(&self, values: Values<N>, pass: &Pass<'_>) -> Outcome {
        // SAFETY: the value is ours, and so is the one that it replaces.
        unsafe {
            let (place, value) = values.locate(self.value)?;
            self.replace(place, value, pass)
        }
    }

    #[inline(always)]
    unsafe fn replace(&self, place: *mut Zval, value: Zval, pass: &Pass<'_>) -> Outcome {
        // SAFETY: the caller's promise that both are ours.
        unsafe {
            let old = (*place).get();
            (*place).set(value);
            self.capacity.set(0);
            self.note_change();
            pass.discard(old);
        }
        heap::check_limit();
        Ok(())
    }

    /// The same with `.=`, and a string or null.
    #[inline]
    pub fn append<const N: usize>(&self, values: Values<N>, blamed: Place, pass: &Pass<'_>) -> Outcome {
        // SAFETY: the value is ours, and the scope holds what is appended while anything can fail.
        unsafe {
            let (place, more) = values.locate(self.value)?;
            if (*place).tag() != Tag::STRING {
                return self.append_to_other(place, Values([more]).input(blamed, pass.scope()), pass);
            }
            if more.tag() == Tag::STRING && ZendString::as_slice((*place).as_pointer()).is_empty() {
                // The first piece needs no copying, and is often the only one.
                return self.replace(place, more, pass);
            }
            self.extend(place, Input::passing(more, blamed).guarded_text().bytes());
            more.release_scalar();
        }
        heap::check_limit();
        Ok(())
    }

    #[inline(always)]
    unsafe fn extend(&self, string: *mut Zval, more: &[u8]) {
        // An element's room is not remembered, but its memory often grows where it is.
        let mut capacity = if string == self.value { self.capacity.get() } else { 0 };
        // SAFETY: the caller's promise that this is a string of ours.
        unsafe { (*string).set(ZendString::extended((*string).get(), more, &mut capacity)) };
        self.capacity.set(if string == self.value { capacity } else { 0 });
        self.note_change();
    }

    /// Null and numbers become strings without script code, which could move `place`.
    #[cold]
    unsafe fn append_to_other(&self, place: *mut Zval, more: Input, pass: &Pass<'_>) -> Outcome {
        // SAFETY: the caller's promise that the place is ours.
        unsafe {
            let old = Input::passing((*place).get(), more.place);
            if old.value().tag() > Tag::STRING {
                return Err(old.wrong_type("string"));
            }
            match old.exact_float() {
                Some(number) => Out(place).float_in_decimal(number),
                None => Out(place).value(old.text(Rule::Cast, pass.scope(), None)?.input()),
            }
            self.extend(place, more.guarded_text().bytes());
        }
        Ok(())
    }

    #[inline(always)]
    fn note_change(&self) {
        self.is_assigned.set(true);
        self.forget_text();
    }

    /// Its last use, as `checked` for the result's type. Moving it spares the collector a root, and a string its spare room.
    #[inline(always)]
    pub fn hand_over(&self, checked: Input, out: Out) {
        let value = self.get();
        if checked.value().tag() != value.tag() {
            return out.value(checked);
        }
        // SAFETY: the value is ours, and a capacity is that of a counted string.
        unsafe {
            let capacity = self.capacity.replace(0);
            out.set(if capacity > 0 { ZendString::trimmed(value, capacity) } else { value });
            (*self.value).set(Zval::NULL);
        }
    }
}
