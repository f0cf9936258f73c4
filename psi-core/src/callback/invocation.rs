//! One call from C.

use crate::fault::throw::{self, Outcome};
use crate::fault::{attention, unwind};
use crate::memory::scope::Scope;
use crate::object::holds;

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
    // A fatal error has jumped over the end of the body, perhaps between assigning a slot and telling C.
    if outcome.is_err() && attention::thread().bailed_out.get() {
        holds::spare_retired();
    }
    // Only a fatal error leaves anything, and shutdown functions still run after one.
    if !scope.is_empty() {
        scope.abandon();
    }
    outcome
}
