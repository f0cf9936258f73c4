//! A PHP callable, as a Rust function sees it.

use std::marker::PhantomData;

use crate::callback::callable::{self, check_entry};
use crate::callback::invocation::in_own_scope;
use crate::fault::place::Place;
use crate::fault::throw::{Outcome, Thrown};
use crate::fault::{attention, unwind};
use crate::memory::scope::Scope;
use crate::value::input::{Input, Rule};
use crate::value::rust::{Argument, Return};

/// A PHP callable that a [`#[psi_impl]`](crate::psi_impl) function has borrowed.
#[derive(Clone, Copy)]
pub struct Callable<'call> {
    resolved: callable::Callable,
    /// What errors call its result.
    result: Place,
    call: PhantomData<&'call Scope>,
}

/// A tuple of up to six values that a Rust function could return.
pub trait Arguments {
    #[doc(hidden)]
    fn pass_to(&self, callable: &Callable<'_>, scope: &Scope) -> Outcome<Input>;
}

macro_rules! tuples {
    ($(($($ty:ident $out:ident $position:tt),*))*) => {$(
        impl<$($ty: Return),*> Arguments for ($($ty,)*) {
            fn pass_to(&self, callable: &Callable<'_>, scope: &Scope) -> Outcome<Input> {
                let write = |[$($out),*]: [_; _]| {
                    $(self.$position.write($out)?;)*
                    Ok(())
                };
                callable.resolved.call(write, false, callable.result, scope)
            }
        }
    )*};
}

tuples! {
    ()
    (A a 0)
    (A a 0, B b 1)
    (A a 0, B b 1, C c 2)
    (A a 0, B b 1, C c 2, D d 3)
    (A a 0, B b 1, C c 2, D d 3, E e 4)
    (A a 0, B b 1, C c 2, D d 3, E e 4, F f 5)
}

impl Callable<'_> {
    /// Calls it with a tuple of arguments. The result converts as a weak-mode argument does, and `()` ignores it.
    ///
    /// # Errors
    /// If it throws, exits or hits a fatal error. That goes on once the Rust function has returned, whatever this
    /// returns, and until then no callable runs.
    pub fn call<R: for<'result> Argument<'result>>(&self, arguments: impl Arguments) -> Result<R, Thrown> {
        let mut result = None;
        let call = |scope: &Scope| {
            check_entry()?;
            R::read(arguments.pass_to(self, scope)?, Rule::WeakOrZero, scope).map(|read| result = Some(read))
        };
        // SAFETY: a callable stays on its thread, and all that needs dropping is out here.
        let outcome = unsafe { unwind::without_fibers(|| in_own_scope(call)) };
        outcome.inspect_err(|_| attention::thread().set_flagged(true))?;
        result.ok_or(Thrown(()))
    }
}

impl<'call> Argument<'call> for Callable<'call> {
    fn read(input: Input, _: Rule, scope: &'call Scope) -> Outcome<Self> {
        let resolved = input.callable(false, scope)?.ok_or(Thrown(()))?;
        Ok(Callable { resolved, result: input.place.key("return value"), call: PhantomData })
    }
}
