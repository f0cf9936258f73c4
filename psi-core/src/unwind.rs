//! Holding back fatal errors until C's frames have returned and the frees have run.
//!
//! A fatal error, a timeout or `memory_limit` is a `longjmp`. [`protect`] catches it and turns it into an ordinary
//! `Err`; the handler makes the jump again once everything in between has returned.

use std::ffi::c_void;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use ext_php_rs::ffi;

use crate::thread::{self, Thread};
use crate::throw::{self, ERROR, Outcome, Thrown};
use crate::zend::api::{self, zend_execute_data};

/// Not zero while a kept callback has left something for an impl to see. One load is all that a call pays.
static PENDING: AtomicUsize = AtomicUsize::new(0);

/// The bit of `PENDING` for a call from a foreign thread. The bits above it count flagged threads.
const STRAY: usize = 1;

/// Runs `body`, which may hold nothing that needs dropping.
#[inline]
pub fn protect<T, F: FnOnce() -> Outcome<T>>(body: F) -> Outcome<T> {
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

#[cold]
pub(crate) fn hold_bailout() -> Thrown {
    let thread = thread::current();
    thread.bailed_out.set(true);
    flag(thread);
    // SAFETY: the flag is one byte, which signal handlers set in the same way.
    unsafe { AtomicBool::from_ptr((&raw mut (*api::executor()).vm_interrupt).cast()) }.store(true, Relaxed);
    Thrown(())
}

/// Makes the jump that [`protect`] held back, if there is one.
#[cold]
pub(crate) fn resume_bailout() {
    let thread = thread::current();
    if thread.bailed_out.replace(false) {
        unflag(thread);
        // SAFETY: the callers hold nothing that needs dropping, and no C library's frames lie before the next catch.
        unsafe { ffi::ext_php_rs_zend_bailout() }
    }
}

/// Whoever handled PHP's interrupts before [`on_interrupt`].
static mut NEXT_HANDLER: Option<InterruptHandler> = None;

type InterruptHandler = unsafe extern "C" fn(*mut zend_execute_data);

/// C may call a kept callback under a function of another extension, which knows of no fatal error to go on with.
unsafe extern "C" fn on_interrupt(frame: *mut zend_execute_data) {
    resume_bailout();
    // SAFETY: it is written only while PHP starts the module.
    unsafe { NEXT_HANDLER.map_or((), |next| next(frame)) }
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

/// Asks the running impl to look at this thread when C returns.
pub(crate) fn flag(thread: &Thread) {
    if !thread.flagged.replace(true) {
        PENDING.fetch_add(2 * STRAY, Relaxed);
    }
}

pub(crate) fn unflag(thread: &Thread) {
    if thread.flagged.replace(false) {
        PENDING.fetch_sub(2 * STRAY, Relaxed);
    }
}

/// With one PHP thread, a stray call that no impl has seen by the end of a request is not the next one's business.
pub(crate) fn forget_stray_calls() {
    if cfg!(not(php_zts)) {
        PENDING.fetch_and(!STRAY, Relaxed);
    }
}

pub(crate) fn flag_stray_call() {
    PENDING.fetch_or(STRAY, Relaxed);
}

#[cold]
pub(crate) fn stray_call() -> Thrown {
    throw::from_function(ERROR, format_args!("A callback was called from another thread, where PHP cannot run"))
}

/// Fails if a kept callback did while C was running.
#[inline]
pub fn pending() -> Outcome {
    #[cold]
    fn look() -> Outcome {
        let thread = thread::current();
        if thread.bailed_out.get() {
            return Err(Thrown(()));
        }
        unflag(thread);
        if PENDING.fetch_and(!STRAY, Relaxed) & STRAY != 0 {
            return protect(|| Err(stray_call()));
        }
        throw::check()
    }
    if PENDING.load(Relaxed) == 0 { Ok(()) } else { look() }
}
