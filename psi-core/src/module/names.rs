//! How one block finds a class that another declares, while rustc compiles them.

use crate::object::class::Class;
use crate::value::cases::Enum;

/// A PHP class's name, by its hash.
pub struct Name<const HASH: u64>;

/// The declaring block implements this for the class's [`Name`], with a type of its own as `In`, and rustc infers `In`
/// from that one impl.
pub trait Declared<In, What> {
    const IT: What;
}

pub type HandleClass = &'static Class;

pub type EnumClass = &'static Enum;

/// Its value.
pub type EnumCase = i64;

/// All that is known of an exception class: the hash of its parent, or zero if that is one of PHP's own.
pub type ExceptionClass = u64;

impl Declared<(), ExceptionClass> for Name<0> {
    const IT: ExceptionClass = 0;
}
