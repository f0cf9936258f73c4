//! C values on their way to PHP.

use super::input::Input;
use crate::fault::throw::{self, Outcome, Thrown, UNEXPECTED_VALUE};
use crate::fault::unwind::protect;
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::zend::string::StaticString;
use crate::zend::{Tag, ZendString, Zval, api};

/// A zval that holds null and is written once. An array is put in before it is filled, so whoever owns the outermost
/// one owns everything, however far a conversion gets.
#[derive(Clone, Copy)]
pub struct Out(pub(crate) *mut Zval);

impl Out {
    /// # Safety
    /// The zval holds null, and outlives the `Out`.
    #[inline(always)]
    pub unsafe fn new(zval: *mut Zval) -> Out {
        Out(zval)
    }

    /// The value that `write` produces, which the caller owns.
    #[inline(always)]
    pub(crate) fn build(write: impl FnOnce(Out) -> Outcome) -> Outcome<Zval> {
        let mut value = Zval::NULL;
        let outcome = write(Out(&raw mut value));
        // SAFETY: the value is ours.
        outcome.map(|()| value.get()).inspect_err(|_| unsafe { value.release() })
    }

    #[inline(always)]
    pub(crate) fn set(self, value: Zval) {
        // SAFETY: the zval outlives this.
        unsafe { (*self.0).set(value) }
    }

    #[inline(always)]
    pub fn bool(self, value: bool) {
        self.set(Zval::bool(value));
    }

    #[inline(always)]
    pub fn int(self, value: i64) {
        self.set(Zval::int(value));
    }

    #[inline(always)]
    pub fn float(self, value: f64) {
        self.set(Zval::float(value));
    }

    #[inline(always)]
    pub fn bytes(self, bytes: &[u8]) {
        self.set(ZendString::copy(bytes));
    }

    /// A literal.
    #[inline(always)]
    pub fn interned<const N: usize>(self, string: &'static StaticString<N>) {
        self.set(string.as_zval());
    }

    /// A PHP value as it is. A missing key is null.
    #[inline(always)]
    pub fn value(self, input: Input) {
        if input.is_present() {
            // SAFETY: an input is alive.
            self.set(unsafe { input.value.shared() });
        }
    }

    /// The key of `$x[]`.
    #[inline(always)]
    pub fn next_key(self) {
        self.set(Zval::UNDEF);
    }

    #[inline(always)]
    pub fn empty_array(self) {
        self.set(Zval::EMPTY_ARRAY);
    }

    pub fn int_in_decimal(self, value: i128) {
        self.bytes(itoa::Buffer::new().format(value).as_bytes());
    }

    pub fn float_in_decimal(self, value: f64) {
        // PHP 8.5 would warn, and so run an error handler.
        if value.is_nan() {
            return self.bytes(b"NAN");
        }
        self.float(value);
        // SAFETY: the zval holds a float.
        unsafe { api::psi_cast(self.0, Tag::STRING) };
    }

    /// # Safety
    /// `text` is a C string.
    #[inline(always)]
    pub unsafe fn c_string(self, text: Pointer) {
        // SAFETY: the caller's promise.
        self.bytes(unsafe { std::ffi::CStr::from_ptr(text.cast()) }.to_bytes());
    }

    /// As [`Out::c_string`], where a bailout must not skip a free: see `Frame::is_quiet`.
    ///
    /// # Safety
    /// `text` is a C string.
    #[inline(always)]
    pub unsafe fn c_string_quietly(self, text: Pointer) -> Outcome {
        const LONGEST_UNPROTECTED: usize = 64 << 10;
        // SAFETY: the caller's promise.
        let bytes = unsafe { std::ffi::CStr::from_ptr(text.cast()) }.to_bytes();
        if bytes.len() <= LONGEST_UNPROTECTED {
            self.bytes(bytes);
        } else {
            // SAFETY: copying holds nothing that needs dropping.
            self.set(throw::rarely(move || unsafe { protect(|| Ok(ZendString::copy(bytes))) })?);
        }
        Ok(())
    }

    /// An array of `size` chars, up to its first NUL.
    ///
    /// # Safety
    /// `text` is valid for that many bytes.
    #[inline]
    pub unsafe fn chars(self, text: Pointer, size: usize) {
        // SAFETY: the caller's promise.
        self.bytes(unsafe { std::slice::from_raw_parts(text, libc::strnlen(text.cast(), size)) });
    }

    /// # Safety
    /// `start` is valid for `length` bytes.
    #[inline(always)]
    pub unsafe fn raw_bytes(self, start: Pointer, length: usize) {
        // SAFETY: the caller's promise.
        self.bytes(unsafe { std::slice::from_raw_parts(start, length) });
    }

    /// As [`Out::raw_bytes`], but a `buffer` becomes the string itself, and `start` dangles afterwards.
    ///
    /// # Safety
    /// `start` is valid for `length` bytes.
    #[inline]
    pub unsafe fn buffer(self, start: Pointer, length: usize, scope: &Scope) {
        // SAFETY: the caller's promise; nobody else has a buffer's string.
        unsafe {
            match (length > 1).then(|| scope.take_buffer(start)).flatten() {
                Some(string) => self.set(Zval::string(ZendString::truncate(string, length))),
                None => self.raw_bytes(start, length),
            }
        }
    }
}

/// Checks that `count` elements of `stride` bytes lie within `room` bytes.
#[inline(always)]
pub fn checked_length(count: i128, stride: usize, room: usize, source: &str) -> Outcome<usize> {
    #[cold]
    fn bad_length(count: i128, most: usize, source: &str) -> Thrown {
        match count {
            ..0 => throw::from_function(UNEXPECTED_VALUE, format_args!("The length {source} is negative: {count}")),
            _ => throw::from_function(
                UNEXPECTED_VALUE,
                format_args!("The length {source} is {count}, but there is room for {most}"),
            ),
        }
    }
    match fitting_length(count, stride, room) {
        Some(length) => Ok(length),
        None => Err(bad_length(count, most_elements(stride, room), source)),
    }
}

/// The same without an exception.
#[inline(always)]
pub fn fitting_length(count: i128, stride: usize, room: usize) -> Option<usize> {
    (0..=most_elements(stride, room) as i128).contains(&count).then_some(count as usize)
}

#[inline(always)]
fn most_elements(stride: usize, room: usize) -> usize {
    // No process has more memory than this, so a longer length is an error code or garbage.
    room.min(1 << 47) / stride.max(1)
}
