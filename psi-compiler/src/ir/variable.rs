//! The PHP values that a body reads.

use super::ids::{Depth, MemoId, VariableId};
use super::signature::{Hint, PhpType};

#[derive(Clone, Debug)]
pub struct Variable {
    /// Without the `$`.
    pub name: String,
    pub hint: Hint,
    pub source: Source,
    pub rule: Rule,
    /// The argument that errors name, counted from 1, or 0.
    pub argument: usize,
    /// The argument or callable's result that it is, or is a part of.
    pub root: VariableId,
    /// The way from there to this value, such as `["to"]["x"]`. Each `[]` is a list's index.
    pub path: String,
    /// Where its conversions are remembered, if they must be.
    pub memo: Option<Remembered>,
    pub holder: Holder,
    /// Whether it is declared as a union.
    pub is_union: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remembered {
    In(MemoId),
    /// The memo that each pass has.
    InPass(Depth),
}

/// What keeps a value alive, and so where it can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The call or the invocation: it is there all along.
    Call,
    /// The step that made or found it: it is there from then on.
    Step,
    /// The same for what was in a slot, which keeps what C gets of it. Any slot can be empty, but C gets NULL only from
    /// one that `is_nullable`.
    Slot { is_nullable: bool },
    /// A PHP local, whose next change may free it.
    Local,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The guard has checked its type.
    Argument(usize),
    /// A copy of what a by-reference argument holds.
    Reference(usize),
    /// What a by-reference argument holds, if that is a number.
    Initial(usize),
    This,
    /// The owner of a stored callback, inside it.
    Keeper,
    /// A key's value, a list's element or a callable's result: it converts to whatever C wants.
    Element,
    /// A PHP local. Another variable may read the same one by another rule.
    Local(VariableId),
    /// A result of a known type, which a step has produced.
    Produced,
    /// The callable of a kept callback, inside it.
    Kept,
}

/// How a value of another type converts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Weak,
    WeakOrZero,
    Cast,
}

#[derive(Clone, Copy, Debug)]
pub struct ArraySource {
    pub variable: VariableId,
    /// Whether other values are cast to arrays, and unknown keys ignored.
    pub casts: bool,
}

impl Variable {
    /// Equal for two variables that stand for the same PHP value, as the elements of a list that is read twice do.
    pub fn identity(&self) -> (VariableId, String) {
        (self.root, self.path.clone())
    }

    /// Whether it is known to be of this type, or else null.
    pub fn has_type(&self, ty: &PhpType) -> bool {
        self.hint.ty == *ty && !matches!(self.source, Source::Element | Source::Local(_))
    }

    pub fn is_string_argument(&self) -> bool {
        self.hint.ty == PhpType::String && matches!(self.source, Source::Argument(_))
    }

    /// Whether it converts to whatever C wants, without being told how.
    pub fn adapts(&self) -> bool {
        self.source == Source::Element
            || self.is_union
            || (matches!(self.source, Source::Local(_)) && self.hint.ty == PhpType::Mixed)
    }

    /// Whether it is a handle that stays the same, and in use, throughout the body.
    pub fn is_steady_handle(&self) -> bool {
        self.hint.ty.is_handle() && self.holder == Holder::Call && self.source != Source::Element
    }

    pub fn is_in_slot(&self) -> bool {
        matches!(self.holder, Holder::Slot { .. })
    }

    pub fn is_never_null(&self) -> bool {
        match self.source {
            Source::Argument(_) => !self.hint.allows_null(),
            Source::Initial(_) | Source::This => true,
            Source::Reference(_)
            | Source::Keeper
            | Source::Element
            | Source::Local(_)
            | Source::Produced
            | Source::Kept => false,
        }
    }

    /// Whether null is a NULL pointer, rather than an empty or a wrong value.
    pub fn null_is_null(&self) -> bool {
        self.hint.nullable && !matches!(self.source, Source::Reference(_))
    }
}
