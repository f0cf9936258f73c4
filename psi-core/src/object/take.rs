//! `take`. psi cannot tell whether C frees the pointer or adopts it, so the call's other handles are its *heirs*: they
//! keep alive what it kept, and its parents.

use std::cell::Cell;
use std::ptr;

use super::handle::Handle;
use super::handlers::is_handle;
use super::header::{Link, Object, Role};
use super::lifetime::{self, Callbacks};
use super::new::NewHandle;
use crate::fault::throw::Outcome;
use crate::memory::raw::NULL;
use crate::memory::request::request_scope;
use crate::memory::scope::Scope;
use crate::zend::index::Index;
use crate::zend::{Tag, heap};

/// An heir that has a parent among this many of its latest does not get it again.
const REMEMBERED: usize = 8;

/// A link that is yet to be made. Its memory is ready, since nothing may fail once C has been called.
#[repr(C)]
struct Bequest {
    link: Link,
    heir: &'static Object,
}

/// The steps of one `take`, in their order. They do nothing unless the impl got as far as [`Taken::mark`].
pub struct Taken {
    handle: Cell<Option<Handle>>,
    bequests: Cell<*mut Link>,
    /// Whether the request holds it, for an heir whose C object may live that long.
    is_held_for_good: Cell<bool>,
}

impl Taken {
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    #[inline(always)]
    pub const fn new() -> Taken {
        Taken { handle: Cell::new(None), bequests: Cell::new(ptr::null_mut()), is_held_for_good: Cell::new(false) }
    }

    #[inline(always)]
    pub fn mark(&self, handle: Option<Handle>) -> Option<Handle> {
        self.handle.set(handle);
        handle
    }

    #[inline(always)]
    fn object(&self) -> Option<&'static Object> {
        self.handle.get().map(|handle| handle.object)
    }

    /// Just before the call, when no PHP code can run any more.
    #[inline]
    pub fn check(&self) -> Outcome {
        let Some(handle) = self.handle.get() else { return Ok(()) };
        handle.pointer()?;
        match handle.object {
            object if object.role.get() != Role::Owner => Err(handle.refuse("is a view, which its owner frees")),
            object if object.children.get() > object.loose_children.get() => {
                Err(handle.refuse("still has live children or views"))
            }
            object if object.pins.get() > 1 => Err(handle.refuse("is in use by a running call")),
            _ => Ok(()),
        }
    }

    pub fn leave_to(&self, heir: Option<Handle>) {
        heir.into_iter().for_each(|heir| self.bequeath(heir.object.keeper()));
    }

    /// The heirs that were no plain arguments.
    pub fn leave_to_pinned(&self, scope: &Scope) {
        // SAFETY: the scope keeps its values alive.
        let handles =
            scope.values().filter(|value| value.tag() == Tag::OBJECT && unsafe { is_handle(value.as_pointer()) });
        // SAFETY: as above.
        let objects = handles.map(|value| unsafe { Object::of(value.as_pointer()) });
        objects.filter(|object| object.pins.get() > 0).for_each(|heir| self.bequeath(heir.keeper()));
    }

    fn bequeath(&self, heir: &'static Object) {
        let Some(taken) = self.object().filter(|taken| !taken.is(heir)) else { return };
        // A handle that is in use must not end with somebody's callback, nor may one become its own ancestor.
        let can_inherit = |parent: &&'static Object| parent.lease.get().is_null() && !descends_from(parent, heir);
        for parent in real_parents(taken).filter(can_inherit).chain(self.estate_for(heir)) {
            let bequest =
                heap::boxed(Bequest { link: Link { parent, next: self.bequests.get(), is_loose: true }, heir });
            self.bequests.set(bequest.cast());
        }
    }

    /// The one handle that holds all that the taken one kept or inherited, unless the request gets that instead.
    fn estate_for(&self, heir: &Object) -> Option<&'static Object> {
        let taken = self.object()?;
        let mut estates = taken.parents().filter(|parent| parent.role.get() == Role::Estate);
        let estate = match (taken.kept.is_empty(), estates.next(), estates.next()) {
            (true, only, None) => only?,
            _ => taken,
        };
        if heir.bounds_its_pointer() {
            return Some(estate);
        }
        request_scope().hold(estate.shared());
        request_scope().absorb(&estate.kept);
        self.is_held_for_good.set(self.is_held_for_good.get() || estate.is(taken));
        None
    }

    /// C is about to be called.
    #[inline]
    pub fn close(&self) {
        self.object().into_iter().for_each(|taken| taken.pointer.set(NULL));
    }

    /// Once it is closed and until it is settled, it no longer keeps its parents from being taken.
    pub fn loosen(&self) {
        self.object().filter(|taken| !taken.is_open()).into_iter().for_each(Object::loosen_links);
    }

    /// C is done with it, unless the call was never made.
    #[inline]
    pub fn settle(&self) {
        let Some(taken) = self.object().filter(|taken| !taken.is_open()) else { return };
        self.link_heirs();
        taken.end_lease();
        let is_estate = taken.children.get() > 0 || self.is_held_for_good.get();
        if is_estate {
            taken.role.set(Role::Estate);
        }
        lifetime::release_parents(taken, |parent| !is_estate || parent.role.get() != Role::Estate, Callbacks::Run);
    }

    fn is_estate(&self, object: &Object) -> bool {
        object.role.get() == Role::Estate || self.object().is_some_and(|taken| taken.is(object))
    }

    fn link_heirs(&self) {
        while !self.bequests.get().is_null() {
            // SAFETY: the bequest is ours. The call holds its heir, and the taken handle its parent.
            unsafe {
                let link = self.bequests.get();
                let Bequest { link: Link { parent, next, is_loose }, heir } = link.cast::<Bequest>().read();
                self.bequests.set(next);
                // An earlier link may have made this one close a cycle.
                let is_known = heir.parents().take(REMEMBERED).any(|own| own.is(parent));
                if !heir.is_open() || is_known || (!self.is_estate(parent) && descends_from(parent, heir)) {
                    heap::free(link);
                    continue;
                }
                heir.link_to(parent, link, is_loose);
                if self.is_estate(parent) {
                    parent.stands_for.set(Some(heir));
                }
            }
        }
    }
}

impl NewHandle {
    /// Makes it an heir. It has no children yet, so it can have any parent.
    pub fn inheriting(self, taken: &Taken) -> NewHandle {
        let Some(object) = taken.object() else { return self };
        if let Some(estate) = taken.estate_for(self.0) {
            self.with_parent_object(estate);
            estate.stands_for.set(Some(self.0));
        }
        let is_new = |parent: &&Object| !self.0.parents().take(REMEMBERED).any(|own| own.is(parent));
        // One of the same class is taken for the same C object, which needs its parents as it did.
        let is_successor = object.class() == self.0.class();
        for Link { parent, is_loose, .. } in object.links().filter(|link| link.parent.role.get() != Role::Estate) {
            if is_new(parent) && (is_successor || parent.lease.get().is_null()) {
                self.linked_to(parent, *is_loose || !is_successor);
            }
        }
        self
    }
}

fn real_parents(object: &Object) -> impl Iterator<Item = &'static Object> {
    object.parents().filter(|parent| parent.role.get() != Role::Estate)
}

/// Without recursion, and visiting each ancestor once.
fn descends_from(object: &'static Object, ancestor: &Object) -> bool {
    if object.is(ancestor) || ancestor.children.get() == 0 || object.parents.get().is_null() {
        return object.is(ancestor);
    }
    // Each visited handle maps to the one that waits below it.
    let (visited, array) = Index::new();
    let key = |object: &Object| ptr::from_ref(object).addr() as u64 >> 3;
    let (mut top, mut is_found) = (object, false);
    // SAFETY: the index lives until the end, and a handle keeps its parents alive.
    unsafe {
        let mut current = Some(object);
        while let Some(child) = current.filter(|_| !is_found) {
            for parent in real_parents(child).filter(|parent| visited.find::<Object>(key(parent)).is_none()) {
                is_found |= parent.is(ancestor);
                visited.set(key(parent), ptr::from_ref(top).cast_mut());
                top = parent;
            }
            current = (!top.is(object)).then_some(top);
            top = visited.find::<Object>(key(top)).map_or(object, |below| &*below);
        }
        array.release();
    }
    is_found
}
