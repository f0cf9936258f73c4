//! psi turns C libraries into native PHP extensions.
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
//! - [`macro@psi_impl`] writes a PHP function in Rust, which can borrow a [`Handle`] and call a [`Callable`].
//! - [`module!`] makes the crate an extension; [`register`] adds the same to an ext-php-rs module of your own.
//!
//! The language is that of ext-psi, by Michael Wallner. The manual is in the repository's `docs` folder.

// From the bottom up: each of these imports only those before it.
mod zend;

mod fault;

mod memory;

mod value;

mod object;

mod callback;

mod call;

mod ordered;

mod vector;

mod rust_impl;

mod module;

pub use fault::throw::Thrown;
pub use module::entry::register;
pub use psi_macros::{module, psi, psi_impl};
pub use rust_impl::callable::Callable;
pub use rust_impl::handle::Handle;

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

    pub use core::cell::Cell;

    pub use crate::call::frame::Frame;
    pub use crate::call::function::Function;
    pub use crate::call::handler::Impl;
    pub use crate::call::identity::Callees;
    pub use crate::call::signature::{Parameter, Passing, Purpose, Returns, Signature, Type};
    pub use crate::callback::callable::Callable;
    pub use crate::callback::site::Site;
    pub use crate::callback::stored::{enter_kept, enter_object, enter_standalone};
    pub use crate::fault::attention::may_be_called;
    pub use crate::fault::place::Place;
    pub use crate::fault::throw::{Outcome, outlined, postcondition_failed, precondition_failed, throw};
    pub use crate::fault::unwind::{clean_up, pending, protect, protect_if, unexpected_null};
    pub use crate::memory::latest::Latest;
    pub use crate::memory::raw::*;
    pub use crate::memory::request::request_scope;
    pub use crate::memory::scope::Scope;
    pub use crate::memory::writable::Writable;
    pub use crate::module::block::{Block, Registration};
    pub use crate::module::classes::{Declaration, Property};
    pub use crate::module::entry::module_entry;
    pub use crate::module::names::{Declared, EnumCase, EnumClass, ExceptionClass, HandleClass, Name};
    pub use crate::module::optional::OptionalSymbol;
    pub use crate::object::class::{CType, Class, ClassEntry, Described, Free, Members};
    pub use crate::object::handle::Handle as HandleRef;
    pub use crate::object::home::keeping_scope;
    pub use crate::object::keep::{keep_handle, release};
    pub use crate::object::known::known_object;
    pub use crate::object::members::{RequestSlot, StateRef};
    pub use crate::object::new::{NewHandle, Role};
    pub use crate::object::orphans::Orphans;
    pub use crate::object::persistent::persistent;
    pub use crate::object::take::Taken;
    pub use crate::object::vector::free_elements;
    pub use crate::ordered::generator::{Generator, Waiting};
    pub use crate::ordered::local::Local;
    pub use crate::ordered::pass::{Flow, Pass};
    pub use crate::value::array::one_union_member;
    pub use crate::value::cases::{Enum, EnumEntry};
    pub use crate::value::entries::{Entries, Fetch};
    pub use crate::value::input::{Input, Rule};
    pub use crate::value::long_double::LongDouble;
    pub use crate::value::memo::Memo;
    pub use crate::value::number::*;
    pub use crate::value::out::{Out, checked_length, fitting_length};
    pub use crate::value::out_array::{Chain, count_until_null};
    pub use crate::value::rust::{Argument, Return, catch_panic, failed};
    pub use crate::value::values::Values;
    pub use crate::value::variadic::variadic_arguments;
    pub use crate::vector::element::Flag;
    pub use crate::zend::array::{Template, chains_for};
    pub use crate::zend::string::StaticString;
    pub use crate::zend::{Tag, Zval};
    pub use crate::{
        __interned as interned, __place_in_text as place_in_text, __submit as submit, __template as template,
        __writable as writable,
    };
}
