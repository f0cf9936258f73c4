//! The state of the running script.

use std::sync::atomic::AtomicBool;

use ext_php_rs::ffi::{self, zend_executor_globals};

/// This thread's executor globals, without the lock that ext-php-rs's accessor takes.
#[inline]
pub fn globals() -> *mut zend_executor_globals {
    #[cfg(not(php_zts))]
    return &raw mut ffi::executor_globals;
    #[cfg(php_zts)]
    // SAFETY: the run time is only entered on PHP's threads.
    return unsafe { ffi::ext_php_rs_executor_globals() };
}

#[inline]
pub fn exception_is_pending() -> bool {
    // SAFETY: the globals live as long as their thread.
    unsafe { !(*globals()).exception.is_null() }
}

/// False before a request's scripts can run, and again while PHP frees what they have left.
#[inline]
pub fn is_active() -> bool {
    // SAFETY: the globals live as long as their thread.
    unsafe { (*globals()).active }
}

/// Asks the VM to look up from its work: for a timeout, a signal or a fatal error that is waiting.
#[inline]
pub fn interrupt() -> &'static AtomicBool {
    // SAFETY: the flag is one byte, which signal handlers set in the same way.
    unsafe { AtomicBool::from_ptr((&raw mut (*globals()).vm_interrupt).cast()) }
}
