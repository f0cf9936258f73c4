//! What becomes of the request's belongings when it ends.

use std::ffi::c_void;
use std::ptr;

use super::belongings::Belongings;
use super::home::Home;
use super::lifetime::{self, protected};
use super::members::RequestSlot;
use super::{holds, known, persistent};
use crate::memory::request::request_scope;
use crate::memory::token;
use crate::zend::{Tag, Zval, heap};

fn empty_slots() -> Vec<Zval> {
    [RequestSlot::empty_all(), Home::REQUEST.belongings().empty_slots(|_| true)].concat()
}

/// Releases the objects and arrays, while PHP can still destroy them. The bytes stay: handles are freed later.
pub(crate) fn release_objects() {
    let (holds, values) = (Home::REQUEST.belongings().take_holds(), empty_slots());
    // SAFETY: they have been removed.
    holds.into_iter().for_each(|hold| unsafe { holds::end(hold, request_scope()) });
    values.into_iter().filter(Zval::is_counted).for_each(|value| protected(|| _ = request_scope().hold(value)));
    protected(|| request_scope().release_objects());
    persistent::release_handles();
}

/// Frees the rest. PHP has by now disposed of every object, whoever held it.
pub(crate) fn release_after_request() {
    let belongings = Home::REQUEST.belongings();
    // SAFETY: the holds and the references are ours, and then nothing is left that uses a state.
    unsafe {
        for hold in belongings.take_holds() {
            request_scope().absorb(&hold.scope);
            heap::free(ptr::from_ref(hold).cast_mut());
        }
        empty_slots().into_iter().filter(|value| value.tag() == Tag::STRING).for_each(|value| value.release_scalar());
        belongings.clear();
    }
    request_scope().absorb(&belongings.scope);
    request_scope().forget();
    Belongings::forget_waiting();
    known::forget_request();
    token::forget_request();
}

/// # Safety
/// `data` is that of a thread that has ended, and this one is between requests.
pub(crate) unsafe extern "C" fn end_thread(data: *mut c_void) {
    // SAFETY: the caller's promise.
    unsafe {
        lifetime::free_persistent(data);
        release_after_request();
        RequestSlot::free_all();
    }
}
