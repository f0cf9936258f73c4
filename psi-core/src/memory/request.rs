//! What stays until the request ends.

use std::ptr;

use super::scope::Scope;
use crate::zend::per_thread;

per_thread! {
    static REQUEST: Scope = Scope::new();
}

pub fn request_scope() -> &'static Scope {
    // SAFETY: it is never dropped, and a `&Scope` cannot be sent to a thread that outlives this one.
    unsafe { &*REQUEST.with(ptr::from_ref) }
}
