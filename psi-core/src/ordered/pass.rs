//! One run of a body, or one pass of a loop in it.

use std::cell::Cell;
use std::iter;
use std::sync::atomic::Ordering::Relaxed;

use super::pins::Pins;
use crate::call::frame::Frame;
use crate::call::signature::Signature;
use crate::callback::callable::check_stack;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome, rarely};
use crate::fault::watch::watched;
use crate::fault::{attention, unwind};
use crate::memory::raw::Pointer;
use crate::memory::scope::{Key, Scope};
use crate::object::handle::Handle;
use crate::object::take::Taken;
use crate::object::{argument, holds};
use crate::value::input::Input;
use crate::value::memo::{Isolation, Memo};
use crate::value::out::Out;
use crate::zend::{Tag, Zval, api, executor, heap};

/// How some statements have ended, if not by failing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Next,
    Break,
    Continue,
    Return,
}

/// It holds what C was given, until it ends.
pub struct Pass<'a> {
    scope: Scope,
    pins: Pins,
    /// The enclosing loop's or body's, or a caller's.
    outer: Option<&'a Pass<'a>>,
    call: Option<(Frame, &'static Signature)>,
    /// A cleanup goes on to its end, whatever failure is waiting.
    is_cleaning_up: Cell<bool>,
    /// So does a check, unless it fails by itself.
    is_checking: bool,
    /// Whether it can wait at a `yield`, and so outlast a callback.
    suspends: bool,
    pub(super) origin: Origin,
}

/// What began the body, or the caller of a private function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Script,
    Callback,
    Free,
}

impl<'a> Pass<'a> {
    /// A callback's. `outer` is where it was lent.
    #[inline(always)]
    pub fn of_callback(outer: Option<&'a Pass<'a>>) -> Self {
        Pass {
            scope: Scope::new(),
            pins: Pins(Scope::new()),
            outer,
            call: None,
            is_cleaning_up: Cell::new(false),
            is_checking: false,
            suspends: false,
            origin: Origin::Callback,
        }
    }

    /// That of a `free do`, which is all one cleanup.
    #[inline(always)]
    pub fn of_free() -> Self {
        Pass { is_cleaning_up: Cell::new(true), origin: Origin::Free, ..Pass::of_callback(None) }
    }

    /// # Safety
    /// The frame fits the signature, and outlives the pass.
    #[inline(always)]
    pub unsafe fn of_call(frame: Frame, signature: &'static Signature) -> Self {
        Pass { call: Some((frame, signature)), origin: Origin::Script, ..Pass::of_callback(None) }
    }

    /// # Safety
    /// As for [`Pass::of_call`].
    #[inline(always)]
    pub unsafe fn of_generator(frame: Frame, signature: &'static Signature) -> Self {
        // SAFETY: the caller's promise.
        Pass { suspends: true, ..unsafe { Pass::of_call(frame, signature) } }
    }

    /// A loop's, which serves for each of its passes in turn.
    #[inline(always)]
    pub fn within(outer: &'a Pass<'a>) -> Self {
        Pass {
            is_cleaning_up: outer.is_cleaning_up.clone(),
            is_checking: outer.is_checking,
            suspends: outer.suspends,
            origin: outer.origin,
            ..Pass::of_callback(Some(outer))
        }
    }

    /// A private function's. Recursion can take as long as a loop, and more stack.
    #[inline]
    pub fn of_private(caller: &'a Pass<'a>) -> Outcome<Self> {
        caller.poll().and_then(|()| check_stack())?;
        // Most callers have nothing to show, and walking them all would make recursion quadratic.
        let matters = |pass: &&Pass<'_>| {
            pass.call.is_some() || !pass.pins.0.is_empty() || pass.scope.has_bounded() || pass.scope.has_index()
        };
        Ok(Pass { outer: caller.outwards().find(matters), suspends: false, ..Pass::within(caller) })
    }

    /// A check's. Nothing may keep it from starting.
    #[inline(always)]
    pub fn of_check(caller: &'a Pass<'a>) -> Self {
        Pass { is_checking: true, suspends: false, ..Pass::within(caller) }
    }

    #[inline(always)]
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// Where the handles that it uses are pinned.
    #[inline(always)]
    pub fn pins(&self) -> &Scope {
        &self.pins.0
    }

    #[inline(always)]
    pub fn memo(&self) -> Memo<'_> {
        Memo::isolated(&self.scope, self)
    }

    pub(super) fn is_cleaning_up(&self) -> bool {
        self.is_cleaning_up.get()
    }

    #[inline(always)]
    fn lets_failures_wait(&self) -> bool {
        self.is_cleaning_up.get() || self.is_checking
    }

    fn outwards(&self) -> impl Iterator<Item = &Pass<'a>> {
        iter::successors(Some(self), |pass| pass.outer)
    }

    /// See [`Scope::room_at`].
    #[inline]
    pub fn room_at(&self, pointer: Pointer) -> usize {
        self.outwards().map(|pass| pass.scope.room_at(pointer)).find(|&room| room != usize::MAX).unwrap_or(usize::MAX)
    }

    /// All the PHP values that it holds.
    pub(super) fn values(&self) -> impl Iterator<Item = Zval> {
        self.scope.values().chain(self.pins.0.values())
    }

    fn each_handle(&self, mut visit: impl FnMut(Handle)) {
        for pass in self.outwards() {
            pass.pins.handles().for_each(&mut visit);
            // SAFETY: the promise that came with the frame.
            pass.call.into_iter().for_each(|(frame, signature)| unsafe { frame.each_handle(signature, &mut visit) });
        }
    }

    pub(super) fn has_pinned(&self, handle: Handle) -> bool {
        let mut is_pinned = false;
        self.each_handle(|own| is_pinned |= own.is(handle));
        is_pinned
    }

    /// Marks a handle as in use, unless this call has already: `take` counts the calls.
    pub fn pin(&self, handle: Option<Handle>) -> Outcome<Option<Handle>> {
        if handle.is_some_and(|handle| self.has_pinned(handle)) { Ok(handle) } else { self.pin_again(handle) }
    }

    /// For a list, which can have too many to look for each among the others.
    pub fn pin_again(&self, handle: Option<Handle>) -> Outcome<Option<Handle>> {
        let Some(handle) = handle else { return Ok(None) };
        if self.suspends {
            handle.refuse_if_lent("a generator")?;
        }
        argument::pin(handle, &self.pins.0);
        handle.pin_holder(&self.pins.0);
        Ok(Some(handle))
    }

    /// Makes heirs of all the handles that the call is using.
    #[inline]
    pub fn inherit(&self, taken: &Taken) {
        self.each_handle(|heir| taken.leave_to(Some(heir)));
    }

    /// Marks the handle just written as in use, for a body that goes on with its pointer.
    pub fn pin_written(&self, out: Out) -> Outcome {
        // SAFETY: a place holds a value.
        let written = unsafe { Input::passing((*out.0).get(), Place::named("")) };
        if written.is(Tag::OBJECT) { self.pin_again(written.handle()?).map(drop) } else { Ok(()) }
    }

    /// # Safety
    /// `field` is a pointer in the handle's C object. The `lender` is this pass or an outer one, and is ended even after a
    /// fatal error.
    pub unsafe fn lend_field(&self, lender: &Pass<'_>, handle: Option<Handle>, field: Pointer) -> Outcome {
        let Some(handle) = handle else { return Ok(()) };
        let own = self.outwards().flat_map(|pass| pass.pins.fields_of(handle)).count();
        // SAFETY: the caller's promise.
        unsafe { lender.pins.clear_at_end(handle, field, own) }
    }

    /// Fails if a callback or a destructor has, since the last checkpoint.
    #[inline(always)]
    pub fn checkpoint(&self) -> Outcome {
        if (attention::is_needed() || executor::exception_is_pending()) && !self.lets_failures_wait() {
            return rarely(|| unwind::pending().and_then(|()| throw::check()));
        }
        Ok(())
    }

    /// A checkpoint that also heeds `max_execution_time`.
    #[inline(always)]
    fn poll(&self) -> Outcome {
        self.checkpoint()?;
        if executor::interrupt().load(Relaxed) && !self.lets_failures_wait() {
            heap::check_limit();
            // SAFETY: the body is ready for a fatal error here.
            unsafe { api::psi_raise_timeout() };
        }
        Ok(())
    }

    /// Runs a `defer` or an `undo`, and tells it whether its block has failed.
    #[inline(always)]
    pub fn clean_up<T>(&self, outcome: Outcome<T>, cleanup: impl FnOnce(bool) -> Outcome) -> Outcome<T> {
        let was_cleaning_up = self.is_cleaning_up.replace(true);
        let is_unwinding = executor::exception_is_pending();
        let is_failing = is_unwinding || (attention::is_needed() && attention::thread().bailed_out.get());
        // SAFETY: this is one of PHP's threads.
        let aside = is_unwinding.then(|| unsafe { api::psi_set_exception_aside() });
        let cleaned = cleanup(outcome.is_err() || (is_failing && !was_cleaning_up && !self.is_checking));
        // SAFETY: it is restored once.
        aside.into_iter().for_each(|aside| unsafe { api::psi_restore_exception(aside) });
        self.is_cleaning_up.set(was_cleaning_up);
        cleaned.and(outcome)
    }

    /// Ends one pass of a loop. `None` asks for the next.
    #[inline(always)]
    pub fn end_pass(&self, outcome: Outcome<Flow>) -> Option<Outcome<Flow>> {
        self.release();
        match outcome {
            Ok(Flow::Next | Flow::Continue) => self.poll().err().map(Err),
            Ok(Flow::Break) => Some(Ok(Flow::Next)),
            Ok(Flow::Return) | Err(_) => Some(outcome),
        }
    }

    /// Ends a body.
    #[inline(always)]
    pub fn end(&self, outcome: Outcome<Flow>) -> Outcome {
        if outcome.is_err() {
            holds::spare_retired();
        }
        self.release();
        outcome.and_then(|_| self.checkpoint())
    }

    #[inline(always)]
    pub(super) fn release(&self) {
        if !self.scope.is_empty() || !self.pins.0.is_empty() {
            self.release_all();
        }
    }

    fn release_all(&self) {
        // No field may point to the memory once that is gone.
        self.pins.0.abandon();
        let may_run_script = self.call.is_none() && self.values().any(|value| value.may_run_script());
        let mut release = || {
            self.scope.release();
            self.pins.0.release();
        };
        match may_run_script {
            true => self.outer.unwrap_or(&Pass::of_callback(None)).apart(&mut release),
            false => release(),
        }
    }

    /// Gives up a counted reference in the middle of the body.
    ///
    /// # Safety
    /// The caller owns it.
    #[inline(always)]
    pub(super) unsafe fn discard(&self, value: Zval) {
        // SAFETY: the caller's promise.
        unsafe {
            if value.may_run_script() { self.apart(&mut move || value.release()) } else { value.release_scalar() }
        }
    }

    /// Runs script code that the body did not ask for. It can neither use the call's handles nor suspend a Fiber, and its
    /// failure waits for the next checkpoint.
    #[inline(never)]
    pub(super) fn apart(&self, script: &mut dyn FnMut()) {
        self.each_handle(Handle::hide);
        let was_muted = attention::is_muted() && attention::thread().set_muted(false);
        // SAFETY: `protect` always returns, and scripts hold nothing that needs dropping.
        unsafe {
            api::psi_block_fibers(true);
            _ = unwind::protect(|| {
                script();
                Ok(())
            });
            api::psi_block_fibers(false);
        }
        if was_muted {
            attention::thread().set_muted(true);
        }
        self.each_handle(Handle::reveal);
    }
}

impl Isolation for Pass<'_> {
    fn converted_before(&self, key: Key) -> Option<Zval> {
        self.outwards().find_map(|pass| pass.scope.find(key)).map(|known| known.value)
    }

    fn convert_apart(&self, place: Place, script: &mut dyn FnMut()) -> Outcome {
        let has_not_bailed_out = || if attention::thread().bailed_out.get() { unwind::pending() } else { Ok(()) };
        has_not_bailed_out()?;
        let mut has_handles = false;
        self.each_handle(|_| has_handles = true);
        // Through their children and views, script code could still change what the body has learnt of its handles.
        match has_handles {
            true => watched(place, || self.apart(script))?,
            false => self.apart(script),
        }
        has_not_bailed_out()
    }
}
