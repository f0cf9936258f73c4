//! The handler that PHP calls.

use super::frame::Frame;
use super::side_exit;
use super::signature::Signature;
use crate::callback::stored;
use crate::fault::throw::Outcome;
use crate::fault::{attention, unwind};
use crate::memory::scope::Scope;
use crate::object::handle::Handle;
use crate::value::out::Out;
use crate::zend::Zval;
use crate::zend::api::{self, zend_execute_data};

/// One PHP function. The macros implement it.
pub trait Impl {
    const SIGNATURE: &'static Signature;

    /// # Safety
    /// The frame fits the signature.
    unsafe fn call(frame: Frame, scope: &Scope, out: Out) -> Outcome;
}

pub(super) unsafe extern "C" fn handler<I: Impl>(call: *mut zend_execute_data, result: *mut Zval) {
    // SAFETY: PHP passes our call frame, and a result that holds null.
    unsafe {
        let frame = Frame::of(call);
        if !frame.fits(I::SIGNATURE) || (I::SIGNATURE.is_variadic() && api::psi_has_extra_named_arguments(call)) {
            return side_exit::from_frame(call, result, I::SIGNATURE, handler::<I>);
        }
        run::<I>(frame, result);
    }
}

/// # Safety
/// The frame fits the signature, and the result holds null.
#[inline(always)]
pub(super) unsafe fn run<I: Impl>(frame: Frame, result: *mut Zval) {
    let scope = Scope::new();
    // SAFETY: the caller's promise. The body leaves a whole value in the result, even when it fails.
    unsafe {
        let this = frame.held_this(I::SIGNATURE);
        frame.each_handle(I::SIGNATURE, Handle::pin);
        if const { I::SIGNATURE.sweeps() } {
            frame.each_handle(I::SIGNATURE, |handle| handle.pin_holder(&scope));
        }
        let mut outcome = I::call(frame, &scope, Out::new(result));
        frame.each_handle(I::SIGNATURE, Handle::unpin);
        scope.release();
        if const { I::SIGNATURE.sweeps() } {
            stored::sweep();
            outcome = outcome.and_then(|()| unwind::pending());
        }
        this.release_borrowed();
        match outcome {
            Ok(()) if I::SIGNATURE.result.by_reference => api::psi_make_reference(result),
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
