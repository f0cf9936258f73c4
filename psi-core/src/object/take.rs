//! `take`. psi cannot tell whether C frees the pointer or adopts it, so the call's other handles are its *heirs*: they
//! keep alive what it kept, and its parents.

use std::cell::Cell;
use std::ptr;

use super::belongings::Held;
use super::class::Class;
use super::handle::Handle;
use super::header::{Link, Object, Phase, Role};
use super::home::Home;
use super::lifetime::{self, Callbacks};
use super::new::NewHandle;
use super::persistent;
use super::state::State;
use super::table::is_handle;
use crate::fault::throw::Outcome;
use crate::memory::request::request_scope;
use crate::memory::scope::Scope;
use crate::zend::{Tag, heap};

/// A link that is yet to be made. Its memory is ready, since nothing may fail once C has been called.
#[repr(C)]
struct Bequest {
    link: Link,
    heir: &'static Object,
}

/// The steps of one `take`, in their order. They do nothing unless the impl got as far as [`Taken::mark`].
pub struct Taken {
    handle: Cell<Option<Handle>>,
    bequests: Cell<*mut Link>,
    /// Whether the request holds it, for an heir whose C object may live that long.
    is_held_for_good: Cell<bool>,
}

impl Taken {
    #[expect(clippy::new_without_default, reason = "only generated code makes one")]
    #[inline(always)]
    pub const fn new() -> Taken {
        Taken { handle: Cell::new(None), bequests: Cell::new(ptr::null_mut()), is_held_for_good: Cell::new(false) }
    }

    #[inline(always)]
    pub fn mark(&self, handle: Option<Handle>) -> Option<Handle> {
        self.handle.set(handle);
        handle
    }

    #[inline(always)]
    fn object(&self) -> Option<&'static Object> {
        self.handle.get().map(|handle| handle.object)
    }

    /// Just before the call, when no PHP code can run any more.
    #[inline]
    pub fn check(&self) -> Outcome {
        self.handle.get().map_or(Ok(()), |handle| handle.check_take(&[]))
    }

    /// For `take` as a statement. If C `has_had_it`, C may have freed it, so it is closed even where that is refused.
    pub fn close_now(&self, has_had_it: bool, leave: impl FnOnce() -> Outcome) -> Outcome {
        let checked = self.check();
        if checked.is_ok() || (has_had_it && self.object().is_some_and(|taken| taken.role.get() == Role::Owner)) {
            self.close();
            leave()?;
        }
        checked
    }

    pub fn leave_to(&self, heir: Option<Handle>) {
        heir.into_iter().for_each(|heir| self.bequeath(heir.object.keeper()));
    }

    /// The heirs that were no plain arguments.
    pub fn leave_to_pinned(&self, scope: &Scope) {
        // SAFETY: the scope keeps its values alive.
        let handles =
            scope.values().filter(|value| value.tag() == Tag::OBJECT && unsafe { is_handle(value.as_pointer()) });
        // SAFETY: as above.
        let objects = handles.map(|value| unsafe { Object::of(value.as_pointer()) });
        objects.filter(|object| object.pins.get() > 0).for_each(|heir| self.bequeath(heir.keeper()));
    }

    fn bequeath(&self, heir: &'static Object) {
        let Some(taken) = self.object().filter(|taken| !taken.is(heir)) else { return };
        // A handle that is in use must not end with somebody's callback, nor may one become its own ancestor.
        let can_inherit = |parent: &&'static Object| parent.lease.get().is_null() && !parent.depends_on(heir);
        Home::of_object(heir).inherit_handles(taken);
        for parent in taken.real_parents().filter(can_inherit).chain(self.estate_for(heir)) {
            let bequest =
                heap::boxed(Bequest { link: Link { parent, next: self.bequests.get(), is_loose: true }, heir });
            self.bequests.set(bequest.cast());
        }
    }

    /// The one handle that holds all that the taken one kept or inherited, unless the request gets that instead.
    fn estate_for(&self, heir: &Object) -> Option<&'static Object> {
        let taken = self.object()?;
        let mut estates = taken.parents().filter(|parent| parent.role.get() == Role::Estate);
        let estate = match (taken.belongings.get().is_none(), estates.next(), estates.next()) {
            (true, only, None) => only?,
            _ => taken,
        };
        if heir.bounds_its_pointer() {
            return Some(estate);
        }
        request_scope().hold(estate.shared());
        if let Some(belongings) = estate.belongings.get() {
            request_scope().absorb(&belongings.scope);
            // SAFETY: no hold is added or removed.
            let bytes = unsafe { belongings.holds() }.filter(|hold| matches!(hold.kind.get(), Held::Bytes));
            bytes.for_each(|hold| request_scope().absorb(&hold.scope));
        }
        self.is_held_for_good.set(self.is_held_for_good.get() || estate.is(taken));
        None
    }

    /// C is about to be called.
    #[inline]
    pub fn close(&self) {
        let Some(taken) = self.object() else { return };
        persistent::evict(taken);
        taken.close();
        taken.phase.set(Phase::Closing);
    }

    /// Once it is closed and until it is settled, it no longer keeps its parents from being taken.
    pub fn loosen(&self) {
        let Some(taken) = self.object().filter(|taken| !taken.is_open()) else { return };
        taken.loosen_kept();
        taken.loosen_links();
    }

    /// C is done with it, unless the call was never made.
    #[inline]
    pub fn settle(&self) {
        let Some(taken) = self.object().filter(|taken| !taken.is_open()) else { return };
        self.link_heirs();
        taken.end_lease();
        let is_estate = taken.children.get() > 0 || self.is_held_for_good.get();
        taken.phase.set(Phase::Made);
        if is_estate {
            taken.role.set(Role::Estate);
        }
        if taken.belongings.get().is_some() {
            taken.settle_belongings(is_estate);
        }
        lifetime::release_parents(taken, |parent| !is_estate || parent.role.get() != Role::Estate, Callbacks::Run);
    }

    fn is_estate(&self, object: &Object) -> bool {
        object.role.get() == Role::Estate || self.object().is_some_and(|taken| taken.is(object))
    }

    fn link_heirs(&self) {
        while !self.bequests.get().is_null() {
            // SAFETY: the bequest is ours. The call holds its heir, and the taken handle its parent.
            unsafe {
                let link = self.bequests.get();
                let Bequest { link: Link { parent, next, is_loose }, heir } = link.cast::<Bequest>().read();
                self.bequests.set(next);
                // An earlier link may have made this one close a cycle.
                let is_known = heir.has_recent_parent(parent);
                if !heir.is_open() || is_known || (!self.is_estate(parent) && parent.depends_on(heir)) {
                    heap::free(link);
                    continue;
                }
                heir.link_to(parent, link, is_loose);
                if self.is_estate(parent) {
                    parent.stands_for.set(Some(heir));
                }
            }
        }
    }
}

impl Handle {
    /// For a `take` or a `give` that is written for a class. One that extends it may have its struct in the object.
    #[inline]
    pub fn to_hand_over(handle: Option<Handle>, declared: &Class) -> Outcome<Option<Handle>> {
        match handle {
            Some(handle) if handle.object.class.get().members.has_struct && !declared.members.has_struct => {
                Err(handle.refuse("has its struct in the object, where C can neither free nor adopt it"))
            }
            _ => Ok(handle),
        }
    }

    #[inline]
    pub(super) fn check_is_sole_owner(self) -> Outcome {
        self.pointer()?;
        match self.object {
            object if object.role.get() != Role::Owner => Err(self.refuse("is a view, which its owner frees")),
            object if object.class.get().is_vector() => Err(self.refuse("is a vector, whose memory is PHP's")),
            object if object.pins.get() > 1 => Err(self.refuse("is in use by a running call")),
            _ => Ok(()),
        }
    }

    /// Each of `releasing` will have undone a `keep` by then.
    #[inline]
    pub fn check_take(self, releasing: &[Option<Handle>]) -> Outcome {
        self.pointer()?;
        let (keepers, children) = if releasing.is_empty() { (0, 0) } else { self.object.freed_by(releasing) };
        if self.object.persistent_id().is_some() {
            self.check_is_sole_owner().and_then(|()| persistent::make_way(self.object))?;
        }
        match self.object {
            object if object.role.get() != Role::Owner => self.check_is_sole_owner(),
            object if object.keepers.get() > keepers => Err(self.refuse("is kept, so C may still use it")),
            object if object.children.get() > object.loose_children.get() + children => {
                Err(self.refuse("still has live children or views"))
            }
            _ => self.check_is_sole_owner(),
        }
    }
}

impl Object {
    /// How many keepers it loses by these releases, and how many of those count among its children.
    fn freed_by(&self, releasing: &[Option<Handle>]) -> (u32, u32) {
        let key = self.hold_key();
        let holds = || releasing.iter().filter_map(|owner| Home::of_releaser(*owner).belongings().find(key));
        let ended = holds().enumerate().filter(|(index, hold)| {
            hold.slots.get() == 0
                && hold.keeps.get() == holds().take(index + 1).filter(|other| ptr::eq(*other, *hold)).count()
        });
        ended.fold((0, 0), |(keepers, children), (_, hold)| {
            (keepers + 1, children + u32::from(matches!(hold.kind.get(), Held::Handle { is_ordered: true, .. })))
        })
    }

    /// The handles that a closed one keeps become its parents, which it lets go of as it does any other.
    fn loosen_kept(&self) {
        let Some(belongings) = self.belongings.get() else { return };
        lifetime::end_holds(self, belongings, |kind| matches!(kind, Held::Handle { .. }));
    }

    /// An estate goes on holding all for its heirs. For any other, C is done with its slots and its token.
    fn settle_belongings(&self, is_estate: bool) {
        self.loosen_kept();
        let Some(belongings) = self.belongings.get().filter(|_| !is_estate) else { return };
        // SAFETY: this changes no table.
        unsafe { belongings.states() }.for_each(State::revoke_token);
        lifetime::Leavings::of(belongings.empty_slots(|slot| !slot.is_lent.get())).release();
    }
}

impl NewHandle {
    /// Makes it an heir. It has no children yet, so it can have any parent.
    pub fn inheriting(self, taken: &Taken) -> NewHandle {
        let Some(object) = taken.object() else { return self };
        if let Some(estate) = taken.estate_for(self.0) {
            self.with_parent_object(estate);
            estate.stands_for.set(Some(self.0));
        }
        // One of the same class is taken for the same C object, which needs its parents as it did.
        let is_successor = object.class.get().id() == self.0.class.get().id();
        let links = object.links().filter(|link| link.parent.role.get() != Role::Estate);
        for &Link { parent, is_loose, .. } in links {
            if !self.0.has_recent_parent(parent) && (is_successor || parent.lease.get().is_null()) {
                self.linked_to(parent, is_loose || !is_successor);
            }
        }
        Home::of_object(self.0).inherit_handles(object);
        self
    }
}
