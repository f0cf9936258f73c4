//! ext-psi preprocessed each file by itself, so no `#if` of one saw the macros of another.

use std::collections::BTreeSet;
use std::mem;
use std::path::Path;

use crate::base::{FileId, Sources, Token, TokenId};
use crate::c::{Define, OWN_PREFIX, words};
use crate::syntax::load::Piece;

/// Hides from each file the macros of earlier ones that it tests. Those that it only uses, it still finds.
///
/// Every directive that this adds is a conditional, and so is gone once Clang has said what is active.
pub fn keep_apart(pieces: &mut Vec<Piece>, sources: &mut Sources) {
    let shared = shared_files(sources);
    let own_macro = |token: TokenId, sources: &Sources| {
        let name = Define::of(&sources[token])?.name;
        (!shared.contains(&sources.includers(token).next()?)).then_some(name)
    };
    let mut defined = BTreeSet::new();
    let mut hidden_anywhere = BTreeSet::new();
    for mut file in by_file(mem::take(pieces), sources) {
        let tokens = || file.iter().flat_map(|piece| &piece.tokens).copied();
        let conditions = tokens().filter(|&token| sources[token].is_conditional());
        let tested = conditions.flat_map(|token| words(&sources[token].text)).map(String::from);
        let hidden: BTreeSet<String> = tested.filter(|name| defined.contains(name)).collect();
        defined.extend(tokens().filter_map(|token| own_macro(token, sources)));

        for name in &hidden {
            let hide =
                format!("if 1\n#pragma push_macro(\"{name}\")\n#ifdef {}\n#undef {name}\n#endif\n#endif", mark(name));
            let show = format!("ifndef {name}\n#pragma pop_macro(\"{name}\")\n#endif");
            file.insert(0, file[0].beside(hide, sources));
            file.push(file[0].beside(show, sources));
        }
        hidden_anywhere.extend(hidden);
        pieces.extend(file);
    }

    // Only Clang knows whether a definition is active, and whether a header had the macro before.
    for piece in pieces.iter_mut() {
        for at in (0..piece.tokens.len()).rev() {
            let token = piece.tokens[at];
            if let Some(name) = own_macro(token, sources).filter(|name| hidden_anywhere.contains(name)) {
                let marking = format!("ifndef {name}\n#define {}\n#endif", mark(&name));
                piece.tokens.insert(at, sources.add_directive(marking, token));
            }
        }
    }
}

fn mark(name: &str) -> String {
    format!("{OWN_PREFIX}own_{name}")
}

/// With each file go those that it includes.
fn by_file(pieces: Vec<Piece>, sources: &Sources) -> Vec<Vec<Piece>> {
    let file = |piece: &Piece| sources.base_file(piece.tokens[0]);
    let mut files: Vec<Vec<Piece>> = Vec::new();
    for piece in pieces {
        match files.last_mut().filter(|last| file(&last[0]) == file(&piece)) {
            Some(last) => last.push(piece),
            None => files.push(vec![piece]),
        }
    }
    files
}

/// Those that others include. Such a file is read only once, for all of them, so its macros are everyone's.
fn shared_files(sources: &Sources) -> BTreeSet<FileId> {
    let includes = sources.tokens.iter().filter_map(Token::directive).filter(|(name, _)| *name == "include");
    let included: BTreeSet<_> = includes.map(|(_, path)| Path::new(path.trim_matches('"')).file_name()).collect();
    sources
        .files
        .indices()
        .filter(|&file| included.contains(&Path::new(&sources.files[file].name).file_name()))
        .collect()
}
