//! Where parsing starts.

use std::collections::BTreeSet;

use super::parser::{CNames, Parsed, Parser};
use crate::base::{Sink, Sources, TokenId};
use crate::syntax::item::{Impl, Item, Signature};
use crate::syntax::load::{Piece, Role};

#[derive(Default)]
pub struct Tree {
    pub items: Vec<Item>,
    /// The C types that the items spell out, for Clang to resolve.
    pub type_names: BTreeSet<String>,
    /// The names that items which did not parse may have declared.
    pub poisoned: BTreeSet<String>,
}

pub fn parse(pieces: &[Piece], sources: &Sources, c_names: &CNames, sink: &mut Sink) -> Tree {
    let mut tree = Tree::default();
    for piece in pieces {
        let mut parser = Parser::new(&piece.tokens, sources, c_names);
        let item = match &piece.role {
            Role::Psi => parser.item(&piece.folder),
            Role::Directive => parser.pragma(&piece.folder),
            Role::Failed(failure) => Err(failure.clone()),
            Role::C { .. } | Role::ExtPsi(_) => continue,
        };
        match item {
            Ok(Some(item)) => tree.items.push(item),
            Ok(None) => tree.poisoned.extend(parser.declared),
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

/// A function or a method that `bind` has written, and the C types that it spells out.
pub fn parse_impl(
    tokens: &[TokenId],
    sources: &Sources,
    c_names: &CNames,
    sink: &mut Sink,
) -> Option<(Impl, Vec<String>)> {
    let mut parser = Parser::new(tokens, sources, c_names);
    let definition = parser.r#impl().map_err(|failure| sink.errors.push(failure));
    sink.errors.extend(parser.errors);
    Some((definition.ok()??, parser.type_names))
}

/// The argument of `#[psi_impl]`.
pub fn parse_signature(tokens: &[TokenId], sources: &Sources) -> Parsed<Signature> {
    let c_names = CNames::new();
    let mut parser = Parser::new(tokens, sources, &c_names);
    let signature = parser.signature()?;
    if parser.peek().is_some() {
        Err(parser.expected("the end of the signature").help("remove the rest: the Rust function is the body"))
    } else {
        Ok(signature)
    }
}
