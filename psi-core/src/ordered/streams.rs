//! `stream_read` and `stream_write`.

use super::pass::Pass;
use crate::callback::callable::check_entry;
use crate::fault::throw::{self, Outcome};
use crate::fault::unwind;
use crate::memory::raw::Pointer;
use crate::value::input::Input;
use crate::zend::api;

impl Pass<'_> {
    /// A wrapper or a filter is script code, which must not get at the C object that the bytes may belong to.
    ///
    /// # Safety
    /// `bytes` is valid for that length.
    pub unsafe fn transfer(&self, stream: Input, writes: bool, bytes: Pointer, length: usize) -> Outcome<i64> {
        check_entry()?;
        let (resource, mut count) = (stream.stream()?, 0);
        if length > 0 {
            // SAFETY: the caller's promise, and the stream is open.
            self.apart(&mut || count = unsafe { api::psi_stream_transfer(resource, writes, bytes, length) });
            unwind::pending().and_then(|()| throw::check())?;
        }
        let verb = if writes { "written" } else { "read" };
        match count {
            ..0 => Err(stream.place.throw("RuntimeException", format_args!("could not be {verb}"))),
            _ => Ok(count as i64),
        }
    }
}
