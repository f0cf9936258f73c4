//! The `void *` that C gets for a PHP value.
//!
//! It is a number to look up and not an address, so one that is stale, foreign or garbage finds nothing. Its lower half
//! is an index into this thread's table, and its upper half a serial number.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::raw::Pointer;
use super::scope::Entry;

#[derive(Default)]
struct Table {
    slots: Vec<Option<*mut Entry>>,
    vacant: Vec<u32>,
}

thread_local! {
    // Nothing here is dropped: a thread-local destructor would keep `dlclose` from unloading the extension.
    static TABLE: ManuallyDrop<RefCell<Table>> =
        const { ManuallyDrop::new(RefCell::new(Table { slots: Vec::new(), vacant: Vec::new() })) };
    static WERE_ISSUED: Cell<bool> = const { Cell::new(false) };
}

/// Tells PHP's threads from a library's own.
pub(crate) fn were_issued_here() -> bool {
    WERE_ISSUED.get()
}

/// # Safety
/// `entry` is new, and in a scope.
pub(crate) unsafe fn issue(entry: *mut Entry) -> Pointer {
    static SERIAL: AtomicU32 = AtomicU32::new(1);
    let serial = SERIAL.fetch_add(1, Relaxed).max(1);
    WERE_ISSUED.set(true);
    let index = TABLE.with(|table| {
        let Table { slots, vacant } = &mut *table.borrow_mut();
        let index = vacant.pop().map_or(slots.len(), |index| index as usize);
        slots.resize(slots.len().max(index + 1), None);
        slots[index] = Some(entry);
        index
    });
    // SAFETY: the caller's promise.
    let entry = unsafe { &mut *entry };
    entry.token = (serial as usize) << 32 | index;
    entry.on_release = Some(revoke);
    of(entry)
}

pub(crate) fn of(entry: &Entry) -> Pointer {
    ptr::without_provenance_mut(entry.token)
}

fn revoke(entry: &Entry) {
    let index = entry.token as u32;
    TABLE.with(|table| {
        let Table { slots, vacant } = &mut *table.borrow_mut();
        if slots.get_mut(index as usize).and_then(|slot| slot.take_if(|own| ptr::eq(*own, entry))).is_some() {
            vacant.push(index);
        }
    });
}

/// The entry, which is good until PHP code runs.
pub(crate) fn look_up(token: Pointer) -> Option<*const Entry> {
    let entry = TABLE.with(|table| *table.borrow().slots.get(token.addr() as u32 as usize)?)?;
    // SAFETY: an entry leaves the table before it is freed.
    (unsafe { (*entry).token } == token.addr()).then_some(entry.cast_const())
}

/// Forgets the request, whose heap is about to go.
pub(crate) fn clear() {
    TABLE.with(|table| table.take());
}
