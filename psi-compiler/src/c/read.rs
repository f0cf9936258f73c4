//! Asking Clang, again if the text can be repaired.

use std::collections::{BTreeSet, HashSet};

use psi_clang::{Facts, Request};

use super::known::C;
use super::spellings;
use super::text::{self, Text};
use crate::base::{Ask, Kind, Sink, Sources, Span, TokenId, error};
use crate::syntax::load::{Piece, Role, package_names};

/// How a unit's C is read.
#[derive(Default)]
pub struct Settings {
    pub arguments: Vec<String>,
    /// Text to put first.
    pub prelude: &'static str,
    /// Globs of names to describe, besides those that the items mention.
    pub patterns: Vec<String>,
    /// Names to describe, likewise.
    pub names: Vec<String>,
    /// Whether a declaration that Clang rejects gives way to a header's of the same name.
    pub headers_win: bool,
}

/// Leaves in `pieces` only the active ones, and in those only the active tokens.
pub fn read(
    pieces: &mut Vec<Piece>,
    sources: &Sources,
    settings: Settings,
    ask: Ask<'_>,
    sink: &mut Sink,
) -> Result<C, String> {
    pieces.iter_mut().for_each(|piece| spellings::modernize(piece, sources));
    let mut fallbacks = spellings::fallback_types(pieces, sources);
    let mut request = Request { arguments: settings.arguments, patterns: settings.patterns, ..Request::default() };
    request.patterns.extend(constant_patterns(pieces, sources));
    request.patterns.extend(function_patterns(pieces, sources));
    request.names = mentioned_names(pieces, sources).into_iter().chain(settings.names).collect();

    let mut swapped = HashSet::new();
    let (text, facts) = loop {
        let text = Text::assemble(settings.prelude, &fallbacks, pieces, sources);
        request.source.clone_from(&text.source);
        let facts = ask(&request)?;
        let mut repaired = false;
        for diagnostic in &facts.diagnostics {
            for offset in diagnostic.notes.iter().copied().chain([diagnostic.offset]) {
                repaired |= text.fallback_at(offset).is_some_and(|name| fallbacks.remove(name));
            }
        }
        for diagnostic in facts.diagnostics.iter().filter(|_| !repaired).collect::<Vec<_>>() {
            let notes = diagnostic.notes.iter().filter(|_| diagnostic.in_header.is_some());
            for (index, _) in notes.chain([&diagnostic.offset]).filter_map(|&offset| text.token_at(offset)) {
                let piece = &mut pieces[index];
                if diagnostic.message.contains("unknown type")
                    && !swapped.contains(&index)
                    && spellings::swap_typedef(piece, sources, &facts)
                {
                    repaired |= swapped.insert(index);
                } else if settings.headers_win
                    && declared_function(piece, sources).is_some_and(|name| is_in_header(name, &facts))
                {
                    sink.warnings.push(error(
                        span_of(piece),
                        format!("{}, so the header's declaration is used", diagnostic.message),
                    ));
                    piece.tokens.clear();
                    repaired = true;
                }
            }
        }
        if !repaired {
            break (text, facts);
        }
    };

    let mut c = C { facts, request, poisoned: HashSet::new(), is_broken: false };
    c.report(&text, pieces, sources, sink);
    // Impls can still be checked, as long as nothing that the failed directive may have declared is missed. A missing
    // package is reported in place of its headers, and ext-psi's files would lose every impl with a warning.
    if c.is_broken && !settings.headers_win && package_names(pieces, sources).next().is_none() {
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

fn span_of(piece: &Piece) -> Span {
    Span { first: piece.tokens[0], last: piece.tokens[piece.tokens.len() - 1] }
}

/// The word before the first parenthesis.
fn declared_function<'s>(piece: &Piece, sources: &'s Sources) -> Option<&'s str> {
    let pair = piece.tokens.windows(2).find(|pair| sources[pair[1]].is("("))?;
    matches!(piece.role, Role::C { .. }).then_some(&sources[pair[0]].text)
}

fn is_in_header(name: &str, facts: &Facts) -> bool {
    facts.functions.get(name).is_some_and(|function| function.header.is_some()) || facts.macros.contains_key(name)
}

fn mentioned_names(pieces: &[Piece], sources: &Sources) -> BTreeSet<String> {
    let psi = pieces.iter().filter(|piece| matches!(piece.role, Role::Psi)).flat_map(|piece| &piece.tokens);
    let words =
        psi.map(|&token| &sources[token]).filter(|token| token.kind == Kind::Word).map(|token| token.text.as_str());
    words.chain(pieces.iter().filter_map(|piece| declared_function(piece, sources))).map(String::from).collect()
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
