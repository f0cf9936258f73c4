//! The table entry that leads to a handler.

use std::marker::PhantomData;

use ext_php_rs::ffi;

use super::arginfo::ArgInfo;
use super::frameless::{self, Frameless};
use super::handler::{Framed, Impl};
use super::signature::{Purpose, Signature};
use crate::zend::api::{self, FramelessInfo, zend_function_entry};
use crate::zend::classes::Handler;

/// What registering an [`Impl`] needs, all of it constant.
#[derive(Clone, Copy)]
pub struct Function {
    pub(crate) signature: &'static Signature,
    pub(crate) handler: Handler,
    arginfo: &'static [ArgInfo],
    frameless: &'static [FramelessInfo; 5],
    is_present: Option<fn() -> bool>,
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
        Function { frameless: I::FRAMELESS, ..Function::method::<I, N>() }
    }

    /// As [`Function::new`]. PHP never calls a method without a frame.
    pub const fn method<I: Impl, const N: usize>() -> Function {
        let frameless = frameless::NONE;
        Function {
            signature: I::SIGNATURE,
            handler: I::handler,
            arginfo: Tables::<I, N>::ARGINFO,
            frameless,
            is_present: None,
        }
    }

    /// An `optional` one, which PHP gets only if this says so at start-up.
    pub const fn only_if(self, is_present: fn() -> bool) -> Function {
        Function { is_present: Some(is_present), ..self }
    }

    pub(crate) fn is_present(&self) -> bool {
        self.is_present.is_none_or(|is_present| is_present())
    }

    pub(crate) fn entry(&self, is_method: bool, allow_frameless: bool) -> zend_function_entry {
        let Signature { name, parameters, has_this, pure, purpose, .. } = *self.signature;
        let mut entry = zend_function_entry::end();
        entry.fname = name.as_ptr();
        // SAFETY: the two types differ only in whose `zval` they name.
        entry.handler = unsafe { std::mem::transmute::<Handler, ffi::zif_handler>(self.handler) };
        entry.arg_info = self.arginfo.as_ptr().cast();
        entry.num_args = if purpose == Purpose::Cloner { 0 } else { parameters.len() as u32 };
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
