//! The module entry's hooks. Ours go in at start-up, and call the ones they displace.

use std::ffi::c_int;
use std::ptr::{self, fn_addr_eq};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use super::startup;
use crate::callback::{site, stored};
use crate::fault::attention;
use crate::object::request;
use crate::ordered::generator;
use crate::zend::api::{MODULE_TEMPORARY, zend_module_entry};
use crate::zend::{classes, executor, stack};

type Hook = unsafe extern "C" fn(c_int, c_int) -> c_int;

struct Displaced {
    shutdown: Option<Hook>,
    request_startup: Option<Hook>,
    request_shutdown: Option<Hook>,
    after_request: Option<unsafe extern "C" fn() -> c_int>,
}

static DISPLACED: OnceLock<Displaced> = OnceLock::new();

static MODULE: AtomicPtr<zend_module_entry> = AtomicPtr::new(ptr::null_mut());

fn install(module: &mut zend_module_entry) {
    // A second start-up may find ours in place already, or a fresh copy of the user's.
    if module.request_shutdown_func.is_some_and(|hook| fn_addr_eq(hook, request_shutdown as Hook)) {
        return;
    }
    let displaced = Displaced {
        shutdown: module.module_shutdown_func.replace(shutdown),
        request_startup: module.request_startup_func.replace(request_startup),
        request_shutdown: module.request_shutdown_func.replace(request_shutdown),
        after_request: module.post_deactivate_func.replace(after_request),
    };
    DISPLACED.get_or_init(|| displaced);
}

/// # Safety
/// PHP is starting the module.
pub(super) unsafe fn start() -> Result<(), startup::Failed> {
    // SAFETY: the caller's promise, which makes this module the current one.
    unsafe {
        let module = &mut *(*executor::globals()).current_module;
        install(module);
        MODULE.store(module, Relaxed);
        stored::mark_thread();
        startup::start(module)
    }
}

unsafe extern "C" fn shutdown(module_type: c_int, module: c_int) -> c_int {
    // SAFETY: PHP is shutting the module down.
    unsafe {
        startup::stop(module_type);
        classes::psi_prepare_unloading(MODULE.load(Relaxed));
        DISPLACED.get().and_then(|hooks| hooks.shutdown).map_or(0, |hook| hook(module_type, module))
    }
}

unsafe extern "C" fn request_startup(module_type: c_int, module: c_int) -> c_int {
    stored::mark_thread();
    // SAFETY: PHP is starting a request.
    unsafe { DISPLACED.get().and_then(|hooks| hooks.request_startup).map_or(0, |hook| hook(module_type, module)) }
}

unsafe extern "C" fn request_shutdown(module_type: c_int, module: c_int) -> c_int {
    // SAFETY: PHP is ending a request.
    let status =
        unsafe { DISPLACED.get().and_then(|hooks| hooks.request_shutdown).map_or(0, |hook| hook(module_type, module)) };
    // SAFETY: PHP is ending a request.
    unsafe { generator::close_remaining() };
    request::release_objects();
    #[cfg(not(php82))]
    crate::object::handlers::free_remaining();
    status
}

unsafe extern "C" fn after_request() -> c_int {
    // The request's heap is about to go.
    site::reset();
    stack::forget_request();
    attention::thread().reset();
    request::release_after_request();
    // SAFETY: PHP has ended a request.
    unsafe {
        classes::psi_forget_assignment();
        // What `dl()` has loaded loses its classes before it is shut down.
        if c_int::from((*MODULE.load(Relaxed)).type_) == MODULE_TEMPORARY {
            classes::psi_prepare_unloading(MODULE.load(Relaxed));
        }
        DISPLACED.get().and_then(|hooks| hooks.after_request).map_or(0, |hook| hook())
    }
}
