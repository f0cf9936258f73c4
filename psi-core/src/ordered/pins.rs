//! The handles that one pass uses besides the call's own, and their fields that point to its memory.

use crate::fault::place::Place;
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

    /// # Safety
    /// `field` is a pointer in the handle's C object.
    pub unsafe fn clear_at_end(&self, handle: Handle, field: Pointer) {
        unsafe fn clear(entry: &Entry) {
            if handle_of(entry).is_open() {
                // SAFETY: the promise that came with the field, whose C object is still there.
                unsafe { entry.start.cast::<Pointer>().write_unaligned(NULL) };
            }
        }
        if self.0.holders().all(|entry| entry.start != field) {
            // SAFETY: the entry is new.
            unsafe { (*self.0.hold_until(handle.shared(), clear)).start = field };
        }
    }
}
