//! The oldest spellings, which C does not have, and the types that work without a header.

use std::collections::BTreeSet;

use psi_clang::{Category, Facts};

use crate::base::{Kind, Sources, Token};
use crate::syntax::load::{Piece, Role};

/// Each is declared only if it is mentioned, and withdrawn if a header's own conflicts with it.
const FALLBACKS: [(&[&str], &str); 11] = [
    (&["sint8", "int8_t"], "__INT8_TYPE__"),
    (&["sint16", "int16_t"], "__INT16_TYPE__"),
    (&["sint32", "int32_t"], "__INT32_TYPE__"),
    (&["sint64", "int64_t"], "__INT64_TYPE__"),
    (&["uint8", "uint8_t"], "__UINT8_TYPE__"),
    (&["uint16", "uint16_t"], "__UINT16_TYPE__"),
    (&["uint32", "uint32_t"], "__UINT32_TYPE__"),
    (&["uint64", "uint64_t"], "__UINT64_TYPE__"),
    (&["size_t", "uintptr_t"], "__SIZE_TYPE__"),
    (&["ssize_t", "intptr_t", "ptrdiff_t"], "__PTRDIFF_TYPE__"),
    (&["bool"], "_Bool"),
];

/// On the 64-bit platforms that psi supports, all of these are C's own convention.
const CONVENTIONS: [&str; 4] = ["default", "cdecl", "stdcall", "fastcall"];

pub fn fallback_types(pieces: &[Piece], sources: &Sources) -> BTreeSet<&'static str> {
    let known = |token: &Token| FALLBACKS.iter().flat_map(|(names, _)| *names).find(|name| token.is(name)).copied();
    let mut mentioned = BTreeSet::new();
    for piece in pieces {
        for (at, &id) in piece.tokens.iter().enumerate() {
            let token = &sources[id];
            let is_c = piece.tokens.get(at + 1).is_some_and(|&next| {
                [")", "*", "["].iter().any(|symbol| sources[next].is(symbol)) || sources[next].kind == Kind::Word
            });
            if token.kind == Kind::Directive {
                let words = token.text.split(|c| !crate::base::is_word_part(c));
                mentioned.extend(
                    words.filter_map(|word| FALLBACKS.iter().flat_map(|(names, _)| *names).find(|name| **name == word)),
                );
            } else if !token.is("bool") || is_c || matches!(piece.role, Role::C { .. }) {
                mentioned.extend(known(token));
            }
        }
    }
    mentioned
}

pub fn fallback_definition(name: &str) -> &'static str {
    FALLBACKS.iter().find(|(names, _)| names.contains(&name)).map_or("int", |(_, definition)| definition)
}

/// Drops a calling convention, and turns `typedef Alias int;` around.
pub fn modernize(piece: &mut Piece, sources: &Sources) {
    if !matches!(piece.role, Role::C { .. }) {
        return;
    }
    let first = &sources[piece.tokens[0]];
    if CONVENTIONS.iter().any(|word| first.is_keyword(word)) || (first.is_keyword("extern") && !first.is("extern")) {
        piece.tokens.remove(0);
    } else if let [keyword, alias, ty @ .., last, _] = &piece.tokens[..] {
        let is_alias = sources[*alias].kind == Kind::Word && !sources[*alias].is_type_keyword();
        let is_type = ty.iter().chain([last]).all(|&token| sources[token].is_type_keyword() || sources[token].is("*"));
        if sources[*keyword].is("typedef") && is_alias && is_type {
            move_alias_last(piece);
        }
    }
}

/// Turns `typedef Alias other_t;` around, which only Clang can tell from C: it knows the second name and not the first.
pub fn swap_typedef(piece: &mut Piece, sources: &Sources, facts: &Facts) -> bool {
    let is_reversed = matches!(piece.tokens[..], [keyword, _, ty, ..] if sources[keyword].is("typedef")
        && (sources[ty].is_type_keyword() || facts.names.get(&sources[ty].text) == Some(&Category::Type)));
    if is_reversed {
        move_alias_last(piece);
    }
    is_reversed
}

fn move_alias_last(piece: &mut Piece) {
    let end = piece.tokens.len() - 1;
    piece.tokens[1..end].rotate_left(1);
}

/// Whether a declaration starts with a word that Clang does not know, and then a type.
pub fn starts_with_unknown_convention(piece: &Piece, sources: &Sources, facts: &Facts) -> bool {
    let [word, ty, rest @ ..] = &piece.tokens[..] else { return false };
    let (word, ty) = (&sources[*word], &sources[*ty]);
    let is_c =
        ["extern", "static", "inline", "typedef", "_Noreturn", "register", "__extension__"].iter().any(|c| word.is(c));
    let is_unknown =
        word.kind == Kind::Word && !is_c && !word.is_type_keyword() && !facts.names.contains_key(&word.text);
    let is_type = (ty.is_type_keyword() && !ty.is("const")) || facts.names.get(&ty.text) == Some(&Category::Type);
    let is_const_type = ty.is("const") && rest.first().is_some_and(|&next| sources[next].is_type_keyword());
    is_unknown
        && !word.text.starts_with("__")
        && (is_type || is_const_type)
        && rest.iter().any(|&token| sources[token].is("("))
}
