//! What the run time remembers for each thread. Plain calls never look here.

use std::cell::Cell;
use std::ptr;

use crate::callback::{Active, Tokens};
use crate::scope::Scope;
use crate::unwind;

pub(crate) struct Thread {
    /// The innermost callback that is valid for the length of a call.
    pub active: Cell<*const Active>,
    /// A fatal error is waiting for C to return.
    pub bailed_out: Cell<bool>,
    /// The collector or the shutdown is freeing a handle, and may have destroyed any callable already.
    pub muted: Cell<bool>,
    /// Whether this thread is counted in the pending flag.
    pub flagged: Cell<bool>,
    pub tokens: Tokens,
    /// What stays until the request ends.
    pub request: Scope,
}

thread_local! {
    // Nothing in it needs dropping: a thread-local destructor would keep `dlclose` from unloading the extension.
    static THREAD: Thread = const {
        Thread {
            active: Cell::new(ptr::null()),
            bailed_out: Cell::new(false),
            muted: Cell::new(false),
            flagged: Cell::new(false),
            tokens: Tokens::new(),
            request: Scope::new(),
        }
    };
}

#[inline]
pub(crate) fn current() -> &'static Thread {
    // SAFETY: it is never dropped, and a `&Thread` cannot be sent to a thread that outlives this one.
    unsafe { &*THREAD.with(ptr::from_ref) }
}

/// The scope whose temporaries stay until the request ends.
pub fn request_scope() -> &'static Scope {
    &current().request
}

impl Thread {
    #[inline]
    pub fn may_enter_php(&self) -> bool {
        !self.bailed_out.get() && !self.muted.get() && !crate::zend::api::exception_is_pending()
    }

    /// Forgets the request, whose heap is about to go.
    pub fn reset(&self) {
        self.active.set(ptr::null());
        self.bailed_out.set(false);
        self.muted.set(false);
        unwind::unflag(self);
        unwind::forget_stray_calls();
        self.request.release_after_request();
        self.tokens.clear();
    }
}
