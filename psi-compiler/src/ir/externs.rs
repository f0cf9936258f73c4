//! What the bindings need of C, and how generated code reaches it.

use psi_clang::{Convention, Type};

use crate::base::Span;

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
    /// A function that Rust calls through the pointer that comes first among the parameters.
    Indirect,
    /// The rest go through generated C, where a struct is passed by pointer.
    Shim(Shim),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shim {
    /// `name(…)`.
    Call,
    /// The same through the pointer that comes first.
    Indirect,
    /// Writes a value of the type with this spelling, for which `name` is the initializer, at the one parameter.
    Initializer(String),
    /// `name`.
    Value,
    /// `&name`.
    Address,
    /// `name(…)` through libffi, with that many fixed parameters, and a list of further arguments last.
    Variadic { fixed: usize },
    /// Takes a Rust function and one of that many lanes. Returns a C function of these types that calls it.
    Adapter { lanes: usize, convention: Convention },
}

impl Extern {
    /// What tells it from the others of its name.
    pub fn variant(&self) -> String {
        let types: Vec<_> = self.parameters.iter().chain([&self.result]).map(|ty| ty.spelling.as_str()).collect();
        format!("{:?} {}", self.access, types.join(","))
    }

    /// The library's own, if generated Rust refers to that.
    pub fn symbol(&self) -> Option<&str> {
        match &self.access {
            Access::Direct { symbol, .. } | Access::Address { symbol } => Some(symbol),
            Access::Indirect | Access::Shim(_) => None,
        }
    }
}
