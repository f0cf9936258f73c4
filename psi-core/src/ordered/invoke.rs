//! Calling callables and private functions.

use std::ptr;

use super::pass::Pass;
use crate::call::frame::Frame;
use crate::callback::callable::Callable;
use crate::fault::place::Place;
use crate::fault::throw::{ERROR, Outcome};
use crate::fault::{attention, unwind};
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
                return Ok(Input::passing(Zval::NULL, place));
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
