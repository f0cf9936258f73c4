//! The memory of vectors. A vector is a handle whose pointer leads to its elements, and a slice is a view of one.

use super::class::Class;
use super::handle::Handle;
use super::header::{Object, Role};
use super::new::NewHandle;
use crate::fault::place::Place;
use crate::fault::throw::{Outcome, VALUE_ERROR};
use crate::memory::raw::Pointer;
use crate::memory::scope::{Scope, scratch_size};
use crate::zend::api::zend_object;
use crate::zend::heap;

const ALIGN: usize = 64;

/// Zeroes after the last element. They end a string, and are room for the one element that any pointer must lead to.
const PADDING: usize = 16;

/// A vector's `free`.
///
/// # Safety
/// [`NewHandle::with_elements`] has made the pointer, which is not used again.
pub unsafe fn free_elements(elements: Pointer) {
    // SAFETY: the caller's promise.
    unsafe { heap::free(elements.cast::<Pointer>().sub(1).read()) }
}

impl NewHandle {
    /// Gives it that many zeroes, and returns the first.
    ///
    /// # Safety
    /// It owns a vector, and has no pointer yet.
    pub(crate) unsafe fn with_elements(self, count: i64, place: Place) -> Outcome<Pointer> {
        let size = scratch_size(i128::from(count) * self.0.class.get().element_size as i128, place)?;
        let memory = heap::allocate(ALIGN + size + PADDING);
        // SAFETY: the heap aligns to 8, so there is room for a pointer before the elements, and for the padding after them.
        unsafe {
            let elements = memory.add(ALIGN - memory.addr() % ALIGN);
            elements.cast::<Pointer>().sub(1).write(memory);
            elements.write_bytes(0, size + PADDING);
            self.0.length.set(count as usize);
            self.adopt(elements);
            Ok(elements)
        }
    }
}

impl Handle {
    /// `count($vector)`.
    #[inline(always)]
    pub fn length(self) -> usize {
        self.object.length.get()
    }

    /// The size of a vector in bytes. Of any other handle, psi knows no bounds.
    #[inline]
    pub fn room(self) -> usize {
        let class = self.object.class.get();
        if class.is_vector() { self.length() * class.element_size } else { usize::MAX }
    }

    /// For a parameter that C declares as an array of that many bytes.
    #[inline]
    pub fn check_room(self, size: usize) -> Outcome {
        let least = || size.div_ceil(self.object.class.get().element_size);
        match self.room() < size {
            true => Err(self.place.throw(VALUE_ERROR, format_args!("must have at least {} elements", least()))),
            false => Ok(()),
        }
    }

    /// # Safety
    /// It is a vector of this class that has these elements, and the result is not used after `scope` is released.
    pub(crate) unsafe fn slice(
        self,
        class: &'static Class,
        offset: usize,
        count: usize,
        scope: &Scope,
    ) -> Outcome<NewHandle> {
        // SAFETY: the caller's promise. Its parent is the owner, so that slices of slices form no chain.
        unsafe {
            let start = self.pointer()?.add(offset * class.element_size);
            let slice = NewHandle::of_class(class, Role::View, scope).with_parent_object(self.object.keeper());
            slice.0.length.set(count);
            Ok(slice.adopt(start))
        }
    }
}

/// The address of an element, unless it is out of range or the vector out of reach.
///
/// # Safety
/// The object is a live vector with elements of that size.
#[inline(always)]
pub(crate) unsafe fn element_at(vector: *mut zend_object, index: usize, size: usize) -> Option<Pointer> {
    // SAFETY: the caller's promise.
    let vector = unsafe { Object::of(vector) };
    let elements = vector.pointer.get();
    (index < vector.length.get() && !elements.is_null()).then(|| elements.wrapping_add(index * size))
}
