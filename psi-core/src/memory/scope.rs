//! Memory and PHP values that live as long as a call, a callback's invocation, a handle or a request.

use std::cell::Cell;
use std::mem::replace;
use std::{iter, ptr};

use crate::fault::place::Place;
use crate::fault::throw::{Outcome, VALUE_ERROR};
use crate::zend::index::Index;
use crate::zend::{Tag, ZendString, Zval, heap};

/// The zero bytes after all scratch memory, at which a search for a NUL or a NULL must stop.
const FENCE: usize = 16;

/// It has no destructor, since a fatal error may jump past it. PHP then reclaims the memory.
pub struct Scope {
    /// The scratch memory whose bounds results are checked against.
    bounded: Cell<*mut Entry>,
    /// The rest, of which a list can make millions.
    others: Cell<*mut Entry>,
    /// Finds some of the others again. One of them holds it.
    index: Cell<Option<Index>>,
}

pub(crate) struct Entry {
    next: *mut Entry,
    pub value: Zval,
    pub start: *mut u8,
    pub size: usize,
    /// Ends what depends on the entry, such as a token, a pin or a loan. It runs once, before the value is released.
    pub on_release: Option<unsafe fn(&Entry)>,
    /// The name by which C knows this entry, or NULL.
    pub token: *mut u8,
}

/// What an entry can be found by.
#[derive(Clone, Copy)]
pub(crate) enum Key {
    /// It is unique.
    Address(usize),
    /// Another entry may have the same.
    Hash(u64),
}

impl Key {
    fn bits(self) -> u64 {
        // An index takes its bucket from the lowest bits, which addresses have in common.
        let mixed = |bits: u64| bits ^ (bits >> 4 & 0xffff_ffff);
        match self {
            Key::Address(address) => mixed(address as u64),
            Key::Hash(hash) => mixed(hash) | 1 << 63,
        }
    }
}

impl Entry {
    const EMPTY: Entry = Entry {
        next: ptr::null_mut(),
        value: Zval::NULL,
        start: ptr::null_mut(),
        size: 0,
        on_release: None,
        token: ptr::null_mut(),
    };

    /// Ends what depends on it.
    ///
    /// # Safety
    /// The entry is alive.
    #[inline]
    unsafe fn end(entry: *mut Entry) {
        // SAFETY: the caller's promise.
        unsafe { (*entry).on_release.take().map_or((), |end| end(&*entry)) }
    }
}

impl Default for Scope {
    fn default() -> Self {
        Scope::new()
    }
}

impl Scope {
    #[inline]
    pub const fn new() -> Scope {
        Scope { bounded: Cell::new(ptr::null_mut()), others: Cell::new(ptr::null_mut()), index: Cell::new(None) }
    }

    /// An entry with `size` uninitialized bytes and a fence.
    pub(crate) fn push_bytes(&self, size: usize, align: usize, is_bounded: bool) -> *mut Entry {
        let (list, align) = (if is_bounded { &self.bounded } else { &self.others }, align.max(16));
        heap::check_limit();
        let entry = heap::allocate(size_of::<Entry>() + align + size + FENCE).cast::<Entry>();
        // SAFETY: the memory has room for the entry, the padding, the bytes and the fence.
        unsafe {
            let after = entry.add(1).cast::<u8>();
            let start = after.add(after.align_offset(align));
            start.add(size).write_bytes(0, FENCE);
            entry.write(Entry { next: list.replace(entry), start, size, ..Entry::EMPTY });
        }
        entry
    }

    /// Uninitialized memory.
    pub(crate) fn allocate(&self, size: usize, align: usize, is_bounded: bool) -> *mut u8 {
        // SAFETY: the entry is new.
        unsafe { (*self.push_bytes(size, align, is_bounded)).start }
    }

    pub fn zeroed(&self, size: usize, align: usize, is_bounded: bool) -> *mut u8 {
        let start = self.allocate(size, align, is_bounded);
        // SAFETY: that many bytes were just allocated.
        unsafe { start.write_bytes(0, size) };
        start
    }

    /// `calloc(count, size)`.
    #[inline]
    pub fn calloc(&self, count: i128, size: i128, align: usize, place: Place) -> Outcome<*mut u8> {
        let total = if count < 0 || size < 0 { count.min(size) } else { count.saturating_mul(size) };
        Ok(self.zeroed(scratch_size(total, place)?, align, true))
    }

    /// `buffer(size)`: the bytes of a PHP string that nobody else has yet.
    #[inline]
    pub fn buffer(&self, size: i128, place: Place) -> Outcome<*mut u8> {
        let size = scratch_size(size, place)?;
        let string = ZendString::allocate(size);
        let (next, value, start) = (self.bounded.get(), Zval::string(string), ZendString::bytes(string));
        self.bounded.set(heap::boxed(Entry { next, value, start, size, ..Entry::EMPTY }));
        Ok(start)
    }

    /// Takes over a counted reference.
    #[inline]
    pub(crate) fn hold(&self, value: Zval) -> *mut Entry {
        self.others.set(heap::boxed(Entry { next: self.others.get(), value, ..Entry::EMPTY }));
        heap::check_limit();
        self.others.get()
    }

    /// As [`Scope::hold`], and `end` runs before the value is released.
    pub(crate) fn hold_until(&self, value: Zval, end: unsafe fn(&Entry)) -> *mut Entry {
        let entry = self.hold(value);
        // SAFETY: the entry is new.
        unsafe { (*entry).on_release = Some(end) };
        entry
    }

    pub(crate) fn find(&self, key: Key) -> Option<&Entry> {
        // SAFETY: the scope holds the index, and the entries in it.
        unsafe { self.index.get()?.find::<Entry>(key.bits()).map(|entry| &*entry) }
    }

    /// Whether there is anything to [`Scope::find`].
    #[inline(always)]
    pub(crate) fn has_index(&self) -> bool {
        self.index.get().is_some()
    }

    /// # Safety
    /// `entry` is one of this scope's.
    pub(crate) unsafe fn file(&self, key: Key, entry: *mut Entry) {
        let index = self.index.get().unwrap_or_else(|| {
            let (index, array) = Index::new();
            self.hold(array);
            index
        });
        self.index.set(Some(index));
        // SAFETY: the scope holds the index.
        unsafe { index.set(key.bits(), entry) };
    }

    /// Takes over all that `other` holds. Nothing moves in memory.
    pub(crate) fn absorb(&self, other: &Scope) {
        other.index.set(None);
        for (own, others) in [(&self.bounded, &other.bounded), (&self.others, &other.others)] {
            if let Some(last) = entries(others.get()).last() {
                // SAFETY: entries live until the scope is released.
                unsafe { (*last).next = own.replace(others.replace(ptr::null_mut())) };
            }
        }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.bounded.get().addr() | self.others.get().addr() == 0
    }

    #[inline]
    pub(crate) fn has_values(&self) -> bool {
        !self.others.get().is_null()
    }

    #[inline]
    pub(crate) fn has_bounded(&self) -> bool {
        !self.bounded.get().is_null()
    }

    /// The entries of [`Scope::values`].
    pub(crate) fn holders(&self) -> impl Iterator<Item = &Entry> {
        // SAFETY: entries live until the scope is released.
        entries(self.others.get()).map(|entry| unsafe { &*entry })
    }

    /// The values held, latest first.
    pub(crate) fn values(&self) -> impl Iterator<Item = Zval> {
        self.holders().map(|entry| entry.value)
    }

    /// How many bytes there are from `pointer` to the end of its scratch memory, if it points into any.
    #[inline]
    pub fn room_at(&self, pointer: *mut u8) -> usize {
        // SAFETY: entries live until the scope is released.
        let room = |entry: *mut Entry| unsafe {
            (*entry).size.checked_sub(pointer.addr().wrapping_sub((*entry).start.addr()))
        };
        entries(self.bounded.get()).find_map(room).unwrap_or(usize::MAX)
    }

    /// Takes the string of the `buffer` that starts at `pointer` out of the scope.
    #[inline]
    pub(crate) fn take_buffer(&self, pointer: *mut u8) -> Option<*mut ZendString> {
        // SAFETY: entries live until the scope is released, and the only values among the bounded are buffers.
        unsafe {
            let entry = entries(self.bounded.get()).find(|&e| (*e).start == pointer && (*e).value.is_counted())?;
            ((*entry).start, (*entry).size) = (ptr::null_mut(), 0);
            Some(replace(&mut (*entry).value, Zval::NULL).as_pointer())
        }
    }

    /// Frees everything. This may run destructors, and so any PHP code.
    #[inline]
    pub(crate) fn release(&self) {
        for list in [&self.bounded, &self.others] {
            if !list.get().is_null() {
                self.release_list(list);
            }
        }
    }

    /// Frees as much as it can without running script code, in the same order, and says whether that was all.
    #[inline]
    pub(crate) fn release_quietly(&self) -> bool {
        for list in [&self.bounded, &self.others] {
            // SAFETY: the entries are ours, and own their values.
            unsafe {
                while let Some(entry) = list.get().as_ref() {
                    self.index.set(None);
                    if entry.on_release.is_some() || !entry.value.release_quietly() {
                        return false;
                    }
                    heap::free(list.replace(entry.next));
                }
            }
        }
        true
    }

    /// One entry at a time, so that those which a fatal error leaves can still be found.
    fn release_list(&self, list: &Cell<*mut Entry>) {
        while !list.get().is_null() {
            self.index.set(None);
            // SAFETY: the entry is ours, and owns its value.
            unsafe {
                let entry = list.replace((*list.get()).next);
                Entry::end(entry);
                let value = (*entry).value;
                heap::free(entry);
                value.release();
            }
        }
    }

    /// Ends what depends on the entries that a fatal error has left. Their memory is PHP's to reclaim.
    pub(crate) fn abandon(&self) {
        // SAFETY: entries live until the scope is released.
        entries(self.others.get()).for_each(|entry| unsafe { Entry::end(entry) });
    }

    /// Releases the objects and arrays, while PHP can still destroy them. The bytes stay: handles are freed later.
    pub(crate) fn release_objects(&self) {
        for entry in self.held_objects() {
            self.index.set(None);
            // SAFETY: entries live until the scope is released, and each owns its value.
            unsafe {
                Entry::end(entry);
                replace(&mut (*entry).value, Zval::NULL).release();
            }
        }
    }

    /// Frees the bytes, and not the objects and arrays: PHP has disposed of those, or their references are another's.
    pub(crate) fn forget(&self) {
        for entry in self.held_objects() {
            // SAFETY: entries live until the scope is released.
            unsafe { ((*entry).value, (*entry).on_release) = (Zval::NULL, None) };
        }
        self.release();
    }

    fn held_objects(&self) -> impl Iterator<Item = *mut Entry> {
        // SAFETY: entries live until the scope is released.
        let is_bytes = |entry: *mut Entry| unsafe { (*entry).value.tag() == Tag::STRING && (*entry).token.is_null() };
        entries(self.others.get()).filter(move |&entry| !is_bytes(entry))
    }
}

#[inline]
fn entries(first: *mut Entry) -> impl Iterator<Item = *mut Entry> {
    let some = |entry: *mut Entry| (!entry.is_null()).then_some(entry);
    // SAFETY: entries live until the scope is released.
    iter::successors(some(first), move |&entry| some(unsafe { (*entry).next }))
}

#[inline]
pub(crate) fn scratch_size(size: i128, place: Place) -> Outcome<usize> {
    match u128::try_from(size) {
        Ok(size) if !heap::is_absurd(size) => Ok(size as usize),
        Ok(_) => Err(place.throw(VALUE_ERROR, format_args!("is too large: {size} bytes exceed the memory limit"))),
        Err(_) => Err(place.throw(VALUE_ERROR, format_args!("must be greater than or equal to 0"))),
    }
}
