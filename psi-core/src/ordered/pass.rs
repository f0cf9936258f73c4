//! One run of a body, or one pass of a loop in it.

use std::cell::Cell;
use std::iter;
use std::sync::atomic::Ordering::Relaxed;

use super::pins::Pins;
use crate::call::frame::Frame;
use crate::call::signature::Signature;
use crate::callback::callable::check_stack;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome, rarely, unlikely};
use crate::fault::watch::watched;
use crate::fault::{attention, unwind};
use crate::memory::raw::Pointer;
use crate::memory::scope::{Key, Scope};
use crate::object::belongings::Belongings;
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
    mode: Cell<Mode>,
}

bitflags::bitflags! {
    /// What a pass hands down to its loops and private functions.
    #[derive(Clone, Copy)]
    pub(super) struct Mode: u8 {
        /// A cleanup goes on to its end, whatever failure is waiting.
        const CLEANING_UP = 1;
        /// So does a check, unless it fails by itself.
        const CHECKING = 1 << 1;
        /// It can wait at a `yield`, and so outlast a callback.
        const SUSPENDS = 1 << 2;
        /// C has called it, and not a script.
        const IN_CALLBACK = 1 << 3;
        const IN_FREE = 1 << 4;
        /// It has changed a slot, whose old value C may still have.
        const HAS_RETIRED = 1 << 5;
    }
}

impl<'a> Pass<'a> {
    #[inline(always)]
    fn new(outer: Option<&'a Pass<'a>>, mode: Mode) -> Self {
        Pass { scope: Scope::new(), pins: Pins(Scope::new()), outer, call: None, mode: Cell::new(mode) }
    }

    /// A callback's. `outer` is where it was lent.
    #[inline(always)]
    pub fn of_callback(outer: Option<&'a Pass<'a>>) -> Self {
        Pass::new(outer, Mode::IN_CALLBACK)
    }

    /// That of a `free do`, which is all one cleanup.
    #[inline(always)]
    pub fn of_free() -> Self {
        Pass::new(None, Mode::IN_FREE | Mode::CLEANING_UP)
    }

    /// # Safety
    /// The frame fits the signature, and outlives the pass.
    #[inline(always)]
    pub unsafe fn of_call(frame: Frame, signature: &'static Signature) -> Self {
        Pass { call: Some((frame, signature)), ..Pass::new(None, Mode::empty()) }
    }

    /// # Safety
    /// As for [`Pass::of_call`].
    #[inline(always)]
    pub unsafe fn of_generator(frame: Frame, signature: &'static Signature) -> Self {
        Pass { call: Some((frame, signature)), ..Pass::new(None, Mode::SUSPENDS) }
    }

    /// A loop's, which serves for each of its passes in turn.
    #[inline(always)]
    pub fn within(outer: &'a Pass<'a>) -> Self {
        Pass::new(Some(outer), outer.mode.get())
    }

    /// A private function's.
    #[inline(always)]
    pub fn of_private(caller: &'a Pass<'a>) -> Self {
        Pass::new(Some(caller), caller.mode.get() - Mode::SUSPENDS)
    }

    /// Comes before a private function that has large locals or can call itself. Recursion can take as long as a loop, and
    /// more stack.
    #[inline(always)]
    pub fn go_deeper(&self) -> Outcome<&Self> {
        self.poll().and_then(|()| check_stack()).map(|()| self)
    }

    /// That of such a function.
    #[inline(always)]
    pub fn of_deep_private(caller: &'a Pass<'a>) -> Self {
        // Most callers have nothing to show, and walking them all would make recursion quadratic.
        let matters = |pass: &&Pass<'_>| {
            pass.call.is_some() || pass.pins.0.has_values() || pass.scope.has_bounded() || pass.scope.has_index()
        };
        Pass { outer: caller.outwards().find(matters), ..Pass::of_private(caller) }
    }

    /// A check's. Nothing may keep it from starting.
    #[inline(always)]
    pub fn of_check(caller: &'a Pass<'a>) -> Self {
        Pass::new(Some(caller), (caller.mode.get() - Mode::SUSPENDS) | Mode::CHECKING)
    }

    #[inline(always)]
    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    #[inline(always)]
    pub fn memo(&self) -> Memo<'_> {
        Memo::isolated(&self.scope, self)
    }

    /// Whether it is in any of these modes.
    #[inline(always)]
    pub(super) fn is(&self, modes: Mode) -> bool {
        self.mode.get().intersects(modes)
    }

    /// Whether it is the whole body of a function that a script has called, and that is no generator.
    #[inline(always)]
    pub(super) fn is_plain_call(&self) -> bool {
        self.call.is_some() && !self.is(Mode::SUSPENDS)
    }

    #[inline(always)]
    fn lets_failures_wait(&self) -> bool {
        unlikely(self.is(Mode::CLEANING_UP | Mode::CHECKING))
    }

    #[inline(always)]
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
        if self.is(Mode::SUSPENDS) {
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

    /// Fails if a callback or a destructor has, since the last checkpoint. Whatever lets such a failure wait flags it.
    #[inline(always)]
    pub fn checkpoint(&self) -> Outcome {
        if attention::is_needed() && !self.lets_failures_wait() { unwind::pending() } else { Ok(()) }
    }

    /// One that also sees what was thrown behind psi's back, as by a callback of another extension.
    #[inline(always)]
    fn full_checkpoint(&self) -> Outcome {
        self.checkpoint()?;
        if executor::exception_is_pending() && !self.lets_failures_wait() { throw::check() } else { Ok(()) }
    }

    /// One that also heeds `max_execution_time`.
    #[inline(always)]
    pub fn poll(&self) -> Outcome {
        self.full_checkpoint()?;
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
        let mode = self.mode.replace(self.mode.get() | Mode::CLEANING_UP);
        let is_unwinding = executor::exception_is_pending();
        let is_failing = is_unwinding || (attention::is_needed() && attention::thread().bailed_out.get());
        // SAFETY: this is one of PHP's threads.
        let aside = is_unwinding.then(|| unsafe { api::psi_set_exception_aside() });
        let cleaned = cleanup(outcome.is_err() || (is_failing && !mode.intersects(Mode::CLEANING_UP | Mode::CHECKING)));
        // SAFETY: it is restored once.
        aside.into_iter().for_each(|aside| unsafe { unwind::restore_exception(aside) });
        self.mode.set(mode);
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

    /// Ends the body of an impl, and the locals that are on its stack. Their destructors may use its handles again.
    ///
    /// # Safety
    /// The locals are not used again.
    #[inline(always)]
    pub unsafe fn end_call<const N: usize>(&self, outcome: Outcome<Flow>, locals: [*mut Zval; N]) -> Outcome {
        Pass::spare_after(&outcome);
        self.release();
        // SAFETY: the caller's promise.
        (0..N).rev().for_each(|index| unsafe { (*locals[index]).get().release() });
        outcome.and_then(|_| self.full_checkpoint())
    }

    /// The same for a body within a call that goes on.
    ///
    /// # Safety
    /// The locals are not used again.
    #[inline(always)]
    pub unsafe fn end<const N: usize>(&self, outcome: Outcome<Flow>, locals: [*mut Zval; N]) -> Outcome {
        Pass::spare_after(&outcome);
        self.release();
        // SAFETY: the caller's promise.
        unsafe { self.discard_locals(outcome, locals) }
    }

    /// The same for a private function that has shared this pass with its caller.
    ///
    /// # Safety
    /// The locals are not used again.
    #[inline(always)]
    pub unsafe fn leave<const N: usize>(&self, outcome: Outcome<Flow>, locals: [*mut Zval; N]) -> Outcome {
        Pass::spare_after(&outcome);
        // SAFETY: the caller's promise.
        unsafe { self.discard_locals(outcome, locals) }
    }

    #[inline(always)]
    unsafe fn discard_locals<const N: usize>(&self, outcome: Outcome<Flow>, locals: [*mut Zval; N]) -> Outcome {
        for index in (0..N).rev() {
            // SAFETY: the caller's promise.
            unsafe { self.discard((*locals[index]).get()) };
        }
        outcome.and_then(|_| self.checkpoint())
    }

    /// Follows the change of a slot.
    #[inline(always)]
    pub(super) fn note_retired(&self) {
        if Belongings::are_any_waiting() {
            let root = self.outwards().last().unwrap_or(self);
            root.mode.set(root.mode.get() | Mode::HAS_RETIRED);
        }
    }

    /// Ends it at a `yield`, which may lie between assigning a slot and telling C.
    pub(super) fn cut_short(&self) {
        if self.is(Mode::HAS_RETIRED) {
            holds::spare_retired();
        }
        self.release();
    }

    #[inline(always)]
    fn spare_after(outcome: &Outcome<Flow>) {
        if outcome.is_err() {
            holds::spare_retired();
        }
    }

    #[inline(always)]
    pub(super) fn release(&self) {
        if !self.scope.is_empty() | self.pins.0.has_values() {
            self.release_all();
        }
    }

    #[inline(never)]
    fn release_all(&self) {
        // No field may point to the memory once that is gone.
        self.pins.0.abandon();
        if !(self.scope.release_quietly() && self.pins.0.release_quietly()) {
            self.release_with_care();
        }
    }

    #[cold]
    #[inline(never)]
    fn release_with_care(&self) {
        let mut release = || {
            self.scope.release();
            self.pins.0.release();
        };
        match self.call.is_none() && self.values().any(|value| value.may_run_script()) {
            true => self.outer.unwrap_or(&Pass::of_callback(None)).apart(&mut release),
            // SAFETY: a scope needs no dropping. A fatal error waits for the next checkpoint.
            false if self.is(Mode::SUSPENDS) => _ = unsafe { unwind::run_in_place(release) },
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
            if !value.release_quietly() {
                rarely(move || self.apart(&mut move || value.release()));
            }
        }
    }

    /// Runs script code that the body did not ask for. It can neither use the call's handles nor suspend a Fiber, and its
    /// failure waits for the next checkpoint.
    #[inline(never)]
    pub(super) fn apart(&self, script: &mut dyn FnMut()) {
        self.each_handle(Handle::hide);
        let was_muted = attention::is_muted() && attention::thread().set_muted(false);
        // SAFETY: scripts hold nothing that needs dropping.
        _ = unsafe { unwind::run_in_place(script) };
        if was_muted {
            attention::thread().set_muted(true);
        }
        unwind::flag_exception();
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
