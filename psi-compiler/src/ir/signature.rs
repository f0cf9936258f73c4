//! PHP's signatures and types.

use std::fmt;

use super::ids::ClassId;
use super::literal::Literal;
use crate::syntax::Name;

#[derive(Clone, Debug)]
pub struct Signature {
    pub docs: String,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Hint,
    pub by_reference: bool,
    pub pure: bool,
    pub has_this: bool,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    Persistent,
    Constructor,
    /// `__clone`, whose one parameter is `$original`.
    Cloner,
    Free,
}

impl Signature {
    /// One without parameters or a result.
    pub fn bare(name: Name, purpose: Purpose) -> Signature {
        let (docs, parameters, result, has_this) =
            (String::new(), Vec::new(), Hint::of(PhpType::Void), purpose != Purpose::Plain);
        Signature { docs, name, parameters, result, by_reference: false, pure: false, has_this, purpose }
    }

    pub fn constructs(&self) -> bool {
        matches!(self.purpose, Purpose::Constructor | Purpose::Cloner)
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub ty: Hint,
    pub passing: Passing,
    pub default: Option<Literal>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    /// By reference, and only written: any value may come in, so PHP sees no type.
    Out,
    /// By reference, and read: null may come in too.
    InOut,
    Variadic,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub ty: PhpType,
    pub nullable: bool,
    pub or_false: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PhpType {
    Void,
    Mixed,
    Bool,
    Int,
    Float,
    String,
    Array,
    Object,
    Callable,
    /// What a body with `yield` returns.
    Iterator,
    Class(ClassRef),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassRef {
    pub name: String,
    /// `None` if another block declares it.
    pub id: Option<ClassId>,
}

impl Hint {
    pub fn of(ty: PhpType) -> Hint {
        Hint { ty, nullable: false, or_false: false }
    }

    pub fn or_null(ty: PhpType) -> Hint {
        Hint { nullable: true, ..Hint::of(ty) }
    }

    /// The type of what has either. `void` stands for null alone.
    pub fn joined(&self, other: &Hint) -> Hint {
        match (&self.ty, &other.ty) {
            _ if self.or_false || other.or_false => Hint::of(PhpType::Mixed),
            (PhpType::Mixed, _) | (_, PhpType::Mixed) => Hint::of(PhpType::Mixed),
            (one, other) if one == other && *one == PhpType::Void => Hint::of(PhpType::Void),
            (PhpType::Void, ty) | (ty, PhpType::Void) => Hint::or_null(ty.clone()),
            (one, ty) if one == ty => Hint { nullable: self.nullable || other.nullable, ..self.clone() },
            _ => Hint::of(PhpType::Mixed),
        }
    }

    /// Whether every value of `other` is one of this type.
    pub fn includes(&self, other: &Hint) -> bool {
        let has_type =
            self.ty == other.ty || other.ty == PhpType::Void || (self.ty == PhpType::Object && other.ty.is_handle());
        self.ty == PhpType::Mixed
            || (has_type && (self.allows_null() || !other.allows_null()) && (self.or_false || !other.or_false))
    }

    pub fn allows_null(&self) -> bool {
        self.nullable || matches!(self.ty, PhpType::Mixed | PhpType::Void)
    }
}

impl PhpType {
    pub const BUILT_IN: [PhpType; 9] = {
        use PhpType::*;
        [Void, Mixed, Bool, Int, Float, String, Array, Object, Callable]
    };

    pub fn class(&self) -> Option<&ClassRef> {
        if let PhpType::Class(class) = self { Some(class) } else { None }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, PhpType::Bool | PhpType::Int | PhpType::Float | PhpType::String)
    }

    pub fn is_handle(&self) -> bool {
        matches!(self, PhpType::Object | PhpType::Class(_))
    }
}

impl fmt::Display for PhpType {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            PhpType::Void => "void",
            PhpType::Mixed => "mixed",
            PhpType::Bool => "bool",
            PhpType::Int => "int",
            PhpType::Float => "float",
            PhpType::String => "string",
            PhpType::Array => "array",
            PhpType::Object => "object",
            PhpType::Callable => "callable",
            PhpType::Iterator => "Iterator",
            PhpType::Class(class) => &class.name,
        })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.nullable, self.or_false) {
            (false, false) => write!(formatter, "{}", self.ty),
            (true, false) => write!(formatter, "?{}", self.ty),
            (false, true) => write!(formatter, "{}|false", self.ty),
            (true, true) => write!(formatter, "{}|false|null", self.ty),
        }
    }
}
