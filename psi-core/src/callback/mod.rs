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

use crate::scope::Scope;
use crate::throw::{self, Outcome};
use crate::{handle, unwind};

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
