//! Handles among the values that PHP gives.

use super::handle::Handle;
use super::table::is_handle;
use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::memory::scope::{Entry, Key, Scope};
use crate::value::input::Input;
use crate::zend::Tag;

impl Input {
    /// # Safety
    /// The guard has found it to be a handle.
    #[inline(always)]
    pub unsafe fn guarded_handle(self) -> Handle {
        // SAFETY: the caller's promise.
        unsafe { Handle::of(self.value().as_pointer(), self.place) }
    }

    /// A handle, or `None` for null.
    #[inline(always)]
    pub fn handle(self) -> Outcome<Option<Handle>> {
        match self.as_handle() {
            None if !self.is_null() => Err(self.wrong_type("handle")),
            handle => Ok(handle),
        }
    }

    /// `None` for any other value.
    #[inline(always)]
    pub(crate) fn as_handle(self) -> Option<Handle> {
        // SAFETY: the tag says that it is an object.
        unsafe { (self.is(Tag::OBJECT) && is_handle(self.value().as_pointer())).then(|| self.guarded_handle()) }
    }

    /// For a list's element, where NULL would end the list or be followed.
    #[inline]
    pub fn not_null_handle(self) -> Outcome<Input> {
        if self.is_null() { Err(self.wrong_type("handle")) } else { Ok(self) }
    }

    /// A handle that is no plain argument, and so must be marked as in use here, until `scope` ends.
    pub fn pinned_handle(self, scope: &Scope) -> Outcome<Option<Handle>> {
        Ok(self.handle()?.inspect(|&handle| _ = pin(handle, scope)))
    }

    /// The same for a scope that outlives many conversions: each handle is held once.
    pub fn stored_handle(self, scope: &Scope) -> Outcome<Option<Handle>> {
        let Some(handle) = self.handle()? else { return Ok(None) };
        // No conversion has this one of an address's eight keys.
        let key = Key::Address(handle.object.php.get().addr() + 6);
        if scope.find(key).is_none() {
            // SAFETY: the entry is this scope's.
            unsafe { scope.file(key, pin(handle, scope)) };
        }
        Ok(Some(handle))
    }
}

pub(crate) fn pin(handle: Handle, scope: &Scope) -> *mut Entry {
    // SAFETY: the entry holds the handle.
    let unpin = |entry: &Entry| unsafe { Handle::of(entry.value.as_pointer(), Place::named("")) }.unpin();
    let entry = scope.hold_until(handle.object.shared(), unpin);
    handle.pin();
    entry
}
