//! The lexer for `.psi` files.

use super::encoding::stray_byte;
use super::symbol::symbol_length;
use crate::base::{FileId, Kind, Origin, Token, is_word_part};

pub const DIRECTIVES: [&str; 16] = [
    "define",
    "elif",
    "elifdef",
    "elifndef",
    "else",
    "endif",
    "error",
    "if",
    "ifdef",
    "ifndef",
    "include",
    "include_next",
    "line",
    "pragma",
    "undef",
    "warning",
];

pub fn lex_file(text: &str, file: FileId) -> Vec<Token> {
    let mut tokens = Vec::new();
    let (mut at, mut spaced, mut starts_line) = (0, true, true);
    while let Some(first) = text[at..].chars().next() {
        let (length, token) = next(&text[at..], first, starts_line);
        if let Some((kind, token)) = token {
            tokens.push(Token { kind, text: token, spaced, origin: Origin::File(file, at..at + length) });
            (spaced, starts_line) = (false, false);
        } else {
            (spaced, starts_line) = (true, starts_line || first == '\n');
        }
        at += length;
    }
    tokens
}

/// The length of what starts `rest`, and the token that it is, if any.
fn next(rest: &str, first: char, starts_line: bool) -> (usize, Option<(Kind, String)>) {
    let token = |kind, length: usize| (length, Some((kind, restore_bytes(&rest[..length]))));
    let invalid = |length, message: &str| (length, Some((Kind::Invalid, message.into())));
    let word_from = |start: usize| start + rest[start..].find(|c| !is_word_part(c)).unwrap_or(rest.len() - start);
    let line_length = || rest.find('\n').unwrap_or(rest.len());
    let second = rest[first.len_utf8()..].chars().next();

    match (first, second) {
        ('\\', Some('\n')) => (2, None),
        // Files joined together keep their byte order marks, and old editors end theirs with Ctrl-Z.
        _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{1a}') => (first.len_utf8(), None),
        ('/', Some('/')) => {
            let line = &rest[..line_length()];
            (line.len(), line.strip_prefix("///").filter(|doc| !doc.starts_with('/')).map(doc))
        }
        ('/', Some('*')) => match rest[2..].find("*/") {
            Some(end) => (
                end + 4,
                rest[2..end + 2].strip_prefix('*').filter(|doc| !doc.starts_with('*') && !doc.is_empty()).map(doc),
            ),
            None => invalid(rest.len(), "this comment has no `*/`"),
        },
        ('#', _) => {
            let name = rest[1..].trim_start_matches([' ', '\t']).split(|c| !is_word_part(c)).next().unwrap_or_default();
            if second.is_some_and(|c| c.is_ascii_alphabetic()) || (starts_line && DIRECTIVES.contains(&name)) {
                let (length, text) = directive(rest);
                (length, Some((Kind::Directive, text)))
            } else {
                (line_length(), None)
            }
        }
        ('$', Some(second)) if is_word_part(second) => token(Kind::Variable, word_from(1)),
        ('0'..='9', _) | ('.', Some('0'..='9')) => token(Kind::Number, number_length(rest)),
        _ if is_word_part(first) || matches!(first, '"' | '\'') => {
            let word = word_from(0);
            if !["", "L", "u", "U", "u8"].contains(&&rest[..word]) || !rest[word..].starts_with(['"', '\'']) {
                return token(Kind::Word, word);
            }
            match literal_length(&rest[word..]) {
                Some(length) => {
                    token(if rest[word..].starts_with('"') { Kind::String } else { Kind::Char }, word + length)
                }
                None => invalid(line_length(), "this literal has no closing quote on its line"),
            }
        }
        _ if first.is_ascii_punctuation() => token(Kind::Symbol, symbol_length(rest)),
        ('“' | '”' | '‘' | '’', _) => {
            invalid(first.len_utf8(), &format!("`{first}` is a typographic quote: write a plain one"))
        }
        _ => match stray_byte(first) {
            Some(byte) => {
                invalid(first.len_utf8(), &format!("the byte {byte:#04x} is not UTF-8: save the file as UTF-8"))
            }
            None => invalid(first.len_utf8(), &format!("unexpected character {first:?} (U+{:04X})", u32::from(first))),
        },
    }
}

/// Comments that are not UTF-8 are most likely Latin-1.
fn doc(text: &str) -> (Kind, String) {
    (Kind::Doc, text.chars().map(|character| stray_byte(character).map_or(character, char::from)).collect())
}

/// Writes a literal's bytes that are not UTF-8 as escapes, and joins its continued lines.
fn restore_bytes(text: &str) -> String {
    let escape = |character| stray_byte(character).map_or(String::from(character), |byte| format!("\\{byte:03o}"));
    if text.is_ascii() { text.replace("\\\n", "") } else { text.replace("\\\n", "").chars().map(escape).collect() }
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let continues = |&at: &usize| match bytes[at] {
        b'+' | b'-' => b"eEpP".contains(&bytes[at - 1]) && (text.starts_with("0x") == b"pP".contains(&bytes[at - 1])),
        byte => byte.is_ascii_alphanumeric() || byte == b'.' || byte == b'_',
    };
    1 + (1..bytes.len()).take_while(continues).count()
}

fn literal_length(text: &str) -> Option<usize> {
    let mut bytes = text.bytes().enumerate();
    let (_, quote) = bytes.next()?;
    loop {
        match bytes.next()? {
            (_, b'\\') => _ = bytes.next(),
            (_, b'\n') => return None,
            (at, byte) if byte == quote => return Some(at + 1),
            _ => {}
        }
    }
}

/// The length of a directive, and its text on one line without comments.
fn directive(source: &str) -> (usize, String) {
    let (mut rest, mut text) = (&source[1..], String::new());
    // In a function-like macro, `#` is an operator and never a comment.
    let head = rest.trim_start().strip_prefix("define").map(|head| head.trim_start().trim_start_matches(is_word_part));
    let has_operators = head.is_some_and(|head| head.starts_with('('));
    while let Some(first) = rest.chars().next().filter(|&first| first != '\n') {
        let is_comment =
            rest.starts_with("//") || (!has_operators && rest.starts_with("# ") && text.ends_with([' ', '\t']));
        let (length, kept) = match first {
            _ if is_comment => (rest.find('\n').unwrap_or(rest.len()), Some("")),
            '/' if rest.starts_with("/*") => (rest[2..].find("*/").map_or(rest.len(), |end| end + 4), Some(" ")),
            '\\' if rest.starts_with("\\\n") => (2, Some("")),
            '"' | '\'' => (literal_length(rest).unwrap_or(1), None),
            _ => (first.len_utf8(), None),
        };
        text.push_str(kept.unwrap_or(&rest[..length]));
        rest = &rest[length..];
    }
    (source.len() - rest.len(), restore_bytes(text.trim().trim_end_matches('\\')))
}
