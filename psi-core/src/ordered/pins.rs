//! The handles that one pass uses besides the call's own, and their fields that point to its memory.

use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::{Entry, Scope};
use crate::object::handle::Handle;

/// Each entry holds a handle.
pub(super) struct Pins(pub Scope);

fn handle_of(entry: &Entry) -> Handle {
    // SAFETY: the entry holds the handle.
    unsafe { Handle::of(entry.value.as_pointer(), Place::named("")) }
}

impl Pins {
    pub fn handles(&self) -> impl Iterator<Item = Handle> {
        self.0.holders().map(handle_of)
    }

    /// The fields of this handle's C object that are cleared at the end.
    pub fn fields_of(&self, handle: Handle) -> impl Iterator<Item = Pointer> {
        self.0
            .holders()
            .filter(move |entry| handle_of(entry).is(handle) && !entry.start.is_null())
            .map(|entry| entry.start)
    }

    /// `own` is how many of its fields the call has lent so far.
    ///
    /// # Safety
    /// `field` is a pointer in the handle's C object.
    pub unsafe fn clear_at_end(&self, handle: Handle, field: Pointer, own: usize) -> Outcome {
        unsafe fn clear(entry: &Entry) {
            let handle = handle_of(entry);
            if entry.start.is_null() {
                return;
            }
            handle.return_field();
            if handle.has_fields() {
                // SAFETY: the promise that came with the field, whose C object is still there.
                unsafe { entry.start.cast::<Pointer>().write_unaligned(NULL) };
            }
        }
        if self.fields_of(handle).all(|lent| lent != field) {
            // It is counted only once nothing can run out of memory.
            let entry = self.0.hold_until(handle.shared(), clear);
            handle.lend_field(own)?;
            // SAFETY: the entry is new.
            unsafe { (*entry).start = field };
        }
        Ok(())
    }
}
