//! Asking Clang, again if the text can be repaired.

use std::collections::{BTreeSet, HashSet};

use psi_clang::{Facts, Request};

use super::aliases::{self, Sight};
use super::known::C;
use super::repair::{self, Repairs};
use super::text::{self, Text};
use super::{places, spellings};
use crate::base::{Ask, Kind, Sink, Sources, TokenId};
use crate::syntax::load::{Piece, Role, package_names};

/// How a unit's C is read.
#[derive(Default)]
pub struct Settings {
    pub arguments: Vec<String>,
    /// Text to put first.
    pub prelude: String,
    /// Globs of names to describe, besides those that the items mention.
    pub patterns: Vec<String>,
    /// Names to describe, likewise.
    pub names: Vec<String>,
    /// Whether declarations may be repeated, come in any order, and give way to a header's.
    pub is_lenient: bool,
    pub sight: Sight,
}

/// Leaves in `pieces` only the active ones, and in those only the active tokens.
pub fn read(
    pieces: &mut Vec<Piece>,
    sources: &mut Sources,
    settings: &Settings,
    ask: Ask<'_>,
    sink: &mut Sink,
) -> Result<C, String> {
    pieces.iter_mut().for_each(|piece| spellings::modernize(piece, sources));
    places::fill_conditionals(pieces, sources);
    let c = read_as_it_is(pieces, sources, settings, ask, sink)?;
    if sink.errors.is_empty() && aliases::introduce(pieces, sources, settings.sight) {
        return read_as_it_is(pieces, sources, settings, ask, sink);
    }
    Ok(c)
}

fn read_as_it_is(
    pieces: &mut Vec<Piece>,
    sources: &Sources,
    settings: &Settings,
    ask: Ask<'_>,
    sink: &mut Sink,
) -> Result<C, String> {
    let mut fallbacks = spellings::fallback_types(pieces, sources);
    let mut request =
        Request { arguments: settings.arguments.clone(), patterns: settings.patterns.clone(), ..Request::default() };
    request.patterns.extend(constant_patterns(pieces, sources));
    request.patterns.extend(function_patterns(pieces, sources));
    request.names = mentioned_names(pieces, sources).into_iter().chain(settings.names.clone()).collect();

    let mut repairs = Repairs::new(sources);
    let (text, facts) = loop {
        let text = Text::assemble(&settings.prelude, &fallbacks, pieces, sources);
        request.source.clone_from(&text.source);
        let facts = ask(&request)?;
        let offsets =
            facts.diagnostics.iter().flat_map(|diagnostic| diagnostic.notes.iter().chain([&diagnostic.offset]));
        let withdrawn = offsets.filter_map(|&offset| text.fallback_at(offset)).filter(|name| fallbacks.remove(name));
        let faults = repair::faults(&facts, &text, pieces);
        let is_repaired = withdrawn.count() > 0
            || repairs.swap_typedefs(&faults, pieces, &facts)
            || (settings.is_lenient
                && !faults.is_empty()
                && (repairs.drop_repetitions(&faults, pieces)
                    || repairs.postpone(&faults, pieces, &facts)
                    || repairs.give_way(&faults, pieces, &facts, sink)));
        if !is_repaired {
            break (text, facts);
        }
    };

    let mut c = C { facts, request, poisoned: HashSet::new(), is_broken: false };
    c.report(&text, pieces, sources, sink);
    // Impls can still be checked, as long as nothing that the failed directive may have declared is missed. A missing
    // package is reported in place of its headers, and ext-psi's files would lose every impl with a warning.
    if c.is_broken && !settings.is_lenient && package_names(pieces, sources).next().is_none() {
        let words = pieces.iter().flat_map(|piece| &piece.tokens).map(|&token| &sources[token]);
        let words = words.filter(|token| token.kind == Kind::Word && !token.is_type_keyword());
        c.poisoned.extend(words.map(|word| word.text.clone()).filter(|word| !c.facts.names.contains_key(word)));
        c.poisoned.extend(constant_patterns(pieces, sources));
        c.poisoned.extend(function_patterns(pieces, sources));
        c.is_broken = false;
    }
    keep_active(pieces, sources, &c.facts);
    Ok(c)
}

fn mentioned_names(pieces: &[Piece], sources: &Sources) -> BTreeSet<String> {
    let psi = pieces.iter().filter(|piece| matches!(piece.role, Role::Psi)).flat_map(|piece| &piece.tokens);
    let words =
        psi.map(|&token| &sources[token]).filter(|token| token.kind == Kind::Word).map(|token| token.text.as_str());
    let declared = pieces.iter().filter_map(|piece| piece.declared_function(sources)).map(|(_, name)| name);
    words.chain(declared).map(String::from).collect()
}

/// The glob of each `const "GLOB"` and `enum Name for "GLOB"`.
fn constant_patterns(pieces: &[Piece], sources: &Sources) -> Vec<String> {
    let pairs = pieces.iter().flat_map(|piece| piece.tokens.windows(2));
    let introduces = |token: TokenId| ["const", "for"].iter().any(|keyword| sources[token].is_keyword(keyword));
    let globs = pairs.filter(|pair| introduces(pair[0]) && sources[pair[1]].kind == Kind::String);
    globs.filter_map(|pair| String::from_utf8(sources[pair[1]].bytes().ok()?).ok()).collect()
}

/// The globs after each `bind`, `check` and `rules`.
fn function_patterns(pieces: &[Piece], sources: &Sources) -> Vec<String> {
    let introduces = |token: &TokenId| ["bind", "check", "rules"].iter().any(|word| sources[*token].is_keyword(word));
    let psi = pieces.iter().filter(|piece| matches!(piece.role, Role::Psi));
    let lists = psi.flat_map(|piece| piece.tokens.split(introduces).skip(1));
    let globs = lists.flat_map(|list| {
        list.iter().map(|&token| &sources[token]).take_while(|token| token.kind == Kind::String || token.is(","))
    });
    globs.filter_map(|glob| String::from_utf8(glob.bytes().ok()?).ok()).collect()
}

fn keep_active(pieces: &mut Vec<Piece>, sources: &Sources, facts: &Facts) {
    let mut is_active = true;
    for piece in pieces.iter_mut() {
        let is_failure = matches!(piece.role, Role::Failed(_));
        piece.tokens.retain(|&token| {
            let is_conditional = sources[token].is_conditional() && !is_failure;
            if is_conditional {
                is_active = facts.names.contains_key(&text::marker(token));
            }
            is_active && !is_conditional
        });
    }
    pieces.retain(|piece| !piece.tokens.is_empty());
}
