//! Where parsing starts.

use std::collections::BTreeSet;

use super::parser::{Parsed, Parser};
use crate::base::{Sink, Sources, TokenId};
use crate::syntax::load::{Piece, Role};
use crate::syntax::tree::{Item, Signature};

#[derive(Default)]
pub struct Tree {
    pub items: Vec<Item>,
    /// The C types that the items spell out, for Clang to resolve.
    pub type_names: BTreeSet<String>,
    /// The names that items which did not parse may have declared.
    pub poisoned: BTreeSet<String>,
}

/// `is_type` says whether a word is a typedef, without which `(x) - 1` is ambiguous.
pub fn parse(pieces: &[Piece], sources: &Sources, is_type: &dyn Fn(&str) -> bool, sink: &mut Sink) -> Tree {
    let mut tree = Tree::default();
    for piece in pieces {
        let mut parser = Parser::new(&piece.tokens, sources, is_type);
        let item = match &piece.role {
            Role::Psi => parser.item(&piece.folder),
            Role::Directive => parser.pragma(&piece.folder),
            Role::Failed(failure) => Err(failure.clone()),
            Role::C { .. } | Role::ExtPsi(_) => continue,
        };
        match item {
            Ok(Some(item)) => tree.items.push(item),
            Ok(None) => {}
            Err(failure) => {
                tree.poisoned.extend(parser.declared);
                parser.errors.push(failure);
            }
        }
        tree.type_names.extend(parser.type_names);
        sink.errors.extend(parser.errors);
    }
    tree
}

/// The argument of `#[psi_impl]`.
pub fn parse_signature(tokens: &[TokenId], sources: &Sources) -> Parsed<Signature> {
    let mut parser = Parser::new(tokens, sources, &|_| false);
    let signature = parser.signature()?;
    if parser.peek().is_some() {
        Err(parser.expected("the end of the signature").help("remove the rest: the Rust function is the body"))
    } else {
        Ok(signature)
    }
}
