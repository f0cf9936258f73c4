//! A handle that a call has been given.

use super::class::CType;
use super::header::Object;
use crate::fault::place::Place;
use crate::fault::throw::{ERROR, Outcome, TYPE_ERROR, Thrown};
use crate::memory::raw::{NULL, Pointer};
use crate::zend::api::zend_object;

#[derive(Clone, Copy)]
pub struct Handle {
    pub(super) object: &'static Object,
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

    /// For a handle whose class does not already say that C expects its type.
    #[inline]
    pub fn check_type(self, expected: &CType) -> Outcome {
        let actual = self.object.c_type.get();
        if actual.converts_to(expected) {
            return Ok(());
        }
        let complaint = format_args!("must be a handle to {}, a handle to {} given", expected.name, actual.name);
        Err(self.place.throw(TYPE_ERROR, complaint))
    }

    #[inline(always)]
    pub(super) fn refuse(self, reason: &str) -> Thrown {
        self.place.throw(ERROR, format_args!("{reason}"))
    }
}
