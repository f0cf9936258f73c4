//! The `void *` that C gets for a PHP value.
//!
//! It is a number to look up and not an address, so one that is stale, foreign or garbage finds nothing.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::num::NonZeroU32;
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::input::Input;
use crate::memory::Pointer;
use crate::output::Out;
use crate::scope::{Entry, Scope};
use crate::thread;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Token {
    index: u32,
    serial: NonZeroU32,
}

pub(crate) struct Tokens {
    table: ManuallyDrop<RefCell<Table>>,
    /// Tells PHP's threads from a library's own.
    issued: Cell<bool>,
}

#[derive(Default)]
struct Table {
    slots: Vec<Option<(NonZeroU32, *mut Entry)>>,
    vacant: Vec<u32>,
}

impl Tokens {
    pub const fn new() -> Tokens {
        let table = Table { slots: Vec::new(), vacant: Vec::new() };
        Tokens { table: ManuallyDrop::new(RefCell::new(table)), issued: Cell::new(false) }
    }

    pub fn were_issued(&self) -> bool {
        self.issued.get()
    }

    pub fn clear(&self) {
        self.table.take();
    }
}

impl Token {
    /// # Safety
    /// `entry` is alive, and in a scope, which revokes the token on release.
    pub unsafe fn issue(entry: *mut Entry) -> Token {
        static SERIAL: AtomicU32 = AtomicU32::new(1);
        let serial = NonZeroU32::new(SERIAL.fetch_add(1, Relaxed)).unwrap_or(NonZeroU32::MIN);
        let tokens = &thread::current().tokens;
        tokens.issued.set(true);
        let Table { slots, vacant } = &mut *tokens.table.borrow_mut();
        let index = vacant.pop().unwrap_or_else(|| {
            slots.push(None);
            slots.len() as u32 - 1
        });
        slots[index as usize] = Some((serial, entry));
        // SAFETY: the caller's promise.
        unsafe { *(*entry).token.insert(Token { index, serial }) }
    }

    pub fn revoke(self) {
        let Table { slots, vacant } = &mut *thread::current().tokens.table.borrow_mut();
        if slots.get_mut(self.index as usize).and_then(|slot| slot.take_if(|slot| slot.0 == self.serial)).is_some() {
            vacant.push(self.index);
        }
    }

    pub fn as_pointer(self) -> Pointer {
        ptr::without_provenance_mut((self.serial.get() as usize) << 32 | self.index as usize)
    }

    pub fn look_up(pointer: Pointer) -> Option<*mut Entry> {
        let (serial, entry) = (*thread::current().tokens.table.borrow().slots.get(pointer.addr() as u32 as usize)?)?;
        (serial.get() as usize == pointer.addr() >> 32).then_some(entry)
    }
}

/// `zval($x)`.
pub fn opaque(input: Input, scope: &Scope) -> Pointer {
    // SAFETY: an input is alive, and the entry is in the scope.
    unsafe { Token::issue(scope.hold_entry(input.value().shared())) }.as_pointer()
}

/// `zval(p)`: null, unless `pointer` is a live token.
pub fn write_opaque(out: Out, pointer: Pointer) {
    // SAFETY: a token's entry is alive.
    match Token::look_up(pointer).map(|entry| unsafe { (*entry).value }) {
        // SAFETY: as above.
        Some(value) if value.tag() != crate::zend::Tag::UNDEF => out.set(unsafe { value.shared() }),
        _ => {}
    }
}
