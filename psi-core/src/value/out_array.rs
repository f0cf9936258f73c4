//! Structs, lists and linked lists on their way to PHP.

use std::ptr;

use super::out::Out;
use crate::fault::throw::{self, Outcome, UNEXPECTED_VALUE};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::zend::array::{Bucket, MAX_LENGTH, Template};
use crate::zend::{ZendArray, Zval, api, heap};

/// The values of an array made from a template.
#[derive(Clone, Copy)]
pub struct Fields<const N: usize>(*mut Bucket);

/// A list with a fixed amount of room.
pub struct List {
    array: *mut ZendArray,
    room: usize,
}

impl Out {
    #[inline(always)]
    pub fn fields<const N: usize, const CHAINS: usize>(self, template: &Template<N, CHAINS>) -> Fields<N> {
        let (array, buckets) = template.instantiate();
        self.set(Zval::array(array));
        Fields(buckets)
    }

    #[inline]
    pub fn list(self, room: usize) -> Outcome<List> {
        match room {
            0 => self.empty_array(),
            // SAFETY: the zval holds null.
            1..MAX_LENGTH => unsafe { api::psi_new_list(self.0, room as u32) },
            _ => {
                return Err(throw::from_function(
                    UNEXPECTED_VALUE,
                    format_args!("{room} elements do not fit in an array"),
                ));
            }
        }
        // SAFETY: the zval outlives this.
        Ok(List { array: unsafe { (*self.0).as_pointer() }, room })
    }
}

impl<const N: usize> Fields<N> {
    #[inline(always)]
    pub fn at(self, index: usize) -> Out {
        assert!(index < N);
        // SAFETY: there are `N` buckets, and they do not move.
        unsafe { Out(&raw mut (*self.0.add(index)).value) }
    }
}

impl List {
    #[inline(always)]
    pub fn push(&mut self) -> Out {
        assert!(self.room > 0);
        self.room -= 1;
        heap::check_limit();
        // SAFETY: the array is new, packed, and has room.
        unsafe { Out((*self.array).push_null()) }
    }
}

/// # Safety
/// `list` holds pointers up to a NULL, or for `room` bytes.
#[inline]
pub unsafe fn count_until_null(list: Pointer, room: usize) -> usize {
    // SAFETY: the caller's promise.
    let is_set = |&index: &usize| unsafe { !list.cast::<Pointer>().add(index).read_unaligned().is_null() };
    (0..room / size_of::<Pointer>()).take_while(is_set).count()
}

/// The nodes of a linked list or tree that are yet to be converted. It stands in for recursion.
pub struct Chain<T> {
    next: Option<(Pointer, T)>,
    /// Only a tree has more than one node waiting.
    others: *mut Waiting<T>,
}

struct Waiting<T> {
    node: (Pointer, T),
    below: *mut Waiting<T>,
}

impl<T: Copy> Chain<T> {
    #[inline]
    pub fn new(first: Pointer, out: T) -> Self {
        Chain { next: Some((first, out)), others: ptr::null_mut() }
    }

    #[inline]
    pub fn push(&mut self, node: Pointer, out: T, scope: &Scope) {
        if let Some(node) = self.next.replace((node, out)) {
            let waiting = scope.allocate(size_of::<Waiting<T>>(), 8, false).cast::<Waiting<T>>();
            // SAFETY: the memory is fresh.
            unsafe { waiting.write(Waiting { node, below: self.others }) };
            self.others = waiting;
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(Pointer, T)> {
        heap::check_limit();
        self.next.take().or_else(|| {
            // SAFETY: the scope keeps what `push` wrote.
            let waiting = unsafe { self.others.as_ref() }?;
            self.others = waiting.below;
            Some(waiting.node)
        })
    }
}
