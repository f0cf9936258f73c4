//! Structs and unions that a prototype names before their definition. In C, that would be a type of the prototype's own.

use std::collections::{BTreeSet, HashSet};

use crate::base::{Sources, Token};
use crate::syntax::load::{Piece, Role};

/// Their declarations.
pub fn used_early(pieces: &[Piece], sources: &Sources) -> String {
    let (mut mentioned, mut early) = (HashSet::new(), BTreeSet::new());
    for piece in pieces.iter().filter(|piece| matches!(piece.role, Role::C { .. })) {
        let tokens: Vec<&Token> = piece.tokens.iter().map(|&token| &sources[token]).collect();
        for three in tokens.windows(3).filter(|three| three[0].is("struct") || three[0].is("union")) {
            let declaration = format!("{} {};\n", three[0].text, three[1].text);
            if !mentioned.insert(declaration.clone()) && three[2].is("{") {
                early.insert(declaration);
            }
        }
    }
    // Which branch of an `#if` counts is not known yet.
    let is_plain = |declaration: &&String| {
        let tag = declaration.trim_start_matches("struct").trim_start_matches("union");
        !["struct", "union"].iter().all(|keyword| mentioned.contains(&format!("{keyword}{tag}")))
    };
    early.iter().filter(is_plain).cloned().collect()
}
