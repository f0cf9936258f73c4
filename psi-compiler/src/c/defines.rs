//! The `#define`s that a binding's own text has.

use std::collections::HashSet;
use std::ops::Range;

use crate::base::{Sources, Token, is_word_part};
use crate::syntax::load::Piece;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Define {
    pub name: String,
    /// With their parentheses, or empty.
    pub parameters: String,
    pub body: String,
}

impl Define {
    pub fn of(token: &Token) -> Option<Define> {
        let ("define", rest) = token.directive()? else { return None };
        let (name, rest) = rest.split_at(rest.find(|c| !is_word_part(c)).unwrap_or(rest.len()));
        let (parameters, body) = rest.split_at(if rest.starts_with('(') { rest.find(')')? + 1 } else { 0 });
        Some(Define { name: name.into(), parameters: parameters.into(), body: body.trim().into() })
    }

    pub fn all(pieces: &[Piece], sources: &Sources) -> Vec<Define> {
        pieces.iter().flat_map(|piece| &piece.tokens).filter_map(|&token| Define::of(&sources[token])).collect()
    }

    /// These names, and those of the macros whose expansion has one.
    pub fn leading_to(mut names: HashSet<String>, defines: &[Define]) -> HashSet<String> {
        loop {
            let leads = |define: &&Define| {
                !names.contains(&define.name) && words(&define.body).any(|word| names.contains(word))
            };
            let more: Vec<String> = defines.iter().filter(leads).map(|define| define.name.clone()).collect();
            if more.is_empty() {
                return names;
            }
            names.extend(more);
        }
    }

    /// The body, with each name that `replace` has a text for replaced.
    pub fn body_with(&self, mut replace: impl FnMut(&str) -> Option<String>) -> String {
        let is_parameter = |name: &str| words(&self.parameters).any(|parameter| parameter == name);
        replace_words(&self.body, |name| if is_parameter(name) { None } else { replace(name) })
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    word_ranges(text).into_iter().map(|range| &text[range])
}

pub fn replace_words(text: &str, mut replace: impl FnMut(&str) -> Option<String>) -> String {
    let (mut replaced, mut done) = (String::new(), 0);
    for range in word_ranges(text) {
        if let Some(new) = replace(&text[range.clone()]) {
            replaced.extend([&text[done..range.start], &new]);
            done = range.end;
        }
    }
    replaced + &text[done..]
}

/// Outside of literals.
fn word_ranges(text: &str) -> Vec<Range<usize>> {
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let (mut characters, mut quote) = (text.char_indices(), None);
    while let Some((at, character)) = characters.next() {
        let end = at + character.len_utf8();
        match (character, quote) {
            ('\\', Some(_)) => _ = characters.next(),
            (_, Some(open)) => quote = (character != open).then_some(open),
            ('"' | '\'', None) => quote = Some(character),
            _ if !is_word_part(character) => {}
            _ => match ranges.last_mut().filter(|word| word.end == at) {
                Some(word) => word.end = end,
                None => ranges.push(at..end),
            },
        }
    }
    ranges
}
