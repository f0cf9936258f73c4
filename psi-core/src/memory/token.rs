//! The `void *` that C gets for a PHP value.
//!
//! It is a number to look up and not an address, so one that is stale, foreign or garbage finds nothing. Its lower half
//! is an index into this thread's table, and its upper half a serial number.

use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::raw::Pointer;
use super::scope::Entry;
use crate::zend::per_thread;

#[derive(Clone, Copy)]
pub(crate) enum Referent {
    Entry(*const Entry),
    /// A handle's state, which may outlast the request.
    State(*const ()),
}

#[derive(Default)]
struct Table {
    slots: Vec<Option<(Pointer, Referent)>>,
    vacant: Vec<u32>,
}

per_thread! {
    static TABLE: ManuallyDrop<RefCell<Table>> = ManuallyDrop::new(RefCell::new(Table { slots: Vec::new(), vacant: Vec::new() }));
}

/// # Safety
/// It is revoked before its referent is freed.
pub(crate) unsafe fn issue(referent: Referent) -> Pointer {
    static SERIAL: AtomicU32 = AtomicU32::new(1);
    let serial = SERIAL.fetch_add(1, Relaxed).max(1);
    TABLE.with(|table| {
        let Table { slots, vacant } = &mut *table.borrow_mut();
        let index = vacant.pop().map_or(slots.len(), |index| index as usize);
        let token = ptr::without_provenance_mut((serial as usize) << 32 | index);
        slots.resize(slots.len().max(index + 1), None);
        slots[index] = Some((token, referent));
        token
    })
}

/// One that lasts as long as the entry.
///
/// # Safety
/// `entry` is new, and in a scope.
pub(crate) unsafe fn issue_for(entry: *mut Entry) -> Pointer {
    // SAFETY: the caller's promise, and releasing the entry revokes it.
    unsafe {
        (*entry).token = issue(Referent::Entry(entry));
        (*entry).on_release = Some(|entry| revoke(entry.token));
        (*entry).token
    }
}

pub(crate) fn revoke(token: Pointer) {
    let index = token.addr() as u32;
    TABLE.with(|table| {
        let Table { slots, vacant } = &mut *table.borrow_mut();
        if slots.get_mut(index as usize).and_then(|slot| slot.take_if(|(own, _)| *own == token)).is_some() {
            vacant.push(index);
        }
    });
}

/// The referent is good until PHP code runs.
#[inline(always)]
pub(crate) fn look_up(token: Pointer) -> Option<Referent> {
    // SAFETY: nothing that changes the table runs meanwhile.
    match *TABLE.with(|table| unsafe { &*table.as_ptr() }.slots.get(token.addr() as u32 as usize))? {
        Some((own, referent)) if own == token => Some(referent),
        _ => None,
    }
}

/// Forgets the entries, whose heap is about to go.
pub(crate) fn forget_request() {
    TABLE.with(|table| {
        let mut slots = table.take().slots;
        slots.iter_mut().for_each(|slot| _ = slot.take_if(|(_, referent)| matches!(referent, Referent::Entry(_))));
        slots.truncate(slots.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        slots.shrink_to_fit();
        let vacant = (0..).zip(&slots).filter(|(_, slot)| slot.is_none()).map(|(index, _)| index).collect();
        table.replace(Table { slots, vacant });
    });
}
