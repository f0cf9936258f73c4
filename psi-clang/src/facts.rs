//! The question put to Clang, and its answer.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::types::{Record, Signature, Type};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Request {
    /// The whole translation unit.
    pub source: String,
    /// Compiler flags, such as `-I`.
    pub arguments: Vec<String>,
    /// The names to describe. Those that C does not know are left out of the answer.
    pub names: Vec<String>,
    /// Describes every name that matches one of these globs, too.
    pub patterns: Vec<String>,
    /// Expressions and type names to evaluate after the source, each on one line.
    pub probes: Vec<String>,
    /// Whether to give each function's whole documentation comment.
    pub wants_comments: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    /// Errors only.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the text defines a function that is neither `static` nor `inline`, as a program does for its libraries.
    pub defines_functions: bool,
    /// Every file that was included.
    pub headers: Vec<PathBuf>,
    /// Every name at file scope, asked for or not, apart from the compiler's own macros.
    pub names: BTreeMap<String, Category>,
    pub functions: BTreeMap<String, Function>,
    /// Function-like macros.
    pub macros: BTreeMap<String, Macro>,
    /// Variables, enumerators, and object-like macros that are expressions.
    pub values: BTreeMap<String, Value>,
    pub typedefs: BTreeMap<String, Type>,
    /// Macros that stand for a field, as `st_mtime` does for `st_mtim.tv_sec`.
    pub field_paths: BTreeMap<String, Vec<String>>,
    /// Every struct and union that the rest mentions, by the key in [`crate::Kind::Record`].
    pub records: BTreeMap<String, Record>,
    /// The members of every enum that the rest mentions, in their order.
    pub enums: BTreeMap<String, Vec<(String, i128)>>,
    /// The enumerators that the patterns match and then the macros, each in the order of their definitions.
    pub matched: Vec<String>,
    /// Each probe's answer, or Clang's complaint.
    pub probes: BTreeMap<String, Result<Value, String>>,
}

impl Facts {
    /// Those of all functions, asked for or not.
    pub fn function_names(&self) -> BTreeSet<String> {
        let named = self.names.iter().filter(|(_, category)| **category == Category::Function);
        // A macro of the same name hides a function from `names`.
        named.map(|(name, _)| name).chain(self.functions.keys()).cloned().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Category {
    Function,
    Variable,
    Enumerator,
    Macro,
    Type,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnostic {
    pub message: String,
    /// The byte in the source; for an error in a header, that of the `#include` that led there.
    pub offset: usize,
    /// `file:line`, for an error in a header.
    pub in_header: Option<String>,
    /// The bytes in the source that Clang's notes point at.
    pub notes: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub signature: Signature,
    /// What the linker calls it. `None` if it is defined in the text, and so must be compiled.
    pub symbol: Option<String>,
    /// The first header that declares it, and the line there.
    pub header: Option<(PathBuf, u32)>,
    /// How many other functions are declared before it.
    pub position: usize,
    /// The first paragraph of its documentation comment.
    pub summary: Option<String>,
    /// All of it, if that was asked for.
    pub comment: Option<String>,
    pub deprecated: bool,
    pub never_returns: bool,
    /// If its variadic arguments must end in a NULL: how many more come after that.
    pub sentinel: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Macro {
    pub parameters: Vec<String>,
    pub variadic: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    pub ty: Type,
    pub constant: Option<Constant>,
    pub storage: Storage,
    /// The header that defines it.
    pub header: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Storage {
    /// A variable that a library exports under this symbol.
    Symbol(String),
    /// A static or thread-local variable, whose address only compiled C can take.
    Private,
    /// An enumerator or an expression.
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    /// An integer, or the address in a pointer constant.
    Int(i128),
    Float(#[serde(with = "float_bits")] f64),
    String(Vec<u8>),
}

/// JSON has no infinity and no NaN.
mod float_bits {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(value: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(value.to_bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        u64::deserialize(deserializer).map(f64::from_bits)
    }
}
