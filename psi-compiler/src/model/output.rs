//! How a C value becomes a PHP value.

use super::{Expr, LocalId, NewHandle};

#[derive(Debug, Default)]
pub enum Output {
    #[default]
    Null,
    /// Null, after evaluating this.
    Void(Expr),
    Bool(Expr),
    Int(Expr),
    Float(Expr),
    /// A number in decimal.
    Decimal(Expr),
    /// An 8-bit integer as a string of one byte.
    Byte(Expr),
    /// Up to a NUL, or at most that many bytes.
    CString(Expr, Option<u64>),
    /// `hands_over` says that a `buffer` is not needed afterwards.
    Bytes {
        pointer: Expr,
        length: Length,
        hands_over: bool,
    },
    /// `this` holds the address for the fields. If `repeats`, one of them is a [`Output::Repeat`].
    Struct {
        address: Expr,
        this: LocalId,
        fields: Vec<(String, Output)>,
        repeats: bool,
    },
    /// The enclosing struct's rule, at this pointer.
    Repeat(Expr),
    /// `current` holds each element's address in turn. Without a length, the list ends at a NULL.
    List {
        pointer: Expr,
        length: Option<Length>,
        stride: u64,
        current: LocalId,
        element: Box<Output>,
    },
    Handle(NewHandle),
    /// An index into the body's prepared handles.
    Prepared(usize),
    /// `zval(p)`.
    Opaque(Expr),
    Choice(Expr, Box<[Output; 2]>),
    /// Says what PHP gets if a pointer that the inner output follows is NULL.
    OrElse(OnNull, Box<Output>),
}

#[derive(Debug)]
pub struct Length {
    pub value: Expr,
    pub text: String,
    /// The size in bytes of the memory, where the types tell it.
    pub room: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnNull {
    Throw,
    Null,
    False,
    EmptyString,
    EmptyArray,
}

impl Output {
    /// Whether it is a C string or a number that fits and is already there, so that producing it takes little memory.
    pub fn is_light(&self) -> bool {
        match self {
            Output::Null => true,
            Output::Int(value) => value.only_reads() && fits_php(value),
            Output::Bool(value) | Output::Float(value) | Output::CString(value, None) => value.only_reads(),
            Output::OrElse(_, inner) => inner.is_light(),
            _ => false,
        }
    }

    /// Whether producing it can neither allocate nor throw, and so never bails out.
    pub fn is_trivial(&self) -> bool {
        let is_local = |value: &Expr| matches!(value.kind, super::ExprKind::Local(_) | super::ExprKind::Int(_));
        match self {
            Output::Null => true,
            Output::Bool(value) | Output::Float(value) => is_local(value),
            Output::Int(value) => is_local(value) && fits_php(value),
            Output::OrElse(_, inner) => inner.is_trivial(),
            _ => false,
        }
    }
}

fn fits_php(value: &Expr) -> bool {
    value.ty.integer().is_some_and(|integer| integer.max() <= i64::MAX.into())
}
