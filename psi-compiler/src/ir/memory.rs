//! How long the memory lasts that psi provides C with.

use super::ids::{Depth, VariableId};

/// Lowering gives each the least that its expression asks for, and the analysis of regions what its uses need.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub region: Region,
    /// Whether C may write to it, so that a string or a literal must be copied.
    pub is_writable: bool,
    pub storage: Storage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    /// One call of a callback.
    Invocation,
    /// One pass of a loop, or one call of a callback that has an ordered body.
    Pass(Depth),
    Call,
    /// Until the function's next call has ended.
    Latest,
    /// The life of this handle's C object.
    Object(VariableId),
    Request,
    Process,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Stack,
    /// In the running call's or invocation's scope, which checks results against its bounds.
    Bounded,
    /// The same without bounds, where a loop can make very many.
    Heap,
    /// In a scope that outlives the running one, and where equal values should take no more room.
    Lasting,
    Static,
}

impl Region {
    pub fn of_pass(depth: Depth) -> Region {
        if depth == 0 { Region::Call } else { Region::Pass(depth) }
    }

    /// Whether it is still there whenever `other` is.
    pub fn outlives(self, other: Region) -> bool {
        let rank = |region| match region {
            Region::Invocation => isize::MIN,
            Region::Pass(depth) => -depth.cast_signed(),
            Region::Call => 0,
            Region::Latest | Region::Object(_) => 1,
            Region::Request => 2,
            Region::Process => 3,
        };
        self == other || rank(self) > rank(other)
    }

    pub fn is_transient(self) -> bool {
        Region::Call.outlives(self)
    }
}
