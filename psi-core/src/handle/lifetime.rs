//! Making handles, and freeing each once, children before parents.
//!
//! A child holds a reference to each parent, which orders them as long as PHP goes by reference counts. The collector
//! and the shutdown do not, so a parent also counts its children and, if let go early, leaves its freeing to the last.
//! In both of those cases PHP keeps every object's memory until all have been let go.

use std::ffi::c_int;
use std::ptr;

use ext_php_rs::ffi;

use super::class::{self, ANONYMOUS, CType, Class, ClassEntry};
use super::{Handle, Object, Role, loan};
use crate::memory::{NULL, Pointer};
use crate::output::Out;
use crate::scope::Scope;
use crate::zend::api::{self, zend_object};
use crate::zend::memory;
use crate::{thread, unwind};

pub(super) struct Link {
    pub parent: &'static Object,
    next: *mut Link,
}

/// A handle made before its pointer exists, so that nothing can fail between acquiring the pointer and owning it.
#[derive(Clone, Copy)]
pub struct NewHandle(&'static Object);

impl NewHandle {
    pub fn of_class(class: &'static Class, role: Role, scope: &Scope) -> NewHandle {
        let handle = NewHandle::new(class.entry, class.c_type, role, scope);
        handle.0.free.set(class.free.filter(|_| role == Role::Owner));
        handle
    }

    pub fn anonymous(c_type: &'static CType, role: Role, scope: &Scope) -> NewHandle {
        NewHandle::new(&ANONYMOUS, c_type, role, scope)
    }

    fn new(entry: &ClassEntry, c_type: &'static CType, role: Role, scope: &Scope) -> NewHandle {
        // SAFETY: the class is registered, and the scope keeps the object alive.
        let object = unsafe { Object::of(class::create(entry.get())) };
        scope.hold_handle(object.as_zval(), role == Role::Loan);
        object.c_type.set(c_type);
        object.role.set(role);
        NewHandle(object)
    }

    pub fn with_parent(self, parent: Option<Handle>) -> NewHandle {
        let Some(Handle { object: mut parent, .. }) = parent else { return self };
        if parent.role.get() == Role::Loan && self.0.role.get() == Role::View {
            parent = loan::first_loan(parent);
            self.0.role.set(Role::Loan);
            // SAFETY: the scope keeps the object alive.
            parent.kept.hold_handle(unsafe { self.0.as_zval().shared() }, true);
        }
        self.0.parents.set(memory::boxed(Link { parent, next: self.0.parents.get() }));
        parent.children.set(parent.children.get() + 1);
        // SAFETY: a handle is alive.
        unsafe { parent.as_zval().shared() };
        self
    }

    #[inline]
    pub fn adopt(self, pointer: Pointer) -> NewHandle {
        self.0.pointer.set(pointer);
        self
    }

    #[inline]
    pub fn publish(self, out: Out) {
        // SAFETY: the scope keeps the object alive.
        out.set(unsafe { self.0.as_zval().shared() });
    }
}

/// What becomes of kept callbacks that C calls while it frees an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callbacks {
    Run,
    /// The collector or the shutdown is at work, and may have destroyed any callable already.
    Muted,
}

/// Releasing a value can run a destructor, whose fatal error must not leave parents waiting for a child for good.
fn protected(release: impl FnOnce()) {
    _ = unwind::protect(|| {
        release();
        Ok(())
    });
}

/// Frees the C object, and then what it may have needed until now.
fn finish(object: &Object, callbacks: Callbacks) {
    let pointer = object.pointer.replace(NULL);
    // -1 is how `mmap`, `iconv_open` and their like say that they failed.
    if let Some(free) = object.free.get().filter(|_| !pointer.is_null() && pointer.addr() != usize::MAX) {
        let muted = &thread::current().muted;
        let was_muted = muted.replace(callbacks == Callbacks::Muted);
        // SAFETY: the handle owned the pointer, and has now forgotten it.
        unsafe { free(pointer) };
        muted.set(was_muted);
    }
    if !object.kept.is_empty() {
        protected(|| object.kept.release());
    }
}

/// Lets go of an object's parents, and of theirs in turn, without recursion: a chain of views can be long.
pub(super) fn release_parents(object: &Object, callbacks: Callbacks) {
    let mut work = object.parents.replace(ptr::null_mut());
    while !work.is_null() {
        // SAFETY: the links are ours, and each holds a reference to its parent.
        unsafe {
            let Link { parent, next } = work.read();
            memory::free(std::mem::replace(&mut work, next));
            parent.children.set(parent.children.get() - 1);
            if parent.children.get() == 0 && (parent.abandoned.get() || parent.reference_count() == 1) {
                finish(parent, callbacks);
                let mut link = parent.parents.replace(ptr::null_mut());
                while !link.is_null() {
                    (work, link) = (link, std::mem::replace(&mut (*link).next, work));
                }
            }
            protected(|| parent.as_zval().release());
        }
    }
}

/// `dtor_obj`. With the last reference gone, kept callables are still whole, and C may call them as it cleans up.
/// The collector and the shutdown hold a reference of their own here, and other destructors may yet use the handle.
pub(super) unsafe extern "C" fn destruct(php: *mut zend_object) {
    // SAFETY: PHP passes one of our objects.
    let object = unsafe { Object::of(php) };
    if object.reference_count() == 1 {
        dispose(object, Callbacks::Run);
        // A stray call's `Error`, if C's cleaning up made one.
        _ = unwind::pending();
    }
}

/// A fatal error from in here goes on at the end. One that was waiting before belongs to a call with frees yet to run.
fn dispose(object: &Object, callbacks: Callbacks) {
    let was_waiting = thread::current().bailed_out.get();
    finish(object, callbacks);
    release_parents(object, callbacks);
    if !was_waiting {
        unwind::resume_bailout();
    }
}

/// `free_obj`.
pub(super) unsafe extern "C" fn free(php: *mut zend_object) {
    // SAFETY: PHP passes one of our objects.
    unsafe {
        // First, so that no WeakReference leads to it while what it kept is released.
        ffi::zend_object_std_dtor(php);
        let object = Object::of(php);
        object.abandoned.set(true);
        if object.children.get() == 0 && !object.is_finished() {
            dispose(object, Callbacks::Muted);
        }
    }
}

/// `get_gc`.
pub(super) unsafe extern "C" fn references(
    php: *mut zend_object,
    table: *mut *mut ffi::zval,
    count: *mut c_int,
) -> *mut ffi::HashTable {
    // SAFETY: PHP passes one of our objects, whose links and entries are alive.
    unsafe {
        let (object, buffer) = (Object::of(php), api::psi_gc_begin());
        let mut link = object.parents.get();
        while let Some(Link { parent, next }) = link.as_ref() {
            api::psi_gc_add(buffer, &parent.as_zval());
            link = *next;
        }
        object.kept.held().for_each(|entry| api::psi_gc_add(buffer, &raw const (*entry).value));
        api::psi_gc_end(buffer, table, count);
    }
    ptr::null_mut()
}

/// PHP 8.1's CLI closes the standard streams before it frees the last objects, and C may yet write to those as it
/// cleans up. So there the handles that outlived all destructors are freed as the request ends.
#[cfg(not(php82))]
pub(crate) fn free_remaining() {
    let mut index = 1;
    // SAFETY: a bucket below `top` is a live object unless its lowest bit is set. Freeing one can change the store.
    unsafe {
        while index < (*api::executor()).objects_store.top as usize {
            let php = *(*api::executor()).objects_store.object_buckets.add(index);
            if php.addr() & 1 == 0 && class::is_handle(php) {
                let object = Object::of(php);
                object.abandoned.set(true);
                if object.children.get() == 0 {
                    // What it kept may hold its last reference.
                    let reference = object.as_zval().shared();
                    finish(object, Callbacks::Muted);
                    release_parents(object, Callbacks::Muted);
                    protected(|| reference.release());
                }
            }
            index += 1;
        }
    }
}
