//! From the tokens of the active items to their syntax trees. The parser recovers at `;` and `}`.

mod class;
mod compound;
mod declaration;
mod expr;
mod fact;
mod instruction;
mod item;
mod parser;
mod pieces;
mod property;
mod rules;
mod signature;
mod statement;
#[cfg(test)]
mod tests;

pub use pieces::{parse, parse_impl, parse_signature};
