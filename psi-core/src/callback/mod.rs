//! C calling PHP.
//!
//! Generated code gives C a plain function, which looks for its callable and returns the `else` value if it finds
//! none, or if PHP may not run, or if the callable fails.

mod callable;
mod kept;
mod site;
mod token;

pub use callable::Callable;
pub use kept::enter_kept;
pub use site::{Active, Site};
pub(crate) use token::{Token, Tokens};
pub use token::{opaque, write_opaque};

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::scope::Scope;
use crate::throw::{self, Outcome};
use crate::{handle, unwind};

/// The lowest bit says that the extension keeps callbacks. The others count those valid for a running call.
static REACHABLE: AtomicUsize = AtomicUsize::new(0);

pub(crate) fn extension_keeps_some() {
    REACHABLE.fetch_or(1, Relaxed);
}

/// Whether C has any callback that would enter PHP, and so any impl may run PHP code.
#[inline(always)]
pub fn may_be_called() -> bool {
    REACHABLE.load(Relaxed) != 0
}

/// Runs one invocation, and returns even after a fatal error. Its own scope keeps memory flat however often C calls.
#[inline(always)]
fn in_own_scope<R>(body: impl FnOnce(&Scope) -> Outcome<R>) -> Outcome<R> {
    let scope = Scope::new();
    let outcome = unwind::protect(|| {
        let outcome = body(&scope);
        if !scope.is_empty() {
            handle::end_loans(&scope);
            scope.release();
        }
        throw::check().and(outcome)
    });
    // Only a fatal error leaves anything, and shutdown functions still run after one.
    if !scope.is_empty() {
        handle::close_loans(&scope);
    }
    outcome
}
