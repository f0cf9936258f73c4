//! `#[psi_impl]`: Rust's types, to PHP and back.
//!
//! PHP may bail out of any conversion, so each runs under [`protect`] wherever a value with a destructor is alive.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::ffi::{CStr, OsStr};
use std::fmt::Display;
use std::hash::{BuildHasher, Hash};
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use super::entries::Entries;
use super::input::{Input, Rule};
use super::number::{self, Integer};
use super::out::Out;
use super::text::Text;
use super::values::Values;
use crate::fault::throw::{self, ERROR, Outcome, VALUE_ERROR};
use crate::fault::unwind::{protect, throw_calmly};
use crate::memory::scope::Scope;
use crate::zend::heap;

/// What a Rust function can take. Borrowed types live as long as the call's scope.
pub trait Argument<'call>: Sized {
    fn read(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Self>;

    /// A list, for all but `u8`.
    fn read_vec(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Vec<Self>> {
        let array = input.array(rule)?;
        let mut list = Vec::with_capacity(array.length());
        let push = |_, element| Self::read(element, Rule::Weak, scope).map(|element| list.push(element));
        // SAFETY: the list is out here, and an element is pushed as soon as it is made.
        unsafe { protect(|| array.each(input.place.element_subject(), scope, None, push)) }?;
        Ok(list)
    }
}

/// What a Rust function can return, or leave in a `&mut`.
pub trait Return {
    fn write(&self, out: Out) -> Outcome;

    /// A list, for all but `u8`.
    fn write_slice(elements: &[Self], out: Out) -> Outcome
    where
        Self: Sized,
    {
        let mut list = out.list(elements.len())?;
        elements.iter().try_for_each(|element| element.write(list.push()))
    }
}

/// Calls the Rust function, and turns a panic into an `Error`.
#[inline(always)]
pub fn catch_panic<T>(function: impl FnOnce() -> T) -> Outcome<T> {
    #[cold]
    fn panicked(payload: Box<dyn Any + Send>) -> throw::Thrown {
        let text = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
        throw_protected(ERROR, text.unwrap_or("a Rust function panicked"))
    }
    catch_unwind(AssertUnwindSafe(function)).map_err(panicked)
}

/// `Err(error)`.
#[cold]
pub fn failed(error: impl Display) -> throw::Thrown {
    catch_panic(move || error.to_string())
        .map_or_else(|thrown| thrown, |text| throw_protected("RuntimeException", &text))
}

fn throw_protected(class: &str, message: &str) -> throw::Thrown {
    throw_calmly(|| throw::verbatim(class, message.as_bytes(), 0))
}

#[inline(always)]
fn read_integer<T: Integer>(input: Input, rule: Rule) -> Outcome<T> {
    number::narrow(input.int(rule, None)?.into(), input.place)
}

macro_rules! arguments {
    ($($($ty:ty),* => |$input:ident, $rule:ident, $scope:pat_param| $read:expr;)*) => {$($(
        impl<'call> Argument<'call> for $ty {
            #[inline(always)]
            fn read($input: Input, $rule: Rule, $scope: &'call Scope) -> Outcome<Self> {
                $read
            }
        }
    )*)*};
}

arguments! {
    () => |_input, _rule, _| Ok(());
    i8, i16, i32, i64, isize, u16, u32, u64, usize => |input, rule, _| read_integer(input, rule);
    i128 => |input, rule, _| input.int(rule, None).map(i128::from);
    u128 => |input, rule, _| read_integer::<u64>(input, rule).map(u128::from);
    f64 => |input, rule, _| input.float(rule, None);
    f32 => |input, rule, _| number::narrow_float(input.float(rule, None)?, input.place);
    bool => |input, rule, _| input.bool(rule, None);
    &'call [u8] => |input, rule, scope| input.text(rule, scope, None).map(Text::bytes);
    &'call str => |input, rule, scope| utf8(input.text(rule, scope, None)?);
    &'call CStr => |input, rule, scope| input.text(rule, scope, None)?.without_nul().map(c_str);
    &'call Path => |input, rule, scope| Ok(Path::new(OsStr::from_bytes(input.text(rule, scope, None)?.allowed_path()?.bytes())));
    String => |input, rule, scope| <&str>::read(input, rule, scope).map(String::from);
}

fn utf8<'call>(text: Text) -> Outcome<&'call str> {
    str::from_utf8(text.bytes()).map_err(|_| text.place().throw(VALUE_ERROR, format_args!("must be valid UTF-8")))
}

fn c_str<'call>(text: Text) -> &'call CStr {
    // SAFETY: a PHP string ends in a NUL, and is alive for the call.
    unsafe { CStr::from_ptr(text.borrowed().cast()) }
}

impl<'call> Argument<'call> for u8 {
    #[inline(always)]
    fn read(input: Input, rule: Rule, _: &Scope) -> Outcome<u8> {
        read_integer(input, rule)
    }

    fn read_vec(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Vec<u8>> {
        <&[u8]>::read(input, rule, scope).map(Vec::from)
    }
}

impl<'call, T: Argument<'call>> Argument<'call> for Option<T> {
    #[inline(always)]
    fn read(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Self> {
        if input.is_null() { Ok(None) } else { T::read(input, rule, scope).map(Some) }
    }
}

impl<'call, T: Argument<'call>> Argument<'call> for Vec<T> {
    fn read(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Self> {
        T::read_vec(input, rule, scope)
    }
}

impl<'call, K: Argument<'call> + Ord, V: Argument<'call>> Argument<'call> for BTreeMap<K, V> {
    fn read(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Self> {
        read_map(input, rule, scope)
    }
}

impl<'call, K: Argument<'call> + Eq + Hash, V: Argument<'call>, S: BuildHasher + Default> Argument<'call>
    for HashMap<K, V, S>
{
    fn read(input: Input, rule: Rule, scope: &'call Scope) -> Outcome<Self> {
        read_map(input, rule, scope)
    }
}

fn read_map<'call, K: Argument<'call>, V: Argument<'call>, M: FromIterator<(K, V)>>(
    input: Input,
    rule: Rule,
    scope: &'call Scope,
) -> Outcome<M> {
    let (entries, subjects) = (Entries::new(input.array(rule)?), ["", input.place.element_subject()]);
    let (mut keys, mut values) = (Vec::new(), Vec::new());
    let read = || {
        while let Some([mut key, value]) = entries.next(subjects, scope, None) {
            key.place = input.place.key("has a key that");
            keys.push(K::read(key, Rule::Weak, scope)?);
            values.push(V::read(value, Rule::Weak, scope)?);
        }
        Ok(())
    };
    // SAFETY: the lists are out here, and each key and value is pushed as soon as it is made.
    unsafe { protect(read) }?;
    Ok(keys.into_iter().zip(values).collect())
}

macro_rules! returns {
    ($($($ty:ty),* => |$value:pat_param, $out:pat_param| $write:expr;)*) => {$($(
        #[allow(clippy::useless_conversion, clippy::unnecessary_fallible_conversions, reason = "one line serves all widths")]
        impl Return for $ty {
            #[inline(always)]
            fn write(&self, $out: Out) -> Outcome {
                let $value = self;
                $write;
                Ok(())
            }
        }
    )*)*};
}

returns! {
    () => |_, _| {};
    bool => |value, out| out.bool(*value);
    f32, f64 => |value, out| out.float(f64::from(*value));
    i8, i16, i32, i64, i128, isize, u16, u32, u64, u128, usize =>
        |value, out| out.int(number::php_int(i128::try_from(*value).unwrap_or(i128::MAX))?);
    str, String => |value, out| out.bytes(value.as_bytes());
    CStr => |value, out| out.bytes(value.to_bytes());
    Path => |value, out| out.bytes(value.as_os_str().as_bytes());
    [u8] => |value, out| out.bytes(value);
}

impl Return for u8 {
    #[inline(always)]
    fn write(&self, out: Out) -> Outcome {
        u64::from(*self).write(out)
    }

    fn write_slice(bytes: &[u8], out: Out) -> Outcome {
        bytes.write(out)
    }
}

impl<T: Return + ?Sized> Return for &T {
    #[inline(always)]
    fn write(&self, out: Out) -> Outcome {
        T::write(self, out)
    }
}

impl<T: Return> Return for Option<T> {
    #[inline(always)]
    fn write(&self, out: Out) -> Outcome {
        self.as_ref().map_or(Ok(()), |value| value.write(out))
    }
}

impl<T: Return> Return for Vec<T> {
    fn write(&self, out: Out) -> Outcome {
        T::write_slice(self, out)
    }
}

impl<K: Return, V: Return> Return for BTreeMap<K, V> {
    fn write(&self, out: Out) -> Outcome {
        write_map(self, out)
    }
}

impl<K: Return, V: Return, S> Return for HashMap<K, V, S> {
    fn write(&self, out: Out) -> Outcome {
        write_map(self, out)
    }
}

fn write_map<'m, K: Return + 'm, V: Return + 'm>(map: impl IntoIterator<Item = (&'m K, &'m V)>, out: Out) -> Outcome {
    out.empty_array();
    map.into_iter().try_for_each(|(key, value)| {
        let entry = Values::of(|[first, second]| key.write(first).and_then(|()| value.write(second)))?;
        // SAFETY: the array is ours, and a map has each key once, so the place holds null.
        unsafe { entry.locate(out.0).map(|(place, value)| (*place).set(value)) }?;
        heap::check_limit();
        Ok(())
    })
}
