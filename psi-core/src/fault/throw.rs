//! Throwing exceptions.

use std::ffi::{CStr, c_char};
use std::fmt::{self, Write};
use std::ptr;

use super::attention;
use crate::zend::{ZendString, Zval, api, executor};

/// PHP code has failed: an exception is pending, or an `exit` or a fatal error is waiting to go on.
// A callback that calls an empty slot, and a `free` where nothing could catch, end with one too.
#[derive(Debug)]
pub struct Thrown(pub(crate) ());

impl fmt::Display for Thrown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a PHP callable has failed")
    }
}

impl std::error::Error for Thrown {}

pub type Outcome<T = ()> = Result<T, Thrown>;

pub(crate) const ERROR: &str = "Error";
pub(crate) const TYPE_ERROR: &str = "TypeError";
pub(crate) const VALUE_ERROR: &str = "ValueError";
pub(crate) const ARITHMETIC_ERROR: &str = "ArithmeticError";
pub(crate) const UNEXPECTED_VALUE: &str = "UnexpectedValueException";

/// Runs a rare path out of line. What it captures is put in memory on that path only, where an argument would be
/// on every path.
#[cold]
#[inline(never)]
pub(crate) fn rarely<T>(path: impl FnOnce() -> T) -> T {
    path()
}

/// Runs a part of a very long body as a function of its own.
#[inline(never)]
pub fn outlined(part: impl FnOnce() -> Outcome) -> Outcome {
    part()
}

/// Marks the path to here as the rarer one.
#[cold]
#[inline]
pub(crate) fn unlikely<T>(value: T) -> T {
    value
}

/// Fails if PHP code that just ran has thrown.
#[inline]
pub(crate) fn check() -> Outcome {
    if executor::exception_is_pending() { Err(Thrown(())) } else { Ok(()) }
}

pub(crate) fn find(class: &str) -> *mut api::zend_class_entry {
    // SAFETY: it reads `len` bytes. A null class is thrown as `Exception`.
    unsafe { api::psi_find_class(class.as_ptr(), class.len()) }
}

/// Nothing can catch an exception while the collector or the shutdown frees a handle, so none is made then.
pub(crate) fn unless_muted(throw: impl FnOnce()) -> Thrown {
    if !attention::is_muted() {
        throw();
    }
    Thrown(())
}

/// Throws `name(): message`, as built-ins do.
#[cold]
pub(crate) fn from_function(class: &str, message: fmt::Arguments<'_>) -> Thrown {
    // SAFETY: the message ends in a NUL.
    unless_muted(|| unsafe { api::psi_throw_from_function(find(class), Message::new(message).as_ptr()) })
}

/// Throws `name(): Argument #1 ($name) message`.
#[cold]
pub(crate) fn about_argument(class: &str, argument: u32, message: fmt::Arguments<'_>) -> Thrown {
    // SAFETY: the format takes one string.
    unless_muted(|| unsafe {
        api::zend_argument_error(find(class), argument, c"%s".as_ptr(), Message::new(message).as_ptr())
    })
}

/// Throws with exactly this message.
#[cold]
pub(crate) fn verbatim(class: &str, message: &[u8], code: i64) -> Thrown {
    // SAFETY: these are a message and a code, and the string is ours.
    unless_muted(|| unsafe {
        let mut values = [ZendString::copy(message), Zval::int(code)];
        api::psi_throw_values(find(class), values.as_mut_ptr(), ptr::null(), 0);
        values[0].release_scalar();
    })
}

/// A `throw` statement.
///
/// # Safety
/// `message` is null or a C string.
#[cold]
pub unsafe fn throw(class: &str, message: *mut u8, code: i64) -> Thrown {
    // SAFETY: the caller's promise.
    verbatim(class, if message.is_null() { b"" } else { unsafe { CStr::from_ptr(message.cast()) }.to_bytes() }, code)
}

#[cold]
pub fn precondition_failed(condition: &str) -> Thrown {
    from_function(VALUE_ERROR, format_args!("The arguments must satisfy {condition}"))
}

#[cold]
pub fn postcondition_failed(condition: &str) -> Thrown {
    from_function(UNEXPECTED_VALUE, format_args!("The result does not satisfy {condition}"))
}

/// A C string on the stack, cut off if it is long. Throwing can bail out, which would leak a `String`.
pub(crate) struct Message {
    bytes: [u8; 1024],
    length: usize,
}

impl Message {
    pub(crate) fn new(text: fmt::Arguments<'_>) -> Message {
        let mut message = Message { bytes: [0; 1024], length: 0 };
        _ = message.write_fmt(text);
        message
    }

    pub(crate) fn as_ptr(&self) -> *const c_char {
        self.bytes.as_ptr().cast()
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.length + text.len();
        self.bytes[..1023].get_mut(self.length..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.length = end;
        Ok(())
    }
}

/// Bytes from a script, fit to print in a message.
pub(crate) struct Printable<'a>(pub &'a [u8]);

impl fmt::Display for Printable<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chunk in self.0[..self.0.len().min(400)].utf8_chunks() {
            for character in chunk.valid().chars() {
                if character == '\0' { formatter.write_str("\\0")? } else { formatter.write_char(character)? }
            }
            write!(formatter, "{}", chunk.invalid().escape_ascii())?;
        }
        Ok(())
    }
}
