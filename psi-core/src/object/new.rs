//! Making handles.

use super::class::Class;
use super::handle::Handle;
pub use super::header::Role;
use super::header::{Link, Object, Phase};
use super::{handlers, loan};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::value::out::Out;
use crate::zend::heap;

/// A handle made before its pointer exists, so that nothing can fail between acquiring the pointer and owning it.
#[derive(Clone, Copy)]
pub struct NewHandle(pub(super) &'static Object);

impl NewHandle {
    /// # Safety
    /// The class is registered, and the result is not used after `scope` is released.
    pub unsafe fn of_class(class: &'static Class, role: Role, scope: &Scope) -> NewHandle {
        // SAFETY: the caller's promise.
        let object = unsafe { handlers::create(class) };
        object.role.set(role);
        object.phase.set(Phase::Made);
        if role == Role::Loan {
            loan::begin(object, scope);
        } else {
            scope.hold(object.as_zval());
        }
        // So that its `free` needs no memory to find it.
        if class.members.are_any() && role == Role::Owner {
            object.own_belongings().own_state(class);
        }
        NewHandle(object)
    }

    pub fn with_parent(self, parent: Option<Handle>) -> NewHandle {
        parent.map_or(self, |parent| self.with_parent_object(parent.object))
    }

    pub(super) fn with_parent_object(self, parent: &'static Object) -> NewHandle {
        self.linked_to(parent, false)
    }

    pub(super) fn linked_to(self, parent: &'static Object, is_loose: bool) -> NewHandle {
        // SAFETY: the memory is fresh.
        unsafe { self.0.link_to(parent, heap::allocate(size_of::<Link>()).cast(), is_loose) };
        if self.0.role.get() == Role::View {
            // Straight to the owner, however long the chain of views is.
            self.0.stands_for.set(parent.stands_for.get().filter(|_| parent.role.get() == Role::View).or(Some(parent)));
        }
        loan::inherit(self.0, parent);
        self
    }

    /// # Safety
    /// The pointer is NULL, or of the handle's type and valid for as long as its role says. An owner's is nobody else's.
    #[inline]
    pub unsafe fn adopt(self, pointer: Pointer) -> NewHandle {
        // SAFETY: the caller's promise.
        unsafe { self.0.open(pointer) };
        self
    }

    /// # Safety
    /// Its class's struct lives in the object, and `source` is such a struct, of that size.
    pub unsafe fn adopt_copy(self, source: Pointer, size: usize) -> NewHandle {
        let own = self.0.own_belongings().own_state(self.0.class.get()).bytes_of(self.0.class.get());
        // SAFETY: the caller's promise.
        unsafe {
            own.copy_from(source, size);
            self.adopt(own)
        }
    }

    #[inline]
    pub fn publish(self, out: Out) {
        out.set(self.0.shared());
    }
}
