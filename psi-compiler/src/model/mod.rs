//! The checked model: what the checker proves, and all that the emitter and the stubs see.

mod body;
mod expr;
mod output;
pub mod types;

use std::collections::BTreeMap;
use std::fmt;

pub use body::*;
pub use expr::*;
pub use output::*;
pub use psi_clang::Constant as CConstant;
use psi_clang::{Record, Type};

use crate::base::Span;
use crate::syntax::Name;

/// One unit of bindings.
#[derive(Debug, Default)]
pub struct Block {
    pub functions: Vec<Function>,
    pub classes: Vec<Class>,
    pub exceptions: Vec<Exception>,
    pub constants: Vec<Constant>,
    pub startup: Vec<Expr>,
    pub shutdown: Vec<Expr>,
    pub imports: Vec<Import>,
    /// What the bindings need of C. Expressions refer to these by index.
    pub externs: Vec<Extern>,
    /// Classes that some other block of the crate must declare.
    pub foreign: Vec<Foreign>,
    pub records: BTreeMap<String, Record>,
}

#[derive(Debug)]
pub struct Function {
    pub signature: Signature,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub docs: String,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub result: Hint,
    pub by_reference: bool,
    pub pure: bool,
    pub has_this: bool,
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
    Class(ClassRef),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassRef {
    pub name: String,
    /// Its index in [`Block::classes`], unless another block declares it.
    pub index: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Vec<u8>),
    EmptyArray,
}

#[derive(Debug)]
pub struct Class {
    pub docs: String,
    pub name: Name,
    pub c_type: Type,
    pub free: Option<ExternId>,
    pub methods: Vec<Function>,
}

#[derive(Debug)]
pub struct Exception {
    pub docs: String,
    pub name: Name,
    pub parent: String,
}

#[derive(Debug)]
pub struct Constant {
    pub docs: String,
    pub name: Name,
    pub value: Literal,
    /// Whether a pattern made it. Two patterns may match one name.
    pub is_matched: bool,
}

#[derive(Debug)]
pub struct Foreign {
    pub name: Name,
    pub is_exception: bool,
    /// The error to give if no block declares it.
    pub message: String,
    pub help: String,
}

/// An item of `use`.
#[derive(Debug)]
pub struct Import {
    pub alias: Name,
    pub kind: ImportKind,
}

#[derive(Debug)]
pub enum ImportKind {
    Function(ExternId, psi_clang::Signature),
    Constant(Type, CConstant),
    Type(Type),
}

pub type ExternId = usize;

#[derive(Clone, Debug)]
pub struct Extern {
    /// In the C text.
    pub name: String,
    /// Where it is first used.
    pub span: Span,
    pub parameters: Vec<Type>,
    pub result: Type,
    pub access: Access,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Access {
    /// A function that Rust calls itself. A variadic one has that many fixed parameters.
    Direct { symbol: String, fixed: Option<usize> },
    /// An exported variable or function, whose address Rust takes itself.
    Address { symbol: String },
    /// The rest go through generated C, where a struct is passed by pointer and `long double` as `double`.
    Shim(Shim),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shim {
    /// `name(…)`.
    Call,
    /// `name`.
    Value,
    /// `&name`.
    Address,
    /// `name(…)` through libffi, with that many fixed parameters, and a list of further arguments last.
    Variadic { fixed: usize },
    /// Takes a Rust function, and returns a C function with these parameters and result that calls it.
    Adapter,
}

impl Hint {
    pub fn of(ty: PhpType) -> Hint {
        Hint { ty, nullable: false, or_false: false }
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

impl Literal {
    pub fn type_name(&self) -> &'static str {
        match self {
            Literal::Null => "null",
            Literal::Bool(_) => "bool",
            Literal::Int(_) => "int",
            Literal::Float(_) => "float",
            Literal::String(_) => "string",
            Literal::EmptyArray => "array",
        }
    }
}

/// As PHP source that needs no constants, which a frameless call cannot look up.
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
