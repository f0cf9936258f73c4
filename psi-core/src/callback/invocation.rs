//! One call from C.

use crate::fault::throw::{self, Outcome};
use crate::fault::unwind;
use crate::memory::scope::Scope;

/// Runs one invocation, and returns even after a fatal error. Its own scope keeps memory flat however often C calls.
///
/// # Safety
/// As for [`unwind::protect`].
#[inline(always)]
pub(crate) unsafe fn in_own_scope<R>(body: impl FnOnce(&Scope) -> Outcome<R>) -> Outcome<R> {
    let scope = Scope::new();
    let body = || {
        let outcome = body(&scope);
        scope.release();
        throw::check().and(outcome)
    };
    // SAFETY: the caller's promise.
    let outcome = unsafe { unwind::protect(body) };
    // Only a fatal error leaves anything, and shutdown functions still run after one.
    if !scope.is_empty() {
        scope.abandon();
    }
    outcome
}
