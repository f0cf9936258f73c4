//! What one macro invocation declares.

use std::ffi::CStr;

use crate::call::Function;
use crate::handle::Class;
use crate::throw::Outcome;
use crate::zend::Zval;

pub struct Block {
    /// The file and line, which order the blocks.
    pub position: (&'static str, u32),
    /// A hash of the declarations and of the C behind them.
    pub fingerprint: u64,
    pub functions: &'static [Function],
    pub classes: &'static [(&'static Class, &'static [Function])],
    /// Each name and its parent's.
    pub exceptions: &'static [(&'static CStr, &'static str)],
    pub constants: &'static [(&'static str, Zval)],
    pub startup: fn() -> Outcome,
    pub shutdown: fn() -> Outcome,
    pub has_anonymous_handles: bool,
    pub keeps_callbacks: bool,
    /// PHP source for `cargo psi stubs`, which finds it in the library's file.
    pub stub: &'static [u8],
}

inventory::collect!(Block);

impl Block {
    pub const EMPTY: Block = Block {
        position: ("", 0),
        fingerprint: 0,
        functions: &[],
        classes: &[],
        exceptions: &[],
        constants: &[],
        startup: || Ok(()),
        shutdown: || Ok(()),
        has_anonymous_handles: false,
        keeps_callbacks: false,
        stub: &[],
    };

    pub(super) fn all() -> Vec<&'static Block> {
        let mut blocks: Vec<&Block> = inventory::iter::<Block>.into_iter().collect();
        blocks.sort_by_key(|block| (block.position, block.fingerprint));
        blocks
    }
}

/// A PHP class's name, by its hash.
pub struct Name<const HASH: u64>;

/// How one block finds a class that another declares: the declaring block implements this for the class's [`Name`],
/// with a type of its own as `In`, and rustc infers `In` from that one impl.
pub trait Declared<In> {
    /// `None` for an exception.
    const CLASS: Option<&'static Class>;
}
