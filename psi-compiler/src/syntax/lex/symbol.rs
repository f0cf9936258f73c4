//! C's operators and punctuation.

/// The longest symbol at the start of `text`, which is not empty.
pub fn symbol_length(text: &str) -> usize {
    const LONG: [&str; 24] = [
        "...", "<<=", ">>=", "::", "=>", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=",
        "*=", "/=", "%=", "&=", "|=", "^=",
    ];
    LONG.iter().find(|symbol| text.starts_with(*symbol)).map_or(1, |symbol| symbol.len())
}
