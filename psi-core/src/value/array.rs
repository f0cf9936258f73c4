//! PHP arrays on their way to C, as structs or as lists.

use super::bulk;
use super::input::{Input, Rule};
use super::memo::{Memo, Target};
use super::number::Integer;
use crate::fault::place::Place;
use crate::fault::throw::{Message, Outcome, Printable, Thrown, VALUE_ERROR, rarely};
use crate::memory::raw::Pointer;
use crate::memory::scope::{Scope, scratch_size};
use crate::zend::{Tag, ZendArray, ZendString, Zval};

/// Whoever holds the array keeps PHP code from changing it, except through the references in it.
#[derive(Clone, Copy)]
pub struct Array {
    table: *const ZendArray,
    pub(super) place: Place,
}

type Position<'a> = &'a dyn Fn(&[u8]) -> Option<usize>;

impl Input {
    /// A missing key is an empty array, and so is null unless the rule is [`Rule::Weak`].
    #[inline(always)]
    pub fn array(self, rule: Rule) -> Outcome<Array> {
        let value = match self.value.tag() {
            Tag::ARRAY => self.value,
            Tag::UNDEF => Zval::EMPTY_ARRAY,
            Tag::NULL if rule != Rule::Weak => Zval::EMPTY_ARRAY,
            _ => return Err(self.wrong_type("array")),
        };
        Ok(Array { table: value.as_pointer(), place: self.place })
    }

    /// PHP's `(array)`.
    #[inline]
    pub fn cast_to_array(self, scope: &Scope, memo: Option<&Memo>) -> Outcome<Array> {
        if self.is(Tag::ARRAY) {
            return self.array(Rule::Weak);
        }
        let value = self.converted_in(scope, Target::Array, Rule::Cast, memo)?;
        Input { value, ..self }.array(Rule::Weak)
    }
}

/// What a reference holds is copied, since PHP code may replace it while C has a pointer into it.
#[inline(always)]
pub(super) fn element(slot: &Zval, place: Place, scope: &Scope, memo: Option<&Memo>) -> Input {
    #[cold]
    #[inline(never)]
    fn snapshot(reference: &Zval, scope: &Scope) -> *const Zval {
        // SAFETY: the array keeps the reference alive, and the scope the copy.
        unsafe { &raw const (*scope.hold(reference.dereferenced().shared())).value }
    }
    // SAFETY: the array keeps the reference alive, and the copy was just made.
    let value = unsafe {
        match (slot.tag(), memo) {
            (Tag::REFERENCE, None) => (*snapshot(slot, scope)).get(),
            (Tag::REFERENCE, Some(memo)) => rarely(|| memo.snapshot(slot, std::ptr::from_ref(slot).addr())),
            _ => slot.get(),
        }
    };
    Input { value, place, origin: std::ptr::from_ref(slot).addr() }
}

impl Array {
    #[inline(always)]
    pub(super) fn table<'call>(self) -> &'call ZendArray {
        // SAFETY: an input is alive for the call.
        unsafe { &*self.table }
    }

    #[inline(always)]
    pub fn length(self) -> usize {
        self.table().len()
    }

    /// The values of the keys that `position` knows, in one pass. `subjects` name them in errors.
    #[inline(always)]
    pub fn keys<const N: usize>(
        self,
        subjects: [&'static str; N],
        position: impl Fn(&[u8]) -> Option<usize> + Copy,
        ignore_unknown: bool,
        scope: &Scope,
        memo: Option<&Memo>,
    ) -> Outcome<[Input; N]> {
        let mut found = [const { &Zval::UNDEF }; N];
        let Some(buckets) = self.table().buckets() else {
            let found = rarely(move || self.keys_of_list(&position, ignore_unknown))?;
            return Ok(self.inputs(found, subjects, scope, memo));
        };
        for bucket in buckets {
            let position = match (bucket.value.tag(), bucket.key.is_null()) {
                (Tag::UNDEF, _) => continue,
                (_, true) => rarely(move || self.integer_key(bucket.hash as i64, &position, ignore_unknown))?,
                _ => {
                    // SAFETY: the array keeps its keys alive.
                    let key = unsafe { ZendString::as_slice(bucket.key) };
                    match position(key) {
                        None if !ignore_unknown => return Err(rarely(move || self.unknown_key(key))),
                        position => position,
                    }
                }
            };
            if let Some(position) = position {
                found[position] = &bucket.value;
            }
        }
        Ok(self.inputs(found, subjects, scope, memo))
    }

    #[inline(always)]
    fn inputs<const N: usize>(
        self,
        found: [&Zval; N],
        subjects: [&'static str; N],
        scope: &Scope,
        memo: Option<&Memo>,
    ) -> [Input; N] {
        let mut inputs = [Input { value: Zval::UNDEF, place: self.place, origin: 0 }; N];
        for index in 0..N {
            inputs[index] = element(found[index], self.place.key(subjects[index]), scope, memo);
        }
        inputs
    }

    fn keys_of_list<const N: usize>(self, position: Position<'_>, ignore_unknown: bool) -> Outcome<[&'static Zval; N]> {
        let mut found = [const { &Zval::UNDEF }; N];
        for (index, value) in self.table().indexed() {
            if let Some(position) = self.integer_key(index as i64, position, ignore_unknown)? {
                found[position] = value;
            }
        }
        Ok(found)
    }

    /// A rule can name one as `$0`.
    fn integer_key(self, key: i64, position: Position<'_>, ignore_unknown: bool) -> Outcome<Option<usize>> {
        match position(Message::new(format_args!("{key}")).as_bytes()) {
            None if !ignore_unknown => Err(self.place.throw(VALUE_ERROR, format_args!("has the unknown key {key}"))),
            position => Ok(position),
        }
    }

    fn unknown_key(self, key: &[u8]) -> Thrown {
        self.place.throw(VALUE_ERROR, format_args!("has the unknown key \"{}\"", Printable(key)))
    }

    /// Uninitialized memory for the elements, and zeroes for as many more as make `least`.
    #[inline(always)]
    pub fn room(self, stride: usize, align: usize, least: usize, scope: &Scope, is_bounded: bool) -> Outcome<Pointer> {
        let used = scratch_size(self.length() as i128 * stride as i128, self.place)?;
        let size = used.max(least * stride);
        let memory = scope.allocate(size, align, is_bounded);
        // SAFETY: that many bytes were just allocated. The scope puts a NULL after them.
        unsafe { memory.add(used).write_bytes(0, size - used) };
        Ok(memory)
    }

    #[inline]
    pub fn at_most(self, capacity: usize) -> Outcome<Array> {
        if self.length() > capacity {
            return Err(self.place.throw(VALUE_ERROR, format_args!("must have at most {capacity} elements")));
        }
        Ok(self)
    }

    /// Visits the values in order, whatever their keys.
    #[inline(always)]
    pub fn each(
        self,
        subject: &'static str,
        scope: &Scope,
        memo: Option<&Memo>,
        mut visit: impl FnMut(usize, Input) -> Outcome,
    ) -> Outcome {
        for (index, value) in self.table().values().enumerate() {
            visit(index, element(value, self.place.element(subject, index), scope, memo))?;
        }
        Ok(())
    }

    /// Copies a plain list of ints that all fit, without a branch for each. False means that [`Array::each`] must.
    ///
    /// # Safety
    /// `to` has room for the elements.
    #[inline]
    pub unsafe fn copy_ints<T: Integer>(self, to: Pointer) -> bool {
        // SAFETY: the caller's promise.
        self.table().dense().is_some_and(|values| unsafe { bulk::copy_ints::<T>(values, to.cast()) })
    }
}

/// Refuses two keys whose fields share bits. Each member has its name and its range of bits.
pub fn one_union_member(members: &[(Input, &str, u64, u64)]) -> Outcome {
    let present = || members.iter().filter(|(input, ..)| input.is_present());
    for (index, (input, _, start, end)) in present().enumerate() {
        if let Some((_, other, ..)) = present().take(index).find(|other| other.2 < *end && *start < other.3) {
            let complaint = format_args!("cannot be given together with \"{other}\": a union takes one key");
            return Err(input.place.throw(VALUE_ERROR, complaint));
        }
    }
    Ok(())
}
