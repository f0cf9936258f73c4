//! PHP's streams, on their way to C.

use std::ffi::c_void;

use super::input::{Input, Rule};
use super::memo::{Memo, Target};
use crate::fault::throw::{self, Outcome, TYPE_ERROR, VALUE_ERROR};
use crate::zend::{Tag, Zval, api};

pub(crate) const NO_OPEN_STREAM: &str = "must be an open stream";

/// # Safety
/// The value is alive.
#[inline]
pub(crate) unsafe fn is_open_stream(value: &Zval) -> bool {
    // SAFETY: the caller's promise.
    value.tag() == Tag::RESOURCE && unsafe { api::psi_is_open_stream(value.as_pointer()) }
}

impl Input {
    /// Its resource. Any script code can close it, so it is asked for at each use.
    pub(crate) fn stream(self) -> Outcome<*mut c_void> {
        match self.value.tag() {
            // SAFETY: an input is alive.
            _ if unsafe { is_open_stream(&self.value) } => Ok(self.value.as_pointer()),
            Tag::RESOURCE => Err(self.place.throw(TYPE_ERROR, format_args!("{NO_OPEN_STREAM}"))),
            _ => Err(self.wrong_type("resource")),
        }
    }

    /// `stream_fd`. A filter or an error handler may run, and may close the stream.
    pub fn descriptor(self, memo: Option<&Memo>) -> Outcome<i32> {
        let descriptor = self.converted(Target::Descriptor, Rule::Weak, memo)?.as_int() as i32;
        self.stream()?;
        match descriptor {
            ..0 => Err(self.place.throw(VALUE_ERROR, format_args!("must be a stream that has a file descriptor"))),
            _ => Ok(descriptor),
        }
    }

    /// Its descriptor, or -1.
    pub(super) fn cast_stream(self) -> Outcome<Zval> {
        // SAFETY: the stream is open.
        let descriptor = unsafe { api::psi_stream_descriptor(self.stream()?) };
        throw::check().map(|()| Zval::int(descriptor.into()))
    }
}
