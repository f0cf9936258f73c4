//! `keep`: values that C holds on to for as long as a handle's C object lives.

use std::ptr;

use super::class::CType;
use super::handle::Handle;
use super::header::{Object, Role};
use super::new::NewHandle;
use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::fault::unwind;
use crate::memory::raw::Pointer;
use crate::memory::request::request_scope;
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::zend::Zval;
use crate::zend::api::zend_class_entry;

/// Where to keep things for `owner`. If nothing will free its C object, they stay until the request ends.
///
/// # Safety
/// The result is not used after the call that was given `owner`.
pub unsafe fn keeping_scope(owner: Option<Handle>) -> Outcome<&'static Scope> {
    owner.map(Handle::pointer).transpose()?;
    Ok(owner.and_then(bounding_keeper).map_or(request_scope(), |keeper| &keeper.kept))
}

fn bounding_keeper(owner: Handle) -> Option<&'static Object> {
    Some(owner.object.keeper()).filter(|keeper| keeper.bounds_its_pointer())
}

/// The handle that a callable was kept for, remembered without holding it: a view would keep its owner from closing.
#[derive(Clone, Copy)]
pub struct Owner {
    /// The handle whose scope holds the callable, and so outlives this.
    keeper: Option<&'static Object>,
    class: *mut zend_class_entry,
    c_type: &'static CType,
    pointer: Pointer,
}

impl Owner {
    pub(crate) fn of(handle: Option<Handle>) -> Owner {
        let object = handle.map(|handle| handle.object);
        Owner {
            keeper: handle.and_then(bounding_keeper),
            class: object.map_or(ptr::null_mut(), Object::class),
            c_type: object.map_or(&CType::VOID, |object| object.c_type.get()),
            pointer: object.map_or(ptr::null_mut(), |object| object.pointer.get()),
        }
    }

    pub(crate) fn pointer(self) -> Pointer {
        self.pointer
    }

    pub(crate) fn is_same(self, other: Owner) -> bool {
        (self.class, self.pointer, self.c_type.pointee) == (other.class, other.pointer, other.c_type.pointee)
    }

    /// The owner as its callback sees it: the handle itself, or else one for the same pointer that `scope` holds.
    ///
    /// # Safety
    /// The callback is running, and `scope` is its invocation's.
    pub unsafe fn input(self, scope: &Scope) -> Input {
        // SAFETY: C is calling on behalf of the pointer, which is therefore alive unless its keeper is being freed.
        unsafe {
            let new = |role| NewHandle::new(self.class, self.c_type, role, scope);
            let value = match self.keeper {
                _ if self.class.is_null() => Zval::NULL,
                Some(keeper) if (keeper.class(), keeper.pointer.get()) == (self.class, self.pointer) => {
                    keeper.as_zval()
                }
                Some(keeper) if keeper.is_open() => {
                    new(Role::View).with_parent_object(keeper).adopt(self.pointer).0.as_zval()
                }
                // Once taken, C may have moved it, or freed it.
                Some(_) => new(Role::View).0.as_zval(),
                None => new(Role::Loan).adopt(self.pointer).0.as_zval(),
            };
            Input::new(value, Place::named("the callback's owner"))
        }
    }

    /// Runs a kept callback, which may neither close its keeper nor free it while C is still inside it.
    pub(crate) fn during_callback<T>(self, callback: impl FnOnce() -> T) -> T {
        let Some(keeper) = self.keeper.map(Object::keeper) else { return callback() };
        let reference = keeper.shared();
        keeper.pins.set(keeper.pins.get() + 1);
        let result = callback();
        keeper.pins.set(keeper.pins.get() - 1);
        // SAFETY: the reference was counted above. Holding it can run out of memory, and C is still below us.
        unsafe {
            if keeper.reference_count() == 1 {
                _ = unwind::protect(|| Ok(request_scope().hold(reference)));
            } else {
                reference.release_borrowed();
            }
        }
        result
    }
}
