//! The handler that PHP calls, and the table entry that leads to it.

use std::marker::PhantomData;

use ext_php_rs::ffi;

use super::frameless::Frameless;
use super::{Frame, Signature, side_exit};
use crate::handle::Handle;
use crate::output::Out;
use crate::scope::Scope;
use crate::throw::Outcome;
use crate::unwind;
use crate::zend::Zval;
use crate::zend::api::{self, FramelessInfo, zend_execute_data, zend_function_entry};
use crate::zend::arginfo::ArgInfo;

/// One PHP function. The macros implement it.
pub trait Impl {
    const SIGNATURE: &'static Signature;

    /// # Safety
    /// The frame fits the signature.
    unsafe fn call(frame: Frame, scope: &Scope, out: Out) -> Outcome;
}

pub(super) type Handler = unsafe extern "C" fn(*mut zend_execute_data, *mut Zval);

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
    frame.each_handle(I::SIGNATURE, Handle::pin);
    // SAFETY: the caller's promise.
    let outcome = unsafe { I::call(frame, &scope, Out::new(result)) };
    frame.each_handle(I::SIGNATURE, Handle::unpin);
    scope.release();
    // SAFETY: the body leaves a whole value in the result, even when it fails.
    unsafe {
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
    // SAFETY: the result is ours until we return.
    unsafe {
        let unfinished = *result;
        (*result).set(Zval::NULL);
        unfinished.release();
    }
    unwind::resume_bailout();
}

/// What registering an [`Impl`] needs, all of it constant.
#[derive(Clone, Copy)]
pub struct Function {
    pub(crate) signature: &'static Signature,
    handler: Handler,
    arginfo: &'static [ArgInfo],
    frameless: &'static [FramelessInfo; 5],
}

// SAFETY: its pointers lead to constants.
unsafe impl Sync for Function {}

struct Tables<I, const N: usize>(PhantomData<I>);

impl<I: Impl, const N: usize> Tables<I, N> {
    const ARGINFO: &'static [ArgInfo; N] = &ArgInfo::list(I::SIGNATURE);
}

impl Function {
    /// `N` is one more than the number of parameters.
    pub const fn new<I: Impl, const N: usize>() -> Function {
        Function { frameless: Frameless::<I>::HANDLERS, ..Function::method::<I, N>() }
    }

    /// As [`Function::new`]. PHP never calls a method without a frame.
    pub const fn method<I: Impl, const N: usize>() -> Function {
        let frameless = &[super::frameless::END; 5];
        Function { signature: I::SIGNATURE, handler: handler::<I>, arginfo: Tables::<I, N>::ARGINFO, frameless }
    }

    pub(crate) fn entry(&self, is_method: bool, allow_frameless: bool) -> zend_function_entry {
        let Signature { name, parameters, has_this, pure, .. } = *self.signature;
        let mut entry = zend_function_entry::end();
        entry.fname = name.as_ptr();
        // SAFETY: the two types differ only in whose `zval` they name.
        entry.handler = unsafe { std::mem::transmute::<Handler, ffi::zif_handler>(self.handler) };
        entry.arg_info = self.arginfo.as_ptr().cast();
        entry.num_args = parameters.len() as u32;
        entry.flags = match (is_method, has_this) {
            (true, true) => ffi::ZEND_ACC_PUBLIC,
            (true, false) => ffi::ZEND_ACC_PUBLIC | ffi::ZEND_ACC_STATIC,
            (false, _) if pure && api::FOLDABLE != 0 => ffi::ZEND_ACC_PUBLIC | api::FOLDABLE,
            (false, _) => 0,
        };
        if allow_frameless && !self.frameless[0].handler.is_null() {
            api::set_frameless(&mut entry, self.frameless.as_ptr());
        }
        entry
    }
}
