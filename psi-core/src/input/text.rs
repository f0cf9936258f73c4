//! PHP strings on their way to C.

use std::cell::Cell;

use super::{Input, Place, Rule};
use crate::call::Type;
use crate::memory::{NULL, Pointer};
use crate::scope::Scope;
use crate::throw::{Outcome, VALUE_ERROR};
use crate::zend::{Tag, ZendString, Zval, api};

/// A string, or null.
#[derive(Clone, Copy)]
pub struct Text(Input);

impl Input {
    /// # Safety
    /// The guard has found it to be a string or null.
    #[inline(always)]
    pub unsafe fn guarded_text(self) -> Text {
        Text(self)
    }

    /// Null stays null.
    #[inline(always)]
    pub fn text_or_null(self, rule: Rule, scope: &Scope) -> Outcome<Text> {
        if self.is_null() { Ok(Text(self)) } else { self.text(rule, scope) }
    }

    #[inline(always)]
    pub fn text(self, rule: Rule, scope: &Scope) -> Outcome<Text> {
        if self.is(Tag::STRING) {
            return Ok(Text(self));
        }
        let value = self.converted(Type::String, rule)?;
        scope.hold(value);
        Ok(Text(Input { value, ..self }))
    }
}

/// Remembers a conversion, since a `__toString` that ran again could give `strlen` another string than `strval` got.
#[derive(Default)]
pub struct TextOnce(Cell<Option<Text>>);

impl TextOnce {
    #[inline(always)]
    pub fn new() -> TextOnce {
        TextOnce::default()
    }

    #[inline(always)]
    pub fn get_or(&self, convert: impl FnOnce() -> Outcome<Text>) -> Outcome<Text> {
        let text = self.0.get().map_or_else(convert, Ok)?;
        self.0.set(Some(text));
        Ok(text)
    }
}

impl Text {
    /// Empty for null. The caller chooses a lifetime within the call.
    #[inline(always)]
    pub(crate) fn bytes<'call>(self) -> &'call [u8] {
        // SAFETY: an input is alive for the call.
        if self.0.is(Tag::STRING) { unsafe { ZendString::as_slice(self.0.value.as_pointer()) } } else { &[] }
    }

    pub(crate) fn value(self) -> Zval {
        self.0.value
    }

    #[inline(always)]
    pub(crate) fn place(self) -> Place {
        self.0.place
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.bytes().len()
    }

    /// PHP's own bytes, which C must not change.
    #[inline(always)]
    pub fn borrowed(self) -> Pointer {
        if self.0.is(Tag::STRING) { ZendString::bytes(self.0.value.as_pointer()) } else { NULL }
    }

    /// A copy that C may change. `named` copies have their bounds remembered.
    #[inline]
    pub fn copied(self, scope: &Scope, named: bool) -> Pointer {
        if self.0.is_null() {
            return NULL;
        }
        let size = self.length() + 1;
        let copy = scope.allocate(size, 1, named);
        // SAFETY: both have that many bytes, since a PHP string ends in a NUL.
        unsafe { copy.copy_from_nonoverlapping(self.borrowed(), size) };
        copy
    }

    #[inline(always)]
    pub fn held_by(self, scope: &Scope) -> Text {
        Text(self.0.held_by(scope))
    }

    #[inline(always)]
    pub fn without_nul(self) -> Outcome<Text> {
        if contains_nul(self.bytes()) {
            return Err(self.place().throw(VALUE_ERROR, format_args!("must not contain any null bytes")));
        }
        Ok(self)
    }

    /// Checks a path against `open_basedir`.
    #[inline]
    pub fn allowed_path(self) -> Outcome<Text> {
        // SAFETY: a PHP string ends in a NUL.
        if self.without_nul()?.0.is_null() || unsafe { api::psi_path_is_allowed(self.borrowed()) } {
            return Ok(self);
        }
        Err(self.place().throw(VALUE_ERROR, format_args!("is not within the paths that open_basedir allows")))
    }

    /// For a parameter declared as an array of `length` bytes, all of which C may read.
    #[inline]
    pub fn at_least(self, length: usize) -> Outcome<Text> {
        if self.length() < length && !self.0.is_null() {
            return Err(self.place().throw(VALUE_ERROR, format_args!("must be at least {length} bytes long")));
        }
        Ok(self)
    }

    /// Fills a zeroed array field with at most `room` bytes.
    ///
    /// # Safety
    /// `field` has that much room.
    #[inline]
    pub unsafe fn store(self, field: Pointer, room: usize) -> Outcome {
        let bytes = self.bytes();
        if bytes.len() > room {
            return Err(self.place().throw(VALUE_ERROR, format_args!("must be at most {room} bytes long")));
        }
        // SAFETY: the caller's promise.
        unsafe { field.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(())
    }
}

#[inline(always)]
fn contains_nul(bytes: &[u8]) -> bool {
    let has_zero_byte = |word: &[u8; 8]| {
        let word = u64::from_ne_bytes(*word);
        word.wrapping_sub(0x0101_0101_0101_0101) & !word & 0x8080_8080_8080_8080 != 0
    };
    match (bytes.first_chunk(), bytes.last_chunk()) {
        (Some(first), Some(last)) if bytes.len() <= 16 => has_zero_byte(first) | has_zero_byte(last),
        // SAFETY: it reads within the slice.
        _ => !bytes.is_empty() && unsafe { !libc::memchr(bytes.as_ptr().cast(), 0, bytes.len()).is_null() },
    }
}
