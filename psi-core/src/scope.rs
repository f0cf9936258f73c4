//! Memory and PHP values that live as long as a call, a handle or a request.

use std::cell::Cell;
use std::mem::replace;
use std::{iter, ptr};

use crate::callback::Token;
use crate::handle::Handle;
use crate::input::Place;
use crate::throw::{Outcome, VALUE_ERROR};
use crate::zend::{Tag, ZendString, Zval, memory};

/// The zero bytes after all scratch memory, at which a search for a NUL or a NULL must stop.
const FENCE: usize = 16;

/// It has no destructor, since a fatal error may jump past it. PHP then reclaims the memory.
pub struct Scope {
    /// The scratch memory that the impl names, whose bounds results are checked against.
    regions: Cell<*mut Entry>,
    /// The rest, of which a list can make millions.
    others: Cell<*mut Entry>,
}

pub(crate) struct Entry {
    next: *mut Entry,
    pub value: Zval,
    pub start: *mut u8,
    size: usize,
    /// The name by which C knows this entry, if it does.
    pub token: Option<Token>,
    /// Whether the value is a handle that is in use until this entry goes.
    pub pins: bool,
    /// Whether the value is a handle that C lent to a callback, and that closes with the scope.
    pub is_loan: bool,
}

impl Default for Scope {
    fn default() -> Self {
        Scope::new()
    }
}

impl Scope {
    #[inline]
    pub const fn new() -> Scope {
        Scope { regions: Cell::new(ptr::null_mut()), others: Cell::new(ptr::null_mut()) }
    }

    /// An entry with `size` uninitialized bytes and a fence.
    fn push(list: &Cell<*mut Entry>, size: usize, align: usize) -> *mut Entry {
        let align = align.max(16);
        let entry = memory::allocate(size_of::<Entry>() + align + size + FENCE).cast::<Entry>();
        // SAFETY: the memory has room for the entry, the padding, the bytes and the fence.
        unsafe {
            let after = entry.add(1).cast::<u8>();
            let start = after.add(after.align_offset(align));
            start.add(size).write_bytes(0, FENCE);
            entry.write(Entry {
                next: list.replace(entry),
                value: Zval::NULL,
                start,
                size,
                token: None,
                pins: false,
                is_loan: false,
            });
        }
        entry
    }

    /// Uninitialized memory. `named` memory has its bounds remembered.
    pub(crate) fn allocate(&self, size: usize, align: usize, named: bool) -> *mut u8 {
        // SAFETY: the entry is new.
        unsafe { (*Scope::push(if named { &self.regions } else { &self.others }, size, align)).start }
    }

    pub fn zeroed(&self, size: usize, align: usize, named: bool) -> *mut u8 {
        let start = self.allocate(size, align, named);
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
        let start = ZendString::bytes(string);
        self.regions.set(memory::boxed(Entry {
            next: self.regions.get(),
            value: Zval::string(string),
            start,
            size,
            token: None,
            pins: false,
            is_loan: false,
        }));
        Ok(start)
    }

    /// Takes over a counted reference, and returns where it now is.
    pub(crate) fn hold(&self, value: Zval) -> *mut Zval {
        // SAFETY: the entry is new.
        unsafe { &raw mut (*self.hold_entry(value)).value }
    }

    pub(crate) fn hold_entry(&self, value: Zval) -> *mut Entry {
        self.others.set(memory::boxed(Entry {
            next: self.others.get(),
            value,
            start: ptr::null_mut(),
            size: 0,
            token: None,
            pins: false,
            is_loan: false,
        }));
        self.others.get()
    }

    pub(crate) fn hold_handle(&self, value: Zval, is_loan: bool) {
        // SAFETY: the entry is new.
        unsafe { (*self.hold_entry(value)).is_loan = is_loan };
    }

    /// As [`Scope::hold`], with `size` uninitialized bytes beside the value.
    pub(crate) fn hold_with_room(&self, value: Zval, size: usize) -> *mut Entry {
        let entry = Scope::push(&self.others, size, 8);
        // SAFETY: the entry is new.
        unsafe { (*entry).value = value };
        entry
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.regions.get().is_null() && self.others.get().is_null()
    }

    /// The values held, latest first.
    pub(crate) fn held(&self) -> impl Iterator<Item = *mut Entry> {
        entries(self.others.get())
    }

    /// How many bytes there are from `pointer` to the end of its scratch memory, if it points into any.
    #[inline]
    pub fn room_at(&self, pointer: *mut u8) -> usize {
        // SAFETY: entries live until the scope is released.
        let room = |entry: *mut Entry| unsafe {
            (*entry).size.checked_sub(pointer.addr().wrapping_sub((*entry).start.addr()))
        };
        entries(self.regions.get()).find_map(room).unwrap_or(usize::MAX)
    }

    /// Takes the string of the `buffer` that starts at `pointer` out of the scope.
    #[inline]
    pub(crate) fn take_buffer(&self, pointer: *mut u8) -> Option<*mut ZendString> {
        // SAFETY: entries live until the scope is released, and the only values among the regions are buffers.
        unsafe {
            let entry = entries(self.regions.get()).find(|&e| (*e).start == pointer && (*e).value.is_counted())?;
            ((*entry).start, (*entry).size) = (ptr::null_mut(), 0);
            Some(replace(&mut (*entry).value, Zval::NULL).as_pointer())
        }
    }

    /// Frees everything. This may run destructors, and so any PHP code.
    #[inline]
    pub(crate) fn release(&self) {
        for list in [&self.regions, &self.others] {
            if !list.get().is_null() {
                // SAFETY: the list is ours, and no longer reachable.
                unsafe { release_entries(list.replace(ptr::null_mut())) };
            }
        }
    }

    /// Releases the objects and arrays, while PHP can still destroy them. The bytes stay: handles are freed later.
    pub(crate) fn release_objects(&self) {
        // SAFETY: entries live until the scope is released, and each owns its value.
        unsafe { self.held_objects().for_each(|entry| take_value(entry).release()) }
    }

    /// Frees the bytes. PHP has by now disposed of every object, whoever held it.
    pub(crate) fn release_after_request(&self) {
        for entry in self.held_objects() {
            // SAFETY: entries live until the scope is released.
            unsafe { ((*entry).value, (*entry).pins) = (Zval::NULL, false) };
        }
        self.release();
    }

    fn held_objects(&self) -> impl Iterator<Item = *mut Entry> {
        // SAFETY: entries live until the scope is released.
        self.held().filter(|&entry| unsafe { (*entry).value.tag() } != Tag::STRING)
    }
}

#[inline]
fn entries(first: *mut Entry) -> impl Iterator<Item = *mut Entry> {
    let some = |entry: *mut Entry| (!entry.is_null()).then_some(entry);
    // SAFETY: entries live until the scope is released.
    iter::successors(some(first), move |&entry| some(unsafe { (*entry).next }))
}

/// Ends the entry's token and pin, and hands over its value.
#[inline]
unsafe fn take_value(entry: *mut Entry) -> Zval {
    // SAFETY: the caller owns the entry.
    unsafe {
        if let Some(token) = (*entry).token.take() {
            token.revoke();
        }
        if replace(&mut (*entry).pins, false) {
            Handle::of((*entry).value.as_pointer(), Place::named("")).unpin();
        }
        replace(&mut (*entry).value, Zval::NULL)
    }
}

unsafe fn release_entries(mut entry: *mut Entry) {
    while !entry.is_null() {
        // SAFETY: the caller owns the list, and each entry owns its value.
        unsafe {
            let (value, next) = (take_value(entry), (*entry).next);
            memory::free(replace(&mut entry, next));
            value.release();
        }
    }
}

#[inline]
pub(crate) fn scratch_size(size: i128, place: Place) -> Outcome<usize> {
    match u128::try_from(size) {
        Ok(size) if !memory::is_absurd(size) => Ok(size as usize),
        Ok(_) => Err(place.throw(VALUE_ERROR, format_args!("is too large: {size} bytes exceed the memory limit"))),
        Err(_) => Err(place.throw(VALUE_ERROR, format_args!("must be greater than or equal to 0"))),
    }
}
