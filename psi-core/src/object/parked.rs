//! The persistent objects of one thread. Between requests each is *parked*: it has its belongings, and no handle.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::c_void;

use super::belongings::{Belongings, Held, Hold};
use super::class::Class;
use super::header::{Object, Role};
use super::slot::Slot;
use super::state::{Holder, PersistentId, State};
use crate::memory::raw::Pointer;
use crate::zend::api;

/// One call of a persistent function.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Call {
    pub function: usize,
    pub process: u32,
    pub this: Option<PersistentId>,
    pub arguments: Vec<u8>,
}

pub(super) struct Persistent {
    pub class: &'static Class,
    pub role: Role,
    pub pointer: Pointer,
    pub belongings: &'static Belongings,
    pub needs: Needs,
    /// Those that give it.
    pub calls: Vec<Call>,
    pub handle: Option<&'static Object>,
    /// Whether this has a reference to the handle, so that all calls of a request get the same.
    pub holds_handle: bool,
}

/// The persistent objects that a parked one must be freed before.
#[derive(Clone, Default)]
pub(super) struct Needs {
    pub parents: Vec<PersistentId>,
    /// Each with how often it is kept.
    pub kept: Vec<(PersistentId, usize)>,
    pub in_slots: Vec<(PersistentId, &'static Slot)>,
}

#[derive(Default)]
pub(super) struct Registry {
    pub objects: BTreeMap<PersistentId, Persistent>,
    pub calls: BTreeMap<Call, PersistentId>,
    pub made_so_far: u64,
    /// Each object, and a parked one that needs it.
    needed_by: BTreeSet<(PersistentId, PersistentId)>,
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

/// All that `first` leads to, once each, and then `first`. Without recursion: a chain can be long.
fn deepest_first<I: Iterator<Item = PersistentId>>(
    first: PersistentId,
    next: impl Fn(PersistentId) -> I,
) -> Vec<PersistentId> {
    let (mut order, mut visited, mut work) = (Vec::new(), BTreeSet::new(), vec![(first, false)]);
    while let Some((id, is_due)) = work.pop() {
        if is_due {
            order.push(id);
        } else if visited.insert(id) {
            work.push((id, true));
            work.extend(next(id).map(|other| (other, false)));
        }
    }
    order
}

impl Needs {
    pub fn held(&self) -> impl Iterator<Item = PersistentId> {
        self.kept.iter().map(|(id, _)| *id).chain(self.in_slots.iter().map(|(id, _)| *id))
    }

    fn all(&self) -> impl Iterator<Item = PersistentId> {
        self.parents.iter().copied().chain(self.held())
    }
}

impl Registry {
    /// # Safety
    /// `data` is that of a thread that has ended.
    pub unsafe fn take(data: *mut c_void) -> Registry {
        if data.is_null() {
            Registry::default()
        } else {
            // SAFETY: the caller's promise.
            unsafe { Box::from_raw(data.cast::<RefCell<Registry>>()) }.take()
        }
    }

    /// The parked objects that need it.
    pub fn dependents(&self, id: PersistentId) -> impl DoubleEndedIterator<Item = PersistentId> {
        self.needed_by.range((id, 0)..=(id, PersistentId::MAX)).map(|(_, dependent)| *dependent)
    }

    /// It and the parked objects that it needs, each after those that it needs itself.
    pub fn parked_needs(&self, id: PersistentId) -> Vec<PersistentId> {
        let is_parked = |id: &PersistentId| self.objects.get(id).is_some_and(|own| own.handle.is_none());
        deepest_first(id, |id| self.objects.get(&id).into_iter().flat_map(|own| own.needs.all()).filter(is_parked))
    }

    /// Those with handles that descend from it, each after its own children, and the latest first.
    pub fn descendants(&self, id: PersistentId) -> Vec<PersistentId> {
        let mut links = BTreeSet::new();
        for (&child, own) in &self.objects {
            let parents = own.handle.into_iter().flat_map(Object::parents).filter_map(Object::persistent_id);
            links.extend(parents.map(|parent| (parent, child)));
        }
        let mut all = deepest_first(id, |id| links.range((id, 0)..=(id, PersistentId::MAX)).map(|(_, child)| *child));
        all.pop();
        all
    }

    pub fn set_needs(&mut self, id: PersistentId, needs: Needs) {
        let Some(own) = self.objects.get_mut(&id) else { return };
        own.needs.all().for_each(|needed| _ = self.needed_by.remove(&(needed, id)));
        self.needed_by.extend(needs.all().map(|needed| (needed, id)));
        own.needs = needs;
    }

    /// Removes it after the parked ones that need it, and returns them all in that order.
    pub fn evict(&mut self, id: PersistentId) -> Vec<Persistent> {
        let (mut evicted, mut path) = (Vec::new(), vec![id]);
        while let Some(&last) = path.last() {
            let dependent = self.dependents(last).next_back();
            path.extend(dependent);
            if dependent.is_none() {
                self.set_needs(last, Needs::default());
                evicted.extend(path.pop().and_then(|id| self.objects.remove(&id)));
            }
        }
        for object in &evicted {
            object.belongings.persistent.set(None);
            object.calls.iter().for_each(|call| _ = self.calls.remove(call));
        }
        evicted
    }
}

impl Object {
    #[inline]
    pub fn persistent_id(&self) -> Option<PersistentId> {
        self.belongings.get()?.persistent.get()
    }

    /// `None` if C may point to anything that ends with the request.
    pub fn lasting_needs(&self) -> Option<Needs> {
        let (belongings, mut needs) = (self.belongings.get()?, Needs::default());
        // SAFETY: this only reads, and a hold keeps its handle alive.
        unsafe {
            let id_of = |hold: &Hold| match hold.kind.get() {
                Held::Handle { object, is_ordered: true } => Object::of(object).persistent_id(),
                _ => None,
            };
            for slot in belongings.states().flat_map(State::slots) {
                if slot.is_lent.get() || !slot.spared.borrow().is_empty() {
                    return None;
                }
                if let Some(hold) = slot.hold.get().and_then(|key| belongings.find(key)) {
                    needs.in_slots.push((id_of(hold)?, slot));
                }
            }
            for hold in belongings.holds().filter(|hold| hold.keeps.get() > 0) {
                if !matches!(hold.kind.get(), Held::Value | Held::Callable(_)) {
                    needs.kept.push((id_of(hold)?, hold.keeps.get()));
                }
            }
        }
        needs.parents = self.parents().map(Object::persistent_id).collect::<Option<_>>()?;
        belongings.scope.is_empty().then_some(needs)
    }

    /// Takes the belongings, which hold no PHP values any more, from a handle that is ending.
    pub fn park(&self, id: PersistentId, needs: Needs) {
        self.belongings.take().into_iter().for_each(|belongings| belongings.set_holder(Holder::Parked(id)));
        with_registry(|registry| {
            registry.set_needs(id, needs);
            registry.objects.entry(id).and_modify(|own| (own.handle, own.holds_handle) = (None, false));
        });
    }
}
