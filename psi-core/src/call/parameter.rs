//! Converting one argument as a built-in function would.

use std::ffi::CStr;

use super::signature::{Parameter, Type};
use crate::fault::throw::{self, Printable, TYPE_ERROR, Thrown};
use crate::zend::{Tag, Zval, api, executor};

/// Converts an argument in place, as the caller's mode allows.
///
/// # Safety
/// The caller owns `value`.
pub(super) unsafe fn convert(value: &mut Zval, parameter: &Parameter, index: usize) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        parameter.accepts(value)
            || (parameter.ty.scalar_tag())
                .is_some_and(|tag| !api::psi_caller_is_strict() && api::psi_coerce(value, tag, index as u32 + 1))
                && !executor::exception_is_pending()
    }
}

#[cold]
pub(super) fn wrong_type(value: &Zval, parameter: &Parameter, index: usize) -> Thrown {
    // SAFETY: PHP returns a C string that lives as long as the value.
    let given = Printable(unsafe { CStr::from_ptr(api::psi_describe(value)) }.to_bytes());
    let (position, mark) = (index as u32 + 1, if parameter.nullable { "?" } else { "" });
    match (parameter.ty, value.tag()) {
        (Type::Object, Tag::OBJECT) => throw::about_argument(
            TYPE_ERROR,
            position,
            format_args!("must be a handle of this extension, {given} given"),
        ),
        (ty, _) => throw::about_argument(
            TYPE_ERROR,
            position,
            format_args!("must be of type {mark}{}, {given} given", ty.name()),
        ),
    }
}
