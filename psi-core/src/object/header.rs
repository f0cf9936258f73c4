//! What a handle has in front of its `zend_object`.

use std::cell::{Cell, UnsafeCell};
use std::mem::offset_of;
use std::{iter, ptr};

use super::class::{ANONYMOUS, CType, Free};
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::Scope;
use crate::zend::api::{zend_class_entry, zend_object};
use crate::zend::{Zval, heap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// `to_object`: frees its pointer.
    Owner,
    /// `to_view`: lives off its parent.
    View,
    /// A callback's argument: closed when the callback returns.
    Loan,
    /// Taken, and kept alive by its heirs for the sake of what it kept.
    Estate,
}

#[repr(C)]
pub(super) struct Object {
    pub kept: Scope,
    /// The handles that this one keeps alive.
    pub parents: Cell<*mut Link>,
    /// A view's owner, or an estate's heir.
    pub stands_for: Cell<Option<&'static Object>>,
    /// Null unless it must end when a callback returns.
    pub lease: Cell<*mut Lease>,
    pub c_type: Cell<&'static CType>,
    pub free: Cell<Option<Free>>,
    pub role: Cell<Role>,
    /// PHP has let go of the object, and it waits only for its children.
    pub abandoned: Cell<bool>,
    /// How many fields of its C object point to the memory of a running body.
    pub lent_fields: Cell<u16>,
    pub children: Cell<u32>,
    /// How many of those only inherited it, and so do not keep it from being taken.
    pub loose_children: Cell<u32>,
    /// How many running calls are using it.
    pub pins: Cell<u32>,
    /// How many running bodies are keeping it from script code, and its pointer meanwhile.
    pub hidings: Cell<u32>,
    pub hidden: Cell<Pointer>,
    /// Null once closed, and while hidden.
    pub pointer: Cell<Pointer>,
    pub php: UnsafeCell<zend_object>,
}

/// It holds a reference to the parent, and counts among its children.
pub(super) struct Link {
    pub parent: &'static Object,
    pub next: *mut Link,
    pub is_loose: bool,
}

/// A place in the ring of a loan and all that descends from it, in the order of their making. It holds no reference.
pub(super) struct Lease {
    pub object: &'static Object,
    pub loan: *mut Lease,
    /// Greater for a loan that was made later, and so ends sooner.
    pub serial: u64,
    pub previous: *mut Lease,
    pub next: *mut Lease,
}

impl Object {
    pub fn closed() -> Object {
        Object {
            kept: Scope::new(),
            parents: Cell::new(ptr::null_mut()),
            stands_for: Cell::new(None),
            lease: Cell::new(ptr::null_mut()),
            c_type: Cell::new(&CType::VOID),
            free: Cell::new(None),
            role: Cell::new(Role::Owner),
            abandoned: Cell::new(false),
            lent_fields: Cell::new(0),
            children: Cell::new(0),
            loose_children: Cell::new(0),
            pins: Cell::new(0),
            hidings: Cell::new(0),
            hidden: Cell::new(NULL),
            pointer: Cell::new(NULL),
            // SAFETY: it is integers and pointers.
            php: unsafe { std::mem::zeroed() },
        }
    }

    /// # Safety
    /// `object` is a handle that stays alive while this is used.
    #[inline(always)]
    pub unsafe fn of(object: *mut zend_object) -> &'static Object {
        // SAFETY: a handle's `zend_object` is the last field of an `Object`.
        unsafe { &*object.byte_sub(offset_of!(Object, php)).cast() }
    }

    pub fn as_zval(&self) -> Zval {
        Zval::object(self.php.get())
    }

    /// A counted reference.
    pub fn shared(&self) -> Zval {
        // SAFETY: the object is alive.
        unsafe { self.as_zval().shared() }
    }

    pub fn is(&self, other: &Object) -> bool {
        ptr::eq(self, other)
    }

    pub fn is_open(&self) -> bool {
        !self.pointer.get().is_null() || !self.hidden.get().is_null()
    }

    pub fn class(&self) -> *mut zend_class_entry {
        // SAFETY: the object is alive.
        unsafe { (*self.php.get()).ce }
    }

    pub fn reference_count(&self) -> u32 {
        // SAFETY: the object is alive.
        unsafe { (*self.php.get()).gc.refcount }
    }

    /// The latest first.
    pub fn parents(&self) -> impl Iterator<Item = &'static Object> {
        self.links().map(|link| link.parent)
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        // SAFETY: links live as long as their child.
        let follow = |link: *mut Link| unsafe { link.as_ref() };
        iter::successors(follow(self.parents.get()), move |link| follow(link.next))
    }

    /// # Safety
    /// `link` is unused memory from the heap.
    pub unsafe fn link_to(&self, parent: &'static Object, link: *mut Link, is_loose: bool) {
        // SAFETY: the caller's promise.
        unsafe { link.write(Link { parent, next: self.parents.replace(link), is_loose }) };
        parent.loose_children.set(parent.loose_children.get() + u32::from(is_loose));
        parent.children.set(parent.children.get() + 1);
        parent.shared();
    }

    pub fn loosen_links(&self) {
        let mut next = self.parents.get();
        // SAFETY: links live as long as their child.
        while let Some(link) = unsafe { next.as_mut() } {
            let was_loose = std::mem::replace(&mut link.is_loose, true);
            link.parent.loose_children.set(link.parent.loose_children.get() + u32::from(!was_loose));
            next = link.next;
        }
    }

    /// The handle whose end is the end of this one's C object.
    pub fn keeper(&'static self) -> &'static Object {
        iter::successors(Some(self), |object| object.stands_for.get()).last().unwrap_or(self)
    }

    /// Whether psi knows when its C object ends. An `object` and a loan can outlive their handles.
    pub fn bounds_its_pointer(&self) -> bool {
        self.role.get() == Role::Owner && self.class() != ANONYMOUS.get()
    }

    pub fn end_lease(&self) {
        // SAFETY: a lease and its neighbours live until they end.
        unsafe {
            let lease = self.lease.replace(ptr::null_mut());
            if let Some(&Lease { previous, next, .. }) = lease.as_ref() {
                ((*previous).next, (*next).previous) = (next, previous);
                heap::free(lease);
            }
        }
    }
}
