//! The ways to read a PHP value.

use psi_clang::Type;

use super::ids::VariableId;
use super::literal::EnumRef;
use crate::base::Span;
use crate::syntax::TypeTest;

/// What C learns of a PHP value without getting a pointer.
#[derive(Clone, Debug)]
pub enum Read {
    Int,
    Float,
    LongDouble,
    Bool,
    Length,
    Count {
        casts: bool,
        span: Span,
    },
    Is(TypeTest),
    /// What PHP's `if` makes of it.
    Truth,
    /// Whether both are strings with the same bytes.
    IsSameString(VariableId),
    /// Whether a local has been assigned.
    IsAssigned,
    /// Whether a key was given.
    IsPresent,
    /// `forked()`.
    IsInherited,
    /// Throws unless it is null, or a handle to this type.
    Fits(Type),
    /// The value of one of its cases.
    Case(EnumRef),
    /// How many elements a vector has.
    Elements,
    /// How many bytes a vector has. Any other handle has no bound.
    Room,
    /// Throws if it is a vector of fewer bytes.
    HasRoom(u64),
    /// `stream_fd`.
    Descriptor,
}

/// A PHP string, and what is checked of it.
#[derive(Clone, Debug)]
pub struct Text {
    pub variable: VariableId,
    /// Whether null is NULL, rather than a wrong or empty string.
    pub nullable: bool,
    pub is_path: bool,
    /// Whether `keep` gives it, so that `release` can let it go.
    pub is_kept: bool,
    /// Whether it is read at once. A local's need not be held then, which would make its next `.=` copy it.
    pub is_brief: bool,
    /// How many bytes C's types say that it reads.
    pub least: u64,
    /// These two hold only where C does not get the length.
    pub refuses_nul: bool,
    pub least_without_length: u64,
}

/// What a range error names: the variable itself, or else that text, with the variable's argument.
#[derive(Clone, Debug)]
pub struct Blame {
    pub variable: Option<VariableId>,
    pub subject: Option<String>,
}
