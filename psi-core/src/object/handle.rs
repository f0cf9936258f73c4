//! A handle that a call has been given.

use super::class::CType;
use super::header::{Object, Phase};
use crate::fault::place::Place;
use crate::fault::throw::{ERROR, Outcome, TYPE_ERROR, Thrown};
use crate::memory::raw::{NULL, Pointer};
use crate::zend::Zval;
use crate::zend::api::zend_object;

#[derive(Clone, Copy)]
pub struct Handle {
    pub(super) object: &'static Object,
    pub(super) place: Place,
}

impl Object {
    #[cold]
    fn why_no_pointer(&self) -> &'static str {
        match self.phase.get() {
            _ if self.is_open() => "is in use by a running call",
            Phase::Unmade | Phase::Making => "has no pointer yet: its constructor has not assigned `$this`",
            Phase::Made | Phase::Closing | Phase::Withheld => "is closed",
        }
    }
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

    pub(crate) fn is_pinned(self) -> bool {
        self.object.pins.get() > 0
    }

    #[inline(always)]
    pub fn pointer(self) -> Outcome<Pointer> {
        match self.object.pointer.get() {
            NULL => Err(self.refuse(self.object.why_no_pointer())),
            pointer => Ok(pointer),
        }
    }

    /// Whether it can keep things, and has its slots and its state: also before a constructor has given it its pointer,
    /// and while C frees that.
    #[inline(always)]
    pub(super) fn check_usable(self) -> Outcome {
        let is_between =
            || matches!(self.object.phase.get(), Phase::Making | Phase::Closing) && self.object.hidings.get() == 0;
        if self.object.pointer.get().is_null() && !is_between() { self.pointer().map(drop) } else { Ok(()) }
    }

    /// Until [`Handle::reveal`], nothing gets its pointer. A plain call pays nothing for this, as it looks closed.
    pub fn hide(self) {
        if self.object.hidings.replace(self.object.hidings.get() + 1) == 0 {
            self.object.hidden.set(self.object.pointer.replace(NULL));
        }
    }

    pub fn reveal(self) {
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

    /// Whether its C object and its C state are there to be written to.
    pub(crate) fn has_fields(self) -> bool {
        self.object.is_open() || self.object.phase.get() == Phase::Making
    }

    pub(crate) fn is_open(self) -> bool {
        self.object.is_open()
    }

    /// A counted reference.
    pub(crate) fn shared(self) -> Zval {
        self.object.shared()
    }

    /// For what outlasts the running callback, which `user` names.
    pub(crate) fn refuse_if_lent(self, user: &str) -> Outcome {
        match self.object.lease.get().is_null() {
            true => Ok(()),
            false => {
                Err(self.place.throw(ERROR, format_args!("is only lent to a callback, which {user} would outlive")))
            }
        }
    }

    /// For a handle whose class does not already say that C expects its type.
    #[inline]
    pub fn check_type(self, expected: &CType) -> Outcome {
        let (class, actual) = (self.object.class.get(), self.object.class.get().c_type);
        if class.lineage().any(|class| class.c_type.converts_to(expected)) {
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
