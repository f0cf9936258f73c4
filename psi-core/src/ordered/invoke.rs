//! Calling callables, constructors and private functions.

use std::ptr;

use super::pass::{Origin, Pass};
use crate::call::frame::Frame;
use crate::callback::callable::{Callable, check_stack};
use crate::fault::place::Place;
use crate::fault::throw::{self, ERROR, Outcome, Thrown};
use crate::fault::{attention, unwind};
use crate::object::class::Class;
use crate::object::handle::Handle;
use crate::value::input::Input;
use crate::value::out::Out;
use crate::value::values::Values;
use crate::zend::{Zval, api};

impl Pass<'_> {
    /// `$f(…)`. `name` is what errors call `$f`, and `place` its result. In a cleanup, which must go on, one that fails
    /// or cannot run gives null.
    ///
    /// # Safety
    /// `write` holds nothing that needs dropping.
    #[inline(always)]
    pub unsafe fn invoke<const N: usize>(
        &self,
        (callable, name): (Option<Callable>, Place),
        write: impl FnOnce([Out; N]) -> Outcome,
        spreads: bool,
        place: Place,
    ) -> Outcome<Input> {
        // SAFETY: the caller's promise, and the pass holds the result.
        unsafe {
            if !attention::may_enter_php() {
                return Ok(Input::null(place));
            }
            let Some(callable) = callable else {
                return Err(name.throw(ERROR, format_args!("is null, and cannot be called")));
            };
            api::psi_block_fibers(true);
            let result = unwind::protect(|| callable.call(write, spreads, place, self.scope()));
            api::psi_block_fibers(false);
            let result = result
                .map(Input::value)
                .or_else(|thrown| if self.is_cleaning_up() { Ok(Zval::NULL) } else { Err(thrown) });
            Ok(Input::passing(result?, place))
        }
    }

    /// The same for a slot's callable. An empty one ends a callback with its `else` value, and a `free` goes on.
    ///
    /// # Safety
    /// As for [`Pass::invoke`].
    #[inline(always)]
    pub unsafe fn invoke_slot<const N: usize>(
        &self,
        (callable, name): (Option<Callable>, Place),
        write: impl FnOnce([Out; N]) -> Outcome,
        spreads: bool,
        place: Place,
    ) -> Outcome<Input> {
        // SAFETY: the caller's promise.
        unsafe {
            match (callable, self.origin) {
                (Some(_), _) | (None, Origin::Script) => self.invoke((callable, name), write, spreads, place),
                (None, Origin::Callback) if !self.is_cleaning_up() => Err(Thrown(())),
                (None, Origin::Callback | Origin::Free) => Ok(Input::null(place)),
            }
        }
    }

    /// `new`. The constructor is a part of this call, so it may take the handles that only this call is using.
    ///
    /// # Safety
    /// The class is registered.
    pub unsafe fn construct<const N: usize>(&self, class: &Class, mut arguments: Values<N>, out: Out) -> Outcome {
        let mut lent = [None::<Handle>; N];
        // SAFETY: the arguments are ours, and `protect` always returns.
        unsafe {
            for (index, argument) in arguments.0.iter().enumerate() {
                let is_new = |handle: &Handle| lent.iter().flatten().all(|other| !other.is(*handle));
                let handle = Input::passing(argument.get(), Place::named("")).as_handle();
                lent[index] = handle.filter(|handle| self.has_pinned(*handle) && handle.is_pinned()).filter(is_new);
            }
            lent.into_iter().flatten().for_each(Handle::unpin);
            attention::thread().constructors.update(|count| count + 1);
            let outcome = unwind::protect(|| {
                attention::may_enter_php().then_some(()).ok_or(Thrown(())).and_then(|()| check_stack())?;
                api::psi_construct(class.entry.get(), arguments.0.as_mut_ptr(), N as u32, out.0);
                throw::check()
            });
            attention::thread().constructors.update(|count| count - 1);
            lent.into_iter().flatten().for_each(Handle::pin);
            arguments.0.iter().for_each(|argument| self.discard(argument.get()));
            outcome
        }
    }

    /// The callable in a value that is no `callable` argument.
    pub fn resolve(&self, value: Input) -> Outcome<Option<Callable>> {
        // SAFETY: finding it can load a class, which is script code; `protect` always returns.
        unsafe {
            let value = Input::passing(value.held(self.scope()).value(), Place::named(""));
            api::psi_block_fibers(true);
            let callable = unwind::protect(|| value.callable(true, self.scope()));
            api::psi_block_fibers(false);
            callable
        }
    }

    /// Calls a private function with these PHP arguments.
    ///
    /// # Safety
    /// `function` does not keep the frame.
    #[inline(always)]
    pub unsafe fn call_private<const N: usize>(
        &self,
        mut arguments: Values<N>,
        function: impl FnOnce(Frame) -> Outcome,
    ) -> Outcome {
        let outcome = function(Frame { arguments: arguments.0.as_mut_ptr(), count: N, this: ptr::null_mut() });
        // SAFETY: they are ours.
        arguments.0.iter().for_each(|argument| unsafe { self.discard(argument.get()) });
        outcome
    }
}

impl Frame {
    /// An argument of a private function, which errors call by its `name`.
    ///
    /// # Safety
    /// The function has that many, and is running.
    #[inline(always)]
    pub unsafe fn private(self, index: usize, name: &'static str) -> Input {
        // SAFETY: the caller's promise.
        unsafe { Input::in_slot(&*self.arguments.add(index), Place::named(name)) }
    }
}
