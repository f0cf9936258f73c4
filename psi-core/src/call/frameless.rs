//! Handlers that PHP 8.4 and later call without pushing a frame.

use std::ffi::c_void;
use std::{array, ptr};

use super::frame::Frame;
use super::handler::{Framed, Impl, run};
use super::identity::{Callees, Identity};
use super::side_exit;
use super::signature::{Parameter, Passing, Signature, Type};
use crate::fault::attention::may_be_called;
use crate::zend::Zval;
use crate::zend::api::FramelessInfo;

pub(super) const NONE: &[FramelessInfo; 5] = &[FramelessInfo { handler: ptr::null(), arity: 0 }; 5];

/// For each arity, the handler that PHP calls, and the one that impls with the same code share.
macro_rules! arities {
    ($($own:ident, $shared:ident($($argument:ident),*);)*) => {$(
        unsafe extern "C" fn $own(result: *mut Zval, $($argument: *mut Zval),*) {
            // SAFETY: PHP passes live arguments that are no references, and a result that holds null.
            unsafe {
                if Self::IS_SHARING {
                    Self::Code::$shared(result, $($argument,)* Self::IDENTITY)
                } else {
                    enter::<Self, _>(result, [$($argument),*], Self::IDENTITY)
                }
            }
        }

        #[inline(never)]
        unsafe extern "C" fn $shared(result: *mut Zval, $($argument: *mut Zval,)* identity: &Identity) {
            // SAFETY: as above.
            unsafe { enter::<Self, _>(result, [$($argument),*], identity) }
        }
    )*};
}

pub(super) trait Frameless: Framed {
    /// One for each arity, ascending. Only those that end up in the list are compiled.
    const FRAMELESS: &'static [FramelessInfo; 5] = if cfg!(php84) && qualifies(Self::SIGNATURE) {
        &for_arities(Self::SIGNATURE, [Self::arity_0 as _, Self::arity_1 as _, Self::arity_2 as _, Self::arity_3 as _])
    } else {
        NONE
    };

    arities! {
        arity_0, shared_0();
        arity_1, shared_1(first);
        arity_2, shared_2(first, second);
        arity_3, shared_3(first, second, third);
    }

    #[inline(never)]
    unsafe fn run_counted<const N: usize>(result: *mut Zval, arguments: [*mut Zval; N], callees: Callees) {
        // SAFETY: the guard has passed, and each copy is released once.
        unsafe {
            let mut copies = arguments.map(|argument| (*argument).shared());
            run::<Self>(Frame { arguments: copies.as_mut_ptr(), count: N, this: ptr::null_mut() }, result, callees);
            for copy in copies {
                copy.release_borrowed();
            }
        }
    }
}

impl<I: Impl> Frameless for I {}

const fn for_arities(signature: &Signature, all: [*const c_void; 4]) -> [FramelessInfo; 5] {
    let (mut list, least) = (*NONE, signature.required());
    let mut arity = least;
    while arity <= 3 && arity <= signature.most() {
        list[(arity - least) as usize] = FramelessInfo { handler: all[arity as usize], arity };
        arity += 1;
    }
    list
}

/// PHP has no frameless form for references. A callable needs our frame to be resolved and to show in traces,
/// and a generator copies it. PHP evaluates defaults as it compiles such a call, when there may be no cases yet.
const fn qualifies(signature: &Signature) -> bool {
    let mut parameters = signature.parameters;
    while let [parameter, rest @ ..] = parameters {
        let has_case = matches!((parameter.ty, parameter.default), (Type::Enum(_), Some(_)));
        if !matches!(parameter.passing, Passing::Value) || matches!(parameter.ty, Type::Callable) || has_case {
            return false;
        }
        parameters = rest;
    }
    !signature.result.by_reference && !matches!(signature.result.ty, Type::Iterator)
}

/// Whether an argument can be a counted value.
const fn borrows(signature: &Signature) -> bool {
    let mut parameters = signature.parameters;
    while let [parameter, rest @ ..] = parameters {
        if !matches!(parameter.ty, Type::Bool | Type::Int | Type::Float) {
            return true;
        }
        parameters = rest;
    }
    false
}

#[inline(always)]
unsafe fn enter<I: Impl, const N: usize>(result: *mut Zval, arguments: [*mut Zval; N], identity: &Identity) {
    // PHP finds the function by its handler's address, so no two handlers may be merged for being alike. Those with
    // a guard differ in their side exits.
    if const { N == 0 || matches!(I::SIGNATURE.parameters, [Parameter { ty: Type::Mixed, .. }, ..]) } {
        // SAFETY: it is a comment.
        unsafe { std::arch::asm!("/* {} */", in(reg) identity, options(nostack, preserves_flags)) };
    }

    // SAFETY: the caller's promise. The arguments are the caller's own variables, which PHP code can overwrite: so
    // they are copied, and counted wherever such code can run.
    unsafe {
        let mut copies: [Zval; N] = array::from_fn(|index| (*arguments[index]).get());
        let frame = Frame { arguments: copies.as_mut_ptr(), count: N, this: ptr::null_mut() };
        if !frame.fits(I::SIGNATURE) {
            let [first, second, third] =
                array::from_fn(|index| arguments.get(index).copied().unwrap_or(ptr::null_mut()));
            return side_exit::from_frameless(result, first, second, third, identity);
        }
        if const { borrows(I::SIGNATURE) } && (I::SIGNATURE.runs_php || may_be_called()) {
            return I::run_counted(result, arguments, identity.callees);
        }
        run::<I>(frame, result, identity.callees);
    }
}
