//! Handlers that PHP 8.4 and later call without pushing a frame.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::{array, ptr};

use super::frame::Frame;
use super::handler::{Impl, handler, run};
use super::side_exit;
use super::signature::{Parameter, Passing, Signature, Type};
use crate::fault::attention::may_be_called;
use crate::zend::Zval;
use crate::zend::api::FramelessInfo;

pub(super) const END: FramelessInfo = FramelessInfo { handler: ptr::null(), arity: 0 };

pub(super) struct Frameless<I>(PhantomData<I>);

impl<I: Impl> Frameless<I> {
    /// One for each arity, ascending. Only those that end up in the list are compiled.
    pub const HANDLERS: &'static [FramelessInfo; 5] = &{
        let all = [arity_0::<I> as *const c_void, arity_1::<I> as _, arity_2::<I> as _, arity_3::<I> as _];
        let (mut list, least) = ([END; 5], I::SIGNATURE.required());
        let mut arity = least;
        while cfg!(php84) && qualifies(I::SIGNATURE) && arity <= 3 && arity <= I::SIGNATURE.most() {
            list[(arity - least) as usize] = FramelessInfo { handler: all[arity as usize], arity };
            arity += 1;
        }
        list
    };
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

macro_rules! arities {
    ($($name:ident($($argument:ident),*);)*) => {$(
        unsafe extern "C" fn $name<I: Impl>(result: *mut Zval, $($argument: *mut Zval),*) {
            // SAFETY: PHP passes live arguments that are no references, and a result that holds null.
            unsafe { enter::<I, _>(result, [$($argument),*]) }
        }
    )*};
}

arities! {
    arity_0();
    arity_1(first);
    arity_2(first, second);
    arity_3(first, second, third);
}

#[inline(always)]
unsafe fn enter<I: Impl, const N: usize>(result: *mut Zval, arguments: [*mut Zval; N]) {
    // PHP finds the function by its handler's address, so no two handlers may be merged for being alike. Those with
    // a guard differ in their side exits.
    if const { N == 0 || matches!(I::SIGNATURE.parameters, [Parameter { ty: Type::Mixed, .. }, ..]) } {
        // SAFETY: it is a comment.
        unsafe { std::arch::asm!("/* {} */", in(reg) I::SIGNATURE.name.as_ptr(), options(nostack, preserves_flags)) };
    }

    // SAFETY: the caller's promise. The arguments are the caller's own variables, which PHP code can overwrite: so
    // they are copied, and counted wherever such code can run.
    unsafe {
        let mut copies: [Zval; N] = array::from_fn(|index| (*arguments[index]).get());
        let frame = Frame { arguments: copies.as_mut_ptr(), count: N, this: ptr::null_mut() };
        let may_be_overwritten = const { borrows(I::SIGNATURE) } && (I::SIGNATURE.runs_php || may_be_called());
        if !frame.fits(I::SIGNATURE) {
            let [first, second, third] =
                array::from_fn(|index| arguments.get(index).copied().unwrap_or(ptr::null_mut()));
            return side_exit::from_frameless(result, first, second, third, I::SIGNATURE, handler::<I>);
        }
        if may_be_overwritten {
            return run_counted::<I, N>(result, arguments);
        }
        run::<I>(frame, result);
    }
}

#[inline(never)]
unsafe fn run_counted<I: Impl, const N: usize>(result: *mut Zval, arguments: [*mut Zval; N]) {
    // SAFETY: the guard has passed, and each copy is released once.
    unsafe {
        let mut copies = arguments.map(|argument| (*argument).shared());
        run::<I>(Frame { arguments: copies.as_mut_ptr(), count: N, this: ptr::null_mut() }, result);
        for copy in copies {
            copy.release_borrowed();
        }
    }
}
