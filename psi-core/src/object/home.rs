//! Who holds things for a handle: itself, its owner, or the request.

use std::mem::ManuallyDrop;
use std::ptr;

use super::belongings::Belongings;
use super::class::Class;
use super::handle::Handle;
use super::header::{Object, Role};
use super::known;
use super::state::{Holder, Identity, State};
use crate::fault::throw::Outcome;
use crate::memory::request::request_scope;
use crate::memory::scope::Scope;
use crate::zend::per_thread;

per_thread! {
    static REQUEST: ManuallyDrop<Belongings> = ManuallyDrop::new(Belongings::new(Holder::Request));
}

#[derive(Clone, Copy)]
pub(crate) struct Home(pub(super) Option<&'static Object>);

/// Where what C is given for `owner` stays to the end.
///
/// # Safety
/// The result is not used after the call that was given `owner`.
pub unsafe fn keeping_scope(owner: Option<Handle>) -> Outcome<&'static Scope> {
    Ok(Home::of(owner)?.0.map_or(request_scope(), |keeper| &keeper.own_belongings().scope))
}

impl Home {
    pub const REQUEST: Home = Home(None);

    /// If nothing will free the owner's C object, things stay until the request ends.
    pub fn of(owner: Option<Handle>) -> Outcome<Home> {
        owner.map_or(Ok(Home::REQUEST), |owner| owner.check_usable().map(|()| Home::of_object(owner.object)))
    }

    /// One that is closed can still release.
    pub(super) fn of_releaser(owner: Option<Handle>) -> Home {
        owner.map_or(Home::REQUEST, |owner| Home::of_object(owner.object))
    }

    pub(super) fn of_object(object: &'static Object) -> Home {
        Home(Some(object.keeper()).filter(|keeper| keeper.bounds_its_pointer()))
    }

    /// That of the slots and the C state that `class` declares. All handles to one C object share those of its owner.
    #[inline]
    pub(super) fn of_members(object: &'static Object, class: &Class) -> Home {
        match object.role.get() {
            Role::Owner | Role::Estate => Home(Some(object)),
            Role::View | Role::Loan => {
                let is_owner = |other: &Object| other.role.get() == Role::Owner && !other.is_doomed();
                let owner = known::find(class, object.address(), is_owner);
                owner.map_or_else(|| Home::of_object(object), |owner| Home(Some(owner)))
            }
        }
    }

    #[inline]
    pub fn belongings(self) -> &'static Belongings {
        // SAFETY: the request's are never dropped, and cannot be sent to a thread that outlives this one.
        self.0.map_or_else(|| unsafe { &**REQUEST.with(ptr::from_ref) }, Object::own_belongings)
    }

    pub(super) fn identity_of(self, object: &Object) -> Identity {
        self.identity_as(object, object.class.get())
    }

    /// `class` is the object's, or an ancestor.
    fn identity_as(self, object: &Object, class: &Class) -> Identity {
        let is_same = |holder: &Object| {
            holder.is(object) || (holder.address() == object.address() && holder.class.get().is_a(class))
        };
        let same = self.0.filter(|holder| is_same(holder));
        Identity {
            class: same.unwrap_or(object).class.get(),
            pointer: same.is_none().then(|| object.address()),
            holder: self.0.map_or(Holder::Request, |holder| Holder::Handle(holder.php.get())),
        }
    }

    #[inline]
    pub(super) fn state_of(self, object: &Object, class: &Class) -> &'static State {
        match self.identity_as(object, class) {
            Identity { class, pointer: None, .. } => self.belongings().own_state(class),
            Identity { class, pointer: Some(pointer), .. } => self.belongings().state_of_view(class, pointer),
        }
    }
}
