//! PHP's request heap. It counts against `memory_limit`, and a fatal error cannot leak it.

use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(not(php_debug))]
use ext_php_rs::ffi::{_efree as efree, _emalloc as emalloc};

use super::executor;

/// Up to this size, an allocation cannot take the heap far beyond its limit.
const SMALL: usize = 1 << 16;

#[cfg(not(php_debug))]
unsafe extern "C" {
    fn _emalloc_32() -> *mut u8;
    fn _emalloc_40() -> *mut u8;
    fn _emalloc_56() -> *mut u8;
    fn _emalloc_320() -> *mut u8;
}

#[cfg(php_debug)]
unsafe extern "C" {
    #[link_name = "psi_emalloc"]
    fn emalloc(size: usize) -> *mut c_void;
    #[link_name = "psi_efree"]
    fn efree(memory: *mut c_void);
}

unsafe extern "C" {
    fn zend_memory_usage(in_whole_chunks: bool) -> usize;
    fn psi_allocate_large(size: usize) -> *mut c_void;
    fn psi_erealloc(memory: *mut c_void, size: usize) -> *mut c_void;
    fn psi_raise_delayed_oom();
}

/// Never returns null: out of memory, PHP bails out.
#[inline(always)]
pub fn allocate(size: usize) -> *mut u8 {
    // SAFETY: the run time is only entered on PHP's threads, during a request.
    unsafe { if size <= SMALL { emalloc(size) } else { psi_allocate_large(size) }.cast() }
}

/// Bails out if the heap has passed its limit. A loop that allocates calls this in each pass, since a PHP that delays
/// that error kills the process if the heap goes on growing.
#[inline(always)]
pub fn check_limit() {
    if executor::interrupt().load(Relaxed) {
        // SAFETY: as for `allocate`.
        unsafe { psi_raise_delayed_oom() }
    }
}

/// # Safety
/// `memory` came from this module, and is not used again. It grows by little, or the heap [`fits`] it.
#[inline]
pub unsafe fn resize<T>(memory: *mut T, size: usize) -> *mut T {
    // SAFETY: the caller's promise.
    unsafe { psi_erealloc(memory.cast(), size).cast() }
}

/// As [`allocate`], straight from the bin for that size if it is one that strings and arrays often have.
#[inline(always)]
pub fn allocate_fixed<const SIZE: usize>() -> *mut u8 {
    #[cfg(not(php_debug))]
    // SAFETY: as for `allocate`.
    unsafe {
        match SIZE {
            32 => return _emalloc_32(),
            40 => return _emalloc_40(),
            56 => return _emalloc_56(),
            320 => return _emalloc_320(),
            _ => {}
        }
    }
    allocate(SIZE)
}

/// Moves `value` to the heap.
#[inline]
pub fn boxed<T>(value: T) -> *mut T {
    const { assert!(align_of::<T>() <= 8) };
    let memory = if size_of::<T>() == 56 { allocate_fixed::<56>() } else { allocate(size_of::<T>()) }.cast::<T>();
    // SAFETY: the memory is fresh, large enough, and aligned to 8.
    unsafe { memory.write(value) };
    memory
}

/// # Safety
/// `memory` came from this module, and is not used again.
#[inline]
pub unsafe fn free<T>(memory: *mut T) {
    // SAFETY: the caller's promise.
    unsafe { efree(memory.cast()) }
}

/// Whether the heap can grow by `size` bytes without reaching `memory_limit`.
#[inline(always)]
pub fn has_room(size: usize) -> bool {
    // SAFETY: it only reads the heap's size. An allocator other than PHP's own reports none.
    let used = unsafe { zend_memory_usage(true) };
    used > 0 && used + size <= limit()
}

/// The same where a wrong yes costs only the fatal error.
#[inline]
pub fn fits(size: usize) -> bool {
    // SAFETY: it only reads the heap's size.
    size <= limit().saturating_sub(unsafe { zend_memory_usage(true) })
}

/// -1, for none, is the largest.
#[inline(always)]
fn limit() -> usize {
    #[cfg(not(php_zts))]
    let globals = &raw mut ext_php_rs::ffi::core_globals;
    #[cfg(php_zts)]
    // SAFETY: the run time is only entered on PHP's threads.
    let globals = unsafe { ext_php_rs::ffi::ext_php_rs_process_globals() };
    // SAFETY: the globals live as long as their thread.
    unsafe { (*globals).memory_limit as usize }
}

/// Whether asking for `size` bytes is a mistake, rather than a script running out of memory.
///
/// Below 2 GiB the answer is left to `memory_limit`, whose fatal error is what a built-in gives.
#[inline]
pub fn is_absurd(size: u128) -> bool {
    #[cold]
    fn exceeds_every_limit(size: u128) -> bool {
        // SAFETY: it only reads a setting.
        let physical = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) };
        size > limit().min(physical as usize) as u128
    }
    size >= 1 << 31 && exceeds_every_limit(size)
}
