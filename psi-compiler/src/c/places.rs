//! The macros that tell where they stand, such as `__LINE__`. Clang would tell of the text that psi has put together.

use std::collections::HashSet;

use psi_clang::literal;

use super::defines::{Define, replace_words};
use crate::base::{Kind, Origin, Sources, TokenId};
use crate::syntax::load::{Piece, Role};

/// What `name` stands for at this token, if it is such a macro.
pub fn value(name: &str, token: TokenId, sources: &Sources) -> Option<String> {
    let quoted = |path: &str| literal::quote(path.as_bytes());
    let file = || match sources[token].origin {
        Origin::File(file, _) => sources.files[file].name.clone(),
        Origin::Inline(span, _) => span.file(),
    };
    Some(match name {
        "__LINE__" => sources.line(token).to_string(),
        "__FILE__" => quoted(&file()),
        "__FILE_NAME__" => quoted(file().rsplit('/').next()?),
        "__BASE_FILE__" => quoted(&sources.base_file(token).map_or_else(file, |base| sources.files[base].name.clone())),
        "__INCLUDE_LEVEL__" => sources.includers(token).count().saturating_sub(1).to_string(),
        _ => return None,
    })
}

/// These must be right before Clang says what is active.
pub fn fill_conditionals(pieces: &[Piece], sources: &mut Sources) {
    for &token in pieces.iter().flat_map(|piece| &piece.tokens) {
        if let Some(("if" | "elif", condition)) = sources[token].directive()
            && !condition.contains("defined")
        {
            sources.tokens[token].text = replace_words(&sources[token].text, |name| value(name, token, sources));
        }
    }
}

/// `__LINE__`, `__FILE__`, and the macros that lead to them.
pub fn telling(defines: &[Define]) -> HashSet<String> {
    Define::leading_to(["__LINE__", "__FILE__", "__FILE_NAME__"].map(String::from).into(), defines)
}

/// Tells Clang where each of those stands in C text. Says whether there was any.
pub fn mark_lines(piece: &mut Piece, telling: &HashSet<String>, sources: &mut Sources) -> bool {
    let before = piece.tokens.len();
    for at in (0..before).rev().filter(|_| matches!(piece.role, Role::C { .. })) {
        let token = piece.tokens[at];
        if sources[token].kind == Kind::Word && telling.contains(&sources[token].text) {
            let place = ["__LINE__", "__FILE__"].map(|name| value(name, token, sources).unwrap_or_default());
            piece.tokens.insert(at, sources.add_directive(format!("line {}", place.join(" ")), token));
        }
    }
    piece.tokens.len() > before
}
