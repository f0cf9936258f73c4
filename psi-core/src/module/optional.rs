//! The symbols of `optional` functions, which a library may lack.

use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::own_libraries;

/// Generated assembly defines each, and jumps through `target`.
#[repr(C)]
pub struct OptionalSymbol {
    target: AtomicPtr<c_void>,
    is_found: AtomicBool,
}

/// The libraries that were opened for them.
static OPENED: Mutex<Vec<AtomicPtr<c_void>>> = Mutex::new(Vec::new());

impl OptionalSymbol {
    pub fn is_found(&self) -> bool {
        self.is_found.load(Relaxed)
    }

    /// Only in these libraries: another version of one, which PHP may have loaded, must not fill the gaps.
    /// Each name follows a marker that ends in a colon.
    pub fn find_all(symbols: &[(&OptionalSymbol, &CStr, Option<&CStr>)], libraries: &[&CStr]) {
        let open = |marked: &&CStr| {
            own_libraries::open(&marked[marked.to_bytes().iter().position(|&byte| byte == b':')? + 1..])
        };
        let handles: Vec<_> = libraries.iter().filter_map(open).collect();
        for &(symbol, name, version) in symbols {
            // SAFETY: the handles are open.
            let mut addresses = handles.iter().map(|&handle| unsafe { look_up(handle, name, version) });
            let address = addresses.find(|address| !address.is_null());
            address.into_iter().for_each(|address| symbol.target.store(address, Relaxed));
            symbol.is_found.store(address.is_some(), Relaxed);
        }
        OPENED.lock().unwrap_or_else(PoisonError::into_inner).extend(handles.into_iter().map(AtomicPtr::new));
    }
}

/// A symbol of another version may have another type, so it is not a match.
unsafe fn look_up(library: *mut c_void, name: &CStr, version: Option<&CStr>) -> *mut c_void {
    // SAFETY: the caller's promise that it is open.
    unsafe {
        match version {
            #[cfg(target_env = "gnu")]
            Some(version) => libc::dlvsym(library, name.as_ptr(), version.as_ptr()),
            _ => libc::dlsym(library, name.as_ptr()),
        }
    }
}

/// # Safety
/// No optional symbol is called again, unless it is found anew.
pub(super) unsafe fn close_libraries() {
    for handle in std::mem::take(&mut *OPENED.lock().unwrap_or_else(PoisonError::into_inner)) {
        // SAFETY: the caller's promise, and each was opened once for each time that it is listed.
        unsafe { libc::dlclose(handle.into_inner()) };
    }
}
