//! What a running call may have to attend to. One load tells that there is nothing, and that is all a plain call pays.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::zend::{executor, per_thread};

/// In both words, the lowest bit is a flag and the others count.
const ONE: usize = 2;

/// The flag is for a call from a foreign thread. The count is of the threads' reasons to be looked at.
static NEEDED: AtomicUsize = AtomicUsize::new(0);

/// The flag says that the extension keeps callbacks. The count is of the other reasons why a call cannot jump to C.
static CALLED_BACK: AtomicUsize = AtomicUsize::new(0);

pub(crate) struct Thread {
    /// A fatal error is waiting for C to return.
    pub bailed_out: Cell<bool>,
    /// The collector or the shutdown is freeing a handle, and may have destroyed any callable already.
    muted: Cell<bool>,
    /// A callback has failed, and no impl has seen that yet.
    flagged: Cell<bool>,
    /// How many callbacks that C has stored are running.
    pub callbacks: Cell<usize>,
    /// How many running bodies may point into the request's slots.
    pub users_of_request_slots: Cell<usize>,
    /// How many constructors are running for a body, which uses their arguments without pinning them.
    pub constructors: Cell<usize>,
    watchers: Cell<usize>,
    /// Grows whenever the extension is used while there are watchers.
    activity: Cell<usize>,
}

per_thread! {
    static THREAD: Thread = Thread {
        bailed_out: Cell::new(false),
        muted: Cell::new(false),
        flagged: Cell::new(false),
        callbacks: Cell::new(0),
        users_of_request_slots: Cell::new(0),
        constructors: Cell::new(0),
        watchers: Cell::new(0),
        activity: Cell::new(0),
    };
}

#[inline]
pub(crate) fn thread() -> &'static Thread {
    // SAFETY: it is never dropped, and a `&Thread` cannot be sent to a thread that outlives this one.
    unsafe { &*THREAD.with(ptr::from_ref) }
}

#[inline(always)]
pub(crate) fn is_needed() -> bool {
    NEEDED.load(Relaxed) != 0
}

#[inline(always)]
pub(crate) fn may_enter_php() -> bool {
    #[cold]
    fn is_barred() -> bool {
        thread().bailed_out.get() || thread().muted.get()
    }
    !(is_needed() && is_barred() || executor::exception_is_pending())
}

#[inline(always)]
pub(crate) fn is_muted() -> bool {
    is_needed() && thread().muted.get()
}

/// Whether that is all that keeps scripts from running.
#[cold]
pub(crate) fn is_only_muted() -> bool {
    is_muted() && !thread().bailed_out.get() && !executor::exception_is_pending()
}

/// Whether C has any callback that would enter PHP, and so any impl may run PHP code.
#[inline(always)]
pub fn may_be_called() -> bool {
    CALLED_BACK.load(Relaxed) != 0
}

pub(crate) fn extension_keeps_callbacks() {
    CALLED_BACK.fetch_or(1, Relaxed);
}

#[inline(always)]
pub(crate) fn begin_lending() {
    CALLED_BACK.fetch_add(ONE, Relaxed);
}

#[inline(always)]
pub(crate) fn end_lending() {
    CALLED_BACK.fetch_sub(ONE, Relaxed);
}

pub(crate) fn flag_stray_call() {
    NEEDED.fetch_or(1, Relaxed);
}

pub(crate) fn take_stray_call() -> bool {
    NEEDED.fetch_and(!1, Relaxed) & 1 != 0
}

/// Returns the old value.
fn set_reason(reason: &Cell<bool>, holds: bool) -> bool {
    match (reason.replace(holds), holds) {
        (false, true) => _ = NEEDED.fetch_add(ONE, Relaxed),
        (true, false) => _ = NEEDED.fetch_sub(ONE, Relaxed),
        _ => return holds,
    }
    !holds
}

impl Thread {
    pub fn set_flagged(&self, flagged: bool) {
        set_reason(&self.flagged, flagged);
    }

    /// Returns the old value.
    pub fn set_muted(&self, muted: bool) -> bool {
        set_reason(&self.muted, muted)
    }

    pub fn note_activity(&self) {
        self.activity.set(self.activity.get().wrapping_add(1));
    }

    /// Until [`Thread::end_watch`], every call passes [`Thread::note_activity`]. Both return the activity so far.
    pub fn begin_watch(&self) -> usize {
        self.watchers.set(self.watchers.get() + 1);
        NEEDED.fetch_add(ONE, Relaxed);
        begin_lending();
        self.activity.get()
    }

    pub fn end_watch(&self) -> usize {
        self.watchers.set(self.watchers.get() - 1);
        NEEDED.fetch_sub(ONE, Relaxed);
        end_lending();
        self.activity.get()
    }

    /// Forgets the request.
    pub fn reset(&self) {
        self.bailed_out.set(false);
        self.callbacks.set(0);
        self.users_of_request_slots.set(0);
        self.constructors.set(0);
        self.set_muted(false);
        self.set_flagged(false);
        while self.watchers.get() > 0 {
            self.end_watch();
        }
        // With one PHP thread, a stray call that no impl has seen is not the next request's business.
        if cfg!(not(php_zts)) {
            take_stray_call();
        }
    }
}
