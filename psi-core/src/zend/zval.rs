//! A PHP value, as bits. Copying one counts no reference.

use std::ffi::c_void;

use ext_php_rs::ffi::zend_object;

use super::heap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Tag(u8);

impl Tag {
    pub const UNDEF: Tag = Tag(0);
    pub const NULL: Tag = Tag(1);
    pub const FALSE: Tag = Tag(2);
    pub const TRUE: Tag = Tag(3);
    pub const INT: Tag = Tag(4);
    pub const FLOAT: Tag = Tag(5);
    pub const STRING: Tag = Tag(6);
    pub const ARRAY: Tag = Tag(7);
    pub const OBJECT: Tag = Tag(8);
    pub const RESOURCE: Tag = Tag(9);
    pub const REFERENCE: Tag = Tag(10);

    /// This type's bit in a type mask.
    pub const fn bit(self) -> u32 {
        1 << self.0
    }
}

pub(super) const COUNTED: u32 = 0x100;
pub(super) const COLLECTABLE: u32 = 0x200;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Zval {
    payload: Payload,
    type_info: u32,
    /// Belongs to the container: a hash table chains its buckets through it.
    pub(super) next: u32,
}

#[derive(Clone, Copy)]
#[repr(C)]
union Payload {
    int: i64,
    float: f64,
    pointer: *mut c_void,
}

// SAFETY: the only zvals in statics are literals, which nothing writes to.
unsafe impl Sync for Zval {}

/// `zend_reference`.
#[repr(C)]
pub struct Reference {
    header: u64,
    pub value: Zval,
    /// The typed properties that hold this reference, or null.
    pub sources: *mut c_void,
}

impl Zval {
    pub const UNDEF: Zval = Zval::new(Tag::UNDEF, 0, Payload { int: 0 });
    pub const NULL: Zval = Zval::new(Tag::NULL, 0, Payload { int: 0 });
    pub const EMPTY_ARRAY: Zval = Zval::pointing(Tag::ARRAY, 0, &raw const ext_php_rs::ffi::zend_empty_array);

    const fn new(tag: Tag, flags: u32, payload: Payload) -> Zval {
        Zval { payload, type_info: tag.0 as u32 | flags, next: 0 }
    }

    pub(super) const fn pointing<T>(tag: Tag, flags: u32, pointer: *const T) -> Zval {
        Zval::new(tag, flags, Payload { pointer: pointer.cast_mut().cast() })
    }

    #[inline]
    pub const fn bool(value: bool) -> Zval {
        Zval::new(Tag(Tag::FALSE.0 + value as u8), 0, Payload { int: 0 })
    }

    #[inline]
    pub const fn int(value: i64) -> Zval {
        Zval::new(Tag::INT, 0, Payload { int: value })
    }

    #[inline]
    pub const fn float(value: f64) -> Zval {
        Zval::new(Tag::FLOAT, 0, Payload { float: value })
    }

    #[inline]
    pub(crate) fn object(object: *mut zend_object) -> Zval {
        Zval::pointing(Tag::OBJECT, COUNTED | COLLECTABLE, object)
    }

    #[inline]
    pub(crate) fn tag(&self) -> Tag {
        Tag(self.type_info as u8)
    }

    /// Compares the flags too, which is cheaper in a loop. For the types that have none.
    #[inline]
    pub(crate) fn difference_from(&self, tag: Tag) -> u32 {
        self.type_info ^ u32::from(tag.0)
    }

    #[inline]
    pub(crate) fn as_int(&self) -> i64 {
        // SAFETY: any bits are an integer.
        unsafe { self.payload.int }
    }

    #[inline]
    pub(crate) fn as_float(&self) -> f64 {
        // SAFETY: any bits are a float.
        unsafe { self.payload.float }
    }

    /// The string, array, object or reference that the tag says this is.
    #[inline]
    pub(crate) fn as_pointer<T>(&self) -> *mut T {
        // SAFETY: any bits are a raw pointer.
        unsafe { self.payload.pointer.cast() }
    }

    /// # Safety
    /// It is a live case of an int-backed enum.
    #[inline(always)]
    pub(crate) unsafe fn value_of_case(&self) -> i64 {
        // SAFETY: the caller's promise. Its properties are the name and the value.
        unsafe { (*(&raw const (*self.as_pointer::<zend_object>()).properties_table).cast::<Zval>().add(1)).as_int() }
    }

    #[inline]
    pub(crate) fn is_counted(&self) -> bool {
        self.type_info & COUNTED != 0
    }

    /// # Safety
    /// The value is alive.
    #[inline(always)]
    pub(crate) unsafe fn is_last_reference(&self) -> bool {
        // SAFETY: every counted value starts with its count.
        self.is_counted() && unsafe { *self.as_pointer::<u32>() } == 1
    }

    /// `GC_MAY_LEAK`: whether it could be part of a cycle that the collector has not been told of.
    ///
    /// # Safety
    /// The value is alive.
    #[inline(always)]
    pub(crate) unsafe fn may_leak(&self) -> bool {
        const ROOT_OR_NOT_COLLECTABLE: u32 = 0xffff_fc10;
        // SAFETY: every counted value starts with its count and its flags.
        self.is_counted() && unsafe { *self.as_pointer::<u32>().add(1) } & ROOT_OR_NOT_COLLECTABLE == 0
    }

    /// Whether releasing it can run script code: a destructor, if only by starting the collector.
    #[inline]
    pub(crate) fn may_run_script(&self) -> bool {
        self.tag() > Tag::STRING && self.is_counted()
    }

    /// A copy, read as it was written: one load of all 16 bytes would stall on the two stores before it.
    #[inline(always)]
    pub(crate) fn get(&self) -> Zval {
        Zval { payload: self.payload, type_info: self.type_info, next: 0 }
    }

    /// Overwrites the value without releasing it, as `ZVAL_COPY_VALUE` does.
    #[inline]
    pub(crate) fn set(&mut self, value: Zval) {
        (self.payload, self.type_info) = (value.payload, value.type_info);
    }

    /// The same for null, which has no payload.
    #[inline(always)]
    pub(crate) fn set_null(&mut self) {
        self.type_info = Zval::NULL.type_info;
    }

    /// The value itself, or the one behind a reference.
    ///
    /// # Safety
    /// The value is alive.
    #[inline]
    pub(crate) unsafe fn dereferenced(&self) -> Zval {
        // SAFETY: the tag says what the pointer is, and the caller that it is alive.
        if self.tag() == Tag::REFERENCE { unsafe { (*self.as_pointer::<Reference>()).value.get() } } else { self.get() }
    }

    /// One more counted reference to the value.
    ///
    /// # Safety
    /// The value is alive.
    #[inline]
    pub(crate) unsafe fn shared(self) -> Zval {
        if self.is_counted() {
            // SAFETY: every counted value starts with its count.
            unsafe { *self.as_pointer::<u32>() += 1 };
        }
        self
    }

    /// Gives up a counted reference. This may run a destructor, and so any PHP code.
    ///
    /// # Safety
    /// The caller owns that reference.
    #[inline]
    pub(crate) unsafe fn release(self) {
        #[inline(never)]
        unsafe fn in_general(payload: Payload, type_info: u32) {
            // SAFETY: the caller's promise.
            unsafe {
                ext_php_rs::ffi::zval_ptr_dtor(std::ptr::from_mut(&mut Zval { payload, type_info, next: 0 }).cast())
            }
        }
        // SAFETY: the caller's promise.
        unsafe {
            match (self.is_counted(), self.tag()) {
                (false, _) => {}
                (true, Tag::STRING) => self.release_scalar(),
                (true, _) => in_general(self.payload, self.type_info),
            }
        }
    }

    /// [`Zval::release`], if that runs no script code. False if the reference is still the caller's.
    ///
    /// # Safety
    /// The caller owns a reference.
    #[inline(always)]
    pub(crate) unsafe fn release_quietly(self) -> bool {
        unsafe extern "C" {
            fn psi_release_quietly(value: *mut c_void) -> bool;
        }
        // SAFETY: the caller's promise.
        unsafe {
            if !self.is_counted() {
                return true;
            }
            if self.tag() == Tag::STRING {
                self.release_scalar();
                return true;
            }
            psi_release_quietly(self.as_pointer())
        }
    }

    /// [`Zval::release`] for a string or less, which runs no PHP code.
    ///
    /// # Safety
    /// The caller owns a reference to such a value.
    #[inline(always)]
    pub(crate) unsafe fn release_scalar(self) {
        // SAFETY: a counted string starts with its count, and is one allocation.
        unsafe {
            match self.is_counted().then(|| &mut *self.as_pointer::<u32>()) {
                Some(1) => heap::free(self.as_pointer::<u8>()),
                Some(count) => *count -= 1,
                None => {}
            }
        }
    }

    /// Undoes [`Zval::shared`]. While others hold the value it cannot have become garbage unnoticed, except by a
    /// cycle that its holder dropped meanwhile, which the collector was told about then.
    ///
    /// # Safety
    /// The caller owns a reference.
    #[inline]
    pub(crate) unsafe fn release_borrowed(self) {
        // SAFETY: every counted value starts with its count.
        unsafe {
            match self.is_counted().then(|| &mut *self.as_pointer::<u32>()) {
                Some(1) => self.release(),
                Some(count) => *count -= 1,
                None => {}
            }
        }
    }
}
