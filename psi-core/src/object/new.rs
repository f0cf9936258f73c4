//! Making handles.

use super::class::{ANONYMOUS, CType, Class};
use super::handle::Handle;
pub use super::header::Role;
use super::header::{Link, Object};
use super::{handlers, loan};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::value::out::Out;
use crate::zend::api::zend_class_entry;
use crate::zend::heap;

/// A handle made before its pointer exists, so that nothing can fail between acquiring the pointer and owning it.
#[derive(Clone, Copy)]
pub struct NewHandle(pub(super) &'static Object);

impl NewHandle {
    /// # Safety
    /// The class is registered, and the result is not used after `scope` is released.
    pub unsafe fn of_class(class: &'static Class, role: Role, scope: &Scope) -> NewHandle {
        // SAFETY: the caller's promise.
        let handle = unsafe { NewHandle::new(class.entry.get(), class.c_type, role, scope) };
        handle.0.free.set(class.free.filter(|_| role == Role::Owner));
        handle
    }

    /// # Safety
    /// As for [`NewHandle::of_class`].
    pub unsafe fn anonymous(c_type: &'static CType, role: Role, scope: &Scope) -> NewHandle {
        // SAFETY: the caller's promise.
        unsafe { NewHandle::new(ANONYMOUS.get(), c_type, role, scope) }
    }

    /// # Safety
    /// As for [`NewHandle::of_class`].
    pub(super) unsafe fn new(
        class: *mut zend_class_entry,
        c_type: &'static CType,
        role: Role,
        scope: &Scope,
    ) -> NewHandle {
        // SAFETY: the caller's promise.
        let object = unsafe { Object::of(handlers::create(class)) };
        object.c_type.set(c_type);
        object.role.set(role);
        if role == Role::Loan {
            loan::begin(object, scope);
        } else {
            scope.hold(object.as_zval());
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
        self.0.pointer.set(pointer);
        self
    }

    #[inline]
    pub fn publish(self, out: Out) {
        out.set(self.0.shared());
    }
}
