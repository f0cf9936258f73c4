//! Exact integer arithmetic, and the checked ways out of it.

use crate::fault::place::Place;
use crate::fault::throw::{self, ARITHMETIC_ERROR, Outcome, Thrown, VALUE_ERROR, rarely};

/// A C integer type.
pub trait Integer: Copy + TryFrom<i128> {
    const MIN: i128;
    const MAX: i128;

    fn wrapping_from(value: i64) -> Self;
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Integer for $ty {
            const MIN: i128 = <$ty>::MIN as i128;
            const MAX: i128 = <$ty>::MAX as i128;

            #[inline]
            fn wrapping_from(value: i64) -> Self {
                value as $ty
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

/// A C floating-point type.
pub trait Real: Copy {
    fn rounded(self) -> f64;

    /// Without its fraction, and saturating.
    #[inline(always)]
    fn truncated(self) -> i128 {
        self.rounded() as i128
    }
}

impl<T: Copy + Into<f64>> Real for T {
    #[inline(always)]
    fn rounded(self) -> f64 {
        self.into()
    }
}

/// Narrows a value on its way to C.
#[inline(always)]
pub fn narrow<T: Integer>(value: i128, place: Place) -> Outcome<T> {
    within(value, T::MIN, T::MAX, place).map(|value| T::wrapping_from(value as i64))
}

/// Narrows the result of arithmetic. Beyond PHP's own int, it is the arithmetic that overflowed.
#[inline(always)]
pub fn narrow_computed<T: Integer>(value: i128, place: Place) -> Outcome<T> {
    if T::try_from(value).is_err() && i64::try_from(value).is_err() { Err(overflow()) } else { narrow(value, place) }
}

/// Checks a value for a bitfield or a `_Bool`.
#[inline(always)]
pub fn within(value: i128, least: i128, most: i128, place: Place) -> Outcome<i128> {
    if (least..=most).contains(&value) { Ok(value) } else { Err(rarely(move || out_of_range(least, most, place))) }
}

fn out_of_range(least: i128, most: i128, place: Place) -> Thrown {
    match (least, most) {
        (0, 0x7fff_ffff_ffff_ffff..) => place.throw(VALUE_ERROR, format_args!("must be greater than or equal to 0")),
        _ => place.throw(VALUE_ERROR, format_args!("must be between {least} and {most}")),
    }
}

/// Drops the fraction of a float on its way to a C integer.
#[inline(always)]
pub fn truncate(value: impl Real, place: Place) -> Outcome<i128> {
    if value.rounded().is_finite() {
        Ok(value.truncated())
    } else {
        Err(place.throw(VALUE_ERROR, format_args!("must be finite")))
    }
}

#[inline(always)]
pub fn narrow_float(value: f64, place: Place) -> Outcome<f32> {
    if (value as f32).is_infinite() && value.is_finite() {
        return Err(place.throw(VALUE_ERROR, format_args!("must be between {:e} and {:e}", f32::MIN, f32::MAX)));
    }
    Ok(value as f32)
}

/// Narrows an integer on its way to PHP.
#[inline]
pub fn php_int(value: i128) -> Outcome<i64> {
    i64::try_from(value).map_err(|_| rarely(move || beyond_php(&value)))
}

#[inline]
pub fn php_int_from_float<T: Real>(value: T) -> Outcome<i64> {
    let rounded = value.rounded();
    if size_of::<T>() <= size_of::<f64>() && rounded.abs() < -(i64::MIN as f64) {
        return Ok(rounded as i64);
    }
    let int = i64::try_from(value.truncated()).ok().filter(|_| !rounded.is_nan());
    int.ok_or_else(|| rarely(move || beyond_php(&rounded)))
}

fn beyond_php(value: &dyn std::fmt::Debug) -> Thrown {
    throw::from_function(ARITHMETIC_ERROR, format_args!("{value:?} does not fit in an int"))
}

#[cold]
fn overflow() -> Thrown {
    throw::from_function(ARITHMETIC_ERROR, format_args!("Integer overflow"))
}

#[inline]
pub fn add(left: i128, right: i128) -> Outcome<i128> {
    left.checked_add(right).ok_or_else(overflow)
}

#[inline]
pub fn subtract(left: i128, right: i128) -> Outcome<i128> {
    left.checked_sub(right).ok_or_else(overflow)
}

#[inline]
pub fn multiply(left: i128, right: i128) -> Outcome<i128> {
    left.checked_mul(right).ok_or_else(overflow)
}

#[inline]
pub fn divide(left: i128, right: i128) -> Outcome<i128> {
    left.checked_div(divisor(right, "Division")?).ok_or_else(overflow)
}

#[inline]
pub fn remainder(left: i128, right: i128) -> Outcome<i128> {
    Ok(left.wrapping_rem(divisor(right, "Modulo")?))
}

#[inline]
fn divisor(value: i128, operation: &str) -> Outcome<i128> {
    match value {
        0 => Err(throw::from_function("DivisionByZeroError", format_args!("{operation} by zero"))),
        _ => Ok(value),
    }
}

#[inline]
pub fn shift_left(value: i128, count: i128) -> Outcome<i128> {
    let count = shift_count(count)?;
    Some(value << count).filter(|shifted| shifted >> count == value && (count < 127 || value == 0)).ok_or_else(overflow)
}

#[inline]
pub fn shift_right(value: i128, count: i128) -> Outcome<i128> {
    Ok(value >> shift_count(count)?)
}

#[inline]
fn shift_count(count: i128) -> Outcome<u32> {
    match count {
        ..0 => Err(throw::from_function(ARITHMETIC_ERROR, format_args!("Bit shift by negative number"))),
        _ => Ok(count.min(127) as u32),
    }
}
