//! A handle that a call has been given.

use super::class::CType;
use super::header::Object;
use crate::fault::place::Place;
use crate::fault::throw::{ERROR, Outcome, TYPE_ERROR, Thrown};
use crate::memory::raw::{NULL, Pointer};
use crate::zend::Zval;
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
            NULL => Err(self.refuse(if self.object.is_open() { "is in use by a running call" } else { "is closed" })),
            pointer => Ok(pointer),
        }
    }

    /// Until [`Handle::reveal`], nothing gets its pointer. A plain call pays nothing for this, as it looks closed.
    pub(crate) fn hide(self) {
        if self.object.hidings.replace(self.object.hidings.get() + 1) == 0 {
            self.object.hidden.set(self.object.pointer.replace(NULL));
        }
    }

    pub(crate) fn reveal(self) {
        if self.object.hidings.replace(self.object.hidings.get() - 1) == 1 {
            self.object.pointer.set(self.object.hidden.replace(NULL));
        }
    }

    /// Counts one more field that points to a body's memory. Only the call with the `own` so far may lend more: the end
    /// of any other would set them to NULL under it.
    pub(crate) fn lend_field(self, own: usize) -> Outcome {
        let count = self.object.lent_fields.get();
        let more = count.checked_add(1).filter(|_| usize::from(count) == own);
        more.map(|more| self.object.lent_fields.set(more)).ok_or_else(|| self.refuse("is in use by a running call"))
    }

    pub(crate) fn return_field(self) {
        self.object.lent_fields.set(self.object.lent_fields.get() - 1);
    }

    pub(crate) fn is(self, other: Handle) -> bool {
        self.object.is(other.object)
    }

    pub(crate) fn is_open(self) -> bool {
        self.object.is_open()
    }

    /// A counted reference.
    pub(crate) fn shared(self) -> Zval {
        self.object.shared()
    }

    /// For what outlasts the running callback.
    pub(crate) fn refuse_if_lent(self) -> Outcome {
        match self.object.lease.get().is_null() {
            true => Ok(()),
            false => Err(self.refuse("is only lent to a callback, which a generator would outlive")),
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
