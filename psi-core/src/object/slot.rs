//! A PHP value that a handle or the request holds.

use std::cell::{Cell, RefCell};
use std::slice;

use crate::memory::raw::Pointer;
use crate::zend::Zval;
use crate::zend::api::ResolvedCallable;

/// What a hold is found by: the pointer that C got, and for a handle its object, since several can have one pointer.
pub(crate) type HoldKey = (usize, usize);

/// It owns its value, and whoever drops it has emptied it.
pub(crate) struct Slot {
    pub value: Cell<Zval>,
    /// As it was found where it was assigned, which may be the only place to see a private method.
    pub callable: Cell<Option<ResolvedCallable>>,
    /// In `[&$object, 'method']`, the array alone does not keep the object alive.
    pub receiver: Cell<Zval>,
    /// The length that a string has room for, if `.=` made it. Otherwise 0.
    pub capacity: Cell<usize>,
    /// Whether C may point into its string.
    pub is_lent: Cell<bool>,
    /// The hold on its handle.
    pub hold: Cell<Option<HoldKey>>,
    /// What C got in place of the string, one of each length.
    pub copies: RefCell<Vec<Bytes>>,
    /// What it let go of in calls that failed, and so may never have told C.
    pub spared: RefCell<Retired>,
}

/// What C may still point to of a slot's earlier values.
#[derive(Default)]
pub(crate) struct Retired {
    pub holds: Vec<HoldKey>,
    pub copies: Vec<Bytes>,
}

impl Retired {
    pub fn is_empty(&self) -> bool {
        self.holds.is_empty() && self.copies.is_empty()
    }
}

/// Bytes outside PHP's heap, aligned for any type, with zeroes after them.
pub(crate) struct Bytes {
    length: usize,
    words: Box<[Cell<u128>]>,
}

impl Slot {
    pub fn new() -> Slot {
        Slot {
            value: Cell::new(Zval::NULL),
            callable: Cell::new(None),
            receiver: Cell::new(Zval::NULL),
            capacity: Cell::new(0),
            is_lent: Cell::new(false),
            hold: Cell::new(None),
            copies: RefCell::default(),
            spared: RefCell::default(),
        }
    }

    pub fn values(&self) -> [Zval; 2] {
        [self.value.get(), self.receiver.get()]
    }

    /// Gives its references to the caller.
    pub fn empty(&self) -> [Zval; 2] {
        self.callable.set(None);
        self.capacity.set(0);
        self.is_lent.set(false);
        self.hold.set(None);
        self.spared.borrow_mut().holds.clear();
        [self.value.replace(Zval::NULL), self.receiver.replace(Zval::NULL)]
    }

    /// A copy that lasts until the slot is assigned. One that C has changed gets its bytes back.
    pub fn copy_of(&self, bytes: &[u8]) -> Pointer {
        let mut copies = self.copies.borrow_mut();
        let position = copies.iter().position(|copy| copy.length == bytes.len()).unwrap_or_else(|| {
            let words = vec![Cell::new(0); bytes.len() / size_of::<u128>() + 2].into();
            copies.push(Bytes { length: bytes.len(), words });
            copies.len() - 1
        });
        let start = copies[position].words.as_ptr().cast::<u8>().cast_mut();
        // SAFETY: the cells have room for that many. C's threads that only read them see no write here.
        unsafe {
            if slice::from_raw_parts(start, bytes.len()) != bytes {
                start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            }
        }
        self.is_lent.set(true);
        start
    }
}
