//! Callbacks that are valid for the length of a call.

use std::cell::Cell;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{array, ptr};

use super::callable::check_stack;
use super::{Callable, REACHABLE, in_own_scope};
use crate::input::{Input, Place};
use crate::output::Out;
use crate::scope::Scope;
use crate::throw::{self, Outcome};
use crate::zend::{Zval, api};
use crate::{thread, unwind};

/// One function pointer in one impl, taking the tuple `A` and returning `R`.
pub struct Site<A, R> {
    /// How often C has called it on a thread where that impl was not running.
    strays: AtomicU32,
    signature: PhantomData<fn(A) -> R>,
}

/// One call's callable for a site. Those of a thread form a stack.
pub struct Active {
    site: &'static AtomicU32,
    strays_before: u32,
    run: unsafe fn(&Active, *mut c_void),
    /// A closure for `run`, or the callable itself; null for a null callable.
    body: *mut c_void,
    /// C is inside this callback, so a further invocation is recursion.
    is_running: Cell<bool>,
    outer: Cell<*const Active>,
}

struct Exchange<A, R> {
    arguments: A,
    result: Option<R>,
}

impl<A: Copy, R> Site<A, R> {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> Self {
        Site { strays: AtomicU32::new(0), signature: PhantomData }
    }

    /// # Safety
    /// `body` outlives the result.
    #[inline(always)]
    pub unsafe fn prepare<F: Fn(A, &Scope) -> Outcome<R>>(&'static self, body: Option<&F>) -> Active {
        unsafe fn run<A: Copy, R, F: Fn(A, &Scope) -> Outcome<R>>(active: &Active, exchange: *mut c_void) {
            // SAFETY: the site's type ties the exchange that `enter` made to the body that `prepare` was given.
            let (body, exchange) = unsafe { (&*active.body.cast::<F>(), &mut *exchange.cast::<Exchange<A, R>>()) };
            let is_recursion = active.is_running.replace(true);
            let outcome = in_own_scope(|scope| {
                if is_recursion {
                    check_stack()?;
                }
                body(exchange.arguments, scope)
            });
            active.is_running.set(is_recursion);
            exchange.result = outcome.ok();
        }
        self.active(run::<A, R, F>, body.map_or(ptr::null(), ptr::from_ref).cast())
    }

    /// For a site that is only entered by [`Site::enter_with_numbers`].
    ///
    /// # Safety
    /// `callable` outlives the result.
    #[inline(always)]
    pub unsafe fn prepare_for_numbers(&'static self, callable: Option<&Callable>) -> Active {
        self.active(|_, _| {}, callable.map_or(ptr::null(), ptr::from_ref).cast())
    }

    #[inline(always)]
    fn active(&'static self, run: unsafe fn(&Active, *mut c_void), body: *const c_void) -> Active {
        Active {
            site: &self.strays,
            strays_before: self.strays.load(Relaxed),
            run,
            body: body.cast_mut(),
            is_running: Cell::new(false),
            outer: Cell::new(ptr::null()),
        }
    }

    /// The innermost running call of this site's impl, if its callable may run now.
    #[inline(always)]
    fn find(&self) -> Option<&Active> {
        let thread = thread::current();
        let mut active = thread.active.get();
        // SAFETY: an `Active` is on the stack only between `begin` and `end`.
        while let Some(candidate) = unsafe { active.as_ref() } {
            if ptr::eq(candidate.site, &self.strays) {
                return (!candidate.body.is_null() && thread.may_enter_php()).then_some(candidate);
            }
            active = candidate.outer.get();
        }
        self.strays.fetch_add(1, Relaxed);
        None
    }

    /// What C's call does. `None` asks for the `else` value.
    #[inline(always)]
    pub fn enter(&self, arguments: A) -> Option<R> {
        let (active, mut exchange) = (self.find()?, Exchange { arguments, result: None });
        // SAFETY: `prepare` paired the function with its body.
        unsafe { (active.run)(active, (&raw mut exchange).cast()) };
        exchange.result
    }

    /// The same where C passes only numbers and takes at most one. Nothing before the callable can then fail, and
    /// nothing after it if it returns what `exactly` accepts, so the callable alone runs protected.
    ///
    /// # Safety
    /// The site was prepared for numbers.
    #[inline(always)]
    pub unsafe fn enter_with_numbers<const N: usize>(
        &self,
        write: impl FnOnce([Out; N]),
        exactly: impl FnOnce(Input) -> Option<R>,
        convert: impl FnOnce(Input, &Scope) -> Outcome<R>,
        place: Place,
    ) -> Option<R> {
        let active = self.find()?;
        let is_recursion = active.is_running.replace(true);
        let (mut arguments, mut result) = ([Zval::NULL; N], Zval::UNDEF);
        let first = arguments.as_mut_ptr();
        // SAFETY: the caller's promise makes the body a callable. The result is ours, and the scope's once it is held.
        unsafe {
            write(array::from_fn(|index| Out::new(first.add(index))));
            let may_call = !is_recursion || throw::rarely(|| unwind::protect(check_stack).is_ok());
            let finished = !may_call || api::psi_try_invoke(active.body.cast(), first, N as u32, &mut result);
            active.is_running.set(is_recursion);
            if !finished {
                unwind::hold_bailout();
                return None;
            }
            // A callable that throws leaves the result undefined, or one that the exception makes moot.
            if let Some(value) = exactly(Input::new(result, place)).filter(|_| !api::exception_is_pending()) {
                return Some(value);
            }
            throw::rarely(move || {
                let convert = |scope: &Scope| {
                    scope.hold(result);
                    throw::check().and_then(|()| convert(Input::new(result, place), scope))
                };
                in_own_scope(convert).ok()
            })
        }
    }
}

impl Active {
    /// Fibers stay put from here on: one that left would return into another's callable.
    ///
    /// # Safety
    /// [`Active::end`] follows, in the reverse order of the `begin`s, with nothing but the C call in between.
    #[inline(always)]
    pub unsafe fn begin(&self) {
        self.outer.set(thread::current().active.replace(self));
        REACHABLE.fetch_add(2, Relaxed);
        // SAFETY: `end` undoes it.
        unsafe { api::psi_block_fibers(true) };
    }

    /// # Safety
    /// See [`Active::begin`].
    #[inline(always)]
    pub unsafe fn end(&self) {
        thread::current().active.set(self.outer.get());
        REACHABLE.fetch_sub(2, Relaxed);
        // SAFETY: `begin` blocked them.
        unsafe { api::psi_block_fibers(false) };
    }

    /// Fails if the callback did.
    #[inline(always)]
    pub fn outcome(&self) -> Outcome {
        unwind::pending().and_then(|()| throw::check())?;
        if self.site.load(Relaxed) == self.strays_before {
            Ok(())
        } else {
            unwind::protect(|| Err(unwind::stray_call()))
        }
    }
}
