//! Arguments that are passed by reference.
//!
//! Each `unsafe` function here needs a running call, whose signature passes the arguments at the given indexes by
//! reference. A `default` is a literal.

use std::ffi::CStr;

use super::frame::Frame;
use super::parameter;
use super::signature::Parameter;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome};
use crate::fault::watch::watched;
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::value::out::Out;
use crate::zend::zval::Reference;
use crate::zend::{Tag, ZendString, Zval, api, heap};

impl Frame {
    /// What a by-reference argument holds now, whatever it is. It is good only until PHP code runs.
    ///
    /// # Safety
    /// See the module.
    #[inline(always)]
    pub unsafe fn peek(self, index: usize, default: Zval) -> Input {
        // SAFETY: arguments are alive, and so is what a reference holds.
        unsafe {
            Input::new(
                self.reference(index).map_or(default, |reference| (*reference).value.get()),
                Place::argument(index),
            )
        }
    }

    /// A copy of what a by-reference argument holds, converted as an argument is.
    ///
    /// # Safety
    /// See the module.
    #[inline]
    pub unsafe fn referenced(
        self,
        index: usize,
        default: Zval,
        parameter: &Parameter,
        scope: &Scope,
    ) -> Outcome<Input> {
        // SAFETY: the caller's promise, and the scope keeps the copy alive.
        unsafe {
            let value = self.peek(index, default).value();
            if !value.is_counted() && parameter.accepts(&value) {
                return Ok(Input::new(value, Place::argument(index)));
            }
            let copy = &mut (*scope.hold(value.shared())).value;
            if !parameter::convert(copy, parameter, index) {
                return Err(parameter::wrong_type(copy, parameter, index));
            }
            Ok(Input::new(*copy, Place::argument(index)))
        }
    }

    /// Whether assigning short strings and numbers to these arguments can neither run PHP code nor reach
    /// `memory_limit`. Then nothing bails out, and the frees that wait need no `setjmp`.
    ///
    /// # Safety
    /// See the module.
    #[inline(always)]
    pub unsafe fn is_quiet<const N: usize>(self, targets: [usize; N]) -> bool {
        // Two of the heap's chunks: one for the strings, and one for an exception.
        const HEADROOM: usize = 4 << 20;
        // SAFETY: the frame keeps its references alive.
        let is_plain = |reference: *mut Reference| unsafe {
            (*reference).sources.is_null() && (*reference).value.tag() <= Tag::STRING
        };
        N <= 8
            && targets.into_iter().all(|index| self.reference(index).is_none_or(is_plain))
            && heap::has_room(HEADROOM)
    }

    /// `set`: assigns what `write` produces to a by-reference argument, if that was passed.
    ///
    /// A scope says that C's memory is yet to be read, which script code could free. The old value's destructor then
    /// waits for the scope.
    ///
    /// # Safety
    /// See the module.
    #[inline(always)]
    pub unsafe fn assign(self, index: usize, scope: Option<&Scope>, write: impl FnOnce(Out) -> Outcome) -> Outcome {
        let Some(reference) = self.reference(index) else { return Ok(()) };
        let value = Out::build(write)?;
        // SAFETY: the frame keeps the reference alive. It takes the new value over, and we the old one.
        unsafe {
            let old = (*reference).value.get();
            if !(*reference).sources.is_null() || old.tag() > Tag::STRING {
                return throw::rarely(move || assign_with_care(reference, value, index, scope));
            }
            (*reference).value.set(value);
            old.release_scalar();
        }
        Ok(())
    }

    /// `set` of a C string into the string that the argument holds, as it often does in a loop. False if it cannot be.
    ///
    /// # Safety
    /// See the module. `text` is null or a C string.
    #[inline(always)]
    pub unsafe fn overwrite(self, index: usize, text: *mut u8) -> bool {
        // SAFETY: the frame keeps the reference alive. A string that C was given is counted more than once.
        unsafe {
            let Some(reference) = self.reference(index).map(|reference| &*reference) else { return false };
            let old = reference.value.get();
            let is_candidate =
                reference.sources.is_null() && old.tag() == Tag::STRING && old.is_counted() && !text.is_null();
            is_candidate && ZendString::overwrite(old.as_pointer(), CStr::from_ptr(text.cast()).to_bytes())
        }
    }

    /// PHP makes a reference for every by-reference argument, even of a value that `call_user_func` passes.
    #[inline(always)]
    fn reference(self, index: usize) -> Option<*mut Reference> {
        self.passed(index).map(Zval::as_pointer)
    }
}

unsafe fn assign_with_care(reference: *mut Reference, mut value: Zval, index: usize, scope: Option<&Scope>) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe {
        let old = (*reference).value.get();
        let mut assign = || {
            if (*reference).sources.is_null() {
                (*reference).value.set(value);
            } else {
                old.shared();
                api::psi_assign_typed_reference(reference.cast(), &mut value);
            }
        };
        let Some(scope) = scope else {
            assign();
            old.release();
            return throw::check();
        };
        // A typed reference coerces the value, which can run an error handler.
        let outcome = watched(Place::argument(index), assign);
        scope.hold(old);
        outcome
    }
}
