//! What a handle has in front of its `zend_object`.

use std::cell::{Cell, UnsafeCell};
use std::mem::offset_of;
use std::{iter, ptr};

use super::belongings::Belongings;
use super::class::{ANONYMOUS, Class, Free};
use super::slot::HoldKey;
use super::state::{Holder, State};
use crate::memory::raw::{NULL, Pointer};
use crate::zend::api::{self, zend_object};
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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// PHP has made the object, and is yet to call its constructor.
    Unmade,
    Making,
    Made,
    /// It is closed, and the call that takes it or the `free` is still running.
    Closing,
    /// It looks closed, and has its pointer hidden for good.
    Withheld,
}

#[repr(C)]
pub(super) struct Object {
    pub belongings: Cell<Option<&'static Belongings>>,
    /// The handles that this one keeps alive.
    pub parents: Cell<*mut Link>,
    /// A view's owner, or an estate's heir.
    pub stands_for: Cell<Option<&'static Object>>,
    /// Null unless it must end when a callback returns.
    pub lease: Cell<*mut Lease>,
    pub class: Cell<&'static Class>,
    pub role: Cell<Role>,
    pub phase: Cell<Phase>,
    /// PHP has let go of the object, and it waits only for its children.
    pub abandoned: Cell<bool>,
    /// How many fields of its C object point to the memory of a running body.
    pub lent_fields: Cell<u16>,
    pub children: Cell<u32>,
    /// How many of those only inherited it, and so do not keep it from being taken.
    pub loose_children: Cell<u32>,
    /// How many handles keep it, or the request.
    pub keepers: Cell<u32>,
    /// How many running calls are using it.
    pub pins: Cell<u32>,
    /// How many running bodies are keeping it from script code, and its pointer meanwhile.
    pub hidings: Cell<u32>,
    pub hidden: Cell<Pointer>,
    /// A vector's number of elements.
    pub length: Cell<usize>,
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
    pub fn closed(class: &'static Class) -> Object {
        Object {
            belongings: Cell::new(None),
            parents: Cell::new(ptr::null_mut()),
            stands_for: Cell::new(None),
            lease: Cell::new(ptr::null_mut()),
            class: Cell::new(class),
            role: Cell::new(Role::Owner),
            phase: Cell::new(Phase::Unmade),
            abandoned: Cell::new(false),
            lent_fields: Cell::new(0),
            children: Cell::new(0),
            loose_children: Cell::new(0),
            keepers: Cell::new(0),
            pins: Cell::new(0),
            hidings: Cell::new(0),
            hidden: Cell::new(NULL),
            length: Cell::new(0),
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

    #[inline]
    pub fn as_zval(&self) -> Zval {
        Zval::object(self.php.get())
    }

    /// A counted reference.
    #[inline]
    pub fn shared(&self) -> Zval {
        // SAFETY: the object is alive.
        unsafe { self.as_zval().shared() }
    }

    pub fn is(&self, other: &Object) -> bool {
        ptr::eq(self, other)
    }

    pub fn is_open(&self) -> bool {
        !self.pointer.get().is_null() || (!self.hidden.get().is_null() && self.phase.get() != Phase::Withheld)
    }

    /// Its pointer, hidden or not.
    pub fn address(&self) -> Pointer {
        if self.pointer.get().is_null() { self.hidden.get() } else { self.pointer.get() }
    }

    /// What a hold of it is found by.
    pub fn hold_key(&self) -> HoldKey {
        (self.address().addr(), self.php.get().addr())
    }

    /// Whether PHP frees it whatever happens now, so that no script may get it.
    #[inline]
    pub fn is_doomed(&self) -> bool {
        // SAFETY: the object is alive.
        self.abandoned.get() || unsafe { api::is_condemned(&*self.php.get()) }
    }

    /// What its end must call. A struct in the object is only something to free once its constructor has returned.
    pub fn free(&self) -> Option<Free> {
        let Class { free, members, .. } = self.class.get();
        let is_unfinished = members.has_struct && matches!(self.phase.get(), Phase::Making | Phase::Withheld);
        free.filter(|_| self.role.get() == Role::Owner && !is_unfinished)
    }

    /// That of an open owner of exactly this class, as nearly every handle with a state is.
    #[inline(always)]
    pub fn state_if_plain(&self, class: &Class) -> Option<&'static State> {
        // SAFETY: the object is alive.
        let is_exact = unsafe { (*self.php.get()).ce } == class.entry.get();
        let is_plain = is_exact && self.role.get() == Role::Owner && !self.pointer.get().is_null();
        self.belongings.get().filter(|_| is_plain)?.state.get()
    }

    #[inline]
    pub fn own_belongings(&self) -> &'static Belongings {
        self.belongings.get().unwrap_or_else(|| {
            let belongings = Box::leak(Box::new(Belongings::new(Holder::Handle(self.php.get()))));
            self.belongings.set(Some(belongings));
            belongings
        })
    }

    /// # Safety
    /// As for [`Belongings::clear`], and its scope is empty.
    pub unsafe fn drop_belongings(&self) {
        let Some(belongings) = self.belongings.take() else { return };
        // SAFETY: the caller's promise, and they were a `Box`.
        unsafe {
            belongings.clear();
            drop(Box::from_raw(ptr::from_ref(belongings).cast_mut()));
        }
    }

    #[inline]
    pub fn reference_count(&self) -> u32 {
        // SAFETY: the object is alive.
        unsafe { (*self.php.get()).gc.refcount }
    }

    /// The latest first. The handles that it keeps are not among them.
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
    #[inline]
    pub fn keeper(&'static self) -> &'static Object {
        iter::successors(Some(self), |object| object.stands_for.get()).last().unwrap_or(self)
    }

    /// Whether psi knows when its C object ends. An `object` and a loan can outlive their handles.
    pub fn bounds_its_pointer(&self) -> bool {
        self.role.get() == Role::Owner && !ptr::eq(self.class.get().entry, &ANONYMOUS)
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
