//! Cuts tokens into items, and tells PSI's from C's, without parsing either.

use std::ops::Range;

use super::piece::{Liberties, Role};
use crate::base::{Kind, Sources, Span, Token, TokenId, error, limits};
use crate::syntax::habits;

pub fn split(sources: &Sources, range: Range<TokenId>, liberties: Liberties) -> Vec<(Role, Vec<TokenId>)> {
    let (mut items, mut at) = (Vec::new(), range.start);
    while at < range.end {
        let rest = &sources.tokens[at..range.end].raw;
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
        items.push((role, (0..length).map(|offset| at + offset).collect()));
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
    starts_function(item)
        || habits::starts_with_modifier(item)
        || (["check", "rules", "bind"].iter().any(|word| first.is_keyword(word))
            && rest.first().is_some_and(|pattern| pattern.kind == Kind::String))
        || (first.is_keyword("type") && is_conversion(rest))
        || (first.is_keyword("enum") && (is_php_enum(rest) || habits::is_enum_of_php(rest)))
        || (first.is_keyword("private") && is_slot(rest))
        || (first.is_keyword("const") && is_php_constant(rest))
}

/// A C type, `as` and a PHP type.
fn is_conversion(rest: &[Token]) -> bool {
    let head = rest.iter().take_while(|token| token.kind == Kind::Word || token.is("*")).count();
    (1..head).any(|at| rest[at].is_keyword("as") && (at + 1 < head || rest.get(head).is_some_and(|next| next.is("?"))))
}

/// In C, neither `for` nor a namespace can follow `enum`.
fn is_php_enum(rest: &[Token]) -> bool {
    rest.iter().take(2).any(|token| token.is_keyword("for") || token.is("::") || token.is("\\"))
}

fn is_slot(rest: &[Token]) -> bool {
    let is_in_type =
        |token: &&Token| token.kind == Kind::Word || ["?", "|", "::", "\\"].iter().any(|symbol| token.is(symbol));
    rest.iter().find(|token| !is_in_type(token)).is_some_and(|name| name.kind == Kind::Variable)
}

/// Unlike a keyword alone, this cannot be the name that ends a C declaration.
fn starts_named_item(item: &[Token]) -> bool {
    starts_psi(item) && item.get(1).is_some_and(|second| matches!(second.kind, Kind::Word | Kind::String))
}

fn is_modifier(token: &Token) -> bool {
    ["static", "pure", "private", "persistent", "optional"].iter().any(|word| token.is_keyword(word))
}

fn starts_function(item: &[Token]) -> bool {
    let modifiers = item.iter().take(4).take_while(|token| is_modifier(token)).count();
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

/// Up to a `;` or a closing brace, or else to the next item: only braces count, so that a slip stays in its item.
fn psi_length(item: &[Token]) -> usize {
    let (mut depth, mut brackets) = (0, 0);
    let is_class =
        item.iter().find(|token| habits::modifier(token).is_none()).is_some_and(|first| first.is_keyword("class"));
    // An expression's braces are those of a `match` or a compound literal.
    let mut is_expression = item[0].is_keyword("startup") || item[0].is_keyword("shutdown");
    for (at, token) in item.iter().enumerate() {
        let follows_modifier = at > 0 && (is_modifier(&item[at - 1]) || habits::modifier(&item[at - 1]).is_some());
        if at > 0 && (depth == 0 || !is_class) && !follows_modifier && starts_function(&item[at..]) {
            return at - item[..at].iter().rev().take_while(|token| token.kind == Kind::Doc).count();
        }
        depth += nesting(token, "{", "}");
        brackets += nesting(token, "([", ")]");
        is_expression |= depth == 0 && token.is("=>");
        let closes_body = token.is("}") && (depth < 0 || !is_expression);
        if depth <= 0 && (token.is(";") || closes_body || (brackets == 0 && !is_class && lacks_semicolon(item, at))) {
            return at + 1;
        }
    }
    item.len()
}

/// Whether the token at `at` could end the item, and what follows can only start another.
fn lacks_semicolon(item: &[Token], at: usize) -> bool {
    let is_any = |token: &Token, words: &[&str]| words.iter().any(|word| token.is_keyword(word));
    let is_joint = |token: &Token| is_any(token, &["as", "do", "else", "extends", "in", "then", "via"]);
    let last = &item[at];
    if matches!(last.kind, Kind::Doc | Kind::Directive) {
        return false;
    }
    let skipped = item[at + 1..].iter().take_while(|token| matches!(token.kind, Kind::Doc | Kind::Directive)).count();
    let rest = &item[at + 1 + skipped..];
    let [next, second, ..] = rest else { return false };
    let starts_item = next.is_type_keyword()
        || is_any(next, &["extern", "typedef"])
        || (starts_named_item(rest) && !is_joint(second));
    match last.kind {
        _ if next.kind != Kind::Word || is_joint(next) => false,
        Kind::String if is_any(&item[0], &["lib", "include"]) => true,
        Kind::String | Kind::Number | Kind::Variable => starts_item,
        Kind::Word if at > 0 && is_any(&item[0], &["exception", "use"]) => !is_joint(last),
        Kind::Word => starts_item && at > 0 && item[at - 1].is("="),
        // After a function's arguments, a type has lost its `:`.
        _ => starts_item && last.is(")") && (!starts_function(item) || item[..at].iter().any(|token| token.is("=>"))),
    }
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
        let starts_next = starts_function(&item[at..]) || (previous.is(")") && starts_named_item(&item[at..]));
        if at > 0 && depth == 0 && starts_next && !previous.is_tag_keyword() {
            return finish(at, false);
        }
        if depth == 0 && token.is("{") {
            if previous.kind == Kind::String {
                return finish(at + 1, false);
            }
            let before_attributes = item[..at].iter().position(|token| token.is("__attribute__")).unwrap_or(at);
            is_aggregate =
                previous.is("=") || item[..before_attributes].iter().rev().take(2).any(Token::is_tag_keyword);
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

fn starts_declarator(rest: &[Token]) -> bool {
    match rest {
        [first, ..] if [";", "*", "__attribute__"].iter().any(|text| first.is(text)) => true,
        [name, next, ..] => {
            name.kind == Kind::Word && [";", ",", "[", "=", "__attribute__"].iter().any(|text| next.is(text))
        }
        _ => false,
    }
}
