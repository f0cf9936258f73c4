//! The macros of `php-psi`, which re-exports them. The work is done in `php-psi-compiler`.

#![forbid(unsafe_code)]

use proc_macro::{Span, TokenStream};
use psi_clang::Helper;
use psi_compiler::{Environment, Rustc, Target};

/// Binds C functions as PHP functions.
///
/// It takes C declarations and `#include`s, which Clang reads, and *impls*: PHP signatures that say which C function
/// to call and how values cross. Mistakes are compile errors on the offending token.
///
/// ```ignore
/// psi::psi! {
///     #include <errno.h>
///     #include <math.h>
///     #include <string.h>
///     #include <unistd.h>
///
///     const float c::PI = M_PI;
///     exception c::Error;
///
///     /// One line, where the types say it all.
///     function c::frexp(float $number, int &$exponent): float => frexp($number, &$exponent);
///
///     /// A body, where they do not.
///     function c::hostname(): string do {
///         char name[256];
///         if (gethostname(name, 255) != 0) throw c::Error(strerror(errno), errno);
///         return to_string(name);
///     }
/// }
/// psi::module!();
/// ```
#[proc_macro]
pub fn psi(input: TokenStream) -> TokenStream {
    psi_compiler::expand_psi(input.into(), &environment()).into()
}

/// Makes a Rust function a PHP function.
///
/// The attribute takes a PHP signature, and checks it against the Rust one. Without it, the function is global and has
/// its Rust name. `Err` throws `RuntimeException`, and a panic throws `Error`.
///
/// ```ignore
/// #[psi::psi_impl(function text::repeat(string $text, int $times = 2): string)]
/// fn repeat(text: &str, times: u8) -> String {
///     text.repeat(times.into())
/// }
///
/// #[psi::psi_impl]
/// fn parse_port(text: &str) -> Result<u16, std::num::ParseIntError> {
///     text.parse()
/// }
/// psi::module!();
/// ```
#[proc_macro_attribute]
pub fn psi_impl(attribute: TokenStream, item: TokenStream) -> TokenStream {
    psi_compiler::expand_psi_impl(attribute.into(), item.into(), &environment()).into()
}

/// Makes the crate a PHP extension, named after it, with every [`psi!`] block and [`macro@psi_impl`] function in it
/// and in its dependencies.
///
/// It appears once, in a `cdylib`.
///
/// ```ignore
/// mod math {
///     psi::psi! {
///         #include <math.h>
///         function c::cbrt(float $number): float => cbrt($number);
///     }
/// }
/// psi::module!();
/// ```
#[proc_macro]
pub fn module(input: TokenStream) -> TokenStream {
    psi_compiler::expand_module(input.into(), &Rustc::running().crates).into()
}

fn environment() -> Environment<'static> {
    let site = Span::call_site();
    Environment {
        ask: &|request| {
            Helper { program: env!("PSI_CLANG_HELPER").into(), libclang: Some(env!("PSI_LIBCLANG").into()) }
                .ask(request)
        },
        scratch: Some(env!("OUT_DIR").into()),
        manifest_dir: std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default().into(),
        target: Target::of(Rustc::running()),
        position: (site.file(), site.line() as u32, site.column() as u32),
        surveys: std::env::var_os("CARGO_PRIMARY_PACKAGE").and(std::env::var_os("PSI_SURVEYS")).map(Into::into),
    }
}
