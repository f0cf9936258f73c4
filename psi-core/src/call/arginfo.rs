//! A signature in the form that Reflection and the optimizer read.

use std::ffi::c_char;
use std::ptr;

use ext_php_rs::ffi;

use super::signature::{Parameter, Passing, Purpose, Signature, Type};
use crate::zend::{CLASS_NAME, Tag};

const BY_REFERENCE: u32 = 1 << ffi::_ZEND_SEND_MODE_SHIFT;

/// `zend_internal_arg_info`. The first of a list describes the result.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ArgInfo {
    name: *const c_char,
    class: *const c_char,
    mask: u32,
    default: *const c_char,
}

impl ArgInfo {
    /// `N` is one more than the number of parameters.
    pub const fn list<const N: usize>(signature: &Signature) -> [ArgInfo; N] {
        let mut result = ArgInfo::typed(signature.result.ty, signature.result.nullable);
        result.name = ptr::without_provenance(signature.required() as usize);
        result.mask |=
            flag(signature.result.or_false, Tag::FALSE.bit()) | flag(signature.result.by_reference, BY_REFERENCE);
        match signature.purpose {
            Purpose::Plain => {}
            Purpose::Constructor => result.mask = 0,
            Purpose::Cloner => result.name = ptr::null(),
        }
        let mut list = [result; N];
        let mut index = 1;
        while index < N {
            list[index] = ArgInfo::parameter(&signature.parameters[index - 1]);
            index += 1;
        }
        list
    }

    pub(crate) const fn parameter(parameter: &Parameter) -> ArgInfo {
        let mut info = match (parameter.passing, parameter.ty) {
            // Like a built-in's, it has no type, since any value may come in.
            (Passing::Reference, Type::Mixed) => ArgInfo { mask: 0, ..ArgInfo::typed(Type::Mixed, false) },
            _ => ArgInfo::typed(parameter.ty, parameter.nullable),
        };
        info.name = parameter.name.as_ptr();
        info.mask |= match parameter.passing {
            Passing::Value => 0,
            Passing::Reference => BY_REFERENCE,
            Passing::Variadic => ffi::_ZEND_IS_VARIADIC_BIT,
        };
        if let Some(default) = parameter.default {
            info.default = default.as_ptr();
        }
        info
    }

    /// The types that a property can hold.
    pub(crate) const fn mask_of(property: &Parameter) -> u32 {
        ArgInfo::typed(property.ty, property.nullable).mask
    }

    const fn typed(ty: Type, nullable: bool) -> ArgInfo {
        let mask = match ty {
            Type::Void => 1 << ffi::IS_VOID,
            Type::Mixed => ffi::MAY_BE_ANY,
            Type::Bool => ffi::MAY_BE_BOOL,
            Type::Int => Tag::INT.bit(),
            Type::Float => Tag::FLOAT.bit(),
            Type::String => Tag::STRING.bit(),
            Type::Array => Tag::ARRAY.bit(),
            Type::Object => Tag::OBJECT.bit(),
            Type::Callable => 1 << ffi::IS_CALLABLE,
            Type::Iterator | Type::Class(_) | Type::Enum(_) => CLASS_NAME,
            Type::Union(mask) => mask,
            // PHP has no type for it.
            Type::Stream => return ArgInfo { name: ptr::null(), class: ptr::null(), mask: 0, default: ptr::null() },
        };
        let class = match ty {
            Type::Class(class) => class.name.as_ptr(),
            Type::Enum(of) => of.name.as_ptr(),
            Type::Iterator => c"Iterator".as_ptr(),
            _ => ptr::null(),
        };
        ArgInfo { name: ptr::null(), class, mask: mask | flag(nullable, Tag::NULL.bit()), default: ptr::null() }
    }
}

const fn flag(is_set: bool, bit: u32) -> u32 {
    if is_set { bit } else { 0 }
}
