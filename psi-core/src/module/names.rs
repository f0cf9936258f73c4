//! How one block finds a class that another declares, while rustc compiles them.

use crate::object::class::Class;

/// A PHP class's name, by its hash.
pub struct Name<const HASH: u64>;

/// The declaring block implements this for the class's [`Name`], with a type of its own as `In`, and rustc infers `In`
/// from that one impl.
pub trait Declared<In, What> {
    const IT: What;
}

/// An exception's ancestors among those of the crate.
pub struct Lineage {
    pub hash: u64,
    pub parent: Option<&'static Lineage>,
}

pub type HandleClass = &'static Class;
pub type ExceptionClass = &'static Lineage;

impl Lineage {
    pub const ROOT: Lineage = Lineage { hash: 0, parent: None };

    pub const fn extends_itself(&self) -> bool {
        // It may lead into a cycle without being part of it.
        let (mut ancestor, mut steps_left) = (self.parent, 1000);
        while let (Some(next), 1..) = (ancestor, steps_left) {
            if next.hash == self.hash {
                return true;
            }
            (ancestor, steps_left) = (next.parent, steps_left - 1);
        }
        false
    }
}
