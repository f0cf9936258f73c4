//! The handle that a stored callback is called for.

use super::class::Class;
use super::handle::Handle;
use super::header::{Object, Phase, Role};
use super::home::Home;
use super::new::NewHandle;
use super::state::{Holder, Identity, State};
use super::{holds, known, persistent};
use crate::fault::place::Place;
use crate::fault::throw::rarely;
use crate::fault::unwind;
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::value::input::Input;
use crate::zend::Zval;

/// `None` for a callable that was kept for null.
#[derive(Clone, Copy)]
pub struct Owner(pub(crate) Option<Identity>);

impl Owner {
    /// The one whose `token` this is, if it is of this class.
    #[inline(always)]
    pub(crate) fn of_token(token: Pointer, class: &Class) -> Option<Owner> {
        let state = State::of_token(token).filter(|state| state.identity.get().class.is_a(class))?;
        if let Holder::Parked(id) = state.identity.get().holder {
            // SAFETY: a token is only looked up on PHP's threads, and nothing needs dropping.
            rarely(move || unsafe { unwind::protect(|| persistent::revive(id)) }).ok()?;
        }
        Some(Owner(Some(state.identity.get())))
    }

    #[inline(always)]
    fn holder(self) -> Option<&'static Object> {
        // SAFETY: a holder outlives what it holds.
        if let Holder::Handle(object) = self.0?.holder { Some(unsafe { Object::of(object) }) } else { None }
    }

    /// The owner as its callback sees it: a live handle for its pointer, or else one that `scope` holds.
    ///
    /// # Safety
    /// The callback is running, and `scope` is its invocation's.
    #[inline(always)]
    pub unsafe fn input(self, scope: &Scope) -> Input {
        // SAFETY: the caller's promise.
        unsafe {
            let object = self.0.and_then(|Identity { class, pointer, .. }| match pointer {
                Some(pointer) => Some(self.viewed(class, pointer, scope)),
                None => self.holder(),
            });
            Input::passing(object.map_or(Zval::NULL, Object::as_zval), Place::OWNER)
        }
    }

    #[cold]
    unsafe fn viewed(self, class: &'static Class, pointer: Pointer, scope: &Scope) -> &'static Object {
        // SAFETY: C is calling on behalf of the pointer, which is therefore alive unless its holder is being freed.
        unsafe {
            let new = |role| NewHandle::of_class(class, role, scope);
            match (self.holder(), known::find(class, pointer, |object| !object.is_doomed())) {
                (_, Some(known)) => {
                    super::argument::pin(Handle::of(known.php.get(), Place::named("")), scope);
                    known
                }
                (Some(holder), _) if holder.is_open() => new(Role::View).with_parent_object(holder).adopt(pointer).0,
                // Once taken, C may have moved it, or freed it. The pointer then serves only to find its slots.
                (Some(holder), _) => {
                    let NewHandle(closed) = new(Role::Loan).adopt(pointer);
                    Handle::of(closed.php.get(), Place::named("")).hide();
                    closed.phase.set(Phase::Withheld);
                    closed.stands_for.set(Some(holder));
                    closed
                }
                (None, None) => new(Role::Loan).adopt(pointer).0,
            }
        }
    }

    /// Runs a stored callback, which may neither close its holder nor free it while C is still inside it. `None` if PHP
    /// is freeing that already.
    #[inline(always)]
    pub(crate) fn during_callback<T>(self, callback: impl FnOnce() -> T) -> Option<T> {
        let keeper = self.holder().map(Object::keeper);
        if let Some(keeper) = keeper {
            if keeper.is_doomed() {
                return None;
            }
            keeper.shared();
            keeper.pins.set(keeper.pins.get() + 1);
        }
        let result = callback();
        // What is retired may hold the last other reference, or have a destructor that would close the holder.
        holds::sweep_despite(keeper, || true);
        let Some(keeper) = keeper else { return Some(result) };
        keeper.pins.set(keeper.pins.get() - 1);
        // SAFETY: the reference was counted above. Holding it can run out of memory, and C is still below us.
        unsafe {
            let retire = move || {
                Home::retire_object(keeper);
                Ok(())
            };
            if keeper.reference_count() > 1 || rarely(move || unwind::protect(retire)).is_ok() {
                keeper.as_zval().release_borrowed();
            }
        }
        Some(result)
    }
}
