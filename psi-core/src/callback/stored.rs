//! Callbacks that C stores. Each finds what it needs through its user data, which may be anything: that is only looked up.

use std::cell::Cell;

use super::callable::{Callable, check_stack};
use super::invocation::in_own_scope;
use super::site;
use crate::fault::throw::Outcome;
use crate::fault::{attention, unwind};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::object::class::Class;
use crate::object::handle::Handle;
use crate::object::owner::Owner;
use crate::object::{holds, keep};
use crate::zend::executor;

thread_local! {
    static SERVES_REQUESTS: Cell<bool> = const { Cell::new(false) };
}

/// Tells PHP's threads from a library's own.
pub(crate) fn mark_thread() {
    SERVES_REQUESTS.set(true);
}

/// Lets go of what has waited for the end of a call or a callback.
#[inline]
pub(crate) fn sweep() {
    holds::sweep(|| attention::thread().callbacks.get() > 0 || site::is_any_lent());
}

impl Callable {
    /// `keep($fn, $owner)`.
    ///
    /// # Safety
    /// The call that was given both is running.
    pub unsafe fn keep(callable: Option<Callable>, owner: Option<Handle>) -> Outcome<Pointer> {
        // SAFETY: the caller's promise.
        unsafe { keep::keep_callable(callable.map(|callable| callable.0), owner) }
    }
}

/// What C's call of a kept callable's callback does. `None` asks for the `else` value.
///
/// # Safety
/// `body` holds nothing that needs dropping.
#[inline]
pub unsafe fn enter_kept<R>(
    user_data: Pointer,
    body: impl FnOnce(&Callable, Owner, &Scope) -> Outcome<R>,
) -> Option<R> {
    may_enter()?;
    let (callable, owner) =
        keep::kept_callable(user_data).map(|(callable, owner)| (Callable(callable), Owner(owner)))?;
    // SAFETY: the caller's promise, and the callable was alive just now.
    unsafe { invoke(owner, |scope| callable.while_held(scope, || body(&callable, owner, scope))) }
}

/// The same for one whose user data is the `token` of a handle of this class.
///
/// # Safety
/// As for [`enter_kept`].
#[inline]
pub unsafe fn enter_object<R>(
    user_data: Pointer,
    class: &Class,
    body: impl FnOnce(Owner, &Scope) -> Outcome<R>,
) -> Option<R> {
    let owner = may_enter().and_then(|()| Owner::of_token(user_data, class))?;
    // SAFETY: the caller's promise.
    unsafe { invoke(owner, |scope| body(owner, scope)) }
}

/// The same for one that needs no user data.
///
/// # Safety
/// As for [`enter_kept`].
#[inline]
pub unsafe fn enter_standalone<R>(body: impl FnOnce(&Scope) -> Outcome<R>) -> Option<R> {
    // SAFETY: the caller's promise.
    may_enter().and_then(|()| unsafe { invoke(Owner(None), body) })
}

#[inline(always)]
fn may_enter() -> Option<()> {
    if !SERVES_REQUESTS.get() {
        attention::flag_stray_call();
        return None;
    }
    (attention::may_enter_php() && executor::is_active()).then_some(())
}

#[inline(always)]
unsafe fn invoke<R>(owner: Owner, body: impl FnOnce(&Scope) -> Outcome<R>) -> Option<R> {
    let thread = attention::thread();
    thread.callbacks.set(thread.callbacks.get() + 1);
    // SAFETY: the caller's promise, and `in_own_scope` always returns.
    let outcome = unsafe {
        unwind::without_fibers(
            #[inline(always)]
            || owner.during_callback(|| in_own_scope(|scope| check_stack().and_then(|()| body(scope)))),
        )
    };
    thread.callbacks.set(thread.callbacks.get() - 1);
    unwind::flag_exception();
    outcome?.ok()
}
