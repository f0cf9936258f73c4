//! `give`: C has made one object a part of another, so its handle becomes a view.

use super::belongings::Held;
use super::handle::Handle;
use super::header::{Link, Object, Role};
use super::holds::{self, closes_cycle};
use super::home::Home;
use super::lifetime::{self, Callbacks};
use super::new::NewHandle;
use super::persistent;
use crate::fault::throw::Outcome;
use crate::memory::request::request_scope;
use crate::memory::scope::Scope;
use crate::zend::heap;

impl Handle {
    /// `owner` is `None` where it is not known yet.
    pub fn check_give(self, owner: Option<Option<Handle>>) -> Outcome {
        self.check_is_sole_owner()?;
        let Some(owner) = owner else { return Ok(()) };
        let owner = owner.ok_or_else(|| self.refuse("cannot be given to null"))?;
        owner.check_usable()?;
        let (given, keeper) = (self.object, owner.object.keeper());
        // SAFETY: a lease lives until it ends.
        let loan = |object: &Object| unsafe { object.lease.get().as_ref() }.map(|lease| lease.loan);
        if loan(given) != loan(owner.object) {
            self.refuse_if_lent("its new owner")?;
            if given.children.get() > 0 {
                return Err(self.refuse("has children or views, which would outlive an owner that is only lent"));
            }
        }
        let is_cycle = given.is(keeper)
            || (given.children.get() > 0 && keeper.supports().any(|other| !other.is(given) && other.depends_on(given)))
            || given.real_parents().any(|parent| !parent.keeper().is(keeper) && parent.depends_on(keeper))
            || given.kept_handles().any(|kept| closes_cycle(kept, keeper));
        if is_cycle {
            Err(self.refuse("cannot be given to a handle that it must outlive: that would be a cycle"))
        } else {
            Ok(())
        }
    }

    /// If C `has_had_it`, it is no longer the handle's to free, even where it cannot become a view.
    pub fn give(self, owner: Option<Handle>, has_had_it: bool, scope: &Scope) -> Outcome {
        let (given, checked) = (self.object, self.check_give(Some(owner)));
        if checked.is_err() && !(has_had_it && given.is_open() && given.role.get() == Role::Owner) {
            return checked;
        }
        let owner = owner.filter(|owner| owner.object.is_open() || checked.is_ok()).map(|owner| owner.object);
        let home = owner.filter(|owner| !owner.keeper().is(given)).map_or(Home::REQUEST, Home::of_object);
        persistent::evict(given);
        given.role.set(Role::View);
        move_belongings(given, home, scope);
        match owner.filter(|_| checked.is_ok()) {
            Some(owner) => become_view(given, owner, home),
            None => _ = given.close(),
        }
        checked
    }
}

fn move_belongings(given: &'static Object, home: Home, scope: &Scope) {
    let Some(own) = given.belongings.get() else { return };
    let heir = home.belongings();
    own.hand_over(heir, given.address());
    for hold in own.take_holds() {
        let is_heir = |object| home.0.is_some_and(|heir| heir.php.get() == object);
        match (hold.kind.get(), heir.find(hold.key)) {
            // SAFETY: it has been removed.
            (Held::Handle { object, .. }, _) if is_heir(object) => unsafe { holds::end(hold, scope) },
            (_, Some(same)) => {
                same.keeps.set(same.keeps.get() + hold.keeps.get());
                same.slots.set(same.slots.get() + hold.slots.get());
                // SAFETY: as above.
                unsafe { holds::end(hold, scope) };
            }
            (kind, None) => {
                if let Held::Callable(owner) = kind {
                    hold.kind.set(Held::Callable(owner.map(|owner| owner.moved_to(heir, given.address()))));
                }
                heir.add(hold);
                // One that goes before the given handle will go before the heir, once that is its owner.
                if !matches!(kind, Held::Handle { is_ordered: false, .. }) {
                    home.order(hold);
                }
            }
        }
    }
    // SAFETY: all has been moved.
    unsafe { given.drop_belongings() };
}

/// The C object still needs its parents, and now lives as long as the owner's.
fn become_view(given: &'static Object, owner: &'static Object, home: Home) {
    let keeper = owner.keeper();
    if given.children.get() > 0 {
        lifetime::release_parents(keeper, |parent| parent.is(given), Callbacks::Run);
    }
    for &Link { parent, is_loose, .. } in given.links().filter(|link| !link.parent.keeper().is(keeper)) {
        match home.0 {
            // SAFETY: the memory is fresh.
            Some(heir) if !heir.has_recent_parent(parent) => unsafe {
                heir.link_to(parent, heap::allocate(size_of::<Link>()).cast(), is_loose)
            },
            Some(_) => {}
            None => _ = request_scope().hold(parent.shared()),
        }
        if parent.role.get() == Role::Estate {
            parent.stands_for.set(home.0);
        }
    }
    // A view that has the given handle for a parent cannot be its parent too.
    NewHandle(given).with_parent_object(if owner.depends_on(given) { keeper } else { owner });
    home.belongings().find(given.hold_key()).into_iter().for_each(|hold| home.order(hold));
}
