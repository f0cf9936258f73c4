//! All that a handle or the request holds for C's sake. A handle that holds nothing has none.
//!
//! The tables are outside PHP's heap, so that moving or dropping what is in them cannot reach `memory_limit` half way.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::{self, ManuallyDrop};
use std::ptr;

use super::class::Class;
use super::slot::{Bytes, HoldKey, Slot};
use super::state::{Holder, Identity, PersistentId, State};
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::zend::api::zend_object;
use crate::zend::{Zval, per_thread};

per_thread! {
    /// Those that have something retired.
    static WAITING: ManuallyDrop<RefCell<Vec<&'static Belongings>>> = ManuallyDrop::new(RefCell::new(Vec::new()));
}

pub(crate) struct Belongings {
    pub holder: Cell<Holder>,
    /// What stays to the end.
    pub scope: Scope,
    /// That of the holder's own C object.
    pub state: Cell<Option<&'static State>>,
    pub persistent: Cell<Option<PersistentId>>,
    tables: RefCell<Tables>,
}

#[derive(Default)]
struct Tables {
    /// Those of views, by class and pointer.
    states: BTreeMap<(usize, usize), &'static State>,
    holds: BTreeMap<HoldKey, &'static Hold>,
    by_content: BTreeMap<u64, HoldKey>,
    /// What waits until no call is using the holder, each with the slot that it was in.
    retired: BTreeMap<HoldKey, Option<&'static Slot>>,
    retired_copies: Vec<(Bytes, &'static Slot)>,
    is_waiting: bool,
    holds_so_far: u64,
}

/// One value that can be let go before the end. It is in PHP's heap.
pub(crate) struct Hold {
    pub key: HoldKey,
    pub kind: Cell<Held>,
    /// It has the value, and ends its token.
    pub scope: Scope,
    pub keeps: Cell<usize>,
    pub slots: Cell<usize>,
    /// A hash by which an equal value finds it.
    pub content: Option<u64>,
    /// Greater for one that was added later.
    pub serial: Cell<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Held {
    Bytes,
    Value,
    /// With the owner that its callback sees, unless that is null.
    Callable(Option<Identity>),
    /// If it `is_ordered`, the holder counts among its children.
    Handle {
        object: *mut zend_object,
        is_ordered: bool,
    },
}

impl Belongings {
    pub const fn new(holder: Holder) -> Belongings {
        let tables = Tables {
            states: BTreeMap::new(),
            holds: BTreeMap::new(),
            by_content: BTreeMap::new(),
            retired: BTreeMap::new(),
            retired_copies: Vec::new(),
            is_waiting: false,
            holds_so_far: 0,
        };
        Belongings {
            holder: Cell::new(holder),
            scope: Scope::new(),
            state: Cell::new(None),
            persistent: Cell::new(None),
            tables: RefCell::new(tables),
        }
    }

    /// For a walk that a fatal error may jump out of, which would leave a `Ref` borrowed for good.
    ///
    /// # Safety
    /// Nothing changes the tables meanwhile.
    unsafe fn tables(&self) -> &Tables {
        // SAFETY: the caller's promise.
        unsafe { &*self.tables.as_ptr() }
    }

    /// # Safety
    /// None is added or removed during the walk.
    pub unsafe fn holds(&self) -> impl Iterator<Item = &'static Hold> {
        // SAFETY: the caller's promise.
        unsafe { self.tables() }.holds.values().copied()
    }

    /// # Safety
    /// None is added or removed during the walk.
    pub unsafe fn states(&self) -> impl Iterator<Item = &'static State> {
        // SAFETY: the caller's promise.
        self.state.get().into_iter().chain(unsafe { self.tables() }.states.values().copied())
    }

    /// All the PHP values in it.
    ///
    /// # Safety
    /// No PHP code runs during the walk.
    pub unsafe fn values(&self) -> impl Iterator<Item = Zval> {
        // SAFETY: the caller's promise.
        let (holds, states) = unsafe { (self.holds(), self.states()) };
        let in_slots = states.flat_map(State::slots).flat_map(Slot::values);
        self.scope.values().chain(holds.flat_map(|hold| hold.scope.values())).chain(in_slots)
    }

    #[inline]
    pub fn own_state(&self, class: &'static Class) -> &'static State {
        self.state.get().unwrap_or_else(|| {
            let state = State::new(Identity { class, pointer: None, holder: self.holder.get() });
            self.state.set(Some(state));
            state
        })
    }

    pub fn state_of_view(&self, class: &'static Class, pointer: Pointer) -> &'static State {
        let key = (class.id(), pointer.addr());
        let known = self.tables.borrow().states.get(&key).copied();
        known.unwrap_or_else(|| {
            let state = State::new(Identity { class, pointer: Some(pointer), holder: self.holder.get() });
            self.tables.borrow_mut().states.insert(key, state);
            state
        })
    }

    pub fn find(&self, key: HoldKey) -> Option<&'static Hold> {
        self.tables.borrow().holds.get(&key).copied()
    }

    pub fn find_by_content(&self, hash: u64) -> Option<&'static Hold> {
        self.find(*self.tables.borrow().by_content.get(&hash)?)
    }

    /// One that `keep` has given this pointer for.
    pub fn find_kept(&self, pointer: usize) -> Option<&'static Hold> {
        let tables = self.tables.borrow();
        tables
            .holds
            .range((pointer, 0)..=(pointer, usize::MAX))
            .map(|(_, hold)| *hold)
            .find(|hold| hold.keeps.get() > 0)
    }

    pub fn add(&self, hold: &'static Hold) {
        let tables = &mut *self.tables.borrow_mut();
        tables.holds_so_far += 1;
        hold.serial.set(tables.holds_so_far);
        tables.holds.insert(hold.key, hold);
        tables.by_content.extend(hold.content.map(|hash| (hash, hold.key)));
    }

    /// Removes it, unless something still needs it.
    pub fn remove_if_unused(&self, hold: &Hold) -> bool {
        let tables = &mut *self.tables.borrow_mut();
        if hold.keeps.get() > 0 || hold.slots.get() > 0 || tables.retired.contains_key(&hold.key) {
            return false;
        }
        tables.holds.remove(&hold.key);
        let own = hold.content.filter(|hash| tables.by_content.get(hash) == Some(&hold.key));
        own.map(|hash| tables.by_content.remove(&hash));
        true
    }

    /// Removes them all, the earliest first.
    pub fn take_holds(&self) -> Vec<&'static Hold> {
        self.take_holds_if(|_| true)
    }

    pub fn take_holds_if(&self, is_chosen: fn(Held) -> bool) -> Vec<&'static Hold> {
        let Tables { holds: all, by_content, retired, .. } = &mut *self.tables.borrow_mut();
        let mut holds: Vec<_> = all.values().copied().filter(|hold| is_chosen(hold.kind.get())).collect();
        all.retain(|_, hold| !is_chosen(hold.kind.get()));
        by_content.retain(|_, key| all.contains_key(key));
        retired.retain(|key, _| all.contains_key(key));
        holds.sort_unstable_by_key(|hold| hold.serial.get());
        holds
    }

    /// The references that the chosen slots held.
    pub fn empty_slots(&self, is_chosen: fn(&Slot) -> bool) -> Vec<Zval> {
        // SAFETY: emptying changes no table.
        let slots = unsafe { self.states() }.flat_map(State::slots);
        slots.filter(|slot| is_chosen(slot)).flat_map(Slot::empty).filter(Zval::is_counted).collect()
    }

    pub fn retire(&'static self, key: HoldKey, slot: Option<&'static Slot>) {
        self.tables.borrow_mut().retired.insert(key, slot);
        self.wait();
    }

    pub fn retire_copy(&'static self, copy: Bytes, slot: &'static Slot) {
        self.tables.borrow_mut().retired_copies.push((copy, slot));
        self.wait();
    }

    fn wait(&'static self) {
        if !mem::replace(&mut self.tables.borrow_mut().is_waiting, true) {
            WAITING.with(|waiting| waiting.borrow_mut().push(self));
        }
    }

    /// Gives all slots back what they have retired, until they are assigned again.
    pub fn spare_retired() {
        let spare = |belongings: &&Belongings| {
            let Tables { holds, retired, retired_copies, .. } = &mut *belongings.tables.borrow_mut();
            let spared;
            (spared, *retired) = std::mem::take(retired).into_iter().partition(|(_, slot)| slot.is_some());
            for (key, slot) in spared {
                let Some((hold, slot)) = holds.get(&key).zip(slot) else { continue };
                hold.slots.set(hold.slots.get() + 1);
                slot.spared.borrow_mut().holds.push(key);
            }
            retired_copies.drain(..).for_each(|(copy, slot)| slot.spared.borrow_mut().copies.push(copy));
        };
        WAITING.with(|waiting| waiting.borrow().iter().for_each(spare));
    }

    #[inline(always)]
    pub fn are_any_waiting() -> bool {
        // SAFETY: nothing that changes the list runs meanwhile.
        WAITING.with(|waiting| !unsafe { &*waiting.as_ptr() }.is_empty())
    }

    pub fn find_waiting(is_wanted: impl Fn(Holder) -> bool) -> Option<&'static Belongings> {
        WAITING.with(|waiting| waiting.borrow().iter().rev().copied().find(|it| is_wanted(it.holder.get())))
    }

    /// One hold that is then retired no more. With none left, it stops waiting.
    pub fn next_retired(&self) -> Option<&'static Hold> {
        let key = self.tables.borrow_mut().retired.pop_first().map(|(key, _)| key);
        if key.is_none() {
            self.stop_waiting();
        }
        self.find(key?)
    }

    pub fn stop_waiting(&self) {
        let tables = &mut *self.tables.borrow_mut();
        tables.retired_copies = Vec::new();
        if mem::take(&mut tables.is_waiting) {
            WAITING.with(|waiting| waiting.borrow_mut().retain(|other| !ptr::eq(*other, self)));
        }
    }

    /// Gives `heir` the states, the scope, and what is retired. `pointer` is that of the own state.
    pub fn hand_over(&self, heir: &'static Belongings, pointer: Pointer) {
        heir.scope.absorb(&self.scope);
        let Tables { states, retired, retired_copies, .. } = &mut *self.tables.borrow_mut();
        for state in self.state.take().into_iter().chain(mem::take(states).into_values()) {
            let identity = state.identity.get().moved_to(heir, pointer);
            state.identity.set(identity);
            let states = &mut heir.tables.borrow_mut().states;
            // One of an earlier C object at that address must still be freed, under a key that no class has.
            let stale = states.insert((identity.class.id(), identity.pointer.unwrap_or(pointer).addr()), state);
            states.extend(stale.map(|stale| ((0, ptr::from_ref(stale).addr()), stale)));
        }
        mem::take(retired).into_iter().for_each(|(key, slot)| heir.retire(key, slot));
        mem::take(retired_copies).into_iter().for_each(|(copy, slot)| heir.retire_copy(copy, slot));
    }

    pub fn set_holder(&self, holder: Holder) {
        self.holder.set(holder);
        // SAFETY: this changes no table.
        unsafe { self.states() }.for_each(|state| state.identity.set(Identity { holder, ..state.identity.get() }));
    }

    /// Frees the states and the tables.
    ///
    /// # Safety
    /// The slots are empty, there are no holds, and nothing uses a state any more.
    pub unsafe fn clear(&self) {
        self.stop_waiting();
        let states = self.tables.take().states;
        // SAFETY: the caller's promise.
        self.state.take().into_iter().chain(states.into_values()).for_each(|state| unsafe { state.free() });
    }

    /// Frees the memory of the list of those that wait.
    pub fn forget_waiting() {
        WAITING.with(|waiting| waiting.take());
    }
}

impl Identity {
    /// `pointer` is that of its holder so far.
    pub fn moved_to(self, heir: &Belongings, pointer: Pointer) -> Identity {
        Identity { pointer: self.pointer.or(Some(pointer)), holder: heir.holder.get(), ..self }
    }
}
