//! An array's elements, one at a time: `foreach` and `$array[key]`.

use std::cell::Cell;
use std::ptr;

use super::array::{Array, element};
use super::input::{Input, Rule};
use super::memo::{Memo, UNREMEMBERED};
use super::values::Values;
use crate::fault::place::Place;
use crate::fault::throw::{self, Outcome, Thrown};
use crate::memory::scope::Scope;
use crate::zend::{Tag, ZendArray, Zval, api};

/// Where a `foreach` is.
pub struct Entries {
    array: Array,
    position: Cell<usize>,
}

/// How `$array[key]` reads.
#[derive(Clone, Copy)]
pub struct Fetch {
    /// What errors call the element.
    pub subject: &'static str,
    /// Before `??`, where a missing key or array is no mistake.
    pub is_quiet: bool,
    /// Whether the array is a local's, and so may change or go.
    pub is_volatile: bool,
    /// Whether a string is done with at once, and so need not be held.
    pub is_brief: bool,
}

#[inline(always)]
fn index_for_errors(key: Zval) -> usize {
    let index = u32::try_from(key.as_int()).ok().filter(|_| key.tag() == Tag::INT);
    index.unwrap_or(Place::NAMED_KEY) as usize
}

impl Entries {
    #[inline(always)]
    pub fn new(array: Array) -> Entries {
        Entries { array, position: Cell::new(0) }
    }

    /// The next key and value. `subjects` name them in errors.
    #[inline(always)]
    pub fn next(&self, subjects: [&'static str; 2], scope: &Scope, memo: Option<&Memo>) -> Option<[Input; 2]> {
        let mut position = self.position.get();
        let (key, value) = self.array.table().next_entry(&mut position)?;
        self.position.set(position);
        let place = self.array.place.element(subjects[1], index_for_errors(key));
        let key = Input { value: key, place: Place::named(subjects[0]), origin: UNREMEMBERED };
        Some([key, element(value, place, scope, memo)])
    }
}

impl Input {
    /// The element of `key`. An array that comes out of a volatile one is good only until the next step: holding it
    /// would make the next change copy it.
    #[inline(always)]
    pub fn fetch(self, key: Values<1>, how: Fetch, scope: &Scope, memo: Option<&Memo>) -> Outcome<Input> {
        let place = match how.subject.ends_with("[]") {
            true => self.place.element(how.subject, index_for_errors(key.0[0])),
            false => self.place.key(how.subject),
        };
        let found = match self.find_in_list(key.0[0].get()) {
            None => self.find(key, how.is_quiet, memo),
            found => Ok(found),
        };
        Ok(match found? {
            None => Input { value: Zval::UNDEF, place, origin: UNREMEMBERED },
            Some(slot) if how.is_volatile && !(how.is_brief && slot.tag() == Tag::STRING) => {
                volatile_element(slot, place, scope, memo)
            }
            Some(slot) => element(slot, place, scope, memo),
        })
    }

    #[inline(always)]
    fn find_in_list<'call>(self, key: Zval) -> Option<&'call Zval> {
        // SAFETY: an input is alive, and its tag says that it is an array.
        let array = (self.is(Tag::ARRAY) && key.tag() == Tag::INT)
            .then(|| unsafe { &*self.value.as_pointer::<ZendArray>() })?;
        array.packed_at(key.as_int() as usize)
    }

    #[inline]
    fn find<'call>(self, key: Values<1>, is_quiet: bool, memo: Option<&Memo>) -> Outcome<Option<&'call Zval>> {
        let found = self.look_up(&key.0[0], is_quiet, memo);
        key.release();
        found
    }

    #[inline]
    fn look_up<'call>(self, key: &Zval, is_quiet: bool, memo: Option<&Memo>) -> Outcome<Option<&'call Zval>> {
        if is_quiet && !self.is(Tag::ARRAY) {
            return Ok(None);
        }
        let mut found = ptr::null();
        // SAFETY: an input is alive, and so are its elements.
        unsafe {
            if !api::psi_find_element(self.array(Rule::Cast)?.table(), key, &mut found) {
                return Err(Thrown(()));
            }
            if found.is_null() && !is_quiet {
                let warn = || api::psi_warn_of_undefined_key(key);
                match memo {
                    Some(memo) => memo.run(self.place, warn)?,
                    None => warn(),
                }
                throw::check()?;
            }
            Ok(found.as_ref())
        }
    }
}

/// Its slot's address may come to be another's, so a memo knows it by the address of the value, which `scope` holds.
#[inline]
fn volatile_element(slot: &Zval, place: Place, scope: &Scope, memo: Option<&Memo>) -> Input {
    let mut input = Input { value: slot.get(), place, origin: UNREMEMBERED };
    if input.is(Tag::ARRAY) || !input.value.is_counted() {
        return input;
    }
    input = Input { origin: input.value.as_pointer::<u8>().addr(), ..input.held(scope) };
    match memo.filter(|_| input.is(Tag::REFERENCE)) {
        // SAFETY: the scope holds the reference.
        Some(memo) => Input { value: unsafe { memo.snapshot(slot, input.origin) }, ..input },
        None => Input { origin: input.origin, ..element(slot, place, scope, None) },
    }
}
