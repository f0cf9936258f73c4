//! How a draft is laid out.

use crate::patterns::quoted;

const WIDTH: usize = 112;

fn filled(text: &str, first: &str, others: &str) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(others).break_words(false);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// Wrapped lines in which a header's words stay words.
pub fn comment(marker: &str, text: &str) -> String {
    // A backslash at the end of a line would join the next line to the comment.
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).map(|word| word.trim_end_matches('\\'));
    let margin = format!("{marker} ");
    filled(&words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "), &margin, &margin) + "\n"
}

pub fn question(text: &str) -> String {
    comment("//", &format!("TODO: {text}"))
}

pub fn commented(code: &str) -> String {
    code.lines().map(|line| format!("// {line}\n")).collect()
}

pub fn patterns(keyword: &str, patterns: &[String]) -> String {
    filled(&format!("{keyword} {}", quoted(patterns)), "", "    ")
}

/// Each of the `lines` is a fact or a comment.
pub fn rules(functions: &[String], lines: &[String]) -> String {
    let head = patterns("rules", functions);
    match lines {
        [only] if !head.contains('\n') && head.len() + only.len() < WIDTH => format!("{head} {{ {only} }}\n"),
        _ => format!("{head} {{\n{}}}\n", lines.iter().map(|line| format!("    {line}\n")).collect::<String>()),
    }
}
