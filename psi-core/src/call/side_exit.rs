//! Where a handler goes when its guard fails. PHP's own helpers do the converting, so every version behaves as itself.

use std::mem::MaybeUninit;
use std::ptr;

use super::frame::Frame;
use super::identity::Identity;
use super::parameter::{convert, wrong_type};
use super::signature::{Passing, Signature, Type};
use crate::zend::api::{self, zend_execute_data};
use crate::zend::{Tag, Zval, heap};

/// # Safety
/// `call` and `result` are what PHP gave to its handler.
#[cold]
#[inline(never)]
pub(super) unsafe extern "C" fn from_frame(call: *mut zend_execute_data, result: *mut Zval, identity: &Identity) {
    // SAFETY: the caller's promise.
    unsafe {
        let (frame, signature) = (Frame::of(call), identity.signature);
        if !(signature.required()..=signature.most()).contains(&(frame.count as u32)) {
            api::zend_wrong_parameters_count_error(signature.required(), signature.most());
        } else if signature.is_variadic() && api::psi_has_extra_named_arguments(call) {
            api::zend_unexpected_extra_named_error();
        } else {
            convert_and_reenter(frame, result, identity);
        }
    }
}

/// # Safety
/// The arguments are what PHP gave to one of its frameless handlers, and null beyond its arity.
#[cold]
#[inline(never)]
pub(super) unsafe extern "C" fn from_frameless(
    result: *mut Zval,
    first: *mut Zval,
    second: *mut Zval,
    third: *mut Zval,
    identity: &Identity,
) {
    let passed = [first, second, third];
    let count = passed.iter().take_while(|argument| !argument.is_null()).count();
    // SAFETY: the caller's promise.
    unsafe {
        let mut arguments = passed.map(|argument| argument.as_ref().copied().unwrap_or(Zval::UNDEF));
        let frame = Frame { arguments: arguments.as_mut_ptr(), count, this: ptr::null_mut() };
        convert_and_reenter(frame, result, identity);
    }
}

/// Converts copies, in a frame that only the handler sees. Stack traces keep showing what the script passed.
unsafe fn convert_and_reenter(original: Frame, result: *mut Zval, &Identity { signature, handler, .. }: &Identity) {
    let call = heap::allocate(size_of::<zend_execute_data>() + original.count * size_of::<Zval>());
    let call = call.cast::<zend_execute_data>();
    // SAFETY: the memory has room for a frame and the arguments. Each copy is counted, and released once.
    unsafe {
        let this = original.held_this(signature);
        call.write_bytes(0, 1);
        (*call).This.value.obj = original.this;
        (*call).This.u2.num_args = original.count as u32;
        let copies = call.add(1).cast::<Zval>();
        for index in 0..original.count {
            copies.add(index).write((*original.arguments.add(index)).shared());
        }

        let unfit = (0..original.count).find(|&index| {
            let parameter = signature.parameter_for(index);
            parameter.passing != Passing::Reference && !convert(&mut *copies.add(index), parameter, index)
        });
        match unfit {
            None => handler(call, result),
            Some(unfit) if callables_before_are_valid(Frame::of(call), signature, unfit) => {
                wrong_type(&*copies.add(unfit), signature.parameter_for(unfit), unfit);
            }
            Some(_) => {}
        }

        for index in 0..original.count {
            (*copies.add(index)).release();
        }
        heap::free(call);
        this.release_borrowed();
    }
}

/// A built-in complains about its first bad argument, and callables are otherwise checked last.
unsafe fn callables_before_are_valid(frame: Frame, signature: &Signature, end: usize) -> bool {
    (0..end).all(|index| {
        let (parameter, position) = (signature.parameter_for(index), index as u32 + 1);
        let Some(value) = frame.passed(index).filter(|_| matches!(parameter.ty, Type::Callable)) else { return true };
        // SAFETY: the value is alive, and the resolved callable is only written.
        (parameter.nullable && value.tag() == Tag::NULL)
            || unsafe { api::psi_resolve(MaybeUninit::uninit().as_mut_ptr(), value, position, parameter.nullable) }
    })
}
