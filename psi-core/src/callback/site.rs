//! Callbacks that are valid for the length of a call.

use std::cell::Cell;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{array, iter, ptr};

use super::callable::{Callable, check_stack};
use super::invocation::in_own_scope;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome};
use crate::fault::{attention, unwind};
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::value::out::Out;
use crate::zend::{Zval, api, executor, stack};

thread_local! {
    static INNERMOST: Cell<*const Active> = const { Cell::new(ptr::null()) };
}

/// Forgets the request.
pub(crate) fn reset() {
    INNERMOST.set(ptr::null());
}

pub(super) fn is_any_lent() -> bool {
    !INNERMOST.get().is_null()
}

/// One callback in one impl, taking the tuple `A` and returning `R`.
pub struct Site<A, R, const LANES: usize> {
    /// How often C has called it on a thread where that impl was not running.
    strays: AtomicU32,
    signature: PhantomData<fn(A) -> R>,
}

/// One call's callable for a site. Those of a thread form a stack.
pub struct Active {
    site: &'static AtomicU32,
    lane: usize,
    strays_before: Cell<u32>,
    run: unsafe fn(&Active, *mut c_void),
    /// A closure for `run`, or the callable itself; null for a null callable.
    body: *mut c_void,
    /// Then it can run where scripts cannot, and does without the callables that it calls.
    is_ordered: bool,
    /// C is inside this callback, or inside another call of its impl, so an invocation may be recursion.
    is_nested: Cell<bool>,
    outer: Cell<*const Active>,
}

struct Exchange<A, R> {
    arguments: A,
    result: Option<R>,
}

impl<A: Copy, R, const LANES: usize> Site<A, R, LANES> {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> Self {
        Site { strays: AtomicU32::new(0), signature: PhantomData }
    }

    /// # Safety
    /// `body` outlives the result, and holds nothing that needs dropping.
    #[inline(always)]
    pub unsafe fn prepare<F: Fn(A, &Scope) -> Outcome<R>>(&'static self, body: Option<&F>) -> Active {
        unsafe fn run<A: Copy, R, F: Fn(A, &Scope) -> Outcome<R>>(active: &Active, exchange: *mut c_void) {
            // SAFETY: the site's type ties the exchange that `enter` made to the body that `prepare` was given.
            let (body, exchange) = unsafe { (&*active.body.cast::<F>(), &mut *exchange.cast::<Exchange<A, R>>()) };
            let is_recursion = active.is_nested.replace(true);
            let invoke = |scope: &Scope| {
                if is_recursion {
                    check_stack()?;
                }
                body(exchange.arguments, scope)
            };
            // SAFETY: the promise that `prepare` was given.
            let outcome = unsafe { in_own_scope(invoke) };
            active.is_nested.set(is_recursion);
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
            lane: self.next_lane(),
            strays_before: Cell::new(self.strays.load(Relaxed)),
            run,
            body: body.cast_mut(),
            is_ordered: false,
            is_nested: Cell::new(self.running().next().is_some()),
            outer: Cell::new(ptr::null()),
        }
    }

    /// The running calls of this site's impl, innermost first.
    #[inline(always)]
    fn running(&self) -> impl Iterator<Item = &Active> {
        // SAFETY: an `Active` is on the stack only between `begin` and `end`.
        let follow = |active: *const Active| unsafe { active.as_ref() };
        let all = iter::successors(follow(INNERMOST.get()), move |active| follow(active.outer.get()));
        all.filter(|active| ptr::eq(active.site, &self.strays))
    }

    /// Which of its `LANES` functions C gets for a call that starts now. Nested calls take turns, so that the pointer
    /// tells whose callable is meant.
    #[inline(always)]
    pub fn next_lane(&self) -> usize {
        self.running().next().map_or(0, |outer| (outer.lane + 1) % LANES)
    }

    /// The call that was given this lane, if its callable may run now. A stale pointer leads to the innermost call.
    #[inline(always)]
    fn find(&self, lane: usize) -> Option<&Active> {
        let Some(innermost) = self.running().next() else {
            self.strays.fetch_add(1, Relaxed);
            return None;
        };
        let active = match innermost.lane == lane {
            true => innermost,
            false => throw::rarely(|| self.running().find(|active| active.lane == lane).unwrap_or(innermost)),
        };
        let may_run = || attention::may_enter_php() || (active.is_ordered && attention::is_only_muted());
        (!active.body.is_null() && may_run()).then_some(active)
    }

    /// What C's call does. `None` asks for the `else` value.
    #[inline(always)]
    pub fn enter(&self, lane: usize, arguments: A) -> Option<R> {
        let (active, mut exchange) = (self.find(lane)?, Exchange { arguments, result: None });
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
        lane: usize,
        write: impl FnOnce([Out; N]),
        exactly: impl FnOnce(Input) -> Option<R>,
        convert: impl FnOnce(Input, &Scope) -> Outcome<R>,
        place: Place,
    ) -> Option<R> {
        let active = self.find(lane)?;
        let is_recursion = active.is_nested.replace(true);
        let (mut arguments, mut result) = ([Zval::NULL; N], Zval::UNDEF);
        let first = arguments.as_mut_ptr();
        // SAFETY: the caller's promise makes the body a callable. The result is ours, and the scope's once it is held.
        unsafe {
            write(array::from_fn(|index| Out::new(first.add(index))));
            let may_call = !is_recursion || throw::rarely(|| !stack::is_low() || unwind::protect(check_stack).is_ok());
            let finished = !may_call || api::psi_try_invoke(active.body.cast(), first, N as u32, &mut result);
            active.is_nested.set(is_recursion);
            if !finished {
                unwind::hold_bailout();
                return None;
            }
            // A callable that throws leaves the result undefined, or one that the exception makes moot.
            if let Some(value) = exactly(Input::new(result, place)).filter(|_| !executor::exception_is_pending()) {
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
    #[inline(always)]
    pub fn of_ordered_body(self) -> Active {
        Active { is_ordered: true, ..self }
    }

    /// Fibers stay put from here on: one that left would return into another's callable.
    ///
    /// # Safety
    /// [`Active::end`] follows, in the reverse order of the `begin`s, with nothing but the C call in between.
    #[inline(always)]
    pub unsafe fn begin(&self) {
        self.outer.set(INNERMOST.replace(self));
        attention::begin_lending();
        // SAFETY: `end` undoes it.
        unsafe { api::zend_fiber_switch_block() };
    }

    /// # Safety
    /// See [`Active::begin`].
    #[inline(always)]
    pub unsafe fn end(&self) {
        INNERMOST.set(self.outer.get());
        attention::end_lending();
        // SAFETY: `begin` blocked them.
        unsafe { api::zend_fiber_switch_unblock() };
    }

    /// Which of its site's functions C gets for it.
    #[inline(always)]
    pub fn lane(&self) -> usize {
        self.lane
    }

    /// [`Active::begin`] for one of the many calls of an ordered body.
    ///
    /// # Safety
    /// The same, with [`Active::pause`] for its end.
    #[inline(always)]
    pub unsafe fn resume(&self) {
        self.strays_before.set(self.site.load(Relaxed));
        // SAFETY: the caller's promise.
        unsafe { self.begin() };
    }

    /// A failure waits for the body's next checkpoint.
    ///
    /// # Safety
    /// See [`Active::resume`].
    #[inline(always)]
    pub unsafe fn pause(&self) {
        // SAFETY: the caller's promise.
        unsafe { self.end() };
        unwind::flag_exception();
        if self.site.load(Relaxed) != self.strays_before.get() {
            attention::flag_stray_call();
        }
    }

    /// Fails if the callback did.
    #[inline(always)]
    pub fn outcome(&self) -> Outcome {
        unwind::pending().and_then(|()| throw::check())?;
        if self.site.load(Relaxed) == self.strays_before.get() { Ok(()) } else { Err(unwind::stray_call()) }
    }
}
