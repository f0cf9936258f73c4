//! Calling callables, constructors and private functions.

use std::borrow::Borrow;
use std::ptr;

use super::pass::{Mode, Pass};
use crate::call::frame::Frame;
use crate::callback::callable::{Callable, check_entry, check_stack};
use crate::fault::place::Place;
use crate::fault::throw::{self, ERROR, Outcome, Thrown};
use crate::fault::{attention, unwind};
use crate::object::class::Class;
use crate::object::handle::Handle;
use crate::value::input::Input;
use crate::value::out::Out;
use crate::value::values::Values;
use crate::zend::{Tag, Zval, api};

impl Pass<'_> {
    /// `$f(…)`. `name` is what errors call `$f`, and `place` its result. In a cleanup, which must go on, one that fails
    /// or cannot run gives null.
    ///
    /// # Safety
    /// `write` holds nothing that needs dropping.
    #[inline(always)]
    pub unsafe fn invoke<const N: usize>(
        &self,
        (callable, name): (Option<impl Borrow<Callable>>, Place),
        write: impl FnOnce([Out; N]) -> Outcome,
        spreads: bool,
        place: Place,
    ) -> Outcome<Input> {
        let Some(callable) = callable.filter(|_| attention::may_enter_php()) else {
            return invoke_nothing(name, place);
        };
        // A callback has blocked the Fibers and checked the stack already, and catches a fatal error itself.
        let is_guarded = self.is(Mode::IN_CALLBACK) && !self.is(Mode::CLEANING_UP);
        // SAFETY: the caller's promise, and the pass holds the result.
        unsafe {
            let result = unwind::guard_if(
                !is_guarded,
                #[inline(always)]
                || {
                    // A slot's callable can call the function that is calling it.
                    if !is_guarded {
                        check_stack()?;
                    }
                    callable.borrow().call(write, spreads, place, self.scope()).map(Input::value)
                },
            );
            if result.is_err() && self.is(Mode::CLEANING_UP) {
                unwind::flag_exception();
                return Ok(Input::null(place));
            }
            Ok(Input::passing(result?, place))
        }
    }

    /// The same for a slot's callable, which may be replaced while it runs. An empty one ends a callback with its `else`
    /// value, and a `free` goes on.
    ///
    /// # Safety
    /// As for [`Pass::invoke`], and the callable is alive.
    #[inline(always)]
    pub unsafe fn invoke_slot<const N: usize>(
        &self,
        (callable, name): (Option<impl Borrow<Callable>>, Place),
        write: impl FnOnce([Out; N]) -> Outcome,
        spreads: bool,
        place: Place,
    ) -> Outcome<Input> {
        if callable.is_none() && self.is(Mode::IN_CALLBACK | Mode::IN_FREE) {
            return if self.is(Mode::CLEANING_UP) { Ok(Input::null(place)) } else { Err(Thrown(())) };
        }
        let Some(callable) = callable else { return invoke_nothing(name, place) };
        let callable = callable.borrow();
        // SAFETY: the caller's promise.
        unsafe {
            callable.while_held(
                self.scope(),
                #[inline(always)]
                || self.invoke((Some(callable), name), write, spreads, place),
            )
        }
    }

    /// `new`. The constructor is a part of this call, so it may take the handles that only this call is using.
    ///
    /// # Safety
    /// The class is registered.
    pub unsafe fn construct<const N: usize>(&self, class: &Class, mut arguments: Values<N>, out: Out) -> Outcome {
        // SAFETY: the caller's promise, and the arguments are ours.
        unsafe {
            let outcome =
                self.coerce_for(class, &mut arguments).and_then(|()| self.run_constructor(class, &mut arguments, out));
            arguments.0.iter().for_each(|argument| self.discard(argument.get()));
            outcome
        }
    }

    /// The compiler knows no parameters of another block's class. Left to that, script code would find this call's
    /// handles unpinned.
    unsafe fn coerce_for<const N: usize>(&self, class: &Class, arguments: &mut Values<N>) -> Outcome {
        let (class, first) = (class.entry.get(), arguments.0.as_mut_ptr());
        // SAFETY: the promise of `construct`.
        unsafe {
            if N == 0 || !api::psi_constructor_coerces(class, first, N as u32) || !attention::may_enter_php() {
                return Ok(());
            }
            let coerce = || api::psi_coerce_for_constructor(class, first, N as u32);
            self.memo().run(Place::named("An argument of `new`"), coerce).and_then(|()| throw::check())
        }
    }

    unsafe fn run_constructor<const N: usize>(&self, class: &Class, arguments: &mut Values<N>, out: Out) -> Outcome {
        let mut lent = [None::<Handle>; N];
        // SAFETY: the promise of `construct`, and `protect` always returns.
        unsafe {
            for (index, argument) in arguments.0.iter().enumerate() {
                let is_new = |handle: &Handle| lent.iter().flatten().all(|other| !other.is(*handle));
                let handle = Input::passing(argument.get(), Place::named("")).as_handle();
                lent[index] = handle.filter(|handle| self.has_pinned(*handle) && handle.is_pinned()).filter(is_new);
            }
            lent.into_iter().flatten().for_each(Handle::unpin);
            attention::thread().constructors.update(|count| count + 1);
            let construct = || {
                check_entry()?;
                api::psi_construct(class.entry.get(), arguments.0.as_mut_ptr(), N as u32, out.0);
                throw::check()
            };
            let outcome = unwind::guard_if(true, construct);
            attention::thread().constructors.update(|count| count - 1);
            lent.into_iter().flatten().for_each(Handle::pin);
            outcome
        }
    }

    /// The callable in a value that is no `callable` argument.
    pub fn resolve(&self, value: Input) -> Outcome<Option<Callable>> {
        // SAFETY: the pass holds it.
        self.resolve_apart(unsafe { Input::passing(value.held(self.scope()).value(), Place::named("")) }, true)
    }

    /// A `callable` argument. Those of a plain call are resolved before its body has begun.
    #[inline(always)]
    pub fn callable(&self, value: Input, nullable: bool) -> Outcome<Option<Callable>> {
        if self.is_plain_call() { value.callable(nullable, self.scope()) } else { self.resolve_apart(value, nullable) }
    }

    /// A name can lead to an autoloader or an error handler.
    #[inline(always)]
    fn resolve_apart(&self, value: Input, nullable: bool) -> Outcome<Option<Callable>> {
        if value.is(Tag::OBJECT) || value.is_null() || attention::is_muted() {
            return value.callable(nullable, self.scope());
        }
        let mut callable = Err(Thrown(()));
        self.apart(&mut || callable = value.callable(nullable, self.scope()));
        callable
    }

    /// Calls a private function with these PHP arguments. Those that are `borrowed` are null among the others.
    ///
    /// # Safety
    /// `function` does not keep the frame, and what is borrowed outlives it.
    #[inline(always)]
    pub unsafe fn call_private<const N: usize>(
        &self,
        Values(owned): Values<N>,
        borrowed: [Option<Input>; N],
        function: impl FnOnce(Frame) -> Outcome,
    ) -> Outcome {
        let mut arguments = [Zval::NULL; N];
        for index in 0..N {
            match borrowed[index] {
                Some(input) => arguments[index].set(if input.is_present() { input.value() } else { Zval::NULL }),
                None => arguments[index].set(owned[index].get()),
            }
        }
        let outcome = function(Frame { arguments: arguments.as_mut_ptr(), count: N, this: ptr::null_mut() });
        for argument in &owned {
            // SAFETY: they are ours.
            unsafe { self.discard(argument.get()) };
        }
        outcome
    }
}

#[inline(always)]
fn invoke_nothing(name: Place, place: Place) -> Outcome<Input> {
    match attention::may_enter_php() {
        true => Err(name.throw(ERROR, format_args!("is null, and cannot be called"))),
        false => Ok(Input::null(place)),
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
