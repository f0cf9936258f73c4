//! PHP strings on their way to C.

use super::input::{Input, Rule};
use super::memo::{Memo, Target};
use crate::fault::place::Place;
use crate::fault::throw::{Outcome, VALUE_ERROR};
use crate::memory::latest::Latest;
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::{Entry, Key, Scope};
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
    pub fn text_or_null(self, rule: Rule, scope: &Scope, memo: Option<&Memo>) -> Outcome<Text> {
        if self.is_null() { Ok(Text(self)) } else { self.text(rule, scope, memo) }
    }

    #[inline(always)]
    pub fn text(self, rule: Rule, scope: &Scope, memo: Option<&Memo>) -> Outcome<Text> {
        if self.is(Tag::STRING) {
            return Ok(Text(self));
        }
        // An int always gives the same digits, and runs no script code.
        let memo = memo.filter(|_| !self.is(Tag::INT));
        let value = self.converted_in(scope, Target::String, rule, memo)?;
        Ok(Text(Input { value, ..self }))
    }
}

impl Text {
    /// Empty for null. The caller chooses a lifetime within the call.
    #[inline(always)]
    pub(crate) fn bytes<'call>(self) -> &'call [u8] {
        // SAFETY: an input is alive for the call.
        if self.0.is(Tag::STRING) { unsafe { ZendString::as_slice(self.0.value.as_pointer()) } } else { &[] }
    }

    #[inline(always)]
    pub(crate) fn place(self) -> Place {
        self.0.place
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.bytes().len()
    }

    /// See [`Input::held`].
    #[inline]
    pub fn held(self, scope: &Scope) -> Text {
        Text(self.0.held(scope))
    }

    #[inline(always)]
    pub(crate) fn input(self) -> Input {
        self.0
    }

    /// PHP's own bytes, which C must not change.
    #[inline(always)]
    pub fn borrowed(self) -> Pointer {
        if self.0.is(Tag::STRING) { ZendString::bytes(self.0.value.as_pointer()) } else { NULL }
    }

    /// A copy that C may change.
    #[inline]
    pub fn copied(self, scope: &Scope, is_bounded: bool) -> Pointer {
        // SAFETY: the entry is new.
        if self.0.is_null() { NULL } else { unsafe { (*self.copy_into(scope, is_bounded)).start } }
    }

    #[inline]
    pub(crate) fn copy_into(self, scope: &Scope, is_bounded: bool) -> *mut Entry {
        let copy = scope.push_bytes(self.length() + 1, 1, is_bounded);
        // SAFETY: both have that many bytes, since a PHP string ends in a NUL.
        unsafe { (*copy).start.copy_from_nonoverlapping(self.borrowed(), self.length() + 1) };
        copy
    }

    /// Its bytes, for as long as `scope` lasts. Equal strings share them, so storing one again takes no memory.
    pub fn stored(self, scope: &Scope) -> Pointer {
        let Some(key) = self.key(0) else { return NULL };
        let known = scope.find(key).map(|known| Text(Input { value: known.value, ..self.0 }));
        if let Some(known) = known.filter(|known| known.0.is(Tag::STRING) && known.bytes() == self.bytes()) {
            return known.borrowed();
        }
        // SAFETY: an input is alive, and the entry is this scope's.
        unsafe { scope.file(key, scope.hold(self.0.value.shared())) };
        self.borrowed()
    }

    /// The same for text that C may change: a copy serves the same `site` again as long as C has not.
    pub fn stored_copy(self, scope: &Scope, site: usize) -> Pointer {
        let Some(key) = self.key(site as u64) else { return NULL };
        // SAFETY: an entry without a value has `size` bytes, and the new one is this scope's.
        unsafe {
            let is_copy = |known: &&Entry| known.value.tag() == Tag::NULL && known.size == self.length() + 1;
            let is_unchanged =
                |known: &&Entry| libc::memcmp(known.start.cast(), self.borrowed().cast(), known.size) == 0;
            if let Some(known) = scope.find(key).filter(is_copy).filter(is_unchanged) {
                return known.start;
            }
            let copy = self.copy_into(scope, false);
            scope.file(key, copy);
            (*copy).start
        }
    }

    /// A copy that C may change. One that the former call had serves again, since C may be half-way through it, as
    /// `getopt` is in `-abc`.
    pub fn renewed(self, latest: Latest<'_>) -> Pointer {
        let Some(key) = self.key(0) else { return NULL };
        let equal_in = |scope: &Scope| {
            let known = Text(Input { value: scope.find(key)?.value, ..self.0 });
            (known.bytes() == self.bytes()).then_some(known.0.value)
        };
        if let Some(known) = equal_in(latest.scope()) {
            return ZendString::bytes(known.as_pointer());
        }
        // SAFETY: the former scope holds its strings, a new string has room for the bytes and the NUL, and the entry is
        // the current scope's.
        unsafe {
            let copy = equal_in(latest.former()).map(|known| known.shared()).unwrap_or_else(|| {
                let copy = ZendString::allocate(self.length());
                ZendString::bytes(copy).copy_from_nonoverlapping(self.borrowed(), self.length() + 1);
                Zval::string(copy)
            });
            latest.scope().file(key, latest.scope().hold(copy));
            ZendString::bytes(copy.as_pointer())
        }
    }

    fn key(self, salt: u64) -> Option<Key> {
        self.hash().map(|hash| Key::Hash(hash ^ salt))
    }

    /// `None` for null.
    pub(crate) fn hash(self) -> Option<u64> {
        // SAFETY: an input is alive.
        self.0.is(Tag::STRING).then(|| unsafe { ZendString::hash_of(self.0.value.as_pointer()) })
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

/// A number that no other use of this macro has.
#[doc(hidden)]
#[macro_export]
macro_rules! __place_in_text {
    () => {{
        static MARK: u8 = 0;
        (&raw const MARK).addr()
    }};
}
