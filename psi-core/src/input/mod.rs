//! PHP values on their way to C.

mod array;
mod bulk;
mod place;
mod text;
mod variadic;

use std::ffi::CStr;

pub use array::{Array, one_union_member};
pub use place::Place;
pub use text::{Text, TextOnce};
pub use variadic::variadic_arguments;

use crate::call::Type;
use crate::handle::{self, Handle};
use crate::number;
use crate::scope::Scope;
use crate::throw::{self, Outcome, Printable, TYPE_ERROR, Thrown, rarely, unlikely};
use crate::zend::{Tag, Zval, api};

/// How a value of another type converts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// As a weak-mode argument does.
    Weak,
    /// The same, and null is zero without a word: a callback that returns nothing.
    WeakOrZero,
    /// As PHP's casts do.
    Cast,
}

/// An argument, an element or a callback's result, and where it came from. A missing key is undefined, and zero.
#[derive(Clone, Copy)]
pub struct Input {
    value: Zval,
    pub place: Place,
}

impl Input {
    /// # Safety
    /// The value is no reference, and stays alive while the input is used.
    #[inline(always)]
    pub(crate) unsafe fn new(value: Zval, place: Place) -> Input {
        Input { value, place }
    }

    #[inline(always)]
    pub(crate) fn value(self) -> Zval {
        self.value
    }

    #[inline(always)]
    pub fn is(self, tag: Tag) -> bool {
        self.value.tag() == tag
    }

    #[inline(always)]
    pub fn is_null(self) -> bool {
        self.value.tag() <= Tag::NULL
    }

    #[inline(always)]
    pub fn is_present(self) -> bool {
        !self.is(Tag::UNDEF)
    }

    /// An argument that the guard has found to be an int.
    #[inline(always)]
    pub fn guarded_int(self) -> i64 {
        self.value.as_int()
    }

    /// An argument that the guard has found to be a float or an int.
    #[inline(always)]
    pub fn guarded_float(self) -> f64 {
        if self.is(Tag::FLOAT) {
            return self.value.as_float();
        }
        unlikely(self.value.as_int() as f64)
    }

    /// An int that fits, without any conversion.
    #[inline(always)]
    pub fn exact_int<T: TryFrom<i64>>(self) -> Option<T> {
        self.is(Tag::INT).then(|| T::try_from(self.value.as_int()).ok()).flatten()
    }

    #[inline(always)]
    pub fn exact_float(self) -> Option<f64> {
        self.is(Tag::FLOAT).then(|| self.value.as_float())
    }

    /// Anything that needs no releasing, to be ignored.
    #[inline(always)]
    pub fn uncounted(self) -> Option<()> {
        (!self.value.is_counted()).then_some(())
    }

    #[inline(always)]
    pub fn int(self, rule: Rule) -> Outcome<i64> {
        Ok(if self.is(Tag::INT) { self.value } else { self.converted(Type::Int, rule)? }.as_int())
    }

    #[inline(always)]
    pub fn float(self, rule: Rule) -> Outcome<f64> {
        match self.value.tag() {
            Tag::FLOAT | Tag::INT => Ok(self.guarded_float()),
            _ => Ok(self.converted(Type::Float, rule)?.as_float()),
        }
    }

    #[inline(always)]
    pub fn bool(self, rule: Rule) -> Outcome<bool> {
        match self.value.tag() {
            Tag::TRUE | Tag::FALSE => Ok(self.is(Tag::TRUE)),
            _ => Ok(self.converted(Type::Bool, rule)?.tag() == Tag::TRUE),
        }
    }

    /// The int that an out-parameter starts as: this number, or else zero.
    #[inline(always)]
    pub fn initial_int(self) -> Outcome<Input> {
        let place = self.place;
        let int = move |number: Zval| match number.tag() {
            Tag::INT => Ok(number.as_int()),
            _ => number::narrow(number::truncate(number.as_float(), place)?, place),
        };
        let value = if self.is(Tag::INT) { self.value.as_int() } else { self.other_initial(int)? };
        Ok(Input { value: Zval::int(value), ..self })
    }

    #[inline(always)]
    pub fn initial_float(self) -> Outcome<Input> {
        let float = move |value| Ok(Input { value, ..self }.guarded_float());
        let value = if self.is(Tag::FLOAT) { self.value.as_float() } else { self.other_initial(float)? };
        Ok(Input { value: Zval::float(value), ..self })
    }

    #[inline(always)]
    fn other_initial<T: Default>(self, read: impl FnOnce(Zval) -> Outcome<T>) -> Outcome<T> {
        let value = self.value;
        if self.is_null() {
            return Ok(T::default());
        }
        rarely(move || {
            let mut number = Zval::int((value.tag() == Tag::TRUE).into());
            match value.tag() {
                Tag::INT | Tag::FLOAT => number = value,
                // SAFETY: the tag says that it is a string.
                Tag::STRING => unsafe { api::psi_read_number(value.as_pointer(), &mut number) },
                _ => {}
            }
            read(number)
        })
    }

    /// A handle, or `None` for null.
    #[inline(always)]
    pub fn handle(self) -> Outcome<Option<Handle>> {
        // SAFETY: the tag says that it is an object.
        unsafe {
            match self.value.tag() {
                Tag::OBJECT if handle::is_handle(self.value.as_pointer()) => Ok(Some(self.guarded_handle())),
                Tag::UNDEF | Tag::NULL => Ok(None),
                _ => Err(self.wrong_type("handle")),
            }
        }
    }

    /// A handle that is no plain argument, and so must be marked as in use here, until `scope` ends.
    pub fn pinned_handle(self, scope: &Scope) -> Outcome<Option<Handle>> {
        let handle = self.handle()?;
        if let Some(handle) = handle {
            handle.pin();
            // SAFETY: an input is alive, and the entry is new.
            unsafe { (*scope.hold_entry(self.value.shared())).pins = true };
        }
        Ok(handle)
    }

    /// The same for a list's element, where NULL would end the list or be followed.
    pub fn some_pinned_handle(self, scope: &Scope) -> Outcome<Handle> {
        self.pinned_handle(scope)?.ok_or_else(|| self.wrong_type("handle"))
    }

    /// Refuses the NULL that this input gave for a parameter that C declares `nonnull`.
    #[inline(always)]
    pub fn required(self, pointer: *mut u8) -> Outcome<*mut u8> {
        if pointer.is_null() {
            Err(self.place.throw(throw::VALUE_ERROR, format_args!("must not be null")))
        } else {
            Ok(pointer)
        }
    }

    /// # Safety
    /// The guard has found it to be a handle.
    #[inline(always)]
    pub unsafe fn guarded_handle(self) -> Handle {
        // SAFETY: the caller's promise.
        unsafe { Handle::of(self.value.as_pointer(), self.place) }
    }

    /// The same value, kept alive by `scope`.
    pub fn held_by(self, scope: &Scope) -> Input {
        if self.value.is_counted() {
            // SAFETY: an input is alive.
            scope.hold(unsafe { self.value.shared() });
        }
        self
    }

    #[inline(always)]
    fn converted(self, to: Type, rule: Rule) -> Outcome<Zval> {
        rarely(move || convert(&self, to, rule))
    }

    #[inline(always)]
    fn wrong_type(self, expected: &str) -> Thrown {
        rarely(move || {
            // SAFETY: PHP returns a C string that lives as long as the value.
            let given = Printable(unsafe { CStr::from_ptr(api::psi_describe(&self.value)) }.to_bytes());
            self.place.throw(TYPE_ERROR, format_args!("must be of type {expected}, {given} given"))
        })
    }
}

/// A converted copy, which the caller owns.
fn convert(input: &Input, to: Type, rule: Rule) -> Outcome<Zval> {
    let tag = to.scalar_tag().unwrap_or(Tag::ARRAY);
    if rule == Rule::Weak && input.is(Tag::NULL) {
        input.place.deprecate_null(to.name())?;
    }
    // SAFETY: an input is alive, and the copy is counted.
    unsafe {
        let mut copy = if input.is_null() { Zval::NULL } else { input.value.shared() };
        if rule == Rule::Cast || input.is_null() {
            api::psi_cast(&mut copy, tag);
        } else if !api::psi_coerce(&mut copy, tag, input.place.argument) {
            input.wrong_type(to.name());
        }
        throw::check().map(|()| copy).inspect_err(|_| copy.release())
    }
}
