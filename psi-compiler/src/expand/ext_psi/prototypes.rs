//! The parameter names of the functions that the files declare themselves.
//!
//! `return to_int(f)` finds its lets by these names, even where a header's declaration of `f` is the one that counts.

use std::collections::HashMap;

use crate::base::{Kind, Sources, Token};
use crate::syntax::load::{Piece, Role};

/// A function may be declared once for each platform.
#[derive(Default)]
pub struct Prototypes(HashMap<String, Vec<Vec<String>>>);

impl Prototypes {
    pub fn gather(pieces: &[Piece], sources: &Sources) -> Self {
        let mut all = Prototypes::default();
        for piece in pieces.iter().filter(|piece| matches!(piece.role, Role::C { .. })) {
            let tokens: Vec<&Token> = piece.tokens.iter().map(|&token| &sources[token]).collect();
            if let Some(open @ 1..) = tokens.iter().position(|token| token.is("(")) {
                all.0.entry(tokens[open - 1].text.clone()).or_default().push(parameter_names(&tokens[open + 1..]));
            }
        }
        all
    }

    pub fn of(&self, function: &str) -> &[Vec<String>] {
        self.0.get(function).map_or(&[], Vec::as_slice)
    }
}

/// The last word of each parameter, not counting an array's length or a function pointer's own parameters.
fn parameter_names(tokens: &[&Token]) -> Vec<String> {
    let (mut names, mut name, mut is_complete, mut depth) = (Vec::new(), None, false, 0);
    for token in tokens {
        match token.text.as_str() {
            ")" if depth == 0 => break,
            "," if depth == 0 => {
                names.extend(name.take());
                is_complete = false;
            }
            "(" => depth += 1,
            ")" => (depth, is_complete) = (depth - 1, true),
            "[" => is_complete = true,
            word if token.kind == Kind::Word && !is_complete => name = Some(word.to_owned()),
            _ => {}
        }
    }
    names.extend(name);
    names
}
