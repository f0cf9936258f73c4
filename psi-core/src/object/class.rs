//! Handle classes, and the C types that they wrap.

use std::ffi::CStr;
use std::ptr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::Relaxed};

use crate::fault::throw::Outcome;
use crate::memory::raw::Pointer;
use crate::value::input::Input;
use crate::zend::api::{zend_class_entry, zend_object};

#[derive(Clone, Copy)]
pub enum Free {
    Function(unsafe fn(Pointer)),
    /// `free do`. It gets the handle, which is closed, and the pointer that that had.
    Body(unsafe fn(Input, Pointer) -> Outcome),
}

pub struct Class {
    pub name: &'static CStr,
    pub c_type: &'static CType,
    pub free: Option<Free>,
    pub entry: &'static ClassEntry,
    pub members: Members,
}

/// What each handle of a class has beside its pointer.
#[derive(Clone, Copy)]
pub struct Members {
    pub slots: usize,
    /// Of the struct, if that lives in the object, and then the C state.
    pub size: usize,
    pub align: usize,
    pub has_struct: bool,
    /// Whether `forked()` is asked of it.
    pub notes_process: bool,
    /// Whether what it holds may wait for the end of a call to be let go.
    pub retires: bool,
}

/// Set anew at each start-up, of which one process can see several.
pub struct ClassEntry {
    php: AtomicPtr<zend_class_entry>,
    /// Whether its handles can be found by their pointers.
    is_indexed: AtomicBool,
}

/// A pointer type.
pub struct CType {
    /// As it was written.
    pub name: &'static str,
    /// What it points to, without typedefs or qualifiers.
    pub pointee: &'static str,
}

/// The class of `object` handles.
pub(crate) static ANONYMOUS: ClassEntry = ClassEntry::new();

impl Members {
    pub const NONE: Members =
        Members { slots: 0, size: 0, align: 1, has_struct: false, notes_process: false, retires: false };

    #[inline]
    pub(crate) fn are_any(&self) -> bool {
        self.slots > 0 || self.size > 0 || self.has_struct || self.notes_process
    }
}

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
    pub const fn anonymous(c_type: &'static CType) -> Class {
        Class { name: c"", c_type, free: None, entry: &ANONYMOUS, members: Members::NONE }
    }

    /// A constant can have several addresses, but its entry has one.
    #[inline]
    pub(crate) fn id(&self) -> usize {
        ptr::from_ref(self.entry).addr()
    }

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
        ClassEntry { php: AtomicPtr::new(ptr::null_mut()), is_indexed: AtomicBool::new(false) }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> *mut zend_class_entry {
        self.php.load(Relaxed)
    }

    pub(super) fn set(&self, entry: *mut zend_class_entry) {
        self.php.store(entry, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_indexed(&self) -> bool {
        self.is_indexed.load(Relaxed)
    }

    pub(crate) fn index(&self) {
        self.is_indexed.store(true, Relaxed);
    }
}
