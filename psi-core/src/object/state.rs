//! The slots, the C state and the token of one C object, and its struct if that lives in the object.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{alloc, ptr, slice};

use super::class::Class;
use super::slot::Slot;
use crate::memory::raw::{NULL, Pointer};
use crate::memory::token::{self, Referent};
use crate::zend::api::zend_object;
use crate::zend::heap;

/// Any handle may become persistent, or be given to one that is, once C has the address of its state.
static OUTLIVE_REQUESTS: AtomicBool = AtomicBool::new(false);

/// That of a persistent object, among those of its thread.
pub(crate) type PersistentId = u64;

/// Which C object is meant, without holding a handle to it: a view would keep its owner from closing.
#[derive(Clone, Copy)]
pub(crate) struct Identity {
    pub class: &'static Class,
    /// `None` for the holder's own, whatever that is by now.
    pub pointer: Option<Pointer>,
    pub holder: Holder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Holder {
    /// It has this among its belongings, and so outlives it.
    Handle(*mut zend_object),
    Request,
    /// A persistent object that has no handle in this request.
    Parked(PersistentId),
}

/// Its slots and its bytes follow it in one allocation, which never moves.
pub(crate) struct State {
    pub identity: Cell<Identity>,
    bytes: Pointer,
    /// The process that made it, if its class asks.
    pub process: u32,
    token: Cell<Pointer>,
}

pub(crate) fn let_states_outlive_requests() {
    OUTLIVE_REQUESTS.store(true, Relaxed);
}

pub(super) fn may_outlive_requests() -> bool {
    OUTLIVE_REQUESTS.load(Relaxed)
}

impl Identity {
    pub fn is_same(self, other: Identity) -> bool {
        let key = |it: Identity| (it.class.id(), it.class.c_type.pointee, it.pointer, it.holder);
        key(self) == key(other)
    }
}

impl State {
    fn layout(class: &Class) -> alloc::Layout {
        let size =
            size_of::<State>() + class.members.slots * size_of::<Slot>() + class.members.align + class.members.size;
        alloc::Layout::from_size_align(size, align_of::<State>()).expect("the compiler limits the size")
    }

    /// It lives until [`State::free`].
    pub fn new(identity: Identity) -> &'static State {
        let (members, layout) = (identity.class.members, State::layout(identity.class));
        // SAFETY: the memory has room for the state, the slots, the padding and the bytes.
        unsafe {
            let memory =
                if OUTLIVE_REQUESTS.load(Relaxed) { alloc::alloc(layout) } else { heap::allocate(layout.size()) };
            if memory.is_null() {
                alloc::handle_alloc_error(layout);
            }
            let (state, slots) = (memory.cast::<State>(), memory.add(size_of::<State>()).cast::<Slot>());
            (0..members.slots).for_each(|index| slots.add(index).write(Slot::new()));
            let after = slots.add(members.slots).cast::<u8>();
            let bytes = after.add(after.align_offset(members.align));
            bytes.write_bytes(0, members.size);
            let process = if members.notes_process { std::process::id() } else { 0 };
            state.write(State { identity: Cell::new(identity), bytes, process, token: Cell::new(NULL) });
            &*state
        }
    }

    /// # Safety
    /// Its slots are empty, and it is not used again.
    pub unsafe fn free(&self) {
        self.revoke_token();
        let (memory, layout) = (ptr::from_ref(self).cast_mut(), State::layout(self.identity.get().class));
        // SAFETY: the caller's promise, and `new` chose the allocator in the same way.
        unsafe {
            ptr::from_ref(self.slots()).cast_mut().drop_in_place();
            if OUTLIVE_REQUESTS.load(Relaxed) { alloc::dealloc(memory.cast(), layout) } else { heap::free(memory) }
        }
    }

    #[inline]
    pub fn slots(&self) -> &[Slot] {
        // SAFETY: `new` put them there.
        unsafe { slice::from_raw_parts(ptr::from_ref(self).add(1).cast(), self.identity.get().class.members.slots) }
    }

    /// Those that are this class's own, and not its ancestors'.
    #[inline(always)]
    pub fn bytes_of(&self, class: &Class) -> Pointer {
        self.bytes.wrapping_add(class.members.start)
    }

    pub fn token(&self) -> Pointer {
        if self.token.get().is_null() {
            // SAFETY: `free` revokes it.
            self.token.set(unsafe { token::issue(Referent::State(ptr::from_ref(self).cast())) });
        }
        self.token.get()
    }

    pub fn revoke_token(&self) {
        if !self.token.get().is_null() {
            token::revoke(self.token.replace(NULL));
        }
    }

    /// The state is good until PHP code runs.
    #[inline(always)]
    pub fn of_token(pointer: Pointer) -> Option<&'static State> {
        let Referent::State(state) = token::look_up(pointer)? else { return None };
        // SAFETY: `token` issued it, and `free` has not revoked it.
        Some(unsafe { &*state.cast() })
    }
}
