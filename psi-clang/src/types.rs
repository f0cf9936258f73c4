//! C's types, with typedefs resolved and layouts measured.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Type {
    /// As the C text has it, such as `const Bytef *`.
    pub spelling: String,
    pub is_const: bool,
    /// The typedefs that lead to `kind`, outermost first.
    pub aliases: Vec<String>,
    pub kind: Kind,
    /// Of an enum: its key in [`crate::Facts::enums`].
    pub enum_key: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Kind {
    Void,
    Bool,
    /// Enums too.
    Integer(Integer),
    Float,
    Double,
    LongDouble {
        size: u64,
    },
    Pointer(Box<Type>),
    Array(Box<Type>, Option<u64>),
    /// The key of a [`Record`] in [`crate::Facts::records`].
    Record(String),
    Function(Box<Signature>),
    /// Complex numbers, vectors, 128-bit numbers and the like.
    Unsupported,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Integer {
    pub bits: u32,
    pub signed: bool,
    /// Plain `char`, which is text, where `int8_t` is a number.
    pub is_char: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    pub variadic: bool,
    pub result: Type,
    pub convention: Convention,
}

/// How a function is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Convention {
    /// The platform's own.
    C,
    /// `ms_abi`.
    Microsoft,
    Other,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub name: Option<String>,
    /// After arrays and functions have decayed to pointers.
    pub ty: Type,
    /// Whether it was declared as an array, and with what length.
    #[serde(with = "at_most_one")]
    pub array: Option<Option<u64>>,
    /// Whether `__attribute__((nonnull))` covers it.
    pub nonnull: bool,
}

/// JSON's one `null` cannot tell `None` from `Some(None)`.
mod at_most_one {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &Option<Option<u64>>, serializer: S) -> Result<S::Ok, S::Error> {
        value.as_slice().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u64>>, D::Error> {
        Vec::deserialize(deserializer).map(|mut list| list.pop())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Record {
    /// The tag, or else the typedef that names it.
    pub name: Option<String>,
    pub is_union: bool,
    /// `None` if it is incomplete.
    pub layout: Option<Layout>,
    /// The members of anonymous structs and unions stand here directly.
    pub fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    /// In bytes.
    pub offset: u64,
    pub bits: Option<Bits>,
    /// Whether it lies in a union, the record itself or an anonymous one.
    pub in_union: bool,
}

/// Where a bitfield lies, counted from the first bit of the byte at its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bits {
    pub shift: u32,
    pub width: u32,
}

impl Type {
    pub fn new(spelling: impl Into<String>, kind: Kind) -> Self {
        Type { spelling: spelling.into(), is_const: false, aliases: Vec::new(), kind, enum_key: None }
    }

    pub fn pointer_to(pointee: Type) -> Self {
        let spelling = match pointee.kind {
            Kind::Array(..) | Kind::Function(_) => format!("__typeof__({pointee}) *"),
            _ if pointee.spelling.ends_with('*') => format!("{pointee}*"),
            _ if pointee.spelling.ends_with(')') => format!("__typeof__({pointee}) *"),
            _ => format!("{pointee} *"),
        };
        Type::new(spelling, Kind::Pointer(Box::new(pointee)))
    }

    pub fn pointee(&self) -> Option<&Type> {
        match &self.kind {
            Kind::Pointer(pointee) => Some(pointee),
            _ => None,
        }
    }

    pub fn integer(&self) -> Option<Integer> {
        match self.kind {
            Kind::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    /// The signature behind a function pointer.
    pub fn callback(&self) -> Option<&Signature> {
        match &self.pointee()?.kind {
            Kind::Function(signature) => Some(signature),
            _ => None,
        }
    }

    pub fn is_void(&self) -> bool {
        matches!(self.kind, Kind::Void)
    }

    pub fn is_integral(&self) -> bool {
        matches!(self.kind, Kind::Integer(_) | Kind::Bool)
    }

    pub fn is_floating(&self) -> bool {
        matches!(self.kind, Kind::Float | Kind::Double | Kind::LongDouble { .. })
    }

    pub fn is_number(&self) -> bool {
        self.is_integral() || self.is_floating()
    }

    pub fn is_pointer(&self) -> bool {
        matches!(self.kind, Kind::Pointer(_))
    }

    pub fn is_record(&self) -> bool {
        matches!(self.kind, Kind::Record(_))
    }

    /// Any 8-bit integer.
    pub fn is_byte(&self) -> bool {
        self.integer().is_some_and(|integer| integer.bits == 8)
    }

    /// Plain `char`.
    pub fn is_char(&self) -> bool {
        self.integer().is_some_and(|integer| integer.is_char)
    }

    /// `char *` or `signed char *`: text that ends at its first NUL.
    pub fn is_c_string(&self) -> bool {
        self.pointee().and_then(Type::integer).is_some_and(|unit| unit.is_char || (unit.bits == 8 && unit.signed))
    }
}

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.spelling)
    }
}

impl Integer {
    pub fn min(self) -> i128 {
        if self.signed { i128::MIN >> (128 - self.bits) } else { 0 }
    }

    pub fn max(self) -> i128 {
        i128::MAX >> (128 - self.bits - u32::from(!self.signed))
    }
}

impl Signature {
    /// The prototype of a function of this type.
    pub fn prototype(&self, name: &str) -> String {
        let mut parameters: Vec<String> = self.parameters.iter().map(Parameter::declaration).collect();
        if self.variadic {
            parameters.push("...".into());
        } else if parameters.is_empty() {
            parameters.push("void".into());
        }
        format!("{}({})", declare(&self.result, name), parameters.join(", "))
    }
}

impl Parameter {
    /// The name without the leading underscores that system headers give it.
    pub fn plain_name(&self) -> Option<&str> {
        self.name.as_deref().map(|name| name.trim_start_matches('_')).filter(|name| !name.is_empty())
    }

    pub fn declaration(&self) -> String {
        let name = self.plain_name().unwrap_or_default();
        match (self.array, self.ty.pointee()) {
            (Some(length), Some(element)) => {
                format!("{}[{}]", declare(element, name), length.map(|n| n.to_string()).unwrap_or_default())
            }
            _ => declare(&self.ty, name),
        }
    }

    /// Whether this is an integer whose name suggests the length of its neighbour.
    pub fn is_length(&self) -> bool {
        is_length(self.plain_name().unwrap_or_default(), &self.ty)
    }

    /// The same for a length, or for a number of elements.
    pub fn is_count(&self) -> bool {
        is_count(self.plain_name().unwrap_or_default(), &self.ty)
    }

    /// The same for a pointer to one.
    pub fn points_to_count(&self) -> bool {
        self.ty.pointee().is_some_and(|pointee| is_count(self.plain_name().unwrap_or_default(), pointee))
    }

    /// How a fact selects just this parameter, which has this index: by its name, or else by its position.
    pub fn selector(&self, index: usize) -> String {
        self.plain_name().map_or((index + 1).to_string(), |name| format!("\"{name}\""))
    }
}

impl Field {
    /// Whether this is an integer whose name suggests the length of its neighbour.
    pub fn is_length(&self) -> bool {
        is_length(&self.name, &self.ty)
    }

    /// The same for a length, or for a number of elements.
    pub fn is_count(&self) -> bool {
        is_count(&self.name, &self.ty)
    }

    /// Whether there is a count at this index or next to it. The first field looks two ahead.
    pub fn is_near_count(fields: &[Field], index: usize) -> bool {
        fields[index.saturating_sub(1)..].iter().take(3).any(Field::is_count)
    }
}

fn is_count(name: &str, ty: &Type) -> bool {
    let lower = name.to_lowercase();
    let by_name = matches!(lower.as_str(), "argc" | "nmemb" | "nitems" | "nelem" | "nelems" | "capacity")
        || ["count", "cnt"].iter().any(|ending| lower.ends_with(ending))
        || ["num", "n_", "nr_"].iter().any(|start| lower.starts_with(start))
        || (lower.starts_with('n') && lower.ends_with('s'));
    is_length(name, ty) || (ty.integer().is_some() && by_name)
}

fn is_length(name: &str, ty: &Type) -> bool {
    let lower = name.to_lowercase();
    let word = lower.trim_matches(|c: char| c == '_' || c.is_ascii_digit());
    let by_name = matches!(word, "n" | "l" | "sz" | "cb" | "nbyte" | "nchars")
        || ["len", "length", "size", "bytes", "_sz"].iter().any(|ending| word.ends_with(ending))
        || ["len_", "length_", "size_"].iter().any(|start| word.starts_with(start));
    ty.integer().is_some() && by_name
}

fn declare(ty: &Type, name: &str) -> String {
    match ty.spelling.split_once("(*)") {
        _ if name.is_empty() => ty.spelling.clone(),
        Some((result, parameters)) => format!("{result}(*{name}){parameters}"),
        None if ty.spelling.ends_with('*') => format!("{ty}{name}"),
        None => format!("{ty} {name}"),
    }
}
