//! The verdict of a `check`. It says whether handles have changed hands, so no other failure may stand in for it.

use super::pass::Pass;
use crate::fault::attention;
use crate::fault::throw::Outcome;
use crate::zend::{Zval, api, executor};

impl Pass<'_> {
    /// Runs a check as if no failure were waiting. One that is goes on waiting, and replaces what the check throws.
    #[inline(always)]
    pub fn reach_verdict(&self, check: impl FnOnce() -> Outcome) -> Outcome {
        // This makes an exception of a call from another thread, too.
        _ = self.checkpoint();
        // SAFETY: this is one of PHP's threads.
        let waiting = executor::exception_is_pending().then(|| unsafe { api::psi_set_exception_aside() });
        let verdict = check();
        if waiting.is_some() || (attention::is_needed() && attention::thread().bailed_out.get()) {
            self.resume_failure(waiting);
        }
        verdict
    }

    #[cold]
    fn resume_failure(&self, waiting: Option<api::SetAside>) {
        // SAFETY: an exception that is set aside is ours, to discard or to restore once.
        unsafe {
            let later = api::psi_set_exception_aside().exception;
            if !later.is_null() {
                self.discard(Zval::object(later));
            }
            waiting.into_iter().for_each(|waiting| api::psi_restore_exception(waiting));
        }
        attention::thread().set_flagged(true);
    }
}
