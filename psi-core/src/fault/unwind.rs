//! Holding back fatal errors until C's frames have returned and the frees have run.
//!
//! A fatal error, a timeout or `memory_limit` is a `longjmp`. [`protect`] catches it and turns it into an ordinary
//! `Err`; the handler makes the jump again once everything in between has returned.

use std::ffi::c_void;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::sync::atomic::Ordering::Relaxed;

use ext_php_rs::ffi;

use super::attention;
use super::throw::{self, ERROR, Outcome, Thrown, UNEXPECTED_VALUE};
use crate::zend::api::{self, zend_execute_data};
use crate::zend::executor;

/// # Safety
/// This is one of PHP's threads. Wherever `body` can bail out, it holds nothing that needs dropping, and no C library
/// is on the stack in between.
#[inline]
pub unsafe fn protect<T, F: FnOnce() -> Outcome<T>>(body: F) -> Outcome<T> {
    unsafe extern "C" fn run<T, F: FnOnce() -> Outcome<T>>(body: *mut c_void, outcome: *mut c_void) {
        // SAFETY: these are the two locals below, and this runs once.
        unsafe { outcome.cast::<Outcome<T>>().write(body.cast::<F>().read()()) }
    }
    let (mut body, mut outcome) = (ManuallyDrop::new(body), MaybeUninit::<Outcome<T>>::uninit());
    // SAFETY: `run` has written the outcome unless PHP bailed out.
    unsafe {
        let finished = api::psi_try(run::<T, F>, (&raw mut body).cast(), outcome.as_mut_ptr().cast());
        if finished { outcome.assume_init() } else { Err(hold_bailout()) }
    }
}

/// [`protect`], if there is anything to protect.
///
/// # Safety
/// As for [`protect`].
#[inline(always)]
pub unsafe fn protect_if<T>(needed: bool, body: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    // SAFETY: the caller's promise.
    if needed { unsafe { protect(body) } } else { body() }
}

/// Runs script code that may not switch Fibers.
///
/// # Safety
/// This is one of PHP's threads, and `body` always returns: a fatal error would leave them blocked.
#[inline(always)]
pub(crate) unsafe fn without_fibers<T>(body: impl FnOnce() -> T) -> T {
    // SAFETY: the caller's promise.
    unsafe {
        api::zend_fiber_switch_block();
        let result = body();
        api::zend_fiber_switch_unblock();
        result
    }
}

/// [`protect`] and [`without_fibers`], if they are needed.
///
/// # Safety
/// As for [`protect`].
#[inline(always)]
pub(crate) unsafe fn guard_if<T>(needed: bool, body: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    // SAFETY: the caller's promise, and `protect` always returns.
    if needed { unsafe { without_fibers(|| protect(body)) } } else { body() }
}

/// Both, for script code without a result.
///
/// # Safety
/// As for [`protect`].
#[inline(always)]
pub(crate) unsafe fn run_in_place(script: impl FnOnce()) -> Outcome {
    let script = || {
        script();
        Ok(())
    };
    // SAFETY: the caller's promise.
    unsafe { guard_if(true, script) }
}

/// Throws without bailing out, as an exception's trace otherwise can by reaching `memory_limit`.
#[cold]
pub(crate) fn throw_calmly(throw: impl FnOnce() -> Thrown + Copy) -> Thrown {
    // SAFETY: throwing happens on PHP's threads, and what is `Copy` needs no dropping.
    _ = unsafe { protect(|| Ok(throw())) };
    Thrown(())
}

#[cold]
pub fn unexpected_null(pointer: &str) -> Thrown {
    throw_calmly(|| throw::from_function(UNEXPECTED_VALUE, format_args!("{pointer} is NULL")))
}

#[cold]
pub(crate) fn stray_call() -> Thrown {
    throw_calmly(|| {
        throw::from_function(ERROR, format_args!("A callback was called from another thread, where PHP cannot run"))
    })
}

#[cold]
pub(crate) fn hold_bailout() -> Thrown {
    attention::thread().bailed_out.set(true);
    attention::thread().set_flagged(true);
    executor::interrupt().store(true, Relaxed);
    Thrown(())
}

/// Makes the jump that [`protect`] held back, if there is one. Once PHP is inactive there is no script left to stop, and
/// the jump would only skip the objects that are yet to be freed.
///
/// # Safety
/// Nothing needs dropping, and no C library's frames lie before the next catch.
#[cold]
pub(crate) unsafe fn resume_bailout() {
    if attention::thread().bailed_out.replace(false) {
        attention::thread().set_flagged(false);
        if executor::is_active() {
            // SAFETY: the caller's promise.
            unsafe { ffi::ext_php_rs_zend_bailout() }
        }
    }
}

/// Fails if a kept callback did while C was running.
#[inline]
pub fn pending() -> Outcome {
    #[cold]
    fn look() -> Outcome {
        let thread = attention::thread();
        thread.note_activity();
        if thread.bailed_out.get() {
            return Err(Thrown(()));
        }
        thread.set_flagged(false);
        if attention::take_stray_call() { Err(stray_call()) } else { throw::check() }
    }
    if attention::is_needed() { look() } else { Ok(()) }
}

/// Leaves an exception, if there is one, for the next [`pending`] to find.
#[inline(always)]
pub(crate) fn flag_exception() {
    if executor::exception_is_pending() {
        throw::rarely(|| attention::thread().set_flagged(true));
    }
}

/// A call that ran while it was aside may have cleared its flag.
///
/// # Safety
/// It is restored once.
#[cold]
pub(crate) unsafe fn restore_exception(aside: api::SetAside) {
    // SAFETY: the caller's promise.
    unsafe { api::psi_restore_exception(aside) };
    flag_exception();
}

/// Runs what frees C's memory. If an exception `may_be_unwinding`, that waits as it does for a destructor, so that C's
/// callbacks can run.
#[inline(always)]
pub(crate) fn despite_exception<T>(may_be_unwinding: bool, free: impl FnOnce() -> T) -> T {
    // SAFETY: this is one of PHP's threads.
    let aside = (may_be_unwinding && attention::may_be_called()).then(|| unsafe { api::psi_set_exception_aside() });
    let result = free();
    if let Some(aside) = aside {
        // SAFETY: it is restored once.
        unsafe { restore_exception(aside) };
    }
    result
}

/// Runs a deferred step, however the steps before it came out.
#[inline(always)]
pub fn clean_up(outcome: Outcome, cleanup: impl FnOnce() -> Outcome) -> Outcome {
    let cleaned = despite_exception(outcome.is_err(), cleanup);
    outcome.and(cleaned)
}

/// Whoever handled PHP's interrupts before [`on_interrupt`].
static mut NEXT_HANDLER: Option<InterruptHandler> = None;

type InterruptHandler = unsafe extern "C" fn(*mut zend_execute_data);

/// C may call a kept callback under a function of another extension, which knows of no fatal error to go on with.
unsafe extern "C" fn on_interrupt(frame: *mut zend_execute_data) {
    // SAFETY: only the VM is below us. The handler is written only while PHP starts the module.
    unsafe {
        resume_bailout();
        if let Some(next) = NEXT_HANDLER {
            next(frame);
        }
    }
}

/// # Safety
/// PHP is starting the module.
pub(crate) unsafe fn hook_interrupts() {
    // SAFETY: no other thread runs PHP yet.
    unsafe { NEXT_HANDLER = (&raw mut ffi::zend_interrupt_function).replace(Some(on_interrupt)) };
}

/// # Safety
/// PHP is shutting the module down, after [`hook_interrupts`]. It does so in the reverse order of starting.
pub(crate) unsafe fn unhook_interrupts() {
    // SAFETY: no other thread runs PHP any more.
    unsafe { ffi::zend_interrupt_function = NEXT_HANDLER };
}
