//! What a `free` may do with PHP values while the collector or the shutdown destroys them in no order.

use super::header::Object;
use super::table::is_handle;
use crate::zend::array::ZendArray;
use crate::zend::{Tag, Zval, api};

/// Deeper arrays are taken for lost, which also ends a walk through one that holds itself.
const DEEPEST: usize = 8;

/// Whether all of it can be read. A kept handle is freed after its keeper.
///
/// # Safety
/// The value is alive or is being collected, and so has its memory.
#[cold]
pub(super) unsafe fn are_intact(value: Zval) -> bool {
    // SAFETY: the caller's promise.
    unsafe { all(value, DEEPEST, &|array| !array.is_destroyed(), &|object| object.is_open()) }
}

/// Whether it can be stored, as PHP is not about to free any of it.
///
/// # Safety
/// The value is alive.
#[cold]
pub(crate) unsafe fn will_last(value: Zval) -> bool {
    // SAFETY: the caller's promise. An array starts as an object does.
    unsafe {
        let lasts = |array: &ZendArray| !api::is_condemned(&*std::ptr::from_ref(array).cast_mut().cast());
        all(value, DEEPEST, &lasts, &|object| object.is_open() && !object.is_doomed())
    }
}

/// False for references, and objects that are no handles.
unsafe fn all(value: Zval, depth: usize, array: &dyn Fn(&ZendArray) -> bool, handle: &dyn Fn(&Object) -> bool) -> bool {
    // SAFETY: the tag says what it points to, and the elements of an array that passes are alive.
    unsafe {
        match value.tag() {
            _ if !value.may_run_script() => true,
            Tag::OBJECT => is_handle(value.as_pointer()) && handle(Object::of(value.as_pointer())),
            Tag::ARRAY => {
                let own = &*value.as_pointer::<ZendArray>();
                depth > 0 && array(own) && own.values().all(|element| all(element.get(), depth - 1, array, handle))
            }
            _ => false,
        }
    }
}
