//! Handle classes, and the object handlers that they share.

use std::cell::{Cell, UnsafeCell};
use std::ffi::{CStr, c_int};
use std::mem::{MaybeUninit, offset_of};
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use ext_php_rs::ffi;

use super::{Object, Role, lifetime};
use crate::memory::{NULL, Pointer};
use crate::scope::Scope;
use crate::zend::api::{self, zend_class_entry, zend_function_entry, zend_object, zend_object_handlers};
use crate::zend::memory;

pub struct Class {
    pub name: &'static CStr,
    pub c_type: &'static CType,
    pub free: Option<unsafe fn(Pointer)>,
    pub entry: &'static ClassEntry,
}

/// Set anew at each start-up, of which one process can see several.
pub struct ClassEntry(AtomicPtr<zend_class_entry>);

/// A pointer type.
pub struct CType {
    /// As it was written.
    pub name: &'static str,
    /// What it points to, without typedefs or qualifiers.
    pub pointee: &'static str,
}

/// The class of `object` handles.
pub(crate) static ANONYMOUS: ClassEntry = ClassEntry::new();

static VOID: CType = CType { name: "void *", pointee: "void" };

impl CType {
    #[inline]
    pub(super) fn converts_to(&self, other: &CType) -> bool {
        self.pointee == other.pointee || self.pointee == VOID.pointee || other.pointee == VOID.pointee
    }
}

impl Class {
    /// # Safety
    /// The object is alive.
    #[inline(always)]
    pub(crate) unsafe fn has_instance(&self, object: *mut zend_object) -> bool {
        // SAFETY: the caller's promise.
        unsafe { (*object).ce == self.entry.get() }
    }
}

impl ClassEntry {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> ClassEntry {
        ClassEntry(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline(always)]
    pub(super) fn get(&self) -> *mut zend_class_entry {
        self.0.load(Relaxed)
    }

    /// # Safety
    /// PHP is starting the module, and `methods` ends in an empty entry.
    pub(crate) unsafe fn register(&self, name: &CStr, methods: &[zend_function_entry]) {
        // SAFETY: the caller's promise.
        let entry = unsafe { api::psi_register_class(name.as_ptr(), methods.as_ptr(), ptr::null_mut(), Some(create)) };
        self.0.store(entry, Relaxed);
    }
}

struct Handlers(UnsafeCell<MaybeUninit<zend_object_handlers>>);

// SAFETY: it is written only while PHP starts the module, on one thread.
unsafe impl Sync for Handlers {}

static HANDLERS: Handlers = Handlers(UnsafeCell::new(MaybeUninit::uninit()));

/// # Safety
/// PHP is starting the module.
pub(crate) unsafe fn init_handlers() {
    let handlers = HANDLERS.0.get().cast::<zend_object_handlers>();
    // SAFETY: the caller's promise.
    unsafe {
        api::psi_init_handle_handlers(handlers);
        (*handlers).offset = offset_of!(Object, php) as c_int;
        (*handlers).dtor_obj = Some(lifetime::destruct);
        (*handlers).free_obj = Some(lifetime::free);
        (*handlers).get_gc = Some(lifetime::references);
        (*handlers).get_debug_info = Some(debug_info);
    }
}

/// # Safety
/// The object is alive.
#[inline(always)]
pub(crate) unsafe fn is_handle(object: *mut zend_object) -> bool {
    // SAFETY: the caller's promise.
    unsafe { ptr::eq((*object).handlers, HANDLERS.0.get().cast()) }
}

/// A closed handle. The classes have no properties, so the object needs no room for any.
pub(super) unsafe extern "C" fn create(class: *mut zend_class_entry) -> *mut zend_object {
    let object = memory::boxed(Object {
        kept: Scope::new(),
        parents: Cell::new(ptr::null_mut()),
        c_type: Cell::new(&VOID),
        free: Cell::new(None),
        role: Cell::new(Role::Owner),
        abandoned: Cell::new(false),
        children: Cell::new(0),
        pins: Cell::new(0),
        pointer: Cell::new(NULL),
        // SAFETY: it is integers and pointers.
        php: unsafe { std::mem::zeroed() },
    });
    // SAFETY: the object is new, and the class one of ours.
    unsafe {
        let php = (*object).php.get();
        ffi::zend_object_std_init(php, class);
        // From PHP 8.3 on, that has set the standard ones.
        (*php).handlers = HANDLERS.0.get().cast();
        php
    }
}

unsafe extern "C" fn debug_info(object: *mut zend_object, is_temporary: *mut c_int) -> *mut ffi::HashTable {
    // SAFETY: PHP passes one of our objects, and a flag to set.
    unsafe {
        let object = Object::of(object);
        let name = object.c_type.get().name;
        is_temporary.write(1);
        api::psi_handle_debug_info(name.as_ptr(), name.len(), !object.pointer.get().is_null())
    }
}
