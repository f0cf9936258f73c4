//! PHP's constant values.

use std::fmt;

use super::ids::EnumId;

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Vec<u8>),
    EmptyArray,
    Case(Case),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnumRef {
    pub name: String,
    /// `None` if another block declares it.
    pub id: Option<EnumId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub of: EnumRef,
    pub name: String,
    /// `None` if another block declares it.
    pub value: Option<i64>,
}

impl Literal {
    pub fn type_name(&self) -> &str {
        match self {
            Literal::Null => "null",
            Literal::Bool(_) => "bool",
            Literal::Int(_) => "int",
            Literal::Float(_) => "float",
            Literal::String(_) => "string",
            Literal::EmptyArray => "array",
            Literal::Case(case) => &case.of.name,
        }
    }
}

/// As PHP source. Only a case needs a constant, which a frameless call cannot look up.
impl fmt::Display for Literal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Literal::Null => formatter.write_str("null"),
            Literal::Bool(value) => write!(formatter, "{value}"),
            Literal::Int(i64::MIN) => write!(formatter, "{} - 1", i64::MIN + 1),
            Literal::Int(value) => write!(formatter, "{value}"),
            Literal::Float(value) if value.is_nan() => formatter.write_str("1e999 - 1e999"),
            Literal::Float(value) if value.is_infinite() => {
                formatter.write_str(if *value < 0.0 { "-1e999" } else { "1e999" })
            }
            Literal::Float(value) => write!(formatter, "{value:?}"),
            Literal::EmptyArray => formatter.write_str("[]"),
            Literal::Case(Case { of, name, .. }) => write!(formatter, "\\{}::{name}", of.name),
            Literal::String(bytes) => {
                formatter.write_str("\"")?;
                for &byte in bytes {
                    match byte {
                        b'"' | b'\\' | b'$' => write!(formatter, "\\{}", byte as char)?,
                        b' '..=b'~' => write!(formatter, "{}", byte as char)?,
                        _ => write!(formatter, "\\x{byte:02x}")?,
                    }
                }
                formatter.write_str("\"")
            }
        }
    }
}
