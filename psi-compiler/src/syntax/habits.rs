//! What a PHP developer writes by habit where an item starts, and psi's spelling of it.

use crate::base::{Diagnostic, Kind, Span, Token, error};

const FOREIGN_MODIFIERS: [&str; 6] = ["public", "protected", "final", "abstract", "readonly", "var"];

pub struct Habit {
    message: String,
    help: String,
}

/// A word that PHP puts before a class or a member, and psi does not.
pub fn modifier(token: &Token) -> Option<Habit> {
    let word = FOREIGN_MODIFIERS.into_iter().find(|word| token.is(word))?;
    let help = match word {
        "public" | "var" => "remove it: every method, property and constant is public",
        "protected" => "remove it; what scripts must not see is a `private` slot, or a private function",
        "readonly" => "remove it, and put `readonly` before each property that scripts must not assign",
        _ => "remove it: scripts cannot extend a class, and only a constructor lets them make an object",
    };
    Some(Habit { message: format!("psi has no `{word}` here"), help: help.into() })
}

/// Whether a class or a function follows such words.
pub fn starts_with_modifier(item: &[Token]) -> bool {
    let modifiers = item.iter().take_while(|token| modifier(token).is_some() || token.is("static")).count();
    item.first().and_then(modifier).is_some()
        && matches!(&item[modifiers..], [keyword, name, ..]
            if (keyword.is_keyword("class") || keyword.is_keyword("function")) && name.kind == Kind::Word)
}

/// What follows `enum`. C's may have a type too, but neither `case` nor a `;` between its braces.
pub fn is_enum_of_php(rest: &[Token]) -> bool {
    let head = rest.iter().take_while(|token| token.kind == Kind::Word || token.is(":")).count();
    let end = rest[head..].iter().find(|token| ["case", ";", "}"].iter().any(|end| token.is(end)));
    rest.get(head).is_some_and(|open| open.is("{")) && end.is_some_and(|end| !end.is("}"))
}

/// An item that psi does not have. C may use these words, so ask only once it has refused the item.
pub fn item(first: &Token, second: &Token) -> Option<Habit> {
    let (what, help) = match (first.text.as_str(), second.kind) {
        ("<", _) if second.is("?") => ("<?php", "remove it: a binding is not a PHP script".into()),
        ("declare", _) if second.is("(") => ("declare", "remove it: the caller's `strict_types` counts".into()),
        ("namespace", Kind::Word) => (
            "namespace",
            format!("remove it, and give each name its namespace, as in `function {}::name`", second.text),
        ),
        ("define", _) if second.is("(") => ("define()", "write `const NAME = value;`".into()),
        (word @ ("require" | "require_once" | "include_once"), Kind::String) => {
            (word, format!("write `include {};`", second.text))
        }
        ("interface", Kind::Word) => ("interface", "a class can implement only PHP's own interfaces".into()),
        ("trait", Kind::Word) => ("trait", "move what classes share into a parent, or into private functions".into()),
        _ => return None,
    };
    Some(Habit { message: format!("psi has no `{what}`"), help })
}

impl Habit {
    pub fn at(self, span: Span) -> Diagnostic {
        error(span, self.message).help(self.help)
    }
}
