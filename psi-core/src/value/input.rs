//! PHP values on their way to C.

use std::ffi::CStr;

use super::long_double::LongDouble;
use super::memo::{Memo, Target, UNREMEMBERED};
use super::number;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome, Printable, TYPE_ERROR, Thrown, rarely, unlikely};
use crate::memory::scope::Scope;
use crate::zend::{Tag, ZendString, Zval, api, classes};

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
    pub(super) value: Zval,
    pub place: Place,
    /// What a [`Memo`] knows it by: the address of its slot in an array, or a small number.
    pub(super) origin: usize,
}

impl Input {
    /// # Safety
    /// The value is no reference, and stays alive while the input is used.
    #[inline(always)]
    pub(crate) unsafe fn new(value: Zval, place: Place) -> Input {
        Input { value, place, origin: 8 * place.argument as usize }
    }

    /// A value that is no argument, and that is converted only once.
    ///
    /// # Safety
    /// As for [`Input::new`].
    #[inline(always)]
    pub(crate) unsafe fn passing(value: Zval, place: Place) -> Input {
        Input { value, place, origin: UNREMEMBERED }
    }

    #[inline(always)]
    pub fn null(place: Place) -> Input {
        Input { value: Zval::NULL, place, origin: UNREMEMBERED }
    }

    /// The value in `slot`, which a memo knows by that address.
    ///
    /// # Safety
    /// As for [`Input::new`], and the slot outlives the memo.
    #[inline(always)]
    pub(crate) unsafe fn in_slot(slot: &Zval, place: Place) -> Input {
        Input { value: slot.get(), place, origin: std::ptr::from_ref(slot).addr() }
    }

    /// Says again where it came from. In a closure, the constant then takes the place of a copy of what was captured.
    #[inline(always)]
    pub fn at(&self, place: Place) -> Input {
        Input { value: self.value.get(), place, origin: self.origin }
    }

    /// Keeps it alive until `scope` ends, whatever becomes of the variable that it came from.
    #[inline(always)]
    pub fn held(self, scope: &Scope) -> Input {
        if self.value.is_counted() {
            // SAFETY: an input is alive.
            scope.hold(unsafe { self.value.shared() });
        }
        self
    }

    /// What `if` makes of it in PHP.
    #[inline]
    pub fn is_truthy(self) -> bool {
        match self.value.tag() {
            Tag::UNDEF | Tag::NULL | Tag::FALSE => false,
            Tag::INT => self.value.as_int() != 0,
            Tag::FLOAT => self.value.as_float() != 0.0,
            Tag::STRING => !matches!(self.string_bytes(), Some(b"" | b"0")),
            Tag::ARRAY => self.array(Rule::Weak).is_ok_and(|array| array.length() > 0),
            _ => true,
        }
    }

    /// Whether both are strings, with the same bytes.
    #[inline(always)]
    pub fn is_same_string(self, other: Input) -> bool {
        self.string_bytes().is_some_and(|bytes| Some(bytes) == other.string_bytes())
    }

    #[inline(always)]
    fn string_bytes(&self) -> Option<&[u8]> {
        // SAFETY: an input is alive, and the tag says that it is a string.
        self.is(Tag::STRING).then(|| unsafe { ZendString::as_slice(self.value.as_pointer()) })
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
    pub fn int(self, rule: Rule, memo: Option<&Memo>) -> Outcome<i64> {
        Ok(if self.is(Tag::INT) { self.value } else { self.converted(Target::Int, rule, memo)? }.as_int())
    }

    #[inline(always)]
    pub fn float(self, rule: Rule, memo: Option<&Memo>) -> Outcome<f64> {
        match self.value.tag() {
            Tag::FLOAT | Tag::INT => Ok(self.guarded_float()),
            _ => Ok(self.converted(Target::Float, rule, memo)?.as_float()),
        }
    }

    /// An int stays exact, which it would not in a float.
    pub fn long_double(self, rule: Rule, memo: Option<&Memo>) -> Outcome<LongDouble> {
        if self.is(Tag::INT) {
            return Ok(LongDouble::from_int(self.value.as_int().into()));
        }
        self.float(rule, memo).map(LongDouble::from_float)
    }

    #[inline(always)]
    pub fn bool(self, rule: Rule, memo: Option<&Memo>) -> Outcome<bool> {
        match self.value.tag() {
            Tag::TRUE | Tag::FALSE => Ok(self.is(Tag::TRUE)),
            _ => Ok(self.converted(Target::Bool, rule, memo)?.tag() == Tag::TRUE),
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

    /// The same where C's type has fractions. It is an int or a float.
    #[inline(always)]
    pub fn initial_real(self) -> Outcome<Input> {
        let value = if self.is(Tag::FLOAT) { Some(self.value) } else { self.other_initial(|number| Ok(Some(number)))? };
        Ok(Input { value: value.unwrap_or(Zval::int(0)), ..self })
    }

    #[inline(always)]
    fn other_initial<T: Default>(self, read: impl FnOnce(Zval) -> Outcome<T>) -> Outcome<T> {
        if self.is_null() {
            return Ok(T::default());
        }
        let value = self.value;
        rarely(move || read(as_number(value).unwrap_or(Zval::int(0))))
    }

    /// The int or float that a bool, a number or a numeric string is. No script code runs.
    pub(crate) fn as_number(self) -> Option<Zval> {
        as_number(self.value)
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

    /// The converted value. Without a memo, the caller owns it.
    #[inline(always)]
    pub(crate) fn converted(self, to: Target, rule: Rule, memo: Option<&Memo>) -> Outcome<Zval> {
        let Input { value, place, origin } = self;
        match memo {
            None => rarely(move || convert(value, &place, to, rule)),
            Some(memo) => rarely(move || memo.recall((value, origin), to, place, || convert(value, &place, to, rule))),
        }
    }

    /// The same for a value that may be counted, and that the memo or else `scope` holds.
    #[inline(always)]
    pub(crate) fn converted_in(self, scope: &Scope, to: Target, rule: Rule, memo: Option<&Memo>) -> Outcome<Zval> {
        let value = self.converted(to, rule, memo)?;
        if memo.is_none() {
            scope.hold(value);
        }
        Ok(value)
    }

    #[inline(always)]
    pub(crate) fn wrong_type(self, expected: &str) -> Thrown {
        let Input { value, place, .. } = self;
        rarely(move || wrong_type(value, &place, expected))
    }
}

fn as_number(value: Zval) -> Option<Zval> {
    let mut number = Zval::NULL;
    match value.tag() {
        Tag::INT | Tag::FLOAT => number = value,
        Tag::FALSE | Tag::TRUE => number = Zval::int((value.tag() == Tag::TRUE).into()),
        // SAFETY: the tag says that it is a string.
        Tag::STRING => unsafe { api::psi_read_number(value.as_pointer(), &mut number) },
        _ => {}
    }
    (number.tag() != Tag::NULL).then_some(number)
}

/// What a `TypeError` says was given.
pub(crate) fn describe(value: &Zval) -> Printable<'_> {
    // SAFETY: PHP returns a C string that lives as long as the value.
    Printable(unsafe { CStr::from_ptr(api::psi_describe(value)) }.to_bytes())
}

fn wrong_type(value: Zval, place: &Place, expected: &str) -> Thrown {
    let given = describe(&value);
    place.throw(TYPE_ERROR, format_args!("must be of type {expected}, {given} given"))
}

/// A converted copy, which the caller owns.
fn convert(value: Zval, place: &Place, to: Target, rule: Rule) -> Outcome<Zval> {
    let (tag, name) = match to {
        Target::Bool => (Tag::TRUE, "bool"),
        Target::Int => (Tag::INT, "int"),
        Target::Float => (Tag::FLOAT, "float"),
        Target::String => (Tag::STRING, "string"),
        Target::Array => (Tag::ARRAY, "array"),
        // SAFETY: an input is alive.
        Target::Descriptor => return unsafe { Input::passing(value, *place) }.cast_stream(),
    };
    // SAFETY: an input is alive.
    if tag == Tag::INT && value.tag() == Tag::OBJECT && unsafe { classes::psi_is_own_case(value.as_pointer()) } {
        // SAFETY: as above.
        return Ok(Zval::int(unsafe { value.value_of_case() }));
    }
    let is_null = value.tag() <= Tag::NULL;
    if rule == Rule::Weak && value.tag() == Tag::NULL {
        place.deprecate_null(name)?;
    }
    // SAFETY: an input is alive, and the copy is counted.
    unsafe {
        let mut copy = if is_null { Zval::NULL } else { value.shared() };
        if rule == Rule::Cast || is_null {
            api::psi_cast(&mut copy, tag);
        } else if !api::psi_coerce(&mut copy, tag, place.argument) {
            wrong_type(value, place, name);
        }
        throw::check().map(|()| copy).inspect_err(|_| copy.release())
    }
}
