//! The layout of PHP source.

use crate::base::is_word_part;

pub fn doc_comment(docs: &str, tags: &[String]) -> String {
    // `*/` would end the comment, and a NUL the text that is embedded in the library.
    let docs = docs.replace(|c: char| c.is_control() && c != '\n', " ").replace("*/", "*\\/");
    let mut lines: Vec<&str> = docs.trim().lines().collect();
    let written: Vec<_> = lines.iter().filter_map(|line| subject(line)).collect();
    let tags: Vec<_> =
        tags.iter().map(String::as_str).filter(|tag| subject(tag).is_none_or(|own| !written.contains(&own))).collect();
    lines.extend((lines.last().is_some_and(|last| subject(last).is_none()) && !tags.is_empty()).then_some(""));
    lines.extend(tags);
    match &lines[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        _ => {
            let starred = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
            format!("/**\n{} */\n", starred.collect::<String>())
        }
    }
}

/// A tag's name, and what it is about if there can be several.
fn subject(line: &str) -> Option<(&str, String)> {
    let line = line.trim_start().strip_prefix('@')?;
    let (tag, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let word = |text: &str| text.chars().take_while(|&own| is_word_part(own) || own == '\\').collect::<String>();
    Some(match tag.trim_start_matches("phpstan-") {
        tag @ ("param" | "param-out") => (tag, word(parameter_in(rest))),
        tag @ ("throws" | "implements") => {
            (tag, word(rest.trim_start()).rsplit('\\').next().unwrap_or_default().to_lowercase())
        }
        "pure" => ("impure", String::new()),
        tag => (tag, String::new()),
    })
}

/// What follows the first `$` outside brackets, in which a callable's type has its own.
fn parameter_in(text: &str) -> &str {
    let mut depth = 0;
    let is_start = |own: char| {
        depth += i32::from("({".contains(own)) - i32::from(")}".contains(own));
        own == '$' && depth == 0
    };
    text.split_once(is_start).map_or("", |(_, name)| name)
}

/// One-liners stand together, and anything longer stands apart.
pub fn indented(declarations: &[String]) -> String {
    let mut text = String::new();
    for (index, declaration) in declarations.iter().enumerate() {
        if index > 0 && (declaration.contains('\n') || declarations[index - 1].contains('\n')) {
            text.push('\n');
        }
        text.extend(declaration.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n"));
    }
    text
}

/// The namespace, and the name within it.
pub fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('\\').unwrap_or(("", name))
}
