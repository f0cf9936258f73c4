//! The object handlers that all handle classes share.

use std::ffi::{CStr, c_int};
use std::mem::offset_of;
use std::ptr;

use ext_php_rs::ffi;

use super::class::ClassEntry;
use super::header::Object;
use super::lifetime::{self, Callbacks};
use super::table;
use crate::fault::{attention, unwind};
use crate::zend::api::{self, zend_class_entry, zend_function_entry, zend_object};
use crate::zend::heap;

/// # Safety
/// PHP is starting the module.
pub(crate) unsafe fn init() {
    for clones in [false, true] {
        let handlers = table::handlers(clones);
        // SAFETY: the caller's promise.
        unsafe {
            api::psi_init_handle_handlers(handlers, clones);
            (*handlers).offset = offset_of!(Object, php) as c_int;
            (*handlers).dtor_obj = Some(destruct);
            (*handlers).free_obj = Some(free);
            (*handlers).get_gc = Some(references);
            (*handlers).get_debug_info = Some(debug_info);
        }
    }
}

impl ClassEntry {
    /// # Safety
    /// PHP is starting the module, and `methods` ends in an empty entry.
    pub(crate) unsafe fn register(&self, name: &CStr, methods: &[zend_function_entry]) {
        // SAFETY: the caller's promise.
        self.set(unsafe { api::psi_register_class(name.as_ptr(), methods.as_ptr(), ptr::null_mut(), Some(create)) });
    }
}

/// A closed handle. The classes have no properties, so the object needs no room for any.
pub(super) unsafe extern "C" fn create(class: *mut zend_class_entry) -> *mut zend_object {
    let object = heap::boxed(Object::closed());
    // SAFETY: the object is new, and the class one of ours.
    unsafe {
        let php = (*object).php.get();
        ffi::zend_object_std_init(php, class);
        // From PHP 8.3 on, that has set the standard ones.
        (*php).handlers = table::handlers(!(*class).clone.is_null());
        php
    }
}

unsafe extern "C" fn debug_info(object: *mut zend_object, is_temporary: *mut c_int) -> *mut ffi::HashTable {
    // SAFETY: PHP passes one of our objects, and a flag to set.
    unsafe {
        let object = Object::of(object);
        let name = object.class.get().c_type.name;
        is_temporary.write(1);
        api::psi_handle_debug_info(name.as_ptr(), name.len(), object.is_open())
    }
}

/// `dtor_obj`. With the last reference gone, kept callables are still whole, and C may call them as it cleans up.
/// The collector and the shutdown hold a reference of their own here, and other destructors may yet use the handle.
unsafe extern "C" fn destruct(php: *mut zend_object) {
    // SAFETY: PHP passes one of our objects.
    unsafe {
        let object = Object::of(php);
        if object.reference_count() == 1 {
            dispose(object, Callbacks::Run);
            // A stray call's `Error`, if C's cleaning up made one.
            _ = unwind::pending();
        }
    }
}

/// `free_obj`.
unsafe extern "C" fn free(php: *mut zend_object) {
    // SAFETY: PHP passes one of our objects.
    unsafe {
        // A WeakMap's values go next, whose destructors must not find it. Nor must a WeakReference after that.
        let object = Object::of(php);
        object.abandoned.set(true);
        object.children.update(|count| count + 1);
        ffi::zend_object_std_dtor(php);
        object.children.update(|count| count - 1);
        if object.children.get() == 0 && !lifetime::has_ended(object) {
            dispose(object, Callbacks::Muted);
        }
    }
}

/// A fatal error from in here goes on at the end. One that was waiting before belongs to a call with frees yet to run.
///
/// # Safety
/// PHP is the caller's caller.
unsafe fn dispose(object: &Object, callbacks: Callbacks) {
    let was_waiting = attention::thread().bailed_out.get();
    lifetime::end(object, callbacks);
    if !was_waiting {
        // SAFETY: the caller's promise.
        unsafe { unwind::resume_bailout() };
    }
}

/// `get_gc`.
unsafe extern "C" fn references(
    php: *mut zend_object,
    table: *mut *mut ffi::zval,
    count: *mut c_int,
) -> *mut ffi::HashTable {
    // SAFETY: PHP passes one of our objects, whose parents and values are alive.
    unsafe {
        let (object, buffer) = (Object::of(php), api::psi_gc_begin());
        let held = object.belongings.get().into_iter().flat_map(|belongings| belongings.values());
        object.parents().map(Object::as_zval).chain(held).for_each(|value| api::psi_gc_add(buffer, &value));
        api::psi_gc_end(buffer, table, count);
    }
    ptr::null_mut()
}

/// PHP 8.1's CLI closes the standard streams before it frees the last objects, and C may yet write to those as it
/// cleans up. So there the handles that outlived all destructors are freed as the request ends.
#[cfg(not(php82))]
pub(crate) fn free_remaining() {
    use crate::zend::executor;

    let mut index = 1;
    // SAFETY: a bucket below `top` is a live object unless its lowest bit is set. Freeing one can change the store.
    unsafe {
        while index < (*executor::globals()).objects_store.top as usize {
            let php = *(*executor::globals()).objects_store.object_buckets.add(index);
            if php.addr() & 1 == 0 && table::is_handle(php) {
                let object = Object::of(php);
                object.abandoned.set(true);
                if object.children.get() == 0 {
                    lifetime::end_early(object, Callbacks::Muted);
                }
            }
            index += 1;
        }
    }
}
