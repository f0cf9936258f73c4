//! The tables of object handlers, by which a handle is told from other objects.

use std::cell::UnsafeCell;
use std::mem::MaybeUninit;

use crate::zend::api::{zend_object, zend_object_handlers};

struct Tables(UnsafeCell<MaybeUninit<[zend_object_handlers; 2]>>);

// SAFETY: they are written only while PHP starts the module, on one thread.
unsafe impl Sync for Tables {}

static TABLES: Tables = Tables(UnsafeCell::new(MaybeUninit::uninit()));

/// PHP looks at the table to tell whether an object can be cloned.
#[inline(always)]
pub(super) fn handlers(clones: bool) -> *mut zend_object_handlers {
    TABLES.0.get().cast::<zend_object_handlers>().wrapping_add(clones.into())
}

/// # Safety
/// The object is alive.
#[inline(always)]
pub(crate) unsafe fn is_handle(object: *mut zend_object) -> bool {
    // SAFETY: the caller's promise.
    unsafe { (*object).handlers }.addr().wrapping_sub(handlers(false).addr()) < size_of::<Tables>()
}
