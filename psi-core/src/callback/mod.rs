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

use crate::handle;
use crate::scope::Scope;
use crate::throw::{self, Outcome};

/// One invocation has a scope of its own, so memory stays flat however often C calls.
#[inline(always)]
fn in_own_scope<R>(body: impl FnOnce(&Scope) -> Outcome<R>) -> Outcome<R> {
    let scope = Scope::new();
    let outcome = body(&scope);
    if scope.held().next().is_some() {
        handle::end_loans(&scope);
    }
    scope.release();
    throw::check().and(outcome)
}
