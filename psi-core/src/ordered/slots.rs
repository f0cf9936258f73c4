//! Changing slots, and calling what they hold.

use std::ptr;

use super::local::Local;
use super::pass::Pass;
use crate::callback::callable::Callable;
use crate::fault::attention;
use crate::fault::place::Place;
use crate::fault::throw::Outcome;
use crate::memory::scope::Scope;
use crate::object::members::SlotRef;
use crate::object::remains;
use crate::value::input::Input;
use crate::value::values::Values;

impl SlotRef {
    /// # Safety
    /// It is not used once PHP code has run, or the slot is changed.
    #[inline(always)]
    pub unsafe fn callable(self) -> Option<&'static Callable> {
        // SAFETY: the caller's promise, and a `Callable` is a resolved one.
        unsafe { self.resolved().map(|resolved| &*ptr::from_ref(resolved).cast()) }
    }

    /// It lasts until `scope` ends, if that holds the slot's value too.
    #[inline]
    pub fn held_callable(self, scope: &Scope) -> Option<Callable> {
        // SAFETY: it is copied at once.
        unsafe { self.callable() }.copied().inspect(|callable| callable.hold_receiver(scope))
    }

    /// `callable` is what `new` has resolved to, for a slot of that type. See [`SlotRef::replace`].
    pub fn assign(self, new: Input, callable: Option<Callable>, is_shared: bool, pass: &Pass<'_>) -> Outcome {
        let old = self.replace(new, callable.map(|callable| callable.0), is_shared)?;
        pass.note_retired();
        // SAFETY: they were the slot's.
        old.into_iter().for_each(|value| unsafe { pass.discard(value) });
        Ok(())
    }
}

impl<const N: usize> Values<N> {
    /// As [`Local::assign`] with keys, or if it `appends` as [`Local::append`]. Making these may have run script code, so
    /// the slot is found only now.
    pub fn change_slot(
        self,
        find: impl FnOnce() -> Outcome<SlotRef>,
        appends: bool,
        place: Place,
        pass: &Pass<'_>,
    ) -> Outcome {
        // SAFETY: the values are ours.
        let will_last =
            || !attention::is_muted() || self.0.iter().all(|value| unsafe { remains::will_last(value.get()) });
        let (value, capacity) = match find() {
            Ok(slot) if !slot.is_out_of_reach() && will_last() => slot.open_for_change(),
            other => {
                self.release();
                return other.map(drop);
            }
        };
        pass.note_retired();
        // SAFETY: the slot owns its value, and script code runs only after the change.
        let local = unsafe { Local::over(value, capacity.take(), pass.scope()) };
        if appends {
            local.append(self, place, pass).map(|()| capacity.set(local.capacity()))
        } else {
            local.assign(self, pass)
        }
    }
}
