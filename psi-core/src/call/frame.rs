//! The arguments of one call.

use super::signature::{Passing, Signature};
use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::memory::scope::Scope;
use crate::object::class::Class;
use crate::object::handle::Handle;
use crate::value::cases::Enum;
use crate::value::input::Input;
use crate::value::values::Values;
use crate::zend::api::{zend_execute_data, zend_object};
use crate::zend::{Tag, Zval};

/// The arguments stay alive and unchanged for the whole call.
#[derive(Clone, Copy)]
pub struct Frame {
    pub(crate) arguments: *mut Zval,
    pub(crate) count: usize,
    pub(crate) this: *mut zend_object,
}

impl Frame {
    /// That of a private function without PHP arguments.
    pub const EMPTY: Frame = Frame { arguments: std::ptr::null_mut(), count: 0, this: std::ptr::null_mut() };

    /// # Safety
    /// `frame` is the call frame of an internal function.
    #[inline(always)]
    pub(crate) unsafe fn of(frame: *mut zend_execute_data) -> Frame {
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
            // In a closure, this would be too large to inline before the parameter is known.
            if let Some(value) = self.passed(index)
                && parameter.passing != Passing::Reference
                // SAFETY: arguments are alive.
                && !unsafe { parameter.accepts(value) }
            {
                return false;
            }
        }
        true
    }

    /// Visits the handles that the call is using.
    ///
    /// # Safety
    /// The frame fits the signature.
    #[inline(always)]
    pub(crate) unsafe fn each_handle(self, signature: &Signature, mut visit: impl FnMut(Handle)) {
        if signature.has_this {
            // SAFETY: PHP has checked the class, or one that extends it.
            visit(unsafe { self.this().guarded_handle() });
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

    /// # Safety
    /// The call is running, and `default` is a literal.
    #[inline(always)]
    pub unsafe fn optional(self, index: usize, default: Zval) -> Input {
        // SAFETY: the caller's promise.
        unsafe { Input::new(self.passed(index).map_or(default, Zval::get), Place::argument(index)) }
    }

    /// The same for a default that is the case with this value.
    ///
    /// # Safety
    /// The call is running.
    #[inline(always)]
    pub unsafe fn optional_case(self, index: usize, of: &Enum, default: i64) -> Outcome<Input> {
        // SAFETY: the caller's promise, and PHP holds the case.
        Ok(unsafe { self.optional(index, if index < self.count { Zval::NULL } else { of.case(default)? }) })
    }

    /// The arguments from `first` on. Where they are `of_floats`, the guard has let ints pass, which become floats here.
    ///
    /// # Safety
    /// The call is running.
    pub unsafe fn rest(self, first: usize, of_floats: bool) -> impl ExactSizeIterator<Item = Input> {
        // SAFETY: the caller's promise.
        (first..self.count.max(first)).map(move |index| unsafe {
            let input = self.optional(index, Zval::NULL);
            if of_floats && input.is(Tag::INT) {
                Input::new(Zval::float(input.guarded_float()), input.place)
            } else {
                input
            }
        })
    }

    /// The same as a list.
    ///
    /// # Safety
    /// The call is running.
    pub unsafe fn rest_as_list(self, first: usize, of_floats: bool, scope: &Scope) -> Outcome<Input> {
        // SAFETY: the caller's promise.
        let rest = unsafe { self.rest(first, of_floats) };
        let list =
            Values::of(|[out]| out.list(rest.len()).map(|mut list| rest.for_each(|value| list.push().value(value))));
        Ok(list?.input(Place::argument(first), scope))
    }

    /// # Safety
    /// The call is running, and its signature has a `$this`.
    #[inline(always)]
    pub unsafe fn this(self) -> Input {
        // SAFETY: the handler holds it.
        unsafe { Input::new(Zval::object(self.this), Place::THIS) }
    }

    /// That of a `free do`.
    pub fn of_freed(this: Input) -> Frame {
        Frame { this: this.value().as_pointer(), ..Frame::EMPTY }
    }

    /// Runs the body of a constructor or a `__clone` of this class.
    ///
    /// # Safety
    /// The call is running, and has this signature.
    #[inline(always)]
    pub unsafe fn construct(
        self,
        signature: &Signature,
        class: &'static Class,
        body: impl FnOnce() -> Outcome,
    ) -> Outcome {
        // SAFETY: the caller's promise.
        unsafe {
            let this = self.this().guarded_handle();
            this.begin_construction(class)?;
            body().and_then(|()| this.end_construction()).inspect_err(|_| {
                self.each_handle(signature, |handle| handle.close_if_view_of(this));
                this.fail_construction();
            })
        }
    }

    /// A counted reference to `$this`, or null. A caller such as `call_user_func([&$object, 'method'])` holds none.
    ///
    /// # Safety
    /// The frame is one of a function with this signature.
    #[inline(always)]
    pub(crate) unsafe fn held_this(self, signature: &Signature) -> Zval {
        // SAFETY: the caller's promise.
        if signature.has_this { unsafe { Zval::object(self.this).shared() } } else { Zval::NULL }
    }
}
