//! Freeing each handle once, children before parents.
//!
//! A child holds a reference to each parent, which orders them as long as PHP goes by reference counts. The collector
//! and the shutdown do not, so a parent also counts its children and, if let go early, leaves its freeing to the last.
//! In both of those cases PHP keeps every object's memory until all have been let go.

use std::ffi::c_void;
use std::mem::replace;
use std::ptr;

use super::belongings::{Belongings, Held};
use super::class::{Class, Free};
use super::header::{Link, Object, Phase, Role};
use super::parked::{Persistent, Registry, with_registry};
use super::state::Holder;
use crate::fault::place::Place;
use crate::fault::{attention, unwind};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::zend::{Zval, api, executor, heap};

/// What becomes of kept callbacks that C calls while it frees an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callbacks {
    Run,
    /// The collector or the shutdown is at work, and may have destroyed any callable already.
    Muted,
}

#[inline(always)]
fn has_ties(object: &Object) -> bool {
    !object.parents.get().is_null() | !object.lease.get().is_null() | object.belongings.get().is_some()
}

pub(super) fn has_ended(object: &Object) -> bool {
    object.address().is_null() && !has_ties(object)
}

/// Frees the C object of a handle without children, and lets go of all that it needed.
#[inline(always)]
pub(super) fn end(object: &Object, callbacks: Callbacks) {
    if has_ties(object) {
        finish(object, callbacks);
    } else {
        free_pointer(object, callbacks);
    }
    // Its `free` may have given it some.
    if has_ties(object) {
        release_belongings(object);
        release_parents(object, |_| true, callbacks);
    }
}

/// The same while PHP has not let go of the handle. What it kept may hold its last reference.
pub(super) fn end_early(object: &Object, callbacks: Callbacks) {
    let reference = object.shared();
    end(object, callbacks);
    // SAFETY: it was counted above.
    protected(|| unsafe { reference.release() });
}

/// -1 is how `mmap`, `iconv_open` and their like say that they failed.
fn is_allocation(pointer: Pointer) -> bool {
    !pointer.is_null() && pointer.addr() != usize::MAX
}

/// Releasing a value can run a destructor, whose fatal error must not leave parents waiting for a child for good.
pub(super) fn protected(release: impl FnOnce() + Copy) {
    let release = || {
        release();
        Ok(())
    };
    // SAFETY: handles live on PHP's threads, and what is `Copy` needs no dropping.
    _ = unsafe { unwind::protect(release) };
    unwind::flag_exception();
}

/// Frees the C object, and then what it may have needed until now. A persistent one is parked instead, if it can be.
fn finish(object: &Object, callbacks: Callbacks) {
    object.end_lease();
    if let Some(id) = object.persistent_id() {
        if let Some(needs) = object.lasting_needs() {
            object.close();
            object.stands_for.set(None);
            let values = let_go(object);
            object.park(id, needs);
            return values.release();
        }
        evict(object);
    }
    free_pointer(object, callbacks);
    // A script can hold a closed view for longer than its owner lives.
    object.stands_for.set(None);
    release_belongings(object);
}

fn release_belongings(object: &Object) {
    if object.belongings.get().is_some() {
        let values = let_go(object);
        // SAFETY: they are empty, and the handle is closed.
        unsafe { object.drop_belongings() };
        values.release();
    }
}

/// Closes the handle, and calls its `free`.
#[inline(always)]
pub(super) fn free_pointer(object: &Object, callbacks: Callbacks) {
    let (free, pointer) = (object.free(), object.close());
    let Some(free) = free.filter(|_| is_allocation(pointer)) else { return };
    let thread = attention::thread();
    thread.note_activity();
    let was_muted = thread.set_muted(callbacks == Callbacks::Muted);
    let is_unwinding = callbacks == Callbacks::Run && executor::exception_is_pending();
    object.phase.set(Phase::Closing);
    // As its own child, it is not ended again by a handle that comes and goes meanwhile.
    object.children.set(object.children.get() + 1);
    // SAFETY: the handle owned the pointer, and has now forgotten it. A body holds nothing that needs dropping.
    unwind::despite_exception(is_unwinding, || unsafe {
        match free {
            Free::Function(free) => free(pointer),
            Free::Body(body) => _ = unwind::protect(|| body(Input::passing(object.as_zval(), Place::THIS), pointer)),
        }
    });
    object.children.set(object.children.get() - 1);
    object.phase.set(Phase::Made);
    thread.set_muted(was_muted);
}

/// The PHP values that a handle has let go of. They are released once all else is in order, as that runs script code.
#[must_use]
#[derive(Default)]
pub(super) struct Leavings {
    scope: Scope,
    values: Vec<Zval>,
}

impl Leavings {
    pub fn of(values: Vec<Zval>) -> Leavings {
        Leavings { scope: Scope::new(), values }
    }

    pub fn release(self) {
        while !self.scope.is_empty() {
            protected(|| self.scope.release());
        }
        // SAFETY: they are ours.
        self.values.iter().for_each(|value| protected(|| unsafe { value.release() }));
    }
}

/// Empties the belongings of a closed handle. Only the states' memory stays.
pub(super) fn let_go(object: &Object) -> Leavings {
    let Some(belongings) = object.belongings.get() else { return Leavings::default() };
    end_holds(object, belongings, |_| true);
    belongings.stop_waiting();
    let leavings = Leavings::of(belongings.empty_slots(|_| true));
    leavings.scope.absorb(&belongings.scope);
    leavings.scope.abandon();
    leavings
}

/// Their values go to the scope, but the handles that must outlive this one become its parents.
pub(super) fn end_holds(object: &Object, belongings: &Belongings, is_chosen: fn(Held) -> bool) {
    for hold in belongings.take_holds_if(is_chosen) {
        let (kind, memory) = (hold.kind.get(), ptr::from_ref(hold).cast_mut());
        // SAFETY: the hold is ours, keeps its handle alive, and is larger than a link.
        unsafe {
            if let Held::Handle { object: kept, is_ordered } = kind {
                let kept = Object::of(kept);
                kept.keepers.set(kept.keepers.get() - 1);
                if is_ordered {
                    kept.children.set(kept.children.get() - 1);
                    hold.scope.forget();
                    object.link_to(kept, memory.cast(), false);
                    kept.as_zval().release_borrowed();
                    continue;
                }
            }
            belongings.scope.absorb(&hold.scope);
            heap::free(memory);
        }
    }
}

/// Makes a persistent handle an ordinary one, and frees the parked objects that need it. Returns whether the caller
/// now has a reference to it.
pub(super) fn evict(object: &Object) -> bool {
    let evicted = object.persistent_id().map(|id| with_registry(|registry| registry.evict(id))).unwrap_or_default();
    evicted.iter().filter(|dependent| dependent.handle.is_none()).for_each(free_parked);
    evicted.last().is_some_and(|own| own.holds_handle)
}

/// Frees the persistent objects of a thread that has ended, each before those that it needs.
///
/// # Safety
/// `data` is that thread's.
pub(crate) unsafe fn free_persistent(data: *mut c_void) {
    // SAFETY: the caller's promise.
    let mut registry = unsafe { Registry::take(data) };
    while let Some((&latest, _)) = registry.objects.last_key_value() {
        registry.evict(latest).iter().filter(|object| object.handle.is_none()).for_each(free_parked);
    }
}

fn free_parked(&Persistent { class, role, pointer, belongings, .. }: &Persistent) {
    end_stand_in(class, role, pointer, Some(belongings));
}

/// # Safety
/// A handle of this class would have owned the pointer.
pub(super) unsafe fn free_orphan(class: &'static Class, pointer: Pointer) {
    match class.free.filter(|_| is_allocation(pointer)) {
        // SAFETY: the caller's promise.
        Some(Free::Function(free)) => unsafe { free(pointer) },
        Some(Free::Body(_)) => end_stand_in(class, Role::Owner, pointer, None),
        None => {}
    }
}

/// `free do` needs a `$this`. This one is on the stack, and as callbacks are muted, no script gets to see it.
fn end_stand_in(class: &'static Class, role: Role, pointer: Pointer, belongings: Option<&'static Belongings>) {
    let object = Object::closed(class);
    // SAFETY: it is zeroed.
    unsafe { api::psi_init_stand_in(object.php.get(), class.entry.get(), class.entry.behaviour().cast()) };
    object.role.set(role);
    object.phase.set(Phase::Made);
    object.pointer.set(pointer);
    object.belongings.set(belongings);
    belongings.into_iter().for_each(|belongings| belongings.set_holder(Holder::Handle(object.php.get())));
    end(&object, Callbacks::Muted);
}

/// Lets go of the chosen parents, and of theirs in turn, without recursion: a chain of views can be long.
pub(super) fn release_parents(object: &Object, is_chosen: impl Fn(&Object) -> bool, callbacks: Callbacks) {
    let mut work = ptr::null_mut();
    move_links(object, is_chosen, &mut work);
    while !work.is_null() {
        // SAFETY: the links are ours, and each holds a reference to its parent.
        unsafe {
            let Link { parent, next, is_loose } = work.read();
            heap::free(replace(&mut work, next));
            parent.children.set(parent.children.get() - 1);
            parent.loose_children.set(parent.loose_children.get() - u32::from(is_loose));
            if parent.children.get() == 0 && (parent.abandoned.get() || parent.reference_count() == 1) {
                finish(parent, callbacks);
                move_links(parent, |_| true, &mut work);
            }
            protected(|| parent.as_zval().release());
        }
    }
}

/// Puts the links to the chosen parents in front of `work`, in their order.
fn move_links(child: &Object, is_chosen: impl Fn(&Object) -> bool, work: &mut *mut Link) {
    let (mut from, mut to): (*mut *mut Link, *mut *mut Link) = (child.parents.as_ptr(), work);
    // SAFETY: both lists are ours, and no PHP code runs.
    unsafe {
        while let Some(link) = (*from).as_mut() {
            if !is_chosen(link.parent) {
                from = &raw mut link.next;
                continue;
            }
            if link.parent.stands_for.get().is_some_and(|heir| heir.is(child)) {
                link.parent.stands_for.set(None);
            }
            *from = replace(&mut link.next, *to);
            *to = link;
            to = &raw mut link.next;
        }
    }
}
