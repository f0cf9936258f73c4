//! The module entry's hooks. Ours go in at start-up, and call the ones they displace.

use std::cell::UnsafeCell;
use std::ffi::{CStr, c_int};
use std::mem::MaybeUninit;
use std::ptr::fn_addr_eq;
use std::sync::{Once, OnceLock};

use ext_php_rs::ffi;

use super::startup;
use crate::zend::api::zend_module_entry;
use crate::{thread, unwind};

type Hook = unsafe extern "C" fn(c_int, c_int) -> c_int;

struct Displaced {
    shutdown: Option<Hook>,
    request_shutdown: Option<Hook>,
    after_request: Option<unsafe extern "C" fn() -> c_int>,
}

static DISPLACED: OnceLock<Displaced> = OnceLock::new();

pub(super) fn install(module: &mut zend_module_entry) {
    // A second start-up may find ours in place already, or a fresh copy of the user's.
    if module.request_shutdown_func.is_some_and(|hook| fn_addr_eq(hook, request_shutdown as Hook)) {
        return;
    }
    let displaced = Displaced {
        shutdown: module.module_shutdown_func.replace(shutdown),
        request_shutdown: module.request_shutdown_func.replace(request_shutdown),
        after_request: module.post_deactivate_func.replace(after_request),
    };
    DISPLACED.get_or_init(|| displaced);
}

unsafe extern "C" fn start(_type: c_int, _module: c_int) -> c_int {
    // SAFETY: PHP is starting the module.
    if unsafe { startup::start() }.is_ok() { ffi::ZEND_RESULT_CODE_SUCCESS } else { ffi::ZEND_RESULT_CODE_FAILURE }
}

unsafe extern "C" fn shutdown(module_type: c_int, module: c_int) -> c_int {
    // SAFETY: PHP is shutting the module down.
    unsafe {
        startup::stop(module_type);
        DISPLACED.get().and_then(|hooks| hooks.shutdown).map_or(0, |hook| hook(module_type, module))
    }
}

unsafe extern "C" fn request_shutdown(module_type: c_int, module: c_int) -> c_int {
    // SAFETY: PHP is ending a request.
    let status =
        unsafe { DISPLACED.get().and_then(|hooks| hooks.request_shutdown).map_or(0, |hook| hook(module_type, module)) };
    _ = unwind::protect(|| {
        thread::request_scope().release_objects();
        Ok(())
    });
    #[cfg(not(php82))]
    crate::handle::free_remaining();
    status
}

unsafe extern "C" fn after_request() -> c_int {
    thread::current().reset();
    // SAFETY: PHP has ended a request.
    unsafe { DISPLACED.get().and_then(|hooks| hooks.after_request).map_or(0, |hook| hook()) }
}

/// A module with nothing but psi in it. Unlike a `ModuleBuilder`'s, it owns no memory that `dlclose` would leak.
pub(super) fn own_entry(name: &'static CStr, version: &'static CStr) -> *mut zend_module_entry {
    struct Entry(UnsafeCell<MaybeUninit<zend_module_entry>>);
    // SAFETY: we write it once, and after that only PHP does, while it loads the module.
    unsafe impl Sync for Entry {}
    static ENTRY: Entry = Entry(UnsafeCell::new(MaybeUninit::zeroed()));
    static WRITTEN: Once = Once::new();

    let entry = ENTRY.0.get().cast::<zend_module_entry>();
    // SAFETY: all zeroes are a valid entry, with no functions and no hooks.
    WRITTEN.call_once(|| unsafe {
        (*entry).size = size_of::<zend_module_entry>() as u16;
        (*entry).zend_api = ffi::ZEND_MODULE_API_NO;
        (*entry).zend_debug = ext_php_rs::PHP_DEBUG.into();
        (*entry).zts = ext_php_rs::PHP_ZTS.into();
        (*entry).build_id = ffi::ext_php_rs_php_build_id();
        (*entry).name = name.as_ptr();
        (*entry).version = version.as_ptr();
        (*entry).module_startup_func = Some(start);
    });
    entry
}
