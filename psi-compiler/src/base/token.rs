//! One kind of token, whether it comes from the macro or from a file.

use std::ops::Range;

index_vec::define_index_type! { pub struct FileId = u32; }

#[derive(Clone, Debug)]
pub enum Origin {
    /// The first and the last of the Rust tokens that make it up.
    Inline(proc_macro2::Span, proc_macro2::Span),
    File(FileId, Range<usize>),
}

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

    pub fn is_type_keyword(&self) -> bool {
        const KEYWORDS: [&str; 15] = [
            "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "_Bool", "struct",
            "union", "enum", "const", "volatile",
        ];
        KEYWORDS.iter().any(|keyword| self.is(keyword))
    }

    pub fn is_tag_keyword(&self) -> bool {
        self.is("struct") || self.is("union") || self.is("enum")
    }

    /// A directive's name, and the rest of its line.
    pub fn directive(&self) -> Option<(&str, &str)> {
        (self.kind == Kind::Directive).then(|| {
            let (name, rest) = self.text.split_at(self.text.find(|c| !is_word_part(c)).unwrap_or(self.text.len()));
            (name, rest.trim())
        })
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
