//! Two lexers, one kind of token.

mod encoding;
mod file;
mod inline;
mod number;

pub use encoding::decode;
pub use file::{DIRECTIVES, lex_file};
pub use inline::lex_inline;
pub use number::{Number, parse_number};

use crate::source::Origin;

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// Valid C, wherever C has such a token.
    pub text: String,
    /// Whether white space stands before it.
    pub spaced: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// `$name`.
    Variable,
    Number,
    String,
    Char,
    Symbol,
    /// A doc comment's text.
    Doc,
    /// A whole preprocessor line, without its `#`.
    Directive,
    /// The text says what is wrong. It is reported only where no `#if` hides it.
    Invalid,
}

impl Token {
    /// Whether this is that symbol, or exactly that word.
    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol) && self.text == text
    }

    /// Whether this is that word, in any letter case.
    pub fn is_keyword(&self, keyword: &str) -> bool {
        self.kind == Kind::Word && self.text.eq_ignore_ascii_case(keyword)
    }

    /// A directive's name, and the rest of its line.
    pub fn directive(&self) -> Option<(&str, &str)> {
        let end = self.text.find(|c| !is_word_part(c)).unwrap_or(self.text.len());
        (self.kind == Kind::Directive).then(|| (&self.text[..end], self.text[end..].trim()))
    }

    /// Whether this directive can turn what follows on or off.
    pub fn is_conditional(&self) -> bool {
        self.directive().is_some_and(|(name, _)| name.starts_with("if") || name.starts_with("el") || name == "endif")
    }

    /// The bytes of a string or character literal.
    pub fn bytes(&self) -> Result<Vec<u8>, String> {
        match self.text.trim_start_matches("u8").as_bytes() {
            [b'"' | b'\'', inner @ .., _] => psi_clang::literal::unescape(&String::from_utf8_lossy(inner)),
            _ => Err("a wide literal cannot be used here".into()),
        }
    }
}

pub fn is_word_part(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}

/// The longest symbol at the start of `text`, which is not empty.
fn symbol_length(text: &str) -> usize {
    const LONG: [&str; 24] = [
        "...", "<<=", ">>=", "::", "=>", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=",
        "*=", "/=", "%=", "&=", "|=", "^=",
    ];
    LONG.iter().find(|symbol| text.starts_with(*symbol)).map_or(1, |symbol| symbol.len())
}
