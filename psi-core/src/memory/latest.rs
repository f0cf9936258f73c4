//! Memory that stays until the next call of the same function has ended.

use std::mem;

use super::request::request_scope;
use super::scope::{Entry, Key, Scope};
use crate::fault::attention;
use crate::zend::{ZendString, executor};

/// What one place in a function provides in the running call, and what it did in the call before.
#[derive(Clone, Copy)]
pub struct Latest<'call> {
    current: &'call Scope,
    former: &'call Scope,
}

/// It lies in an entry of the scope that it ends with.
struct Nested {
    scope: Scope,
    /// For a call's, the request's.
    former: *mut Nested,
}

impl<'call> Latest<'call> {
    pub fn of(site: usize, call: &'call Scope) -> Self {
        // SAFETY: an entry lives until its scope is released, and the request's outlasts every call.
        unsafe {
            let former = nested(request_scope(), site, std::ptr::null_mut());
            Latest { current: &(*nested(call, site, former)).scope, former: &(*former).scope }
        }
    }

    /// It may hold only bytes and strings, whose release runs no script code.
    pub fn scope(self) -> &'call Scope {
        self.current
    }

    pub(crate) fn former(self) -> &'call Scope {
        self.former
    }
}

fn nested(outer: &Scope, site: usize, former: *mut Nested) -> *mut Nested {
    if let Some(known) = outer.find(Key::Address(site)) {
        return known.start.cast();
    }
    let entry = outer.push_bytes(size_of::<Nested>(), align_of::<Nested>(), false);
    // SAFETY: the entry is new, and has room.
    unsafe {
        (*entry).start.cast::<Nested>().write(Nested { scope: Scope::new(), former });
        // What holds a string is the last that a request lets go of.
        (*entry).value = ZendString::copy(b"");
        (*entry).on_release = Some(end);
        outer.file(Key::Address(site), entry);
        (*entry).start.cast()
    }
}

/// A call that has failed may never have reached C, which then still points to the former memory. So may it after a call
/// that gave it none, as `strtok` does.
unsafe fn end(entry: &Entry) {
    let has_failed = executor::exception_is_pending() || attention::thread().bailed_out.get();
    // SAFETY: `nested` has made both, and no `Latest` is in use between the steps of a body.
    unsafe {
        let Nested { scope, former } = &mut *entry.start.cast::<Nested>();
        match former.as_mut() {
            Some(former) if has_failed || scope.is_empty() => former.scope.absorb(scope),
            Some(former) => mem::swap(scope, &mut former.scope),
            None => {}
        }
        scope.release();
    }
}
