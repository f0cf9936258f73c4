//! Two lexers, one kind of token.

mod encoding;
mod file;
mod inline;
mod number;
mod symbol;

pub use encoding::decode;
pub use file::{DIRECTIVES, lex_file};
pub use inline::lex_inline;
pub use number::{Number, parse_number};
