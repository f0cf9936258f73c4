//! Making the extension call its own libraries, and not PHP's functions of the same names. `own_libraries.c` has how.

use std::ffi::{CStr, c_void};

unsafe extern "C" {
    fn psi_prefer_own_libraries();
    fn psi_open_library(name: *const std::ffi::c_char) -> *mut c_void;
}

/// # Safety
/// Nothing has called the libraries yet, apart from their constructors.
pub(super) unsafe fn prefer() {
    // SAFETY: the caller's promise.
    unsafe { psi_prefer_own_libraries() }
}

/// Keeps the extension in memory after PHP has unloaded it.
pub(super) fn pin_extension() {
    // SAFETY: zeroes are a valid `Dl_info`, and a library that is loaded already runs no constructors.
    unsafe {
        let mut extension: libc::Dl_info = std::mem::zeroed();
        if libc::dladdr(pin_extension as *const c_void, &mut extension) != 0 {
            libc::dlopen(extension.dli_fname, libc::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    }
}

/// `dlopen`, for one that may not be among those that were loaded with the extension.
pub(super) fn open(name: &CStr) -> Option<*mut c_void> {
    // SAFETY: the binding has named it, and vouches for its constructors.
    Some(unsafe { psi_open_library(name.as_ptr()) }).filter(|handle| !handle.is_null())
}
