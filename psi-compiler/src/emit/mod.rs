//! From the IR to Rust tokens. It chooses how code is laid out, never what it does, and nothing can fail.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod block;
mod call;
mod callback;
mod class;
mod declaration;
mod expr;
mod externs;
mod impls;
mod imports;
mod input;
mod names;
mod objects;
mod optional;
mod ordered;
mod outline;
mod output;
mod printer;
mod private;
mod routine;
mod scalar;
mod signature;
mod step;
mod tokens;
mod unit;
mod values;

pub use block::{dependencies, module, registration, remains, unit};
pub use names::{claim, foreign};
pub use signature::{argument, php_type, signature};
pub use tokens::lints;
pub use unit::Unit;
