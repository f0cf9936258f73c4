//! Converting one argument as a built-in function would.

use super::signature::{Parameter, Type, TypeName};
use crate::fault::throw::{self, TYPE_ERROR, Thrown};
use crate::value::input::describe;
use crate::value::stream::NO_OPEN_STREAM;
use crate::zend::{Tag, Zval, api, executor};

/// Converts an argument in place, as the caller's mode allows.
///
/// # Safety
/// The caller owns `value`.
pub(super) unsafe fn convert(value: &mut Zval, parameter: &Parameter, index: usize) -> bool {
    // SAFETY: the caller's promise.
    unsafe {
        if parameter.accepts(value) {
            return true;
        }
        let argument = index as u32 + 1;
        let has_converted = match parameter.ty {
            Type::Union(mask) => api::psi_coerce_to_union(value, mask, argument),
            ty => {
                ty.scalar_tag().is_some_and(|tag| !api::psi_caller_is_strict() && api::psi_coerce(value, tag, argument))
            }
        };
        has_converted && !executor::exception_is_pending()
    }
}

#[cold]
pub(super) fn wrong_type(value: &Zval, parameter: &Parameter, index: usize) -> Thrown {
    let given = describe(value);
    let position = index as u32 + 1;
    match (parameter.ty, value.tag()) {
        (Type::Object, Tag::OBJECT) => throw::about_argument(
            TYPE_ERROR,
            position,
            format_args!("must be a handle of this extension, {given} given"),
        ),
        (Type::Stream, Tag::RESOURCE) => throw::about_argument(TYPE_ERROR, position, format_args!("{NO_OPEN_STREAM}")),
        (ty, _) => throw::about_argument(
            TYPE_ERROR,
            position,
            format_args!("must be of type {}, {given} given", TypeName(ty, parameter.nullable)),
        ),
    }
}
