//! From text to the syntax tree of PSI's own items. C's are Clang's business.

pub mod lex;
pub mod load;
pub mod parse;
mod tree;

pub use tree::*;
