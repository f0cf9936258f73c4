//! A PHP signature, as a constant that the guards are compiled from.

use std::ffi::CStr;
use std::fmt;

use crate::fault::throw::unlikely;
use crate::object::class::Class;
use crate::object::table;
use crate::value::cases::Enum;
use crate::value::stream::is_open_stream;
use crate::zend::{Tag, Zval};

pub struct Signature {
    pub name: &'static CStr,
    pub parameters: &'static [Parameter],
    pub result: Returns,
    /// Whether the body can run PHP code before it is done with its arguments.
    pub runs_php: bool,
    /// Whether it is a method with a `$this`.
    pub has_this: bool,
    pub pure: bool,
    pub purpose: Purpose,
    /// Whether something may wait for the end of this call to be let go, whatever its arguments' classes say.
    pub retires: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    /// PHP allows it no return type.
    Constructor,
    /// `__clone`. PHP is not told of its one parameter, the original.
    Cloner,
}

#[derive(Clone, Copy)]
pub struct Parameter {
    pub name: &'static CStr,
    /// `Mixed` for a reference that is only written.
    pub ty: Type,
    pub nullable: bool,
    pub passing: Passing,
    /// As PHP source.
    pub default: Option<&'static CStr>,
}

#[derive(Clone, Copy)]
pub struct Returns {
    pub ty: Type,
    pub nullable: bool,
    pub or_false: bool,
    pub by_reference: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Value,
    Reference,
    Variadic,
}

#[derive(Clone, Copy)]
pub enum Type {
    Void,
    Mixed,
    Bool,
    Int,
    Float,
    String,
    Array,
    /// Any handle of this extension.
    Object,
    Callable,
    /// Only a result.
    Iterator,
    Class(&'static Class),
    Enum(&'static Enum),
    Stream,
    /// Of scalars and `array`, by the bits of their tags.
    Union(u32),
}

impl Signature {
    /// That of a method that runs no script code.
    pub(crate) const fn method(name: &'static CStr, parameters: &'static [Parameter], result: Type) -> Signature {
        let result = Returns { ty: result, nullable: false, or_false: false, by_reference: false };
        let purpose = Purpose::Plain;
        Signature { name, parameters, result, runs_php: false, has_this: true, pure: false, purpose, retires: false }
    }

    pub(crate) const fn sweeps(&self) -> bool {
        let mut parameters = self.parameters;
        while let [parameter, rest @ ..] = parameters {
            if matches!(parameter.ty, Type::Class(class) if class.members.retires) {
                return true;
            }
            parameters = rest;
        }
        self.retires
    }

    pub(crate) const fn has_handles(&self) -> bool {
        let mut parameters = self.parameters;
        while let [parameter, rest @ ..] = parameters {
            if parameter.is_handle() {
                return true;
            }
            parameters = rest;
        }
        self.has_this
    }

    #[inline(always)]
    pub(crate) const fn required(&self) -> u32 {
        let mut count = 0;
        while count < self.fixed() && self.parameters[count].default.is_none() {
            count += 1;
        }
        count as u32
    }

    /// The number of parameters, without a variadic one.
    #[inline(always)]
    pub(crate) const fn fixed(&self) -> usize {
        match self.parameters {
            [fixed @ .., Parameter { passing: Passing::Variadic, .. }] => fixed.len(),
            all => all.len(),
        }
    }

    #[inline(always)]
    pub(crate) const fn is_variadic(&self) -> bool {
        self.fixed() < self.parameters.len()
    }

    #[inline(always)]
    pub(crate) const fn most(&self) -> u32 {
        if self.is_variadic() { u32::MAX } else { self.parameters.len() as u32 }
    }

    /// The parameter that receives an argument.
    #[inline(always)]
    pub(crate) fn parameter_for(&self, index: usize) -> &Parameter {
        &self.parameters[index.min(self.parameters.len() - 1)]
    }
}

impl Parameter {
    pub const fn new(name: &'static CStr, ty: Type) -> Parameter {
        Parameter { name, ty, nullable: false, passing: Passing::Value, default: None }
    }

    pub const fn nullable(self) -> Parameter {
        Parameter { nullable: true, ..self }
    }

    pub const fn passing(self, passing: Passing) -> Parameter {
        Parameter { passing, ..self }
    }

    pub const fn optional(self, default: &'static CStr) -> Parameter {
        Parameter { default: Some(default), ..self }
    }

    /// Whether the body can use `value` as it is. A callable is checked when the body resolves it.
    ///
    /// # Safety
    /// The value is alive.
    #[inline(always)]
    pub(crate) unsafe fn accepts(&self, value: &Zval) -> bool {
        let tag = value.tag();
        let fits = match self.ty {
            Type::Void | Type::Mixed | Type::Callable | Type::Iterator => true,
            Type::Bool => tag == Tag::FALSE || tag == Tag::TRUE,
            Type::Int => tag == Tag::INT,
            Type::Float => tag == Tag::FLOAT || unlikely(tag == Tag::INT),
            Type::String => tag == Tag::STRING,
            Type::Array => tag == Tag::ARRAY,
            // SAFETY: the tag says that it is an object, and the caller that it is alive.
            Type::Object => tag == Tag::OBJECT && unsafe { table::is_handle(value.as_pointer()) },
            // SAFETY: as above.
            Type::Class(class) => tag == Tag::OBJECT && unsafe { class.has_instance(value.as_pointer()) },
            // SAFETY: the caller's promise.
            Type::Enum(of) => unsafe { of.has_case(value) },
            // SAFETY: as above.
            Type::Stream => unsafe { is_open_stream(value) },
            Type::Union(mask) => mask & tag.bit() != 0,
        };
        fits || (self.nullable && tag == Tag::NULL)
    }

    #[inline(always)]
    pub(crate) const fn is_handle(&self) -> bool {
        matches!(self.passing, Passing::Value) && matches!(self.ty, Type::Object | Type::Class(_))
    }
}

impl Type {
    fn word(self) -> &'static str {
        match self {
            Type::Void => "void",
            Type::Mixed | Type::Union(_) => "mixed",
            Type::Bool => "bool",
            Type::Int => "int",
            Type::Float => "float",
            Type::String => "string",
            Type::Array => "array",
            Type::Object => "object",
            Type::Callable => "callable",
            Type::Iterator => "Iterator",
            Type::Class(class) => class.name.to_str().unwrap_or_default(),
            Type::Enum(of) => of.text(),
            Type::Stream => "resource",
        }
    }

    /// The tag that weak mode can convert other values to.
    pub(crate) fn scalar_tag(self) -> Option<Tag> {
        match self {
            Type::Bool => Some(Tag::TRUE),
            Type::Int => Some(Tag::INT),
            Type::Float => Some(Tag::FLOAT),
            Type::String => Some(Tag::STRING),
            _ => None,
        }
    }
}

/// A type as PHP writes it, with null if the flag is set.
pub(crate) struct TypeName(pub Type, pub bool);

impl fmt::Display for TypeName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let TypeName(ty, nullable) = *self;
        let Type::Union(mask) = ty else {
            return write!(formatter, "{}{}", if nullable { "?" } else { "" }, ty.word());
        };
        let has = |member: &Type| mask & member.scalar_tag().unwrap_or(Tag::ARRAY).bit() != 0;
        let members =
            [Type::Array, Type::String, Type::Int, Type::Float, Type::Bool].into_iter().filter(has).map(Type::word);
        let mut words = members.chain(nullable.then_some("null")).enumerate();
        words.try_for_each(|(index, word)| write!(formatter, "{}{word}", if index == 0 { "" } else { "|" }))
    }
}
