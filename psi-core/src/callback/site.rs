//! Callbacks that are valid for the length of a call.

use std::cell::Cell;
use std::ffi::c_void;
use std::marker::PhantomData;
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::callable::check_stack;
use super::in_own_scope;
use crate::scope::Scope;
use crate::throw::{self, Outcome};
use crate::zend::api;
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
    /// Null for a null callable.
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
        Active {
            site: &self.strays,
            strays_before: self.strays.load(Relaxed),
            run: run::<A, R, F>,
            body: body.map_or(ptr::null(), ptr::from_ref).cast_mut().cast(),
            is_running: Cell::new(false),
            outer: Cell::new(ptr::null()),
        }
    }

    /// What C's call does. `None` asks for the `else` value.
    #[inline(always)]
    pub fn enter(&self, arguments: A) -> Option<R> {
        let thread = thread::current();
        let mut active = thread.active.get();
        // SAFETY: an `Active` is on the stack only between `begin` and `end`.
        unsafe {
            while !active.is_null() && !ptr::eq((*active).site, &self.strays) {
                active = (*active).outer.get();
            }
            let Some(active) = active.as_ref() else {
                self.strays.fetch_add(1, Relaxed);
                return None;
            };
            if active.body.is_null() || !thread.may_enter_php() {
                return None;
            }
            let mut exchange = Exchange { arguments, result: None };
            (active.run)(active, (&raw mut exchange).cast());
            exchange.result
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
        // SAFETY: `end` undoes it.
        unsafe { api::psi_block_fibers(true) };
    }

    /// # Safety
    /// See [`Active::begin`].
    #[inline(always)]
    pub unsafe fn end(&self) {
        thread::current().active.set(self.outer.get());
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
