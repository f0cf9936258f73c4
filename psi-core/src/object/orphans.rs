//! Pointers that C has made for a result, and that have no handle yet.
//!
//! Where their handles cannot be made before the call, the conversion counts those that it adopts. If it never gets to
//! its end, generated code walks the same result again and reports each pointer, and those beyond the count are freed.

use std::cell::Cell;

use super::class::Class;
use super::lifetime;
use crate::fault::throw::Outcome;
use crate::memory::raw::{NULL, Pointer};

pub struct Orphans {
    adopted: Cell<usize>,
    last_adopted: Cell<Pointer>,
    /// The conversion got to its end, or the second walk has strayed from the first.
    are_settled: Cell<bool>,
    /// It is freed one step late, since the way to the next may lead through it.
    found: Cell<Option<(Pointer, &'static Class)>>,
}

impl Orphans {
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    #[inline(always)]
    pub const fn new() -> Orphans {
        Orphans {
            adopted: Cell::new(0),
            last_adopted: Cell::new(NULL),
            are_settled: Cell::new(false),
            found: Cell::new(None),
        }
    }

    #[inline(always)]
    pub fn adopted(&self, pointer: Pointer) -> Pointer {
        self.adopted.set(self.adopted.get() + 1);
        self.last_adopted.set(pointer);
        pointer
    }

    #[inline(always)]
    pub fn settle(&self) {
        self.are_settled.set(true);
    }

    /// Runs `walk`, unless all pointers have handles.
    #[inline(always)]
    pub fn search(&self, walk: impl FnOnce() -> Outcome) -> Outcome {
        if self.are_settled.get() {
            return Ok(());
        }
        let outcome = walk();
        self.replace_found(None);
        outcome
    }

    /// # Safety
    /// The conversion would have given this pointer to a handle of this class, next after those reported so far.
    pub unsafe fn report(&self, pointer: Pointer, class: &'static Class) {
        match self.adopted.replace(self.adopted.get().saturating_sub(1)) {
            0 if !self.are_settled.get() => self.replace_found(Some((pointer, class))),
            // A condition has changed its answer. A leak is better than freeing twice.
            1 if pointer != self.last_adopted.get() => self.settle(),
            _ => {}
        }
    }

    fn replace_found(&self, next: Option<(Pointer, &'static Class)>) {
        if let Some((pointer, class)) = self.found.replace(next) {
            // SAFETY: the promise of whoever reported it.
            unsafe { lifetime::free_orphan(class, pointer) };
        }
    }
}
