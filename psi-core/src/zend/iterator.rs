//! The objects of generators, which `iterator.c` gives PHP's `Iterator`.

use std::ffi::{c_char, c_void};

use super::api::{zend_execute_data, zend_object};
use super::zval::Zval;

/// The start of `psi_iterator`.
#[repr(C)]
pub struct IteratorObject {
    /// Both are null unless the body waits at a `yield`.
    pub key: Zval,
    pub current: Zval,
    /// Null once it has ended.
    pub body: *mut c_void,
    /// Runs the body to its next `yield` or its end.
    pub resume: Option<unsafe extern "C" fn(*mut IteratorObject)>,
    pub is_running: bool,
}

/// Each is called only for a body that has not ended and is not running.
#[repr(C)]
pub struct IteratorHooks {
    /// Ends it where it is.
    pub close: unsafe extern "C" fn(*mut IteratorObject),
    /// Adds what it holds to the collector's buffer.
    pub show_values: unsafe extern "C" fn(*mut IteratorObject, *mut c_void),
}

unsafe extern "C" {
    pub fn psi_register_iterator(name: *const c_char, hooks: *const IteratorHooks);
    /// One without a body.
    pub fn psi_new_iterator(out: *mut Zval) -> *mut IteratorObject;
    /// Closes the first one after this position among PHP's objects, even if a fatal error has left it running.
    /// False if there is none.
    pub fn psi_close_next_iterator(position: *mut u32) -> bool;
    /// Closes those that were made while the request was ending. PHP is inactive, and no handle has been freed since.
    pub fn psi_close_late_iterators();
    /// Makes `frame` one of the running function, so that errors and traces name that when its body goes on.
    pub fn psi_init_resumed_frame(frame: *mut zend_execute_data, this: *mut zend_object, count: u32);
    /// Whether the request has had a fatal error.
    pub fn psi_has_bailed_out() -> bool;
    /// Sends the running script to its handler, for an exception that was thrown under such a frame.
    pub fn psi_rethrow_in_script();
}
