//! Registering what the macros declared.

mod block;
mod hooks;
mod startup;

pub use block::{Block, Declared, Name, Registration};
use ext_php_rs::builders::ModuleBuilder;
use ext_php_rs::constant::IntoConst;
use ext_php_rs::flags::GlobalConstantFlags;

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
        unsafe { startup::start() }.map_err(|startup::Failed| ext_php_rs::error::Error::InvalidScope)
    }
}

/// What `module!` returns to PHP.
pub fn module_entry(name: &'static std::ffi::CStr, version: &'static std::ffi::CStr) -> *mut std::ffi::c_void {
    hooks::own_entry(name, version).cast()
}
