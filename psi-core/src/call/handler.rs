//! The handler that PHP calls.

use super::frame::Frame;
use super::identity::{Callees, Identity};
use super::side_exit;
use super::signature::Signature;
use crate::callback::stored;
use crate::fault::throw::Outcome;
use crate::fault::{attention, unwind};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::object::handle::Handle;
use crate::value::out::Out;
use crate::zend::Zval;
use crate::zend::api::{self, zend_execute_data};

/// One PHP function. The macros implement it.
pub trait Impl: Sized {
    const SIGNATURE: &'static Signature;

    /// Whose [`Impl::call`] it runs: its own, unless it is one of many that differ only in their names and callees.
    type Code: Impl;

    /// The C functions that it gives to such shared code.
    const CALLEES: &'static [Pointer] = &[];

    /// `signature` is `Self::SIGNATURE`. A body that named that would be checked again whenever an impl is added.
    ///
    /// # Safety
    /// The frame fits the signature, and the callees have the types that the body expects.
    #[inline(always)]
    unsafe fn call(frame: Frame, scope: &Scope, out: Out, signature: &'static Signature, callees: Callees) -> Outcome {
        // SAFETY: the caller's promise.
        unsafe { Self::Code::call(frame, scope, out, signature, callees) }
    }
}

/// Handlers are methods because rustc compiles a method with the module of its type, and modules in parallel.
pub(super) trait Framed: Impl {
    const IS_SHARING: bool = !Self::CALLEES.is_empty();

    const IDENTITY: &'static Identity =
        &Identity { signature: Self::SIGNATURE, handler: Self::handler, callees: Callees(Self::CALLEES.as_ptr()) };

    unsafe extern "C" fn handler(call: *mut zend_execute_data, result: *mut Zval) {
        // SAFETY: PHP passes our call frame, and a result that holds null.
        unsafe {
            if Self::IS_SHARING {
                Self::Code::shared_handler(call, result, Self::IDENTITY)
            } else {
                enter::<Self>(call, result, Self::IDENTITY)
            }
        }
    }

    #[inline(never)]
    unsafe extern "C" fn shared_handler(call: *mut zend_execute_data, result: *mut Zval, identity: &Identity) {
        // SAFETY: as for `handler`.
        unsafe { enter::<Self>(call, result, identity) }
    }
}

impl<I: Impl> Framed for I {}

#[inline(always)]
unsafe fn enter<I: Impl>(call: *mut zend_execute_data, result: *mut Zval, identity: &Identity) {
    // SAFETY: the promise of `handler`.
    unsafe {
        let frame = Frame::of(call);
        if !frame.fits(I::SIGNATURE)
            || (const { I::SIGNATURE.is_variadic() } && api::psi_has_extra_named_arguments(call))
        {
            return side_exit::from_frame(call, result, identity);
        }
        run::<I>(frame, result, identity.callees);
    }
}

/// # Safety
/// The frame fits the signature, and the result holds null.
#[inline(always)]
pub(super) unsafe fn run<I: Impl>(frame: Frame, result: *mut Zval, callees: Callees) {
    let scope = Scope::new();
    // SAFETY: the caller's promise. The body leaves a whole value in the result, even when it fails.
    unsafe {
        let this = frame.held_this(I::SIGNATURE);
        if const { I::SIGNATURE.has_handles() } {
            frame.each_handle(I::SIGNATURE, Handle::pin);
        }
        if const { I::SIGNATURE.sweeps() } {
            frame.each_handle(I::SIGNATURE, |handle| handle.pin_holder(&scope));
        }
        let mut outcome = I::call(frame, &scope, Out::new(result), I::SIGNATURE, callees);
        if const { I::SIGNATURE.has_handles() } {
            frame.each_handle(I::SIGNATURE, Handle::unpin);
        }
        scope.release();
        if const { I::SIGNATURE.sweeps() } {
            stored::sweep();
            outcome = outcome.and_then(|()| unwind::pending());
        }
        if const { I::SIGNATURE.has_this } {
            this.release_borrowed();
        }
        match outcome {
            Ok(()) if const { I::SIGNATURE.result.by_reference } => api::psi_make_reference(result),
            Ok(()) => {}
            Err(_) => fail(result),
        }
    }
}

#[cold]
#[inline(never)]
unsafe extern "C" fn fail(result: *mut Zval) {
    attention::thread().note_activity();
    // SAFETY: the result is ours until we return, and only PHP is below us.
    unsafe {
        let unfinished = *result;
        (*result).set(Zval::NULL);
        unfinished.release();
        unwind::resume_bailout();
    }
}
