//! Handle classes, and the C types that they wrap.

use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use crate::memory::raw::Pointer;
use crate::zend::api::{zend_class_entry, zend_object};

pub(super) type Free = unsafe fn(Pointer);

pub struct Class {
    pub name: &'static CStr,
    pub c_type: &'static CType,
    pub free: Option<Free>,
    pub entry: &'static ClassEntry,
}

/// Set anew at each start-up, of which one process can see several.
pub struct ClassEntry(AtomicPtr<zend_class_entry>);

/// A pointer type.
pub struct CType {
    /// As it was written.
    pub name: &'static str,
    /// What it points to, without typedefs or qualifiers.
    pub pointee: &'static str,
}

/// The class of `object` handles.
pub(crate) static ANONYMOUS: ClassEntry = ClassEntry::new();

impl CType {
    pub const VOID: CType = CType { name: "void *", pointee: "void" };

    #[inline]
    pub(super) fn converts_to(&self, other: &CType) -> bool {
        self.pointee == other.pointee || self.pointee == CType::VOID.pointee || other.pointee == CType::VOID.pointee
    }

    /// The same at compile time, for a class of another block and a type that is not `void *`.
    pub const fn fits(&self, other: &CType) -> bool {
        const fn is_same(one: &str, other: &str) -> bool {
            let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
            while let ([first, rest @ ..], [others_first, others_rest @ ..]) = (one, other) {
                if *first != *others_first {
                    return false;
                }
                (one, other) = (rest, others_rest);
            }
            one.is_empty() && other.is_empty()
        }
        is_same(self.pointee, other.pointee) || is_same(self.pointee, CType::VOID.pointee)
    }
}

impl Class {
    /// # Safety
    /// The object is alive.
    #[inline(always)]
    pub(crate) unsafe fn has_instance(&self, object: *mut zend_object) -> bool {
        // SAFETY: the caller's promise.
        unsafe { (*object).ce == self.entry.get() }
    }
}

impl ClassEntry {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> ClassEntry {
        ClassEntry(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline(always)]
    pub(super) fn get(&self) -> *mut zend_class_entry {
        self.0.load(Relaxed)
    }

    pub(super) fn set(&self, entry: *mut zend_class_entry) {
        self.0.store(entry, Relaxed);
    }
}
