//! PHP's signatures and types.

use std::fmt;

use super::ids::ClassId;
use super::literal::{EnumRef, Literal};
use crate::syntax::Name;

#[derive(Clone, Debug)]
pub struct Signature {
    pub docs: String,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Hint,
    pub by_reference: bool,
    pub pure: bool,
    /// Whether PHP gets it only where the libraries have all that it calls.
    pub is_optional: bool,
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
    /// The private function of a `check`.
    Check,
}

impl Signature {
    /// One without parameters or a result.
    pub fn bare(name: Name, purpose: Purpose) -> Signature {
        let (docs, parameters, result, has_this) =
            (String::new(), Vec::new(), Hint::of(PhpType::Void), purpose != Purpose::Plain);
        Signature {
            docs,
            name,
            parameters,
            result,
            by_reference: false,
            pure: false,
            is_optional: false,
            has_this,
            purpose,
        }
    }

    /// That of a method that psi or PHP declares.
    pub fn method(name: Name, parameters: &[(&str, PhpType)], result: PhpType) -> Signature {
        let parameter = |(own, ty): &(&str, PhpType)| Parameter {
            name: Name::new(*own, name.span),
            ty: Hint::of(ty.clone()),
            passing: Passing::Value,
            default: None,
        };
        let parameters = parameters.iter().map(parameter).collect();
        Signature { parameters, result: Hint::of(result), has_this: true, ..Signature::bare(name, Purpose::Plain) }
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
    Enum(EnumRef),
    /// An open stream.
    Resource,
    /// Of several of [`PhpType::IN_UNIONS`], in that order. A variable of it is a `mixed` one.
    Union(Vec<PhpType>),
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
        let has_type = other.ty.members().iter().all(|member| self.ty.members().contains(member))
            || other.ty == PhpType::Void
            || (self.ty == PhpType::Object && other.ty.is_handle());
        self.ty == PhpType::Mixed
            || (has_type && (self.allows_null() || !other.allows_null()) && (self.or_false || !other.or_false))
    }

    /// That of a variable of this type.
    pub fn without_union(self) -> Hint {
        if self.ty.is_union() { Hint { ty: PhpType::Mixed, or_false: false, ..self } } else { self }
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

    /// In the order in which PHP writes them.
    pub const IN_UNIONS: [PhpType; 5] = [PhpType::Array, PhpType::String, PhpType::Int, PhpType::Float, PhpType::Bool];

    /// Those of a union, or else itself.
    pub fn members(&self) -> &[PhpType] {
        if let PhpType::Union(members) = self { members } else { std::slice::from_ref(self) }
    }

    pub fn is_union(&self) -> bool {
        matches!(self, PhpType::Union(_))
    }

    pub fn as_enum(&self) -> Option<&EnumRef> {
        if let PhpType::Enum(own) = self { Some(own) } else { None }
    }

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
            PhpType::Enum(own) => &own.name,
            PhpType::Resource => "resource",
            PhpType::Union(members) => {
                return formatter.write_str(&members.iter().map(PhpType::to_string).collect::<Vec<_>>().join("|"));
            }
        })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.nullable, self.or_false) {
            (false, false) => write!(formatter, "{}", self.ty),
            (true, false) if self.ty.is_union() => write!(formatter, "{}|null", self.ty),
            (true, false) => write!(formatter, "?{}", self.ty),
            (false, true) => write!(formatter, "{}|false", self.ty),
            (true, true) => write!(formatter, "{}|false|null", self.ty),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters = self.parameters.iter().map(|Parameter { name, ty, passing, default }| {
            let mark = match passing {
                Passing::Value => "",
                Passing::Out | Passing::InOut => "&",
                Passing::Variadic => "...",
            };
            format!(
                "{ty} {mark}${}{}",
                name.text,
                default.as_ref().map(|value| format!(" = {value}")).unwrap_or_default()
            )
        });
        let (modifier, parameters) =
            (if self.has_this { "" } else { "static " }, parameters.collect::<Vec<_>>().join(", "));
        write!(formatter, "{modifier}function {}({parameters}): {}", self.name.text, self.result)
    }
}
