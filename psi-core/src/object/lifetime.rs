//! Freeing each handle once, children before parents.
//!
//! A child holds a reference to each parent, which orders them as long as PHP goes by reference counts. The collector
//! and the shutdown do not, so a parent also counts its children and, if let go early, leaves its freeing to the last.
//! In both of those cases PHP keeps every object's memory until all have been let go.

use std::mem::replace;
use std::ptr;

use super::header::{Link, Object};
use crate::fault::{attention, unwind};
use crate::memory::raw::{NULL, Pointer};
use crate::zend::{executor, heap};

/// What becomes of kept callbacks that C calls while it frees an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Callbacks {
    Run,
    /// The collector or the shutdown is at work, and may have destroyed any callable already.
    Muted,
}

pub(super) fn has_ended(object: &Object) -> bool {
    !object.is_open() && object.parents.get().is_null() && object.lease.get().is_null() && object.kept.is_empty()
}

/// Frees the C object of a handle without children, and lets go of all that it needed.
pub(super) fn end(object: &Object, callbacks: Callbacks) {
    finish(object, callbacks);
    release_parents(object, |_| true, callbacks);
}

/// The same while PHP has not let go of the handle. What it kept may hold its last reference.
pub(super) fn end_early(object: &Object, callbacks: Callbacks) {
    let reference = object.shared();
    end(object, callbacks);
    // SAFETY: it was counted above.
    protected(|| unsafe { reference.release() });
}

/// -1 is how `mmap`, `iconv_open` and their like say that they failed.
pub(super) fn is_allocation(pointer: Pointer) -> bool {
    !pointer.is_null() && pointer.addr() != usize::MAX
}

/// Releasing a value can run a destructor, whose fatal error must not leave parents waiting for a child for good.
fn protected(release: impl FnOnce() + Copy) {
    let release = || {
        release();
        Ok(())
    };
    // SAFETY: handles live on PHP's threads, and what is `Copy` needs no dropping.
    _ = unsafe { unwind::protect(release) };
}

/// Frees the C object, and then what it may have needed until now.
fn finish(object: &Object, callbacks: Callbacks) {
    object.end_lease();
    let pointer = object.pointer.replace(NULL);
    if let Some(free) = object.free.get().filter(|_| is_allocation(pointer)) {
        let thread = attention::thread();
        thread.note_activity();
        let was_muted = thread.set_muted(callbacks == Callbacks::Muted);
        let is_unwinding = callbacks == Callbacks::Run && executor::exception_is_pending();
        // SAFETY: the handle owned the pointer, and has now forgotten it.
        unwind::despite_exception(is_unwinding, || unsafe { free(pointer) });
        thread.set_muted(was_muted);
    }
    while !object.kept.is_empty() {
        protected(|| object.kept.release());
    }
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
