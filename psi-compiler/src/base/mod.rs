//! What every stage needs: tokens, where they came from, and diagnostics.

mod diagnostic;
mod environment;
pub mod limits;
pub mod render;
mod rustc;
mod source;
mod suggest;
mod target;
mod token;

pub use diagnostic::{Diagnostic, Sink, Topic, error};
pub use environment::{Ask, Environment};
pub use rustc::Rustc;
pub use source::{File, Sources, Span, TokenId};
pub use suggest::{list, nearest};
pub use target::Target;
pub use token::{FileId, Kind, Origin, Token, is_word_part};
