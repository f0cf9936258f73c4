//! A body with `yield`. It is a Rust future, which rustc has made a state machine of, in PHP's heap.
//!
//! The future is never dropped, and is never polled again after a fatal error has jumped out of it. So each pass and
//! cleanup that spans a `yield` also stands in a list, from which the generator ends them itself.
//!
//! No Fiber may suspend while it runs, even in a destructor: at the end of the request, one that is still running is taken
//! for one that a fatal error has left.

use std::cell::Cell;
use std::ffi::{CStr, c_void};
use std::future::{Future, poll_fn};
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};
use std::{iter, mem, ptr, slice};

use super::pass::Pass;
use crate::call::frame::Frame;
use crate::call::signature::Signature;
use crate::callback::stored;
use crate::fault::throw::{self, Outcome, Thrown};
use crate::fault::{attention, unwind};
use crate::memory::scope::Scope;
use crate::object::handle::Handle;
use crate::value::out::Out;
use crate::value::values::Values;
use crate::zend::api::{self, zend_execute_data};
use crate::zend::iterator::{self, IteratorHooks, IteratorObject};
use crate::zend::{Tag, Zval, executor, heap};

static IS_REGISTERED: AtomicBool = AtomicBool::new(false);

pub struct Generator {
    object: *mut IteratorObject,
    signature: &'static Signature,
    /// A copy of the call's, which owns its arguments and `$this`.
    frame: *mut zend_execute_data,
    /// The pins of the handles that have the slots of its views.
    holders: Scope,
    future: *mut u8,
    innermost: Cell<*const Waiting<'static>>,
    next_key: Cell<i64>,
}

/// A pass that is yet to end, or one of its cleanups.
pub struct Waiting<'a> {
    pass: &'a Pass<'a>,
    cleanup: Option<&'a dyn Fn(bool) -> Outcome>,
    outer: Cell<*const Waiting<'static>>,
}

impl<'a> Waiting<'a> {
    #[inline(always)]
    pub fn new(pass: &'a Pass<'a>, cleanup: Option<&'a dyn Fn(bool) -> Outcome>) -> Self {
        Waiting { pass, cleanup, outer: Cell::new(ptr::null()) }
    }
}

impl Generator {
    /// Writes a new generator, whose body has checked its arguments and waits at [`Generator::suspend`].
    ///
    /// Unless it is `SHIELDED`, a fatal error leaves it running, and it is ended with the request.
    ///
    /// # Safety
    /// The frame is the running one, and fits the signature. The future holds nothing that needs dropping.
    pub unsafe fn start<const SHIELDED: bool, F: Future<Output = Outcome>>(
        frame: Frame,
        signature: &'static Signature,
        out: Out,
        body: impl FnOnce(Frame, &'static Generator) -> F,
    ) -> Outcome {
        // SAFETY: the caller's promise. The memory has room for the future, and lives until `end`.
        unsafe {
            let memory = heap::allocate(size_of::<F>() + align_of::<F>());
            let generator = Generator::new(frame, signature, out, memory).inspect_err(|_| heap::free(memory))?;
            (*generator.object).resume = Some(resume::<SHIELDED, F>);
            aligned::<F>(memory).write(body(Frame::of(generator.frame), generator));
            (*generator.object).resume.into_iter().for_each(|resume| resume(generator.object));
            throw::check()
        }
    }

    unsafe fn new(
        original: Frame,
        signature: &'static Signature,
        out: Out,
        future: *mut u8,
    ) -> Outcome<&'static Generator> {
        // SAFETY: the promise of `start`. Once the object has a body, that can be ended at any point.
        unsafe {
            let mut may_be_kept = Ok(());
            original.each_handle(signature, |handle| {
                may_be_kept = mem::replace(&mut may_be_kept, Ok(())).and_then(|()| handle.refuse_if_lent("a generator"))
            });
            may_be_kept?;
            let object = iterator::psi_new_iterator(out.0);
            let frame = heap::allocate(size_of::<zend_execute_data>() + original.count * size_of::<Zval>()).cast();
            let (innermost, next_key) = (Cell::new(ptr::null()), Cell::new(0));
            let holders = Scope::new();
            let generator = heap::boxed(Generator { object, signature, frame, holders, future, innermost, next_key });
            let this = original.held_this(signature);
            iterator::psi_init_resumed_frame(frame, this.as_pointer(), original.count as u32);
            let copy = Frame::of(frame);
            (0..copy.count)
                .for_each(|index| copy.arguments.add(index).write((*original.arguments.add(index)).shared()));
            copy.each_handle(signature, Handle::pin);
            (*object).body = generator.cast();
            if signature.sweeps() {
                copy.each_handle(signature, |handle| handle.pin_holder(&(*generator).holders));
            }
            Ok(&*generator)
        }
    }

    /// # Safety
    /// [`Generator::leave`] follows, unless the future is never polled again.
    #[inline(always)]
    pub unsafe fn enter(&self, waiting: &Waiting<'_>) {
        waiting.outer.set(self.innermost.replace(ptr::from_ref(waiting).cast()));
    }

    #[inline(always)]
    pub fn leave(&self, waiting: &Waiting<'_>) {
        self.innermost.set(waiting.outer.get());
    }

    fn waiting(&self) -> impl Iterator<Item = &Waiting<'_>> {
        // SAFETY: they are in the future, between `enter` and `leave`.
        let follow = |waiting: *const Waiting<'static>| unsafe { waiting.as_ref() };
        iter::successors(follow(self.innermost.get()), move |waiting| follow(waiting.outer.get()))
    }

    /// What the next suspension yields. An undefined key is the next number.
    #[inline(always)]
    pub fn offer(&self, Values([key, value]): Values<2>) {
        let key = if key.tag() == Tag::UNDEF { Zval::int(self.next_key.get()) } else { key.get() };
        if key.tag() == Tag::INT && key.as_int() >= self.next_key.get() {
            self.next_key.set(key.as_int().wrapping_add(1));
        }
        // SAFETY: the object outlives its body, and both hold null.
        unsafe {
            (*self.object).key.set(key);
            (*self.object).current.set(value);
        }
    }

    #[inline(always)]
    pub fn suspend() -> impl Future<Output = ()> {
        let mut has_waited = false;
        poll_fn(move |_| if mem::replace(&mut has_waited, true) { Poll::Ready(()) } else { Poll::Pending })
    }

    #[inline(always)]
    unsafe fn in_own_frame<T>(&self, run: impl FnOnce() -> T) -> T {
        // SAFETY: the frame is whole, and is taken off the stack again; by `protect`, after a fatal error.
        unsafe {
            let current = &raw mut (*executor::globals()).current_execute_data;
            let caller = current.replace(self.frame);
            (*self.frame).prev_execute_data = caller;
            let result = run();
            current.write(caller);
            if executor::exception_is_pending() && !caller.is_null() {
                iterator::psi_rethrow_in_script();
            }
            result
        }
    }

    /// Runs what is still waiting, and lets go of everything. A fatal error in one part does not stop the others.
    #[inline(never)]
    unsafe fn end(object: *mut IteratorObject, mut has_failed: bool) {
        // SAFETY: the caller's promise that it has a body, which nothing else is using.
        unsafe {
            let generator = (*object).body.cast::<Generator>();
            let own = &*generator;
            unwind::without_fibers(|| {
                while let Some(waiting @ Waiting { pass, cleanup, .. }) = own.waiting().next() {
                    own.leave(waiting);
                    let so_far = if has_failed { Err(Thrown(())) } else { Ok(()) };
                    let run = || match cleanup {
                        Some(cleanup) => pass.clean_up(so_far, cleanup),
                        None => {
                            pass.cut_short();
                            Ok(())
                        }
                    };
                    has_failed |= unwind::protect(|| own.in_own_frame(run)).is_err();
                }
                (*object).body = ptr::null_mut();
                Frame::of(own.frame).each_handle(own.signature, Handle::unpin);
                own.holders.abandon();
                _ = unwind::protect(|| {
                    _ = forget_yielded(object);
                    own.arguments().for_each(|argument| argument.release());
                    own.holders.release();
                    Ok(())
                });
                stored::sweep();
            });
            [own.frame.cast(), own.future, generator.cast()].into_iter().for_each(|memory| heap::free(memory));
        }
    }

    /// With `$this`.
    fn arguments(&self) -> impl Iterator<Item = Zval> {
        // SAFETY: the frame lives as long as the generator.
        unsafe {
            let Frame { arguments, count, this } = Frame::of(self.frame);
            slice::from_raw_parts(arguments, count)
                .iter()
                .map(Zval::get)
                .chain(self.signature.has_this.then(|| Zval::object(this)))
        }
    }
}

#[inline(always)]
fn aligned<F>(memory: *mut u8) -> *mut F {
    // PHP's heap aligns to 8.
    if align_of::<F>() <= 8 { memory } else { memory.map_addr(|start| start.next_multiple_of(align_of::<F>())) }.cast()
}

/// Fails if a destructor does.
#[inline(always)]
unsafe fn forget_yielded(object: *mut IteratorObject) -> Outcome {
    // SAFETY: the object owns both.
    unsafe {
        let (key, current) = ((*object).key.get(), (*object).current.get());
        (*object).key.set_null();
        (*object).current.set_null();
        if !(key.is_counted() | current.is_counted()) {
            return Ok(());
        }
        let release = |value: Zval| match value.release_quietly() {
            true => Ok(()),
            false => throw::rarely(move || unwind::run_in_place(|| value.release()).and_then(|()| throw::check())),
        };
        release(key).and(release(current))
    }
}

/// Runs a suspended body to its next `yield` or its end.
unsafe extern "C" fn resume<const SHIELDED: bool, F: Future<Output = Outcome>>(object: *mut IteratorObject) {
    // SAFETY: `start` put the future there, and it never moves. Only PHP is below us.
    unsafe {
        let generator = &*(*object).body.cast::<Generator>();
        (*object).is_running = true;
        let step = || {
            forget_yielded(object)?;
            let future = Pin::new_unchecked(&mut *aligned::<F>(generator.future));
            Ok(generator.in_own_frame(|| future.poll(&mut Context::from_waker(Waker::noop()))))
        };
        match unwind::protect_if(SHIELDED, step) {
            Ok(Poll::Pending) => (*object).is_running = false,
            Ok(Poll::Ready(Ok(()))) => finish(object, false),
            Ok(Poll::Ready(Err(_))) | Err(_) => finish(object, true),
        }
    }
}

#[cold]
unsafe extern "C" fn finish(object: *mut IteratorObject, has_failed: bool) {
    // SAFETY: the promise of `resume`.
    unsafe {
        Generator::end(object, has_failed);
        (*object).is_running = false;
        if has_failed {
            attention::thread().note_activity();
            unwind::resume_bailout();
        }
    }
}

/// It fails, for its `undo`s, if an exception, `exit` or a fatal error is what drops it.
unsafe extern "C" fn close(object: *mut IteratorObject) {
    // SAFETY: see `IteratorHooks`. A fatal error that was waiting before belongs to a call with frees yet to run.
    unsafe {
        let was_waiting = attention::thread().bailed_out.get();
        attention::thread().note_activity();
        (*object).is_running = true;
        let was_muted = attention::thread().set_muted(attention::is_muted() || !executor::is_active());
        Generator::end(object, was_waiting || executor::exception_is_pending() || iterator::psi_has_bailed_out());
        attention::thread().set_muted(was_muted);
        (*object).is_running = false;
        if executor::exception_is_pending() {
            iterator::psi_rethrow_in_script();
        }
        if !was_waiting {
            unwind::resume_bailout();
        }
    }
}

unsafe extern "C" fn show_values(object: *mut IteratorObject, buffer: *mut c_void) {
    // SAFETY: see `IteratorHooks`.
    unsafe {
        let generator = &*(*object).body.cast::<Generator>();
        let passes = generator.waiting().filter(|waiting| waiting.cleanup.is_none());
        let values = passes.flat_map(|waiting| waiting.pass.values()).chain(generator.arguments());
        values.chain(generator.holders.values()).for_each(|value| api::psi_gc_add(buffer, &value));
    }
}

/// # Safety
/// PHP is starting the module.
pub(crate) unsafe fn register(name: &CStr) {
    // SAFETY: the caller's promise, and the hooks are copied.
    unsafe { iterator::psi_register_iterator(name.as_ptr(), &IteratorHooks { close, show_values }) };
    IS_REGISTERED.store(true, Relaxed);
}

/// After a fatal error PHP runs no destructors, and frees the objects in any order. Generators must go before handles.
///
/// # Safety
/// PHP is ending a request.
pub(crate) unsafe fn close_remaining() {
    let mut position = 0;
    // SAFETY: the caller's promise, and nothing needs dropping.
    let mut close_next = || unsafe { unwind::protect(|| Ok(iterator::psi_close_next_iterator(&mut position))) };
    if IS_REGISTERED.load(Relaxed) {
        while close_next().unwrap_or(true) {}
    }
}
