//! `[]` on a vector. An int in range and a number that fits are dealt with here, and all else by the methods.

use std::ffi::c_int;

use super::element::Element;
use crate::fault::place::Place;
use crate::memory::raw::Pointer;
use crate::object::class::Described;
use crate::object::handle::Handle;
use crate::object::vector::element_at;
use crate::zend::api::zend_object;
use crate::zend::classes::{self, Elements};
use crate::zend::{Tag, Zval};

pub(crate) const fn elements<C: Described, E: Element>() -> Elements {
    Elements {
        count,
        read: read::<C, E>,
        read_dimension: read_dimension::<C, E>,
        write_dimension: write_dimension::<C, E>,
    }
}

unsafe extern "C" fn count(vector: *mut zend_object) -> usize {
    // SAFETY: PHP passes a vector.
    unsafe { Handle::of(vector, Place::named("")) }.length()
}

unsafe extern "C" fn read<C: Described, E: Element>(vector: *mut zend_object, index: usize, result: *mut Zval) {
    // SAFETY: PHP passes a vector of this class, and a place for the result.
    unsafe {
        match element_at(vector, index, C::CLASS.element_size) {
            Some(element) => (*result).set(E::load(element).unwrap_or(Zval::NULL)),
            None => _ = Handle::of(vector, Place::named("The vector")).pointer(),
        }
    }
}

#[inline(always)]
unsafe fn plain_element<C: Described>(vector: *mut zend_object, offset: *mut Zval) -> Option<Pointer> {
    // SAFETY: the caller passes what PHP did. A negative index becomes a large one.
    unsafe {
        element_at(
            vector,
            offset.as_ref().filter(|offset| offset.tag() == Tag::INT)?.as_int() as usize,
            C::CLASS.element_size,
        )
    }
}

unsafe extern "C" fn read_dimension<C: Described, E: Element>(
    vector: *mut zend_object,
    offset: *mut Zval,
    purpose: c_int,
    result: *mut Zval,
) -> *mut Zval {
    // SAFETY: PHP passes a vector of this class, an offset or null, and a place for the result.
    unsafe {
        let Some(element) = plain_element::<C>(vector, offset) else {
            return classes::psi_read_dimension(vector, offset, purpose, result);
        };
        let Ok(value) = E::load(element) else { return std::ptr::null_mut() };
        (*result).set(value);
        result
    }
}

unsafe extern "C" fn write_dimension<C: Described, E: Element>(
    vector: *mut zend_object,
    offset: *mut Zval,
    value: *mut Zval,
) {
    // SAFETY: PHP passes a vector of this class, an offset or null, and a value.
    unsafe {
        if !plain_element::<C>(vector, offset).is_some_and(|element| E::store(element, (*value).get())) {
            classes::psi_write_dimension(vector, offset, value);
        }
    }
}
