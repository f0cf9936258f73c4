//! Explicit layouts, as in `struct a::(8,8)`, which are refused because Clang decides every layout.

use crate::base::{Sources, Span, error};
use crate::syntax::load::{Piece, Role};

pub fn refuse(pieces: &mut [Piece], sources: &Sources) {
    for piece in pieces {
        let layout = piece.tokens.windows(2).find(|pair| sources[pair[0]].is("::") && sources[pair[1]].is("("));
        if let Some(&[first, last]) = layout {
            let refusal = error(Span { first, last }, "an explicit layout is not supported");
            piece.role = Role::Failed(refusal.help("remove the `::(…)`: Clang works out sizes and offsets"));
        }
    }
}
