//! The arguments of one call.

use std::ffi::CStr;

use super::{Parameter, Passing, Signature, side_exit};
use crate::handle::Handle;
use crate::input::{Input, Place};
use crate::output::Out;
use crate::scope::Scope;
use crate::throw::{self, Outcome};
use crate::zend::api::{self, zend_execute_data, zend_object};
use crate::zend::zval::Reference;
use crate::zend::{Tag, ZendString, Zval, memory};

/// The arguments stay alive and unchanged for the whole call.
#[derive(Clone, Copy)]
pub struct Frame {
    pub(super) arguments: *mut Zval,
    pub(super) count: usize,
    pub(super) this: *mut zend_object,
}

impl Frame {
    /// # Safety
    /// `frame` is the call frame of an internal function.
    #[inline(always)]
    pub(super) unsafe fn of(frame: *mut zend_execute_data) -> Frame {
        // SAFETY: the arguments follow the frame, and `This` holds the object and their count.
        unsafe {
            let this = &(*frame).This;
            Frame { arguments: frame.add(1).cast(), count: this.u2.num_args as usize, this: this.value.obj }
        }
    }

    #[inline(always)]
    pub(super) fn passed(&self, index: usize) -> Option<&Zval> {
        // SAFETY: there are `count` arguments.
        (index < self.count).then(|| unsafe { &*self.arguments.add(index) })
    }

    /// The guard. With a constant signature, it unrolls to one comparison for each argument.
    #[inline(always)]
    pub(super) fn fits(self, signature: &Signature) -> bool {
        let (least, most) = (signature.required() as usize, signature.most() as usize);
        if self.count < least || self.count > most {
            return false;
        }
        let checked = if signature.is_variadic() { self.count } else { most };
        for index in 0..checked {
            let parameter = signature.parameter_for(index);
            // SAFETY: arguments are alive.
            let accepts = |value| parameter.passing == Passing::Reference || unsafe { parameter.accepts(value) };
            if !self.passed(index).is_none_or(accepts) {
                return false;
            }
        }
        true
    }

    /// Visits the handles that the call is using.
    #[inline(always)]
    pub(super) fn each_handle(self, signature: &Signature, visit: impl Fn(Handle)) {
        if signature.has_this {
            visit(self.this());
        }
        for index in 0..signature.fixed() {
            let parameter = &signature.parameters[index];
            match self.passed(index) {
                Some(value) if parameter.is_handle() && (!parameter.nullable || value.tag() == Tag::OBJECT) => {
                    // SAFETY: the guard has passed.
                    visit(unsafe { Handle::of(value.as_pointer(), Place::argument(index)) });
                }
                _ => {}
            }
        }
    }

    /// # Safety
    /// The signature requires this argument.
    #[inline(always)]
    pub unsafe fn required(self, index: usize) -> Input {
        // SAFETY: the guard has counted the arguments.
        unsafe { Input::new((*self.arguments.add(index)).get(), Place::argument(index)) }
    }

    #[inline(always)]
    pub fn optional(self, index: usize, default: Zval) -> Input {
        // SAFETY: arguments are alive, and a default is a literal.
        unsafe { Input::new(self.passed(index).map_or(default, Zval::get), Place::argument(index)) }
    }

    /// The arguments from `first` on.
    pub fn rest(self, first: usize) -> impl ExactSizeIterator<Item = Input> {
        (first..self.count.max(first)).map(move |index| self.optional(index, Zval::NULL))
    }

    #[inline(always)]
    pub fn this(self) -> Handle {
        // SAFETY: only methods ask, and PHP has checked the class, which is final.
        unsafe { Handle::of(self.this, Place::named("$this")) }
    }

    #[inline(always)]
    pub fn this_input(self) -> Input {
        // SAFETY: only methods ask, and the caller keeps `$this` alive.
        unsafe { Input::new(Zval::object(self.this), Place::named("$this")) }
    }

    /// What a by-reference argument holds now, whatever it is. It is good only until PHP code runs.
    #[inline(always)]
    pub fn peek(self, index: usize, default: Zval) -> Input {
        // SAFETY: arguments are alive, and so is what a reference holds.
        unsafe {
            Input::new(
                self.reference(index).map_or(default, |reference| (*reference).value.get()),
                Place::argument(index),
            )
        }
    }

    /// A copy of what a by-reference argument holds, converted as an argument is.
    #[inline]
    pub fn referenced(self, index: usize, default: Zval, parameter: &Parameter, scope: &Scope) -> Outcome<Input> {
        let value = self.peek(index, default).value();
        // SAFETY: the scope keeps the copy alive.
        unsafe {
            if !value.is_counted() && parameter.accepts(&value) {
                return Ok(Input::new(value, Place::argument(index)));
            }
            let copy = &mut *scope.hold(value.shared());
            if !side_exit::convert(copy, parameter, index) {
                return Err(side_exit::wrong_type(copy, parameter, index));
            }
            Ok(Input::new(*copy, Place::argument(index)))
        }
    }

    /// Whether assigning short strings and numbers to these arguments can neither run PHP code nor reach
    /// `memory_limit`. Then nothing bails out, and the frees that wait need no `setjmp`.
    #[inline(always)]
    pub fn is_quiet<const N: usize>(self, targets: [usize; N]) -> bool {
        // Two of the heap's chunks: one for the strings, and one for an exception.
        const HEADROOM: usize = 4 << 20;
        // SAFETY: the frame keeps its references alive.
        let is_plain = |reference: *mut Reference| unsafe {
            (*reference).sources.is_null() && (*reference).value.tag() <= Tag::STRING
        };
        N <= 8
            && targets.into_iter().all(|index| self.reference(index).is_none_or(is_plain))
            && memory::has_room(HEADROOM)
    }

    /// `set`: assigns what `write` produces to a by-reference argument, if that was passed.
    ///
    /// With a scope, the old value's destructor waits for that, since it could free what is yet to be read.
    #[inline(always)]
    pub fn assign(self, index: usize, scope: Option<&Scope>, write: impl FnOnce(Out) -> Outcome) -> Outcome {
        let Some(reference) = self.reference(index) else { return Ok(()) };
        let value = Out::build(write)?;
        // SAFETY: the frame keeps the reference alive. It takes the new value over, and we the old one.
        unsafe {
            let old = (*reference).value.get();
            if !(*reference).sources.is_null() || old.tag() > Tag::STRING {
                return throw::rarely(move || assign_with_care(reference, value, scope));
            }
            (*reference).value.set(value);
            old.release_scalar();
        }
        Ok(())
    }

    /// `set` of a C string into the string that the argument holds, as it often does in a loop. False if it cannot be.
    ///
    /// # Safety
    /// `text` is null or a C string.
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

unsafe fn assign_with_care(reference: *mut Reference, mut value: Zval, scope: Option<&Scope>) -> Outcome {
    // SAFETY: the caller's promise.
    unsafe {
        let old = (*reference).value.get();
        if (*reference).sources.is_null() {
            (*reference).value.set(value);
        } else {
            old.shared();
            api::psi_assign_typed_reference(reference.cast(), &mut value);
        }
        match scope {
            Some(scope) => _ = scope.hold(old),
            None => old.release(),
        }
    }
    throw::check()
}
