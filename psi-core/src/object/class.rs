//! Handle classes, and the C types that they wrap.

use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::Relaxed};
use std::{iter, ptr};

use crate::fault::throw::{Outcome, unlikely};
use crate::memory::raw::Pointer;
use crate::value::input::Input;
use crate::zend::api::{zend_class_entry, zend_object};
use crate::zend::classes::Behaviour;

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
    pub parent: Option<&'static Class>,
    /// Zero unless it is a vector.
    pub element_size: usize,
}

/// A type that stands for a class, so that functions can be made for it.
pub trait Described: 'static {
    const CLASS: &'static Class;
}

/// What each handle of a class has beside its pointer. Its own come after those of its ancestors.
#[derive(Clone, Copy)]
pub struct Members {
    pub first_slot: usize,
    pub slots: usize,
    /// Where its struct starts, if that lives in the object, and then its C state.
    pub start: usize,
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
    behaviour: AtomicPtr<Behaviour>,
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
    pub const NONE: Members = Members {
        first_slot: 0,
        slots: 0,
        start: 0,
        size: 0,
        align: 1,
        has_struct: false,
        notes_process: false,
        retires: false,
    };

    pub const fn after(self, parent: Members) -> Members {
        let start = parent.size.next_multiple_of(self.align);
        Members {
            first_slot: parent.slots,
            slots: parent.slots + self.slots,
            start,
            size: start + self.size,
            align: if parent.align > self.align { parent.align } else { self.align },
            has_struct: self.has_struct,
            notes_process: parent.notes_process || self.notes_process,
            retires: parent.retires || self.retires,
        }
    }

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

    /// The same at compile time, for a class of another block.
    const fn fits(&self, other: &CType) -> bool {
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
        is_same(self.pointee, other.pointee)
            || is_same(self.pointee, CType::VOID.pointee)
            || is_same(other.pointee, CType::VOID.pointee)
    }
}

impl Class {
    pub const fn anonymous(c_type: &'static CType) -> Class {
        Class {
            name: c"",
            c_type,
            free: None,
            entry: &ANONYMOUS,
            members: Members::NONE,
            parent: None,
            element_size: 0,
        }
    }

    #[inline(always)]
    pub const fn is_vector(&self) -> bool {
        self.element_size > 0
    }

    /// Whether a pointer of this type can become one of its handles.
    pub const fn can_wrap(&self, c_type: &CType) -> bool {
        self.c_type.fits(c_type) && !self.is_vector()
    }

    /// Whether C can get its handles for this type.
    pub const fn converts_to(&self, c_type: &CType) -> bool {
        self.c_type.fits(c_type) || matches!(self.parent, Some(parent) if parent.converts_to(c_type))
    }

    /// Itself, and then its ancestors.
    #[inline]
    pub(crate) fn lineage(&self) -> impl Iterator<Item = &Class> {
        iter::successors(Some(self), |class| class.parent)
    }

    #[inline]
    pub(crate) fn root(&self) -> &Class {
        self.lineage().last().unwrap_or(self)
    }

    #[inline]
    pub(crate) fn is_a(&self, other: &Class) -> bool {
        self.id() == other.id() || self.lineage().any(|class| class.id() == other.id())
    }

    /// Whether the constructors of an ancestor make what its own methods expect.
    pub(crate) fn is_made_like(&self, ancestor: &Class) -> bool {
        (self.c_type.pointee, self.members.has_struct) == (ancestor.c_type.pointee, ancestor.members.has_struct)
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
        // SAFETY: the caller's promise, and a class with objects has been linked to its parent.
        unsafe {
            let mut class = (*object).ce;
            while class != self.entry.get() {
                class = unlikely((*class).__bindgen_anon_1.parent);
                if class.is_null() {
                    return false;
                }
            }
        }
        true
    }
}

impl ClassEntry {
    #[expect(clippy::new_without_default, reason = "only statics are made")]
    pub const fn new() -> ClassEntry {
        ClassEntry {
            php: AtomicPtr::new(ptr::null_mut()),
            behaviour: AtomicPtr::new(ptr::null_mut()),
            is_indexed: AtomicBool::new(false),
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> *mut zend_class_entry {
        self.php.load(Relaxed)
    }

    #[inline(always)]
    pub(crate) fn behaviour(&self) -> *mut Behaviour {
        self.behaviour.load(Relaxed)
    }

    pub(crate) fn set(&self, entry: *mut zend_class_entry, behaviour: *mut Behaviour) {
        self.php.store(entry, Relaxed);
        self.behaviour.store(behaviour, Relaxed);
    }

    #[inline(always)]
    pub(super) fn is_indexed(&self) -> bool {
        self.is_indexed.load(Relaxed)
    }

    pub(crate) fn index(&self) {
        self.is_indexed.store(true, Relaxed);
    }
}
