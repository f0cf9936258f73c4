//! Cuts tokens into items, and tells PSI's from C's, without parsing either.

use std::ops::Range;

use super::{Liberties, Role};
use crate::diagnostic::error;
use crate::lex::{Kind, Token};
use crate::limits;
use crate::source::{Sources, Span, TokenId};

pub fn split(sources: &Sources, range: Range<TokenId>, liberties: Liberties) -> Vec<(Role, Vec<TokenId>)> {
    let (mut items, mut at) = (Vec::new(), range.start);
    while at < range.end {
        let rest = &sources.tokens[at..range.end];
        let docs = rest.iter().take_while(|token| token.kind == Kind::Doc).count();
        let (role, length) = match &rest[docs..] {
            item if starts_psi(item) => (Role::Psi, docs + psi_length(item)),
            _ if docs > 0 => {
                at += docs;
                continue;
            }
            [first, ..] if first.kind == Kind::Directive => (Role::Directive, 1),
            item => c_item(item, liberties),
        };
        let role = too_deep(&rest[..length])
            .map_or(role, |at_depth| Role::Failed(error(Span::of(at + at_depth), limits::too_deep())));
        items.push((role, (at..at + length).collect()));
        at += length;
    }
    items
}

fn too_deep(item: &[Token]) -> Option<usize> {
    let mut depth = 0_usize;
    item.iter().position(|token| {
        depth = depth.saturating_add_signed(nesting(token, "([{", ")]}"));
        depth > limits::NESTING || (token.kind == Kind::Invalid && token.text == limits::too_deep())
    })
}

fn nesting(token: &Token, opening: &str, closing: &str) -> isize {
    let is_among = |brackets: &str| token.kind == Kind::Symbol && brackets.contains(&token.text);
    isize::from(is_among(opening)) - isize::from(is_among(closing))
}

fn starts_psi(item: &[Token]) -> bool {
    let [first, rest @ ..] = item else { return false };
    let keywords = ["lib", "include", "exception", "class", "startup", "shutdown", "use", "function", "pure"];
    if keywords.iter().any(|keyword| first.is_keyword(keyword)) {
        // C may use the word too, as in `shutdown(int, int);` or for a typedef.
        return rest.first().is_none_or(|second| !second.is("*"));
    }
    starts_function(item) || (first.is_keyword("const") && is_php_constant(rest))
}

fn starts_function(item: &[Token]) -> bool {
    let modifiers =
        item.iter().take(2).take_while(|token| token.is_keyword("static") || token.is_keyword("pure")).count();
    matches!(&item[modifiers..], [keyword, name, ..]
        if keyword.is_keyword("function") && (name.kind == Kind::Word || ["\\", "::", "&"].iter().any(|s| name.is(s))))
}

/// `const "GLOB"`, `const NAME =`, `const int NAME =`, or anything with a namespace.
fn is_php_constant(rest: &[Token]) -> bool {
    let is_type = |token: &Token| ["int", "float", "string", "bool"].iter().any(|name| token.is_keyword(name));
    let mut head = rest.iter().take_while(|token| token.kind == Kind::Word || token.is("::") || token.is("\\"));
    match rest {
        [pattern, ..] if pattern.kind == Kind::String => true,
        [_, equals, ..] if equals.is("=") => true,
        [ty, _, equals, ..] if is_type(ty) && equals.is("=") => true,
        _ => head.any(|token| token.kind == Kind::Symbol),
    }
}

/// Up to a `;` or a closing brace, or else to the next function: only braces count, so that a slip stays in its item.
fn psi_length(item: &[Token]) -> usize {
    let mut depth = 0;
    let is_class = item[0].is_keyword("class");
    for (at, token) in item.iter().enumerate() {
        let follows_modifier = at > 0 && ["static", "pure"].iter().any(|word| item[at - 1].is_keyword(word));
        if at > 0 && (depth == 0 || !is_class) && !follows_modifier && starts_function(&item[at..]) {
            return at - item[..at].iter().rev().take_while(|token| token.kind == Kind::Doc).count();
        }
        depth += nesting(token, "{", "}");
        if depth <= 0 && (token.is(";") || token.is("}")) {
            return at + 1;
        }
    }
    item.len()
}

fn c_item(item: &[Token], liberties: Liberties) -> (Role, usize) {
    let (mut depth, mut is_aggregate) = (0, false);
    let finish = |length: usize, lacks_semicolon| {
        // Only PSI has these, so its keyword is misspelt, which the parser will say.
        let is_psi = item[..length]
            .iter()
            .any(|token| token.kind == Kind::Variable || token.is("=>") || token.is("::"))
            || matches!(item, [word, path, ..] if word.kind == Kind::Word && !word.is("extern") && path.kind == Kind::String);
        (if is_psi { Role::Psi } else { Role::C { lacks_semicolon } }, length)
    };
    for (at, token) in item.iter().enumerate() {
        let previous = &item[at.saturating_sub(1)];
        if at > 0 && depth == 0 && starts_function(&item[at..]) && !is_tag_keyword(previous) {
            return finish(at, false);
        }
        if depth == 0 && token.is("{") {
            if previous.kind == Kind::String {
                return finish(at + 1, false);
            }
            let before_attributes = item[..at].iter().position(|token| token.is("__attribute__")).unwrap_or(at);
            is_aggregate = previous.is("=") || item[..before_attributes].iter().rev().take(2).any(is_tag_keyword);
        }
        depth = (depth + nesting(token, "{", "}")).max(0);
        if depth == 0 && (token.is(";") || (token.is("}") && !is_aggregate)) {
            return finish(at + 1, false);
        }
        if depth == 0 && token.is("}") && liberties.bodies_end_items && !starts_declarator(&item[at + 1..]) {
            return finish(at + 1, true);
        }
    }
    finish(item.len(), false)
}

fn is_tag_keyword(token: &Token) -> bool {
    token.is("struct") || token.is("union") || token.is("enum")
}

fn starts_declarator(rest: &[Token]) -> bool {
    match rest {
        [first, ..] if [";", "*", "__attribute__"].iter().any(|text| first.is(text)) => true,
        [name, next, ..] => {
            name.kind == Kind::Word && [";", ",", "[", "=", "__attribute__"].iter().any(|text| next.is(text))
        }
        _ => false,
    }
}
