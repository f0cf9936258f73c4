//! The names that Clang's errors leave undeclared or half declared. Using one is no further mistake.

use std::collections::HashSet;

use crate::base::{Kind, Sources, Token};
use crate::syntax::load::{Piece, Role};

#[derive(Default)]
pub struct Poison {
    pub names: HashSet<String>,
    /// Typedefs, and tags with their keyword in front.
    types: HashSet<String>,
}

impl Poison {
    /// Whether this declaration is built on a type that had an error.
    pub fn taints(&self, piece: &Piece, sources: &Sources) -> bool {
        let tokens = tokens(piece, sources);
        let is_tag = |pair: &[&Token]| pair[0].is_tag_keyword() && self.types.contains(&tag(pair[1]));
        matches!(piece.role, Role::C { .. })
            && (tokens.iter().any(|token| self.types.contains(&token.text)) || tokens.windows(2).any(is_tag))
    }

    /// Adds what a declaration declares, but not its parameters, its fields or the types that it only mentions.
    pub fn add(&mut self, piece: &Piece, sources: &Sources) {
        let tokens = tokens(piece, sources);
        let is_typedef = tokens.iter().any(|token| token.is("typedef"));
        let is_enum = tokens.iter().any(|token| token.is("enum"));
        let (mut depth, mut in_initializer) = (0_usize, false);
        for (at, token) in tokens.iter().enumerate() {
            let is = |at: Option<usize>, texts: &[&str]| {
                at.and_then(|at| tokens.get(at)).is_some_and(|token| texts.iter().any(|text| token.is(text)))
            };
            let (before, after) = (at.checked_sub(1), Some(at + 1));
            if token.kind == Kind::Symbol {
                depth = (depth + usize::from(is(Some(at), &["(", "[", "{"])))
                    .saturating_sub(usize::from(is(Some(at), &[")", "]", "}"])));
                if depth == 0 && is(Some(at), &["=", ","]) {
                    in_initializer = token.is("=");
                }
            }
            if token.kind != Kind::Word || token.is_type_keyword() {
                continue;
            }
            let is_declarator = match depth {
                0 => {
                    let starts_pointer = is(after, &["("]) && is(Some(at + 2), &["*"]);
                    (is(after, &["(", "[", ";", ",", "=", "__attribute__"]) || at + 1 == tokens.len())
                        && !starts_pointer
                }
                1 => is(at.checked_sub(2), &["("]) && is(before, &["*"]) && is(after, &[")"]),
                _ => false,
            };
            if is(before, &["struct", "union", "enum"]) {
                self.types.extend(is(after, &["{"]).then(|| tag(token)));
                self.names.extend(is(after, &["{"]).then(|| token.text.clone()));
            } else if is_declarator && !in_initializer {
                self.types.extend(is_typedef.then(|| token.text.clone()));
                self.names.insert(token.text.clone());
            } else if is_enum && depth == 1 && is(before, &["{", ","]) && is(after, &["=", ",", "}"]) {
                self.names.insert(token.text.clone());
            }
        }
    }
}

fn tokens<'s>(piece: &Piece, sources: &'s Sources) -> Vec<&'s Token> {
    let all = piece.tokens.iter().map(|&token| &sources[token]);
    all.filter(|token| !matches!(token.kind, Kind::Doc | Kind::Directive)).collect()
}

fn tag(name: &Token) -> String {
    format!("struct {}", name.text)
}
