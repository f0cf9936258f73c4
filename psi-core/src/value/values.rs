//! A few PHP values that one step makes and then uses: the parts of a string, an exception or an assignment.

use std::array;
use std::ffi::CStr;

use super::input::Input;
use super::out::Out;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome, Thrown};
use crate::memory::scope::Scope;
use crate::zend::{Tag, ZendArray, ZendString, Zval, api, heap, insert};

/// It owns them, and each way to use it takes them over.
#[must_use]
pub struct Values<const N: usize>(pub(crate) [Zval; N]);

impl<const N: usize> Values<N> {
    pub const NULLS: Self = Values([Zval::NULL; N]);

    #[inline(always)]
    pub fn of(write: impl FnOnce([Out; N]) -> Outcome) -> Outcome<Self> {
        let mut values = Values([Zval::NULL; N]);
        let first = values.0.as_mut_ptr();
        // SAFETY: they hold null, and outlive `write`.
        match write(array::from_fn(|index| unsafe { Out::new(first.add(index)) })) {
            Ok(()) => Ok(Values(array::from_fn(|index| values.0[index].get()))),
            Err(thrown) => {
                values.release();
                Err(thrown)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn release(self) {
        // SAFETY: they are ours.
        self.0.iter().for_each(|value| unsafe { value.get().release() });
    }

    /// `format`: strings, ints and nulls as one string.
    #[inline]
    pub fn join(self, out: Out) {
        let mut digits = [itoa::Buffer::new(); N];
        let mut digits = digits.iter_mut();
        let parts = self.0.each_ref().map(|value| match (value.tag(), digits.next()) {
            // SAFETY: the string is ours.
            (Tag::STRING, _) => unsafe { ZendString::as_slice(value.as_pointer()) },
            (Tag::INT, Some(digits)) => digits.format(value.as_int()).as_bytes(),
            _ => &[],
        });
        let string = ZendString::allocate(parts.iter().map(|part| part.len()).sum());
        // SAFETY: the string has room for all parts.
        parts.iter().fold(ZendString::bytes(string), |end, part| unsafe {
            end.copy_from_nonoverlapping(part.as_ptr(), part.len());
            end.add(part.len())
        });
        out.set(Zval::string(string));
        self.release();
    }

    /// Throws with a message, a code, and a value for each of the `properties`.
    ///
    /// # Safety
    /// The class has these properties, and `N` is two more than `M`.
    #[cold]
    pub unsafe fn throw<const M: usize>(mut self, class: &str, properties: [&CStr; M]) -> Thrown {
        // SAFETY: the caller's promise.
        let thrown = throw::unless_muted(|| unsafe {
            api::psi_throw_values(throw::find(class), self.0.as_mut_ptr(), properties.map(CStr::as_ptr).as_ptr(), M)
        });
        self.release();
        thrown
    }

    /// The last value, and the place in `whole` that the keys before it lead to.
    ///
    /// # Safety
    /// The caller owns `whole`.
    #[inline(always)]
    pub(crate) unsafe fn locate(self, whole: *mut Zval) -> Outcome<(*mut Zval, Zval)> {
        let mut place = whole;
        // SAFETY: the caller's promise, and each array on the way is made its own.
        unsafe {
            for key in &self.0[..N - 1] {
                let list = ((*place).tag() == Tag::ARRAY && (*place).is_counted())
                    .then(|| &mut *(*place).as_pointer::<ZendArray>());
                place = match list {
                    Some(list) if key.tag() == Tag::UNDEF && list.can_push() => list.push_null(),
                    _ => insert::element_to_change(place, key.get()),
                };
                if place.is_null() {
                    self.release();
                    return Err(Thrown(()));
                }
            }
            self.0[..N - 1].iter().for_each(|key| key.get().release());
        }
        Ok((place, self.0[N - 1].get()))
    }

    /// Adds a key and its value to an array literal. One that it replaces waits in `scope`, since it may have a destructor.
    #[inline]
    pub fn insert(self, array: Out, scope: &Scope) -> Outcome {
        // SAFETY: the array is the literal's own.
        unsafe {
            let (place, value) = self.locate(array.0)?;
            let old = (*place).get();
            (*place).set(value);
            if old.is_counted() {
                scope.hold(old);
            }
        }
        heap::check_limit();
        Ok(())
    }
}

impl Values<1> {
    /// The value, until `scope` ends.
    #[inline(always)]
    pub fn input(self, place: Place, scope: &Scope) -> Input {
        let value = self.0[0].get();
        if value.is_counted() {
            scope.hold(value);
        }
        // SAFETY: the scope keeps it alive.
        unsafe { Input::passing(value, place) }
    }
}
