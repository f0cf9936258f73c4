//! The steps of a constructor.

use super::class::Class;
use super::handle::Handle;
use super::header::{Object, Phase, Role};
use super::lifetime::{self, Callbacks};
use super::new::NewHandle;
use crate::fault::throw::{self, ERROR, Outcome};

impl Object {
    fn is_only_in_this_call(&self) -> bool {
        self.children.get() == 0 && self.keepers.get() == 0 && self.pins.get() == 1
    }
}

impl NewHandle {
    /// For `keep($x, return)`: it holds things before it has its pointer, as a constructor's object does.
    pub fn unmade(self) -> NewHandle {
        self.0.phase.set(Phase::Making);
        self
    }

    pub fn made(self) -> NewHandle {
        self.0.phase.set(Phase::Made);
        self
    }
}

impl Handle {
    /// # Safety
    /// It is an object of the class that has `declared` the constructor, or of one that descends from it.
    #[inline]
    pub(crate) unsafe fn begin_construction(self, declared: &Class) -> Outcome {
        let (object, class) = (self.object, self.object.class.get());
        if object.phase.get() != Phase::Unmade || (class.id() != declared.id() && !class.is_made_like(declared)) {
            return Err(throw::from_function(ERROR, format_args!("Cannot construct an object twice")));
        }
        object.phase.set(Phase::Making);
        let state = class.members.are_any().then(|| object.own_belongings().own_state(class));
        // SAFETY: the struct lives as long as the handle.
        state
            .filter(|_| class.members.has_struct)
            .into_iter()
            .for_each(|state| unsafe { object.open(state.bytes_of(class)) });
        Ok(())
    }

    /// The first half of `$this = …`, after which nothing can fail.
    #[inline]
    pub fn adopting<const N: usize>(self, parents: [Option<Handle>; N]) -> Outcome<NewHandle> {
        if self.object.phase.get() != Phase::Making || self.is_open() {
            return Err(self.refuse("cannot be assigned twice"));
        }
        parents.into_iter().flatten().try_fold(NewHandle(self.object), |new, parent| {
            match parent.object.depends_on(self.object) {
                true => Err(parent.refuse("cannot be the parent of a handle that must outlive it")),
                false => Ok(new.with_parent(Some(parent))),
            }
        })
    }

    #[inline]
    pub(crate) fn end_construction(self) -> Outcome {
        if self.object.phase.get() != Phase::Making || !self.is_open() {
            return Err(throw::from_function(
                ERROR,
                format_args!("The constructor has left `$this` without a pointer"),
            ));
        }
        self.object.phase.set(Phase::Made);
        Ok(())
    }

    /// If a constructor that has failed had given this one to its object, it goes with that.
    #[cold]
    pub(crate) fn close_if_view_of(self, owner: Handle) {
        let object = self.object;
        let is_its_view = object.role.get() == Role::View && object.keeper().is(owner.object);
        if is_its_view && object.is_only_in_this_call() {
            lifetime::end_early(object, Callbacks::Run);
        }
    }

    /// Closes it. While anything still needs its C object, that is freed only with the PHP object.
    #[cold]
    pub(crate) fn fail_construction(self) {
        let object = self.object;
        object.unlist();
        self.hide();
        object.phase.set(Phase::Withheld);
        if object.is_only_in_this_call() {
            lifetime::end_early(object, Callbacks::Run);
        }
    }
}
