//! The persistent objects of one thread. Between requests each is *parked*: it has its belongings, and no handle.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::c_void;

use super::belongings::{Belongings, Held};
use super::class::Class;
use super::header::{Object, Role};
use super::state::{Holder, PersistentId, State};
use crate::memory::raw::Pointer;
use crate::zend::api;

/// One call of a persistent function.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Call {
    pub function: usize,
    pub process: u32,
    pub this: Option<PersistentId>,
    pub arguments: Vec<u8>,
}

#[derive(Clone)]
pub(super) struct Persistent {
    pub class: &'static Class,
    pub role: Role,
    pub pointer: Pointer,
    pub belongings: &'static Belongings,
    pub parents: Vec<PersistentId>,
    /// Each with how often it is kept.
    pub kept: Vec<(PersistentId, usize)>,
    pub handle: Option<&'static Object>,
    /// Whether this has a reference to the handle, so that all calls of a request get the same.
    pub holds_handle: bool,
}

#[derive(Default)]
pub(super) struct Registry {
    pub objects: BTreeMap<PersistentId, Persistent>,
    pub calls: BTreeMap<Call, PersistentId>,
    pub made_so_far: u64,
}

/// `change` neither runs PHP code nor uses its heap.
pub(super) fn with_registry<T>(change: impl FnOnce(&mut Registry) -> T) -> T {
    // SAFETY: this is one of PHP's threads, whose data is null or a registry.
    let registry = unsafe {
        let data = &mut *api::psi_thread_data();
        if data.is_null() {
            *data = Box::into_raw(Box::<RefCell<Registry>>::default()).cast();
        }
        &*data.cast::<RefCell<Registry>>()
    };
    change(&mut registry.borrow_mut())
}

impl Persistent {
    pub fn needs(&self, other: PersistentId) -> bool {
        self.parents.contains(&other) || self.kept.iter().any(|(kept, _)| *kept == other)
    }
}

impl Registry {
    /// # Safety
    /// `data` is that of a thread that has ended.
    pub unsafe fn take(data: *mut c_void) -> Registry {
        // SAFETY: the caller's promise.
        if data.is_null() {
            Registry::default()
        } else {
            unsafe { Box::from_raw(data.cast::<RefCell<Registry>>()) }.take()
        }
    }

    /// Removes it after the parked ones that need it, and returns them all in that order.
    pub fn evict(&mut self, id: PersistentId) -> Vec<Persistent> {
        let (mut evicted, mut path) = (Vec::new(), vec![id]);
        while let Some(&last) = path.last() {
            match self.objects.iter().rev().find(|(_, other)| other.handle.is_none() && other.needs(last)) {
                Some((&dependent, _)) => path.push(dependent),
                None => evicted.extend(path.pop().and_then(|id| self.objects.remove(&id))),
            }
        }
        evicted.iter().for_each(|object| object.belongings.persistent.set(None));
        self.calls.retain(|_, id| self.objects.contains_key(id));
        evicted
    }
}

impl Object {
    #[inline]
    pub fn persistent_id(&self) -> Option<PersistentId> {
        self.belongings.get()?.persistent.get()
    }

    /// The persistent objects that it descends from and keeps, unless C may point to anything that ends with the request.
    pub fn lasting_needs(&self) -> Option<(Vec<PersistentId>, Vec<(PersistentId, usize)>)> {
        let (belongings, mut kept) = (self.belongings.get()?, Vec::new());
        // SAFETY: this only reads.
        let (holds, states) = unsafe { (belongings.holds(), belongings.states()) };
        if !belongings.scope.is_empty() || states.flat_map(State::slots).any(|slot| slot.is_lent.get()) {
            return None;
        }
        for hold in holds.filter(|hold| hold.keeps.get() + hold.slots.get() > 0) {
            match hold.kind.get() {
                Held::Value | Held::Callable(_) => {}
                Held::Handle { object, is_ordered: true } => {
                    // SAFETY: the hold keeps it alive.
                    kept.push((unsafe { Object::of(object) }.persistent_id()?, hold.keeps.get().max(1)))
                }
                Held::Bytes | Held::Handle { .. } => return None,
            }
        }
        Some((self.parents().map(Object::persistent_id).collect::<Option<_>>()?, kept))
    }

    /// Takes the belongings, which hold no PHP values any more, from a handle that is ending.
    pub fn park(&self, id: PersistentId, (parents, kept): (Vec<PersistentId>, Vec<(PersistentId, usize)>)) {
        self.belongings.take().into_iter().for_each(|belongings| belongings.set_holder(Holder::Parked(id)));
        with_registry(|registry| {
            registry.objects.entry(id).and_modify(|own| {
                *own = Persistent { parents, kept, handle: None, holds_handle: false, ..own.clone() }
            });
        });
    }
}
