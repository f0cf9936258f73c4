//! Callbacks that C stores, and finds again through their user data.

use super::callable::{Callable, check_stack};
use super::invocation::in_own_scope;
use crate::fault::attention;
use crate::fault::throw::Outcome;
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::{Entry, Key, Scope};
use crate::memory::token;
use crate::object::handle::Handle;
use crate::object::keep::{Owner, keeping_scope};
use crate::zend::{api, executor};

#[derive(Clone, Copy)]
struct Kept {
    callable: Callable,
    owner: Owner,
}

impl Kept {
    /// Of the entries with a token, only a kept callable's has bytes.
    fn within(entry: &Entry) -> Option<Kept> {
        // SAFETY: `keep` wrote it.
        (entry.token != 0 && !entry.start.is_null()).then(|| unsafe { entry.start.cast::<Kept>().read() })
    }
}

impl Callable {
    /// `keep($fn, $owner)`. Keeping the same function for the same handle again takes no memory.
    ///
    /// # Safety
    /// The call that was given both is running.
    pub unsafe fn keep(callable: Option<Callable>, handle: Option<Handle>) -> Outcome<Pointer> {
        // SAFETY: the caller's promise keeps the callable alive, and the new entry has room for the record.
        unsafe {
            let (scope, owner) = (keeping_scope(handle)?, Owner::of(handle));
            let Some(callable) = callable else { return Ok(NULL) };
            let key = Key::Hash(api::psi_callable_hash(&callable.0) ^ (owner.pointer().addr() as u64).rotate_left(7));
            let is_same =
                |known: Kept| known.owner.is_same(owner) && api::psi_same_callable(&known.callable.0, &callable.0);
            if let Some(known) = scope.find(key).filter(|known| Kept::within(known).is_some_and(is_same)) {
                return Ok(token::of(known));
            }
            callable.hold_receiver(scope);
            let entry = scope.push_bytes(size_of::<Kept>(), align_of::<Kept>(), false);
            (*entry).value = callable.0.value.shared();
            (*entry).start.cast::<Kept>().write(Kept { callable, owner });
            let token = token::issue(entry);
            scope.file(key, entry);
            Ok(token)
        }
    }
}

/// What C's call does. `body` gets the callable, its owner, and a scope. `None` asks for the `else` value.
///
/// `user_data` may be anything: it is only looked up.
///
/// # Safety
/// `body` holds nothing that needs dropping.
#[inline]
pub unsafe fn enter_kept<R>(
    user_data: Pointer,
    body: impl FnOnce(&Callable, Owner, &Scope) -> Outcome<R>,
) -> Option<R> {
    if !token::were_issued_here() {
        attention::flag_stray_call();
        return None;
    }
    // SAFETY: a token's entry is alive. This is one of PHP's threads, and what blocks the Fibers also unblocks them,
    // as `in_own_scope` always returns.
    unsafe {
        let Kept { callable, owner } = Kept::within(&*token::look_up(user_data)?)?;
        if !attention::may_enter_php() || !(*executor::globals()).active {
            return None;
        }
        let outcome = owner.during_callback(|| {
            api::psi_block_fibers(true);
            let outcome = in_own_scope(|scope| check_stack().and_then(|()| body(&callable, owner, scope)));
            api::psi_block_fibers(false);
            outcome
        });
        outcome.inspect_err(|_| attention::thread().set_flagged(true)).ok()
    }
}
