//! The names in what `bind` writes.

use psi_clang::{Facts, Signature, glob_captures};

/// Those that mean something at the start of a statement or an expression.
const KEYWORDS: [&str; 22] = [
    "as", "callback", "defer", "echo", "elseif", "false", "foreach", "let", "match", "new", "null", "print", "result",
    "set", "temp", "then", "this", "throw", "true", "undo", "via", "yield",
];

/// What the stars matched, in camelCase.
pub fn method(pattern: &str, function: &str) -> Option<String> {
    let parts = glob_captures(pattern, function).filter(|_| pattern.contains('*')).unwrap_or(vec![function]);
    let mut words = parts.iter().flat_map(|part| part.split('_')).filter(|word| !word.is_empty());
    let first = words.next()?;
    // Of `URLParse`, the `P` starts the next word.
    let capitals = first.bytes().take_while(u8::is_ascii_uppercase).count();
    let is_followed = capitals > 1 && first[capitals..].starts_with(|next: char| next.is_ascii_lowercase());
    let (head, tail) = first.split_at(capitals - usize::from(is_followed));
    let guard = if first.starts_with(|first: char| first.is_ascii_digit()) { "_" } else { "" };
    let rest =
        words.flat_map(|word| word.chars().enumerate().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }));
    Some(format!("{guard}{}{tail}{}", head.to_ascii_lowercase(), rest.collect::<String>()))
}

/// C's where it has them, and `arg1` and so on where not.
pub fn parameters(signature: &Signature) -> Vec<String> {
    let is_usable = |name: &&str| name.starts_with(char::is_alphabetic) && !name.contains('$');
    let mut names = Vec::new();
    for (parameter, position) in signature.parameters.iter().zip(1..) {
        let mut name = parameter.plain_name().filter(is_usable).map_or_else(|| format!("arg{position}"), String::from);
        while name == "this" || names.contains(&name) {
            name.push('_');
        }
        names.push(name);
    }
    names
}

/// For a C local, which must hide nothing.
pub fn local(name: &str, others: &[String], facts: &Facts) -> String {
    let mut local = name.to_owned();
    while KEYWORDS.contains(&local.to_lowercase().as_str())
        || facts.names.contains_key(&local)
        || (local != name && others.contains(&local))
    {
        local.push('_');
    }
    local
}

#[cfg(test)]
mod tests {
    use super::method;

    #[test]
    fn methods_are_in_camel_case() {
        for (pattern, function, name) in [
            ("git_commit_*", "git_commit_author_with_mailmap", Some("authorWithMailmap")),
            ("XML_*", "XML_ParserCreate", Some("parserCreate")),
            ("net*", "netURLParse", Some("urlParse")),
            ("a_*_b_*", "a_get_b_size", Some("getSize")),
            ("draw_*", "draw_2d", Some("_2d")),
            ("x_*", "x___clone", Some("clone")),
            ("db_open", "db_open", Some("dbOpen")),
            ("db*", "db", None),
        ] {
            assert_eq!(method(pattern, function).as_deref(), name);
        }
    }
}
