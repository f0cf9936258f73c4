//! Which handles must outlive which.

use std::collections::BTreeSet;
use std::ptr;

use super::belongings::Held;
use super::header::{Object, Role};

/// An heir that has a parent among this many of its latest does not get it again.
const REMEMBERED: usize = 8;

impl Object {
    /// Without the estates.
    pub fn real_parents(&self) -> impl Iterator<Item = &'static Object> {
        self.parents().filter(|parent| parent.role.get() != Role::Estate)
    }

    /// The handles that it keeps, and that are freed after it. The walk must not keep or release any.
    pub fn kept_handles(&self) -> impl Iterator<Item = &'static Object> {
        // SAFETY: this is only walked to find or link parents, and a hold keeps its handle alive.
        let holds = self.belongings.get().into_iter().flat_map(|belongings| unsafe { belongings.holds() });
        holds.filter_map(|hold| match hold.kind.get() {
            // SAFETY: as above.
            Held::Handle { object, is_ordered: true } => Some(unsafe { Object::of(object) }),
            _ => None,
        })
    }

    /// All that must outlive it.
    pub fn supports(&self) -> impl Iterator<Item = &'static Object> {
        self.real_parents().chain(self.kept_handles())
    }

    pub fn has_recent_parent(&self, parent: &Object) -> bool {
        self.parents().take(REMEMBERED).any(|own| own.is(parent))
    }

    /// Whether it is `other`, or must be freed before that.
    pub fn depends_on(&'static self, other: &Object) -> bool {
        self.reaches(other, Object::supports)
    }

    /// The same by parents alone.
    pub fn descends_from(&'static self, other: &Object) -> bool {
        self.reaches(other, Object::real_parents)
    }

    /// Without recursion, and visiting each handle once.
    fn reaches<I: Iterator<Item = &'static Object>>(
        &'static self,
        goal: &Object,
        next: fn(&'static Object) -> I,
    ) -> bool {
        if self.is(goal) || goal.children.get() == 0 {
            return self.is(goal);
        }
        let (mut visited, mut work) = (BTreeSet::new(), vec![self]);
        while let Some(object) = work.pop() {
            for other in next(object).filter(|other| visited.insert(ptr::from_ref(*other))) {
                if other.is(goal) {
                    return true;
                }
                work.push(other);
            }
        }
        false
    }
}
