//! The number types that a vector can hold.

use crate::call::signature::Type;
use crate::fault::place::Place;
use crate::fault::throw::{Outcome, Thrown, VALUE_ERROR, rarely};
use crate::memory::raw::Pointer;
use crate::value::input::Input;
use crate::value::long_double::LongDouble;
use crate::value::number::{self, Real};
use crate::zend::{Tag, Zval};

pub trait Element: 'static {
    /// PHP's.
    const TYPE: Type;

    /// # Safety
    /// `at` holds one.
    unsafe fn load(at: Pointer) -> Outcome<Zval>;

    /// False, with nothing stored, unless the value is an int or a float that fits.
    ///
    /// # Safety
    /// `at` has room for one.
    unsafe fn store(at: Pointer, value: Zval) -> bool;

    /// The error for a number that does not fit.
    fn refuse(place: Place) -> Thrown;

    /// Converts a bool or a numeric string too.
    ///
    /// # Safety
    /// As for [`Element::store`].
    #[inline(always)]
    unsafe fn convert(at: Pointer, input: Input) -> Outcome {
        // SAFETY: the caller's promise.
        let store = move |value| unsafe { Self::store(at, value) };
        if store(input.value()) {
            return Ok(());
        }
        rarely(move || match input.as_number() {
            Some(number) if store(number) => Ok(()),
            Some(_) => Err(Self::refuse(input.place)),
            None => Err(input.wrong_type(if matches!(Self::TYPE, Type::Float) { "float" } else { "int" })),
        })
    }
}

#[inline(always)]
fn whole(value: Zval) -> Option<i128> {
    match value.tag() {
        Tag::INT => Some(value.as_int().into()),
        Tag::FLOAT if value.as_float().fract() == 0.0 => Some(value.as_float() as i128),
        _ => None,
    }
}

#[inline(always)]
fn real(value: Zval) -> Option<f64> {
    match value.tag() {
        Tag::FLOAT => Some(value.as_float()),
        Tag::INT => Some(value.as_int() as f64),
        _ => None,
    }
}

/// Each type with PHP's, the `Outcome<Zval>` of one, the `Option` of one for a value, and its range.
macro_rules! elements {
    ($($ty:ty: $php:ident, |$number:ident| $load:expr, |$value:ident| $fit:expr, $range:expr;)*) => {$(
        impl Element for $ty {
            const TYPE: Type = Type::$php;

            #[inline(always)]
            unsafe fn load(at: Pointer) -> Outcome<Zval> {
                // SAFETY: the caller's promise.
                let $number = unsafe { at.cast::<$ty>().read() };
                $load
            }

            #[inline(always)]
            unsafe fn store(at: Pointer, $value: Zval) -> bool {
                // SAFETY: the caller's promise.
                $fit.map(|number| unsafe { at.cast::<$ty>().write(number) }).is_some()
            }

            fn refuse(place: Place) -> Thrown {
                place.throw(VALUE_ERROR, format_args!("must be {}", $range))
            }
        }
    )*};
}

macro_rules! integers {
    ($($ty:ty)*) => {
        elements! {$(
            $ty: Int,
            |number| number::php_int(number.into()).map(Zval::int),
            |value| whole(value).and_then(|whole| <$ty>::try_from(whole).ok()),
            format_args!("a whole number between {} and {}", <$ty>::MIN, <$ty>::MAX);
        )*}
    };
}

integers!(i8 i16 i32 i64 u8 u16 u32 u64);

/// C's `_Bool`. `fromBytes` can put any byte in one.
#[repr(transparent)]
pub struct Flag(u8);

elements! {
    Flag: Bool,
    |flag| Ok(Zval::bool(flag.0 != 0)),
    |value| whole(value).filter(|whole| (0..=1).contains(whole)).map(|whole| Flag(whole as u8)),
    "0 or 1";

    f32: Float,
    |number| Ok(Zval::float(number.into())),
    |value| real(value).filter(|real| (*real as f32).is_finite() || !real.is_finite()).map(|real| real as f32),
    format_args!("between {:e} and {:e}", f32::MIN, f32::MAX);

    f64: Float, |number| Ok(Zval::float(number)), |value| real(value), "a number";
}

impl Element for LongDouble {
    const TYPE: Type = Type::Float;

    unsafe fn load(at: Pointer) -> Outcome<Zval> {
        // SAFETY: the caller's promise.
        Ok(Zval::float(unsafe { LongDouble::load(at) }.rounded()))
    }

    unsafe fn store(at: Pointer, value: Zval) -> bool {
        let exact = (value.tag() == Tag::INT).then(|| LongDouble::from_int(value.as_int().into()));
        // SAFETY: the caller's promise.
        exact.or_else(|| real(value).map(LongDouble::from_float)).map(|number| unsafe { number.store(at) }).is_some()
    }

    fn refuse(place: Place) -> Thrown {
        f64::refuse(place)
    }
}
