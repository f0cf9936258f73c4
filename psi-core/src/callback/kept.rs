//! Callbacks that C stores, and finds again through their user data.

use super::callable::check_stack;
use super::{Callable, Token, in_own_scope};
use crate::handle::Handle;
use crate::input::Text;
use crate::memory::{NULL, Pointer};
use crate::scope::Scope;
use crate::throw::Outcome;
use crate::zend::api;
use crate::zend::{Tag, Zval};
use crate::{thread, unwind};

/// Keeping the same thing again costs nothing, if it is among this many latest.
const REMEMBERED: usize = 8;

#[derive(Clone, Copy)]
struct Kept {
    callable: Callable,
    /// Its scope holds this record.
    keeper: Option<Handle>,
}

fn is_same(one: Zval, other: Zval) -> bool {
    one.tag() == other.tag() && one.as_int() == other.as_int()
}

impl Callable {
    /// `keep($fn, $owner)`.
    pub fn keep(callable: Option<Callable>, owner: Option<Handle>) -> Outcome<Pointer> {
        let scope = Handle::keeping_scope(owner)?;
        let Some(callable) = callable else { return Ok(NULL) };
        let value = callable.0.value;
        // SAFETY: the scope keeps its entries alive, and the new one has room for the record.
        unsafe {
            let mut known = scope.held().take(REMEMBERED).filter(|&entry| is_same((*entry).value, value));
            if let Some(token) = known.find_map(|entry| (*entry).token).filter(|_| value.tag() == Tag::OBJECT) {
                return Ok(token.as_pointer());
            }
            callable.hold_receiver(scope);
            let entry = scope.hold_with_room(value.shared(), size_of::<Kept>());
            (*entry).start.cast::<Kept>().write(Kept { callable, keeper: owner.and_then(Handle::freeing_keeper) });
            Ok(Token::issue(entry).as_pointer())
        }
    }
}

impl Text {
    /// `keep($string, $owner)`. C gets a copy if it may write to it.
    pub fn keep(self, writable: bool, owner: Option<Handle>) -> Outcome<Pointer> {
        let scope = Handle::keeping_scope(owner)?;
        if writable {
            return Ok(self.copied(scope, false));
        }
        // SAFETY: the scope keeps its entries alive.
        let is_kept = scope.held().take(REMEMBERED).any(|entry| is_same(unsafe { (*entry).value }, self.value()));
        Ok(if is_kept { self } else { self.held_by(scope) }.borrowed())
    }
}

/// What C's call does. `body` gets the callable, its owner, and a scope. `None` asks for the `else` value.
///
/// `user_data` may be anything: it is only looked up.
#[inline]
pub fn enter_kept<R>(
    user_data: Pointer,
    body: impl FnOnce(&Callable, Option<Handle>, &Scope) -> Outcome<R>,
) -> Option<R> {
    let thread = thread::current();
    if !thread.tokens.were_issued() {
        unwind::flag_stray_call();
        return None;
    }
    // SAFETY: a token's entry is alive, and only a kept callable's has room.
    let kept = unsafe { *Token::look_up(user_data)?.as_ref()?.start.cast::<Kept>().as_ref()? };
    // SAFETY: this is one of PHP's threads, whose globals live as long as it does.
    if !thread.may_enter_php() || !unsafe { (*api::executor()).active } {
        return None;
    }

    let invoke = |keeper| {
        // SAFETY: what blocks the Fibers also unblocks them, as `in_own_scope` always returns.
        unsafe { api::psi_block_fibers(true) };
        let outcome = in_own_scope(|scope| check_stack().and_then(|()| body(&kept.callable, keeper, scope)));
        // SAFETY: as above.
        unsafe { api::psi_block_fibers(false) };
        outcome
    };
    let outcome = match kept.keeper {
        Some(keeper) => keeper.during_callback(|keeper| invoke(Some(keeper))),
        None => invoke(None),
    };
    outcome.inspect_err(|_| unwind::flag(thread)).ok()
}
