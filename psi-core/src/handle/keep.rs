//! `keep`: values that C holds on to for as long as a handle's C object lives.

use super::class::ANONYMOUS;
use super::{Handle, Object, Role};
use crate::input::Place;
use crate::scope::Scope;
use crate::throw::Outcome;
use crate::zend::Zval;
use crate::{thread, unwind};

impl Handle {
    /// The handle whose end is the end of this one's C object: a view's owner, or this one.
    pub(crate) fn keeper(self) -> Handle {
        let mut object = self.object;
        // SAFETY: links live as long as their child.
        while let (Role::View, Some(link)) = (object.role.get(), unsafe { object.parents.get().as_ref() }) {
            object = link.parent;
        }
        Handle { object, place: self.place }
    }

    /// Where to keep things for `owner`. If nothing will free its C object, they stay until the request ends.
    pub fn keeping_scope(owner: Option<Handle>) -> Outcome<&'static Scope> {
        owner.map(Handle::pointer).transpose()?;
        Ok(owner.and_then(Handle::freeing_keeper).map_or(thread::request_scope(), |keeper| &keeper.object.kept))
    }

    pub(crate) fn freeing_keeper(self) -> Option<Handle> {
        // SAFETY: the object is alive.
        let has_class = |object: &Object| unsafe { (*object.php.get()).ce } != ANONYMOUS.get();
        Some(self.keeper()).filter(|keeper| keeper.object.role.get() == Role::Owner && has_class(keeper.object))
    }

    /// Runs a kept callback, which may neither close its keeper nor free it while C is still inside it.
    pub(crate) fn during_callback<T>(self, callback: impl FnOnce(Handle) -> T) -> T {
        // SAFETY: the object is alive.
        let reference: Zval = unsafe { self.object.as_zval().shared() };
        self.pin();
        let result = callback(Handle { place: Place::named("the callback's owner"), ..self });
        self.unpin();
        if self.object.reference_count() == 1 {
            // C is still below us, and holding can run out of memory.
            _ = unwind::protect(|| Ok(thread::request_scope().hold(reference)));
        } else {
            // SAFETY: the reference was counted above, and is not the last.
            unsafe { reference.release_borrowed() };
        }
        result
    }
}
