//! From text to the syntax tree of PSI's own items. C's are Clang's business.

mod builtin;
pub mod habits;
mod item;
pub mod lex;
pub mod load;
mod operator;
pub mod parse;
pub mod reserved;
mod returns;
mod rules;
mod tree;
mod visit;

pub use builtin::{Builtin, ToC, ToPhp, TypeTest};
pub use item::*;
pub use operator::{Arithmetic, BinaryOp, Bitwise, Comparison, Logic, UnaryOp};
pub use rules::*;
pub use tree::*;
