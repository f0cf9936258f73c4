//! Taking hold of values that can be let go before their holder ends, and letting them go.

use std::cell::Cell;
use std::ptr;

use super::belongings::{Belongings, Held, Hold};
use super::handle::Handle;
use super::header::Object;
use super::home::Home;
use super::lifetime::{self, Callbacks};
use super::slot::HoldKey;
use super::state::Holder;
use crate::fault::attention;
use crate::fault::throw::{Outcome, rarely};
use crate::memory::scope::Scope;
use crate::zend::{Zval, heap};

impl Home {
    /// `fill` puts the value in a scope, and says what it is found by. Nothing needs the new hold yet.
    pub(super) fn hold(self, kind: Held, content: Option<u64>, fill: impl FnOnce(&Scope) -> HoldKey) -> &'static Hold {
        let (scope, kind, [keeps, slots]) = (Scope::new(), Cell::new(kind), Default::default());
        let hold = heap::boxed(Hold { key: (0, 0), kind, scope, keeps, slots, content, serial: Cell::new(0) });
        // SAFETY: it is new, and lives until it is ended.
        let hold = unsafe {
            (*hold).key = fill(&(*hold).scope);
            &*hold
        };
        self.belongings().add(hold);
        hold
    }

    /// The one under this key, or else a new one of `value`.
    ///
    /// # Safety
    /// The value is alive.
    pub(super) unsafe fn hold_value(self, kind: Held, key: HoldKey, value: Zval) -> &'static Hold {
        let fill = |scope: &Scope| {
            // SAFETY: the caller's promise.
            scope.hold(unsafe { value.shared() });
            key
        };
        self.belongings().find(key).unwrap_or_else(|| self.hold(kind, None, fill))
    }

    /// A child that its parent keeps still goes first. Any other cycle would leave no order to free them in.
    pub(super) fn hold_handle(self, handle: Handle) -> Outcome<&'static Hold> {
        handle.pointer().and_then(|_| handle.refuse_if_lent("its keeper"))?;
        self.hold_object(handle.object)
            .ok_or_else(|| handle.refuse("cannot be kept by a handle that must outlive it: that would be a cycle"))
    }

    /// `None` for a cycle.
    fn hold_object(self, object: &'static Object) -> Option<&'static Hold> {
        let key = object.hold_key();
        if let Some(known) = self.belongings().find(key) {
            return Some(known);
        }
        if self.0.is_some_and(|keeper| object.is(keeper) || closes_cycle(object, keeper)) {
            return None;
        }
        let kind = Held::Handle { object: object.php.get(), is_ordered: false };
        // SAFETY: a handle is alive.
        let hold = unsafe { self.hold_value(kind, key, object.as_zval()) };
        object.keepers.set(object.keepers.get() + 1);
        self.order(hold);
        Some(hold)
    }

    /// Keeps the handles that `taken` does, as C may move their pointers here.
    pub(super) fn inherit_handles(self, taken: &Object) {
        // SAFETY: holds are only added elsewhere, and each keeps its handle alive.
        unsafe {
            for old in taken.belongings.get().into_iter().flat_map(|belongings| belongings.holds()) {
                let Held::Handle { object, .. } = old.kind.get() else { continue };
                let is_needed = old.keeps.get() + old.slots.get() > 0 && Object::of(object).is_open();
                let new = is_needed.then(|| self.hold_object(Object::of(object))).flatten();
                new.into_iter().for_each(|new| new.keeps.set(new.keeps.get().max(old.keeps.get()).max(1)));
            }
        }
    }

    /// Makes a kept handle outlive this holder, unless it must go first.
    pub(super) fn order(self, hold: &Hold) {
        let Held::Handle { object, is_ordered: was_ordered } = hold.kind.get() else { return };
        // SAFETY: the hold keeps it alive.
        let kept = unsafe { Object::of(object) };
        let is_ordered = self.0.is_some_and(|keeper| !kept.depends_on(keeper));
        hold.kind.set(Held::Handle { object, is_ordered });
        kept.children.set(kept.children.get() + u32::from(is_ordered) - u32::from(was_ordered));
    }

    /// Keeps a handle's memory until no callback is running, as C may still be inside it.
    pub(super) fn retire_object(object: &Object) {
        // SAFETY: the object is alive.
        let hold = unsafe { Home::REQUEST.hold_value(Held::Value, (0, object.php.get().addr()), object.as_zval()) };
        Home::REQUEST.belongings().retire(hold.key, None);
    }
}

pub(super) fn closes_cycle(kept: &'static Object, keeper: &Object) -> bool {
    kept.depends_on(keeper) && !kept.descends_from(keeper)
}

/// Its token ends now, and its value goes to `scope`.
///
/// # Safety
/// It is no longer among any belongings, and is not used again.
pub(super) unsafe fn end(hold: &Hold, scope: &Scope) {
    hold.scope.abandon();
    scope.absorb(&hold.scope);
    let kind = hold.kind.get();
    // SAFETY: the caller's promise, and the scope now keeps the handle alive.
    unsafe {
        heap::free(ptr::from_ref(hold).cast_mut());
        let Held::Handle { object, is_ordered } = kind else { return };
        let kept = Object::of(object);
        kept.keepers.set(kept.keepers.get() - 1);
        kept.children.set(kept.children.get() - u32::from(is_ordered));
        if is_ordered && kept.children.get() == 0 && kept.abandoned.get() {
            lifetime::end(kept, Callbacks::Muted);
        }
    }
}

impl Belongings {
    pub(super) fn end_if_unused(&self, hold: &Hold, scope: &Scope) {
        if self.remove_if_unused(hold) {
            // SAFETY: it has been removed.
            unsafe { end(hold, scope) };
        }
    }
}

/// Lets go of what is retired, where no call is using its holder. While C `is_calling_back`, it may be using the
/// request's.
#[inline]
pub(crate) fn sweep(is_calling_back: impl Fn() -> bool) {
    sweep_despite(None, is_calling_back);
}

/// The same, where the caller's own pin of a handle does not count.
#[inline]
pub(super) fn sweep_despite(pinned: Option<&Object>, is_calling_back: impl Fn() -> bool) {
    let is_idle = move |holder| match holder {
        Holder::Handle(object) => {
            // SAFETY: a handle's belongings stop waiting before it is freed.
            let object = unsafe { Object::of(object) };
            object.pins.get() == u32::from(pinned.is_some_and(|pinned| pinned.is(object)))
        }
        Holder::Request | Holder::Parked(_) => {
            attention::thread().users_of_request_slots.get() == 0 && !is_calling_back()
        }
    };
    if Belongings::are_any_waiting() && attention::thread().constructors.get() == 0 {
        rarely(move || {
            let scope = Scope::new();
            while let Some(belongings) = Belongings::find_waiting(&is_idle) {
                belongings.next_retired().into_iter().for_each(|hold| belongings.end_if_unused(hold, &scope));
            }
            while !scope.is_empty() {
                lifetime::protected(|| scope.release());
            }
        });
    }
}

/// A body has failed, perhaps between assigning a slot and telling C.
#[cold]
#[inline(never)]
pub(crate) fn spare_retired() {
    Belongings::spare_retired();
}
