//! A handle, as a Rust function sees it.

use std::fmt;
use std::marker::PhantomData;

use crate::call::signature::Type;
use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::value::input::{Input, Rule};
use crate::value::out::Out;
use crate::value::rust::{Argument, Return};

/// A handle that a [`#[psi_impl]`](crate::psi_impl) function has borrowed. No script can close it during the call.
///
/// The PHP signature says which class it is of. Returning it, or passing it to a [`Callable`](crate::Callable), gives
/// PHP the same object.
#[derive(Clone, Copy)]
pub struct Handle<'call> {
    object: Input,
    pointer: Pointer,
    call: PhantomData<&'call Scope>,
}

impl Handle<'_> {
    /// The C pointer, which is never null, and stays the handle's.
    pub fn as_ptr<T>(self) -> *mut T {
        self.pointer.cast()
    }
}

impl fmt::Debug for Handle<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Handle").field(&self.pointer).finish()
    }
}

impl<'call> Argument<'call> for Handle<'call> {
    fn read(input: Input, _: Rule, scope: &'call Scope) -> Outcome<Self> {
        let handle = input.as_handle().ok_or_else(|| input.wrong_type("handle"))?;
        input.pinned_handle(scope)?;
        Ok(Handle { object: input, pointer: handle.pointer()?, call: PhantomData })
    }
}

impl Return for Handle<'_> {
    fn write(&self, out: Out) -> Outcome {
        out.value(self.object);
        Ok(())
    }
}

impl Out {
    /// Rust's types do not tell one class from another, and PHP's optimizer trusts the declared one.
    pub fn check_class(self, class: Type, or_nothing: bool, scope: &Scope) -> Outcome {
        // SAFETY: a place holds a value.
        let written = unsafe { Input::passing((*self.0).get(), Place::named("The result")) };
        written.of_type(class, or_nothing, or_nothing, scope, None).map(drop)
    }
}
