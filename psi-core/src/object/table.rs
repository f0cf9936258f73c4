//! Telling a handle from other objects.

use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use crate::zend::api::{zend_object, zend_object_handlers};

/// The `free_obj` that the handlers of all handle classes have.
static MARK: AtomicPtr<()> = AtomicPtr::new(ptr::null_mut());

#[inline(always)]
fn mark_of(handlers: &zend_object_handlers) -> *mut () {
    handlers.free_obj.map_or(ptr::null_mut(), |free| free as *mut ())
}

pub(super) fn recognize(handlers: &zend_object_handlers) {
    MARK.store(mark_of(handlers), Relaxed);
}

/// # Safety
/// The object is alive.
#[inline(always)]
pub(crate) unsafe fn is_handle(object: *mut zend_object) -> bool {
    // SAFETY: the caller's promise.
    mark_of(unsafe { &*(*object).handlers }) == MARK.load(Relaxed)
}
