//! What a body does with slots and C state.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::{ptr, slice};

use super::argument;
use super::belongings::Held;
use super::class::Class;
use super::handle::Handle;
use super::header::{Phase, Role};
use super::home::Home;
use super::remains;
use super::slot::{Retired, Slot};
use super::state::{self, State};
use crate::fault::attention;
use crate::fault::place::Place;
use crate::fault::throw::{ERROR, Outcome, rarely};
use crate::memory::raw::{NULL, Pointer};
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::value::text::Text;
use crate::value::wide::Unit;
use crate::zend::api::ResolvedCallable;
use crate::zend::{Tag, ZendString, Zval, per_thread};

per_thread! {
    /// They outlast each request, for the sake of their copies: a library's global may still point to one in the next.
    static REQUEST_SLOTS: ManuallyDrop<RefCell<BTreeMap<usize, Box<Slot>>>> = ManuallyDrop::new(RefCell::new(BTreeMap::new()));
}

/// The slots and the C state of one handle. It is good until PHP code runs.
#[derive(Clone, Copy)]
pub struct StateRef {
    home: Home,
    state: &'static State,
    class: &'static Class,
}

/// It is good until PHP code runs.
#[derive(Clone, Copy)]
pub struct SlotRef {
    home: Home,
    slot: &'static Slot,
    is_of_request: bool,
}

/// A static of these stands for one slot in each request. The byte gives it an address of its own.
pub struct RequestSlot(pub u8);

impl StateRef {
    /// A stored callback that C calls `is_owner`, which has them even once it is closed.
    #[inline(always)]
    pub fn of(handle: Option<Handle>, class: &'static Class, is_owner: bool, place: Place) -> Outcome<StateRef> {
        if let Some(Handle { object, .. }) = handle
            && let Some(state) = object.state_if_plain(class)
        {
            return Ok(StateRef { home: Home(Some(object)), state, class });
        }
        let (home, state) = rarely(move || StateRef::find(handle, class, is_owner, place))?;
        Ok(StateRef { home, state, class })
    }

    fn find(handle: Option<Handle>, class: &Class, is_owner: bool, place: Place) -> Outcome<(Home, &'static State)> {
        let Some(handle) = handle else { return Err(place.throw(ERROR, format_args!("is null"))) };
        let object = handle.object;
        let is_held_back = object.role.get() == Role::Estate || object.hidings.get() > 0;
        if !(is_owner && is_held_back) {
            handle.check_usable()?;
        }
        if !object.class.get().is_a(class) {
            return Err(place.throw(ERROR, format_args!("is no {}", class.name.to_str().unwrap_or_default())));
        }
        let home = Home::of_members(object, class);
        Ok((home, home.state_of(object, class)))
    }

    #[inline(always)]
    pub fn bytes(self) -> Pointer {
        self.state.bytes_of(self.class)
    }

    /// # Safety
    /// The class declares that many.
    #[inline(always)]
    pub unsafe fn slot(self, index: usize) -> SlotRef {
        // SAFETY: the caller's promise, and the state is that of the class or of one that descends from it.
        let slot = unsafe { self.state.slots().get_unchecked(self.class.members.first_slot + index) };
        SlotRef { home: self.home, slot, is_of_request: false }
    }

    /// `forked()`.
    pub fn is_inherited(self) -> bool {
        self.state.process != std::process::id()
    }
}

impl Handle {
    /// `token($this)`.
    pub fn token(handle: Option<Handle>) -> Outcome<Pointer> {
        let Some(handle) = handle else { return Ok(NULL) };
        let (object, class) = (handle.object, handle.object.class.get());
        handle.check_usable().map(|()| Home::of_members(object, class).state_of(object, class).token())
    }

    /// A call that uses a view uses the handle that has its slots, until `scope` ends.
    #[inline]
    pub(crate) fn pin_holder(self, scope: &Scope) {
        if self.object.role.get() != Role::Owner && self.object.class.get().members.slots > 0 && self.is_open() {
            let holder = Home::of_members(self.object, self.object.class.get().root()).0;
            holder.into_iter().for_each(|object| _ = argument::pin(Handle { object, ..self }, scope));
        }
    }
}

impl Input {
    /// For a slot whose type has no null, and that C is about to get.
    #[inline]
    pub fn assigned_slot(self) -> Outcome {
        if self.is_null() { Err(self.place.throw(ERROR, format_args!("has not been assigned"))) } else { Ok(()) }
    }
}

impl RequestSlot {
    pub fn get(&'static self) -> SlotRef {
        let find = |slots: &mut BTreeMap<usize, Box<Slot>>| {
            ptr::from_ref(&**slots.entry(ptr::from_ref(self).addr()).or_insert_with(|| Box::new(Slot::new())))
        };
        // SAFETY: it lives until its thread ends.
        let slot = unsafe { &*REQUEST_SLOTS.with(|slots| find(&mut slots.borrow_mut())) };
        SlotRef { home: Home::REQUEST, slot, is_of_request: true }
    }

    /// What they retire waits until `scope` ends.
    pub fn pin_all(scope: &Scope) {
        let users = &attention::thread().users_of_request_slots;
        scope.hold_until(Zval::NULL, |_| {
            attention::thread().users_of_request_slots.update(|count| count.saturating_sub(1))
        });
        users.set(users.get() + 1);
    }

    /// The references that they held.
    pub(super) fn empty_all() -> Vec<Zval> {
        REQUEST_SLOTS.with(|slots| slots.borrow().values().flat_map(|slot| slot.empty()).collect())
    }

    /// # Safety
    /// They are empty, and the thread is ending.
    pub(super) unsafe fn free_all() {
        REQUEST_SLOTS.with(|slots| slots.take());
    }
}

impl SlotRef {
    /// While the collector or the shutdown frees a handle, it may have destroyed the arrays and objects in its slots.
    #[inline(always)]
    pub(crate) fn is_out_of_reach(self) -> bool {
        // SAFETY: a slot's value is alive, or else is being collected.
        attention::is_muted() && !self.is_of_request && !unsafe { remains::are_intact(self.slot.value.get()) }
    }

    /// # Safety
    /// The input is not used once PHP code has run, or the slot is changed, unless it is held.
    #[inline(always)]
    pub unsafe fn input(self, place: Place) -> Input {
        // SAFETY: the caller's promise.
        unsafe { Input::passing(if self.is_out_of_reach() { Zval::NULL } else { self.slot.value.get() }, place) }
    }

    /// # Safety
    /// It is not used once the slot is changed.
    #[inline(always)]
    pub(crate) unsafe fn resolved(self) -> Option<&'static ResolvedCallable> {
        // SAFETY: the caller's promise.
        if self.is_out_of_reach() { None } else { unsafe { (*self.slot.callable.as_ptr()).as_ref() } }
    }

    /// Bytes for C that last until the slot is assigned. `text` is what its value has converted to.
    pub fn lend(self, text: Text, is_writable: bool) -> Pointer {
        let own = self.slot.value.get();
        let is_own = own.tag() == Tag::STRING && ZendString::bytes(own.as_pointer()) == text.borrowed();
        if text.input().is_null() || (is_own && !is_writable && !self.is_of_request) {
            self.slot.is_lent.set(self.slot.is_lent.get() || is_own);
            return text.borrowed();
        }
        self.slot.copy_of(text.bytes())
    }

    /// The same for UTF-8 that C gets in other units.
    pub fn lend_wide<U: Unit>(self, text: Text, scope: &Scope) -> Outcome<Pointer> {
        let (start, size) = (text.wide::<U>(scope, false)?, text.count_units::<U>() * size_of::<U>());
        // SAFETY: that many have just been written.
        Ok(if start.is_null() { NULL } else { self.slot.copy_of(unsafe { slice::from_raw_parts(start, size) }) })
    }

    /// Returns the references that it held, for the caller to release. If the new value `is_shared`, C may get it from
    /// elsewhere.
    pub(crate) fn replace(self, new: Input, callable: Option<ResolvedCallable>, is_shared: bool) -> Outcome<[Zval; 2]> {
        // SAFETY: an input is alive.
        if attention::is_muted() && !unsafe { remains::will_last(new.value()) } {
            return self.replace(Input::null(new.place), None, false);
        }
        let (slot, value) = (self.slot, if new.is_null() { Zval::NULL } else { new.value() });
        let handle = new.as_handle().filter(|handle| handle.is_open() || handle.object.phase.get() == Phase::Making);
        let hold = handle.map(|handle| self.home.hold_handle(handle)).transpose()?;
        hold.into_iter().for_each(|hold| hold.slots.set(hold.slots.get() + 1));
        self.retire();
        let old = slot.empty();
        // SAFETY: an input is alive, and so is its callable's receiver.
        unsafe {
            slot.value.set(value.shared());
            slot.receiver.set(callable.map_or(Zval::NULL, |callable| callable.receiver().shared()));
        }
        slot.callable.set(callable);
        slot.hold.set(hold.map(|hold| hold.key));
        slot.is_lent.set(is_shared && value.tag() == Tag::STRING);
        Ok(old)
    }

    /// Where its value is, and the room that a string has, for changing that in place.
    pub(crate) fn open_for_change(self) -> (*mut Zval, &'static Cell<usize>) {
        if self.slot.is_lent.get() {
            self.retire();
        }
        (self.slot.value.as_ptr(), &self.slot.capacity)
    }

    /// What C may still point to waits until no call is using the holder.
    #[inline]
    fn retire(self) {
        let Slot { is_lent, hold, copies, spared, .. } = self.slot;
        if is_lent.get() || hold.get().is_some() || !copies.borrow().is_empty() || !spared.borrow().is_empty() {
            self.retire_what_c_had();
        }
    }

    fn retire_what_c_had(self) {
        let (slot, value) = (self.slot, self.slot.value.get());
        let Retired { holds, copies } = slot.spared.take();
        for key in holds.into_iter().chain(slot.hold.take()) {
            let Some(hold) = self.home.belongings().find(key) else { continue };
            hold.slots.set(hold.slots.get().saturating_sub(1));
            self.home.belongings().retire(key, Some(slot));
        }
        // An interned string lasts as long as the request, which a persistent object outlasts.
        let may_end_first = value.is_counted() || state::may_outlive_requests();
        if slot.is_lent.replace(false) && value.tag() == Tag::STRING && may_end_first {
            let key = (ZendString::bytes(value.as_pointer()).addr(), 0);
            // SAFETY: the slot holds the string.
            unsafe { self.home.hold_value(Held::Bytes, key, value) };
            self.home.belongings().retire(key, Some(slot));
        }
        copies.into_iter().chain(slot.copies.take()).for_each(|copy| self.home.belongings().retire_copy(copy, slot));
    }
}
