//! psi turns C libraries into native PHP extensions, one line per function.
//!
//! ```ignore
//! psi::psi! {
//!     lib "z";
//!     #include <zlib.h>
//!
//!     /// The CRC-32 of a string.
//!     function zlib::crc32(string $data, int $crc = 0): int => crc32($crc, $data, strlen($data));
//! }
//! psi::module!();
//! ```
//!
//! Build that as a `cdylib`, and PHP loads it as an extension. The bindings are checked at compile time against the
//! real headers, call C directly, and take their arguments exactly as PHP's built-in functions do.
//!
//! - [`psi!`] binds C functions, constants and handle classes.
//! - [`macro@psi_impl`] writes a PHP function in Rust.
//! - [`module!`] makes the crate an extension; [`register`] adds the same to an ext-php-rs module of your own.
//!
//! The language is that of ext-psi, by Michael Wallner. The manual is in the repository's `docs` folder.

mod call;
mod callback;
mod handle;
mod input;
mod memory;
mod module;
mod number;
mod output;
mod rust;
mod scope;
mod thread;
mod throw;
mod unwind;
mod zend;

pub use module::register;
pub use psi_macros::{module, psi, psi_impl};

/// What generated code calls. It is no part of the API, and changes without notice.
#[doc(hidden)]
pub mod __private {
    pub use core::option::Option::{self, None, Some};
    pub use core::result::Result::{Err, Ok};

    /// `text` ends in its only NUL.
    pub const fn c_str(text: &str) -> &core::ffi::CStr {
        match core::ffi::CStr::from_bytes_until_nul(text.as_bytes()) {
            Ok(text) => text,
            Err(_) => c"",
        }
    }

    pub use crate::call::{Frame, Function, Impl, Parameter, Passing, Returns, Signature, Type};
    pub use crate::callback::{Callable, Site, enter_kept, may_be_called, opaque, write_opaque};
    pub use crate::handle::{CType, Class, ClassEntry, Handle, NewHandle, Role};
    pub use crate::input::{Array, Input, Place, Rule, Text, TextOnce, one_union_member, variadic_arguments};
    pub use crate::memory::*;
    pub use crate::module::{Block, Declared, Name, Registration, module_entry};
    pub use crate::number::*;
    pub use crate::output::{Chain, Out, checked_length, count_until_null};
    pub use crate::rust::{Argument, Return, catch_panic, failed, protect_if};
    pub use crate::scope::Scope;
    pub use crate::thread::request_scope;
    pub use crate::throw::{Outcome, postcondition_failed, precondition_failed, throw, unexpected_null};
    pub use crate::unwind::{pending, protect};
    pub use crate::zend::array::{Template, chains_for};
    pub use crate::zend::string::StaticString;
    pub use crate::zend::{Tag, Zval};
    pub use crate::{__interned as interned, __submit as submit, __template as template};
}
