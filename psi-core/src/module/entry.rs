//! The two ways into PHP: a module of psi's own, or the user's.

use std::cell::UnsafeCell;
use std::ffi::{CStr, c_int, c_void};
use std::mem::MaybeUninit;
use std::sync::Once;

use ext_php_rs::builders::ModuleBuilder;
use ext_php_rs::constant::IntoConst;
use ext_php_rs::ffi;
use ext_php_rs::flags::GlobalConstantFlags;

use super::hooks;
use crate::zend::api::zend_module_entry;

/// Adds every [`psi!`](crate::psi) block and [`#[psi_impl]`](crate::psi_impl) function of the crate to a module of
/// your own. A crate without one calls [`module!`](crate::module!) instead.
///
/// The module's own start-up, shutdown and request hooks are kept, whether they are set before or after this call.
///
/// ```ignore
/// use ext_php_rs::prelude::*;
///
/// psi::psi! {
///     #include <stdlib.h>
///     function c::abs(int $number): int => abs($number);
/// }
///
/// #[php_module]
/// pub fn module(module: ModuleBuilder) -> ModuleBuilder {
///     psi::register(module)
/// }
/// ```
pub fn register(module: ModuleBuilder<'_>) -> ModuleBuilder<'_> {
    // Each of the builder's hooks has one slot, which is the user's. Its list of constants has room for all, and each
    // is asked to register itself at start-up.
    module.constant(("PSI", Startup, &[]))
}

#[derive(Debug)]
struct Startup;

impl IntoConst for Startup {
    fn stub_value(&self) -> String {
        "null".into()
    }

    fn register_constant_flags(&self, _: &str, _: i32, _: GlobalConstantFlags) -> ext_php_rs::error::Result<()> {
        // SAFETY: ext-php-rs asks while PHP is starting the module.
        unsafe { hooks::start() }.map_err(|_| ext_php_rs::error::Error::InvalidScope)
    }
}

unsafe extern "C" fn start(_type: c_int, _module: c_int) -> c_int {
    // SAFETY: PHP is starting the module.
    if unsafe { hooks::start() }.is_ok() { ffi::ZEND_RESULT_CODE_SUCCESS } else { ffi::ZEND_RESULT_CODE_FAILURE }
}

/// What `module!` returns to PHP: a module with nothing but psi in it.
///
/// Unlike a `ModuleBuilder`'s, it owns no memory that `dlclose` would leak.
pub fn module_entry(name: &'static CStr, version: &'static CStr) -> *mut c_void {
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
    entry.cast()
}
