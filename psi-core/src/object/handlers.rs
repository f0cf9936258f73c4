//! The object handlers that all handle classes share.

use std::ffi::{CStr, c_int};
use std::mem::offset_of;
use std::ptr;

use ext_php_rs::ffi;

use super::class::{Class, ClassEntry, Described};
use super::header::Object;
use super::lifetime::{self, Callbacks};
use super::table;
use crate::fault::throw::rarely;
use crate::fault::{attention, unwind};
use crate::zend::api::{self, zend_class_entry, zend_function_entry, zend_object};
use crate::zend::{Zval, classes, executor, heap, iterator};

pub type Create = unsafe extern "C" fn(*mut zend_class_entry) -> *mut zend_object;

impl ClassEntry {
    /// # Safety
    /// PHP is starting the module, and `methods` ends in an empty entry.
    pub(crate) unsafe fn register(&self, name: &CStr, methods: &[zend_function_entry], create: Create) {
        // SAFETY: the caller's promise.
        unsafe {
            let entry = api::psi_register_class(name.as_ptr(), methods.as_ptr(), ptr::null_mut(), Some(create));
            let behaviour = classes::psi_new_class(entry, is_open);
            let handlers = &mut (*behaviour).handlers;
            handlers.offset = offset_of!(Object, php) as c_int;
            handlers.dtor_obj = Some(destruct);
            handlers.free_obj = Some(free);
            handlers.get_gc = Some(references);
            handlers.get_debug_info = Some(debug_info);
            table::recognize(handlers);
            self.set(entry, behaviour);
        }
    }
}

/// `create_object`.
pub(crate) unsafe extern "C" fn create_object<C: Described>(_: *mut zend_class_entry) -> *mut zend_object {
    // SAFETY: PHP has the class.
    unsafe { create(C::CLASS) }.php.get()
}

/// A closed handle.
///
/// # Safety
/// The class is registered.
pub(super) unsafe fn create(class: &'static Class) -> &'static Object {
    // SAFETY: the caller's promise, and the object is new.
    unsafe {
        let entry = class.entry.get();
        // Before PHP 8.4, each property has a place, which stays undefined. The first is a part of every object.
        let object = match (*entry).default_properties_count as usize {
            0 | 1 => heap::allocate(size_of::<Object>()),
            places => rarely(move || {
                let size = size_of::<Object>() + (places - 1) * size_of::<Zval>();
                let memory = heap::allocate(size);
                memory.write_bytes(0, size);
                memory
            }),
        };
        let object = object.cast::<Object>();
        object.write(Object::closed(class));
        let php = (*object).php.get();
        ffi::zend_object_std_init(php, entry);
        // From PHP 8.3 on, that has set the standard ones.
        (*php).handlers = class.entry.behaviour().cast();
        &*object
    }
}

/// Whether its properties can be read.
unsafe extern "C" fn is_open(object: *mut zend_object) -> bool {
    // SAFETY: PHP passes one of our objects.
    !unsafe { Object::of(object) }.pointer.get().is_null()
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
/// Once PHP is inactive, no script may run.
unsafe extern "C" fn destruct(php: *mut zend_object) {
    // SAFETY: PHP passes one of our objects.
    unsafe {
        let object = Object::of(php);
        if object.reference_count() == 1 && executor::is_active() {
            dispose(|| lifetime::end(object, Callbacks::Run));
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
        if api::has_attachments(&*php) || !lifetime::has_ended(object) {
            rarely(|| dispose(|| free_with_care(object)));
        } else {
            ffi::zend_object_std_dtor(php);
        }
    }
}

/// PHP does not come back to an object whose freeing a fatal error has cut short.
fn free_with_care(object: &Object) {
    if !executor::is_active() {
        // SAFETY: this is one of PHP's threads.
        lifetime::protected(|| unsafe { iterator::psi_close_late_iterators() });
    }
    object.children.update(|count| count + 1);
    // SAFETY: PHP is freeing it.
    lifetime::protected(|| unsafe { ffi::zend_object_std_dtor(object.php.get()) });
    object.children.update(|count| count - 1);
    if object.children.get() == 0 {
        lifetime::end(object, Callbacks::Muted);
    }
}

/// A fatal error from in here goes on at the end. One that was waiting before belongs to a call with frees yet to run.
///
/// # Safety
/// PHP is the caller's caller.
#[inline(always)]
unsafe fn dispose(end: impl FnOnce()) {
    let was_waiting = attention::thread().bailed_out.get();
    end();
    if !was_waiting && attention::is_needed() {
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
        // An `ArrayObject` stores its elements there.
        (*php).properties
    }
}

/// PHP 8.1's CLI closes the standard streams before it frees the last objects, and C may yet write to those as it
/// cleans up. So there the handles that outlived all destructors are freed as the request ends.
#[cfg(not(php82))]
pub(crate) fn free_remaining() {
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
