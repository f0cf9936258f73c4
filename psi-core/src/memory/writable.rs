//! A literal for a pointer that is not `const`.
//!
//! C may write to it, so it cannot be in read-only memory. C may also store it, as it could the literal, so it cannot
//! be a temporary. It is a static that gets its bytes back before each use.

use std::cell::UnsafeCell;

use super::raw::Pointer;

#[repr(C, align(16))]
pub struct Writable<const N: usize>(UnsafeCell<[u8; N]>);

// SAFETY: only `restored` touches the bytes, and its callers answer for the threads.
unsafe impl<const N: usize> Sync for Writable<N> {}

impl<const N: usize> Writable<N> {
    pub const fn new(bytes: &[u8; N]) -> Self {
        Writable(UnsafeCell::new(*bytes))
    }

    /// # Safety
    /// No other thread is writing to it.
    #[inline]
    pub unsafe fn restored(&self, bytes: &[u8; N]) -> Pointer {
        // SAFETY: the caller's promise. Threads that only read it cause no write here.
        unsafe {
            if *self.0.get() != *bytes {
                self.0.get().write(*bytes);
            }
        }
        self.0.get().cast()
    }
}

/// A `Pointer` to a copy of these bytes.
#[cfg(not(php_zts))]
#[doc(hidden)]
#[macro_export]
macro_rules! __writable {
    ($size:literal: $bytes:expr) => {{
        static COPY: $crate::__private::Writable<$size> = $crate::__private::Writable::new($bytes);
        COPY.restored($bytes)
    }};
}

/// A `Pointer` to this thread's copy of these bytes.
#[cfg(php_zts)]
#[doc(hidden)]
#[macro_export]
macro_rules! __writable {
    ($size:literal: $bytes:expr) => {{
        ::std::thread_local!(static COPY: $crate::__private::Writable<$size> = const { $crate::__private::Writable::new($bytes) });
        COPY.with(|copy| copy.restored($bytes))
    }};
}
