//! Finding a handle by its pointer, for the classes that are indexed.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::mem::ManuallyDrop;
use std::ptr;

use super::class::Class;
use super::header::{Object, Phase, Role};
use crate::memory::raw::{NULL, Pointer};
use crate::value::out::Out;
use crate::zend::{Zval, per_thread};

/// The class's root, the pointer, whether it was made as a view, and the handle.
type Key = (usize, Pointer, bool, *const Object);

per_thread! {
    static KNOWN: ManuallyDrop<RefCell<BTreeSet<Key>>> = ManuallyDrop::new(RefCell::new(BTreeSet::new()));
}

fn key(object: &Object, is_view: bool) -> Key {
    (object.class.get().root().id(), object.address(), is_view, object)
}

impl Object {
    /// # Safety
    /// The pointer is NULL, or of the handle's type and valid for as long as its role says. An owner's is nobody else's.
    #[inline]
    pub unsafe fn open(&self, pointer: Pointer) {
        self.pointer.set(pointer);
        if self.class.get().entry.is_indexed() && self.role.get() != Role::Loan && !pointer.is_null() {
            KNOWN.with(|known| known.borrow_mut().insert(key(self, self.role.get() == Role::View)));
        }
    }

    /// Returns the pointer that it had.
    #[inline]
    pub fn close(&self) -> Pointer {
        self.unlist();
        let pointer = self.address();
        self.pointer.set(NULL);
        self.hidden.set(NULL);
        if self.phase.get() == Phase::Withheld {
            self.hidings.set(self.hidings.get() - 1);
            self.phase.set(Phase::Made);
        }
        pointer
    }

    #[inline]
    pub fn unlist(&self) {
        if self.class.get().entry.is_indexed() {
            KNOWN.with(|known| [false, true].map(|is_view| known.borrow_mut().remove(&key(self, is_view))));
        }
    }
}

/// Of the open handles with this pointer, the first that is wanted. An owner comes before its views.
pub(super) fn find(class: &Class, pointer: Pointer, is_wanted: fn(&Object) -> bool) -> Option<&'static Object> {
    let root = class.root().id();
    let range = (root, pointer, false, ptr::null())..=(root, pointer, true, ptr::without_provenance(usize::MAX));
    let is_wanted = |object: &Object| object.class.get().is_a(class) && is_wanted(object);
    // SAFETY: a handle is closed before it is freed.
    KNOWN.with(|known| known.borrow().range(range).map(|key| unsafe { &*key.3 }).find(|object| is_wanted(object)))
}

/// Frees the index, whose handles are gone.
pub(crate) fn forget_request() {
    KNOWN.with(|known| known.take());
}

/// `to_known(p)`: the address of the PHP object, or NULL.
pub fn known_object(class: &Class, pointer: Pointer) -> Pointer {
    find(class, pointer, |object| !object.is_doomed()).map_or(NULL, |object| object.php.get().cast())
}

impl Out {
    /// # Safety
    /// [`known_object`] has just found it.
    pub unsafe fn known(self, object: Pointer) {
        // SAFETY: the caller's promise.
        self.set(unsafe { Zval::object(object.cast()).shared() });
    }
}
