use crate::ir::Block;
use crate::link::Linked;
use crate::syntax::Item;

/// Items that share one C translation unit: a macro invocation's own, or those of one `include ext_psi`.
pub struct Unit {
    pub items: Vec<Item>,
    pub block: Block,
    pub linked: Linked,
    /// Differs between any two units, and changes when their text does.
    pub fingerprint: u64,
}
