//! UTF-8 to and from strings of `wchar_t`, `char16_t` and `char32_t`.

use std::slice;

use super::out::Out;
use super::text::Text;
use crate::fault::throw::{self, Outcome, UNEXPECTED_VALUE, VALUE_ERROR};
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::Scope;
use crate::zend::{ZendString, Zval};

/// A unit of UTF-16 or UTF-32.
pub trait Unit: Copy + Default + PartialEq {
    fn encode(text: &str) -> impl Iterator<Item = Self>;
    /// `None` stands for units that are no character.
    fn decode(units: &[Self]) -> impl Iterator<Item = Option<char>>;
}

impl Unit for u16 {
    fn encode(text: &str) -> impl Iterator<Item = u16> {
        text.encode_utf16()
    }

    fn decode(units: &[u16]) -> impl Iterator<Item = Option<char>> {
        char::decode_utf16(units.iter().copied()).map(Result::ok)
    }
}

impl Unit for u32 {
    fn encode(text: &str) -> impl Iterator<Item = u32> {
        text.chars().map(u32::from)
    }

    fn decode(units: &[u32]) -> impl Iterator<Item = Option<char>> {
        units.iter().copied().map(char::from_u32)
    }
}

impl Text {
    /// Of valid UTF-8, without the zero.
    pub(crate) fn count_units<U: Unit>(self) -> usize {
        str::from_utf8(self.bytes()).map_or(0, |text| U::encode(text).count())
    }

    /// A copy that ends in a zero, or NULL for null.
    pub fn wide<U: Unit>(self, scope: &Scope, is_bounded: bool) -> Outcome<Pointer> {
        if self.input().is_null() {
            return Ok(NULL);
        }
        let Ok(text) = str::from_utf8(self.bytes()) else {
            return Err(self.place().throw(VALUE_ERROR, format_args!("must be valid UTF-8")));
        };
        let start = scope.allocate((U::encode(text).count() + 1) * size_of::<U>(), align_of::<U>(), is_bounded);
        for (index, unit) in U::encode(text).chain([U::default()]).enumerate() {
            // SAFETY: there is room for that many.
            unsafe { start.cast::<U>().add(index).write(unit) };
        }
        Ok(start)
    }
}

impl Out {
    /// # Safety
    /// `start` is aligned, and has units up to a zero or for `room` bytes.
    pub unsafe fn wide<U: Unit>(self, start: Pointer, room: usize) -> Outcome {
        let start = start.cast::<U>();
        // SAFETY: the caller's promise.
        let units = unsafe {
            let count = (0..room / size_of::<U>()).take_while(|&index| start.add(index).read() != U::default()).count();
            slice::from_raw_parts(start, count)
        };
        let Some(length) = U::decode(units).map(|character| character.map(char::len_utf8)).sum() else {
            return Err(throw::from_function(UNEXPECTED_VALUE, format_args!("C's wide string is not valid Unicode")));
        };
        let string = ZendString::allocate(length);
        // SAFETY: the string has room for the characters.
        U::decode(units).flatten().fold(ZendString::bytes(string), |end, character| unsafe {
            end.copy_from_nonoverlapping(character.encode_utf8(&mut [0; 4]).as_ptr(), character.len_utf8());
            end.add(character.len_utf8())
        });
        self.set(Zval::string(string));
        Ok(())
    }
}
