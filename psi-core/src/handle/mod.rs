//! PHP objects that wrap a C pointer.

mod class;
mod keep;
mod lifetime;
mod loan;

use std::cell::Cell;
use std::mem::offset_of;

pub(crate) use class::{ANONYMOUS, init_handlers, is_handle};
pub use class::{CType, Class, ClassEntry};
pub use lifetime::NewHandle;
#[cfg(not(php82))]
pub(crate) use lifetime::free_remaining;
pub(crate) use loan::{close_loans, end_loans};

use self::lifetime::{Callbacks, Link};
use crate::input::Place;
use crate::memory::{NULL, Pointer};
use crate::scope::Scope;
use crate::throw::{ERROR, Outcome, TYPE_ERROR, Thrown};
use crate::zend::Zval;
use crate::zend::api::zend_object;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// `to_object`: frees its pointer.
    Owner,
    /// `to_view`: lives off its parent.
    View,
    /// A callback's argument: closed when the callback returns.
    Loan,
}

#[repr(C)]
pub(crate) struct Object {
    kept: Scope,
    /// The handles that this one keeps alive.
    parents: Cell<*mut Link>,
    c_type: Cell<&'static CType>,
    free: Cell<Option<unsafe fn(Pointer)>>,
    role: Cell<Role>,
    /// PHP has let go of the object, and it waits only for its children.
    abandoned: Cell<bool>,
    children: Cell<u32>,
    /// How many running calls are using it.
    pins: Cell<u32>,
    /// Null once closed.
    pointer: Cell<Pointer>,
    php: std::cell::UnsafeCell<zend_object>,
}

impl Object {
    /// # Safety
    /// `object` is a handle that outlives `'a`.
    #[inline(always)]
    unsafe fn of<'a>(object: *mut zend_object) -> &'a Object {
        // SAFETY: a handle's `zend_object` is the last field of an `Object`.
        unsafe { &*object.byte_sub(offset_of!(Object, php)).cast() }
    }

    fn as_zval(&self) -> Zval {
        Zval::object(self.php.get())
    }

    fn is_finished(&self) -> bool {
        self.pointer.get().is_null() && self.parents.get().is_null() && self.kept.is_empty()
    }

    fn reference_count(&self) -> u32 {
        // SAFETY: the object is alive.
        unsafe { (*self.php.get()).gc.refcount }
    }
}

/// A handle that a call has been given.
#[derive(Clone, Copy)]
pub struct Handle {
    object: &'static Object,
    place: Place,
}

impl Handle {
    /// # Safety
    /// `object` is a handle that stays alive while this is used.
    #[inline(always)]
    pub(crate) unsafe fn of(object: *mut zend_object, place: Place) -> Handle {
        // SAFETY: the caller's promise.
        Handle { object: unsafe { Object::of(object) }, place }
    }

    #[inline(always)]
    pub(crate) fn pin(self) {
        self.object.pins.set(self.object.pins.get() + 1);
    }

    #[inline(always)]
    pub(crate) fn unpin(self) {
        self.object.pins.set(self.object.pins.get() - 1);
    }

    #[inline(always)]
    pub fn pointer(self) -> Outcome<Pointer> {
        match self.object.pointer.get() {
            NULL => Err(self.refuse("is closed")),
            pointer => Ok(pointer),
        }
    }

    /// The pointer, where the handle's class does not already say that C expects its type.
    #[inline]
    pub fn pointer_of(self, expected: &CType) -> Outcome<Pointer> {
        let actual = self.object.c_type.get();
        if !actual.converts_to(expected) {
            let complaint = format_args!("must be a handle to {}, a handle to {} given", expected.name, actual.name);
            return Err(self.place.throw(TYPE_ERROR, complaint));
        }
        self.pointer()
    }

    /// `take`, first step: just before the call, when no PHP code can run any more.
    #[inline]
    pub fn check_takeable(self) -> Outcome {
        self.pointer()?;
        match self.object {
            object if object.role.get() != Role::Owner => Err(self.refuse("is a view, which its owner frees")),
            object if object.children.get() > 0 => Err(self.refuse("still has live children or views")),
            object if object.pins.get() > 1 => Err(self.refuse("is in use by a running call")),
            _ => Ok(()),
        }
    }

    /// `take`, second step: C is about to be called.
    #[inline]
    pub fn close(self) {
        self.object.pointer.set(NULL);
    }

    /// `take`, last step: C is done with it, so it needs its parents no longer.
    #[inline]
    pub fn leave_parents(self) {
        lifetime::release_parents(self.object, Callbacks::Run);
    }

    #[inline(always)]
    fn refuse(self, reason: &str) -> Thrown {
        self.place.throw(ERROR, format_args!("{reason}"))
    }
}
