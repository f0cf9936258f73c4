//! C's `long double`, with all its bits. A `double` cannot hold every int.

use std::cmp::Ordering;
use std::ffi::c_int;
use std::ops;

use super::number::Real;
use crate::memory::raw::Pointer;

/// `psi_long_double`, here and in the generated C.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LongDouble([u64; 2]);

unsafe extern "C" {
    fn psi_long_double_load(address: *const u8) -> LongDouble;
    fn psi_long_double_store(address: *mut u8, value: LongDouble);
    safe fn psi_long_double_from_double(value: f64) -> LongDouble;
    safe fn psi_long_double_from_integer(value: i128) -> LongDouble;
    safe fn psi_long_double_to_double(value: LongDouble) -> f64;
    /// The value must be in range.
    fn psi_long_double_to_integer(value: LongDouble) -> i128;
    safe fn psi_long_double_compute(left: LongDouble, operator: u8, right: LongDouble) -> LongDouble;
    /// 2 if either is NaN.
    safe fn psi_long_double_compare(left: LongDouble, right: LongDouble) -> c_int;
}

impl LongDouble {
    pub fn from_float(value: f64) -> LongDouble {
        psi_long_double_from_double(value)
    }

    pub fn from_int(value: i128) -> LongDouble {
        psi_long_double_from_integer(value)
    }

    /// # Safety
    /// `address` holds a `long double`.
    pub unsafe fn load(address: Pointer) -> LongDouble {
        // SAFETY: the caller's promise.
        unsafe { psi_long_double_load(address) }
    }

    /// # Safety
    /// `address` has room for a `long double`.
    pub unsafe fn store(self, address: Pointer) {
        // SAFETY: the caller's promise.
        unsafe { psi_long_double_store(address, self) }
    }
}

impl Real for LongDouble {
    fn rounded(self) -> f64 {
        psi_long_double_to_double(self)
    }

    fn truncated(self) -> i128 {
        let rounded = self.rounded();
        // SAFETY: it is in range.
        if rounded.abs() < i128::MAX as f64 { unsafe { psi_long_double_to_integer(self) } } else { rounded as i128 }
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $symbol:literal)*) => {$(
        impl ops::$name for LongDouble {
            type Output = LongDouble;

            fn $method(self, other: LongDouble) -> LongDouble {
                psi_long_double_compute(self, $symbol, other)
            }
        }
    )*};
}
operators!(Add add b'+' Sub sub b'-' Mul mul b'*' Div div b'/');

impl PartialEq for LongDouble {
    fn eq(&self, other: &LongDouble) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for LongDouble {
    fn partial_cmp(&self, other: &LongDouble) -> Option<Ordering> {
        Some(psi_long_double_compare(*self, *other)).filter(|&order| order != 2).map(|order| order.cmp(&0))
    }
}
