//! A PHP callable, resolved once and called many times.

use std::mem::MaybeUninit;
use std::{array, ptr};

use crate::fault::attention;
use crate::fault::place::Place;
use crate::fault::throw::{self, ERROR, Outcome, Thrown, rarely};
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::value::out::Out;
use crate::zend::api::{self, ResolvedCallable};
use crate::zend::{Tag, Zval, stack};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Callable(pub(crate) ResolvedCallable);

impl Input {
    /// `None` for null, where that is allowed, and where neither the callable nor an autoloader may run.
    #[inline]
    pub fn callable(self, nullable: bool, scope: &Scope) -> Outcome<Option<Callable>> {
        if (nullable && self.is_null()) || attention::is_muted() {
            return Ok(None);
        }
        check_stack()?;
        let mut resolved = MaybeUninit::uninit();
        // SAFETY: an input is alive, and success means that it was written.
        let callable = unsafe {
            if !api::psi_resolve(resolved.as_mut_ptr(), &self.value(), self.place.argument, nullable) {
                return Err(Thrown(()));
            }
            Callable(resolved.assume_init())
        };
        callable.hold_receiver(scope);
        Ok(Some(callable))
    }
}

/// Recursion through C uses the machine's stack.
#[inline(always)]
pub(crate) fn check_stack() -> Outcome {
    if stack::is_low() {
        return Err(throw::verbatim(ERROR, b"Maximum call stack size reached. Infinite recursion?", 0));
    }
    Ok(())
}

/// Fails if script code may not run now, or has no stack to run on.
#[inline(always)]
pub(crate) fn check_entry() -> Outcome {
    if attention::may_enter_php() { check_stack() } else { Err(Thrown(())) }
}

/// # Safety
/// The reference is the caller's.
#[inline(always)]
unsafe fn give_back(value: Zval, scope: &Scope) {
    // SAFETY: the caller's promise.
    unsafe {
        if value.is_last_reference() {
            rarely(move || _ = scope.hold(value))
        } else if value.may_leak() {
            // The collector may have run while only this reference kept it alive.
            rarely(move || _ = value.release_quietly())
        } else {
            value.release_borrowed()
        }
    }
}

impl Callable {
    /// The PHP value that it was resolved from.
    pub fn input(&self) -> Input {
        // SAFETY: a callable borrows a value that is alive.
        unsafe { Input::passing(self.0.value, Place::named("the callable")) }
    }

    /// Keeps a stored callable alive while it is used, since that may replace it. Its destructor waits for the scope.
    ///
    /// # Safety
    /// The callable is alive.
    #[inline(always)]
    pub(crate) unsafe fn while_held<T>(&self, scope: &Scope, usage: impl FnOnce() -> T) -> T {
        // SAFETY: the caller's promise, and each reference is given up once.
        unsafe {
            let (value, receiver) = (self.0.value.get().shared(), self.0.receiver().shared());
            let result = usage();
            give_back(receiver, scope);
            give_back(value, scope);
            result
        }
    }

    #[inline]
    pub(crate) fn hold_receiver(&self, scope: &Scope) {
        if self.0.receiver().is_counted() {
            // SAFETY: the object was alive when the callable was resolved or found, just now.
            scope.hold(unsafe { self.0.receiver().shared() });
        }
    }

    /// Calls it with what `write` produces. If `spread`, the last of those is a list of further arguments.
    #[inline(always)]
    pub fn call<const N: usize>(
        &self,
        write: impl FnOnce([Out; N]) -> Outcome,
        spread: bool,
        place: Place,
        scope: &Scope,
    ) -> Outcome<Input> {
        let mut arguments = [Zval::NULL; N];
        let first = arguments.as_mut_ptr();
        // SAFETY: the arguments hold null, and are ours until `psi_invoke` takes them. The scope keeps the result.
        unsafe {
            if let Err(thrown) = write(array::from_fn(|index| Out::new(first.add(index)))) {
                arguments.iter().for_each(|argument| argument.release());
                return Err(thrown);
            }
            let list = if spread { arguments[N.saturating_sub(1)..].first().copied() } else { None };
            let more = list.filter(|list| list.tag() == Tag::ARRAY).map_or(ptr::null_mut(), |list| list.as_pointer());
            let mut result = Zval::UNDEF;
            api::psi_invoke(&self.0, first, N as u32 - u32::from(list.is_some()), more, &mut result);
            if let Some(list) = list {
                list.release();
            }
            if result.is_counted() {
                scope.hold(result);
            }
            throw::check().map(|()| Input::new(result, place))
        }
    }
}
