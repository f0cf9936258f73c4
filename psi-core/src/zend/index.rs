//! A map from integers to pointers, in one of PHP's arrays.

use std::ffi::c_void;

use super::array::ZendArray;
use super::zval::Zval;

unsafe extern "C" {
    fn psi_index_new() -> *mut ZendArray;
    fn psi_index_find(index: *mut ZendArray, key: u64) -> *mut c_void;
    fn psi_index_set(index: *mut ZendArray, key: u64, pointer: *mut c_void);
}

#[derive(Clone, Copy)]
pub struct Index(std::ptr::NonNull<ZendArray>);

impl Index {
    /// It lives until the value is released.
    pub fn new() -> (Index, Zval) {
        // SAFETY: the run time is only entered during a request, and PHP's allocator never returns null.
        let array = unsafe { std::ptr::NonNull::new_unchecked(psi_index_new()) };
        (Index(array), Zval::array(array.as_ptr()))
    }

    /// # Safety
    /// The index is alive.
    pub unsafe fn find<T>(self, key: u64) -> Option<*mut T> {
        // SAFETY: the caller's promise.
        Some(unsafe { psi_index_find(self.0.as_ptr(), key) }.cast::<T>()).filter(|found| !found.is_null())
    }

    /// # Safety
    /// The index is alive.
    pub unsafe fn set<T>(self, key: u64, pointer: *mut T) {
        // SAFETY: the caller's promise.
        unsafe { psi_index_set(self.0.as_ptr(), key, pointer.cast()) }
    }
}
