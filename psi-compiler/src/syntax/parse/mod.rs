//! From the tokens of the active items to their syntax trees. The parser recovers at `;` and `}`.

mod class;
mod compound;
mod declaration;
mod expr;
mod instruction;
mod item;
mod parser;
mod pieces;
mod property;
mod signature;
mod statement;
#[cfg(test)]
mod tests;

pub use pieces::{parse, parse_signature};
