//! Mending C that Clang has refused, and that is valid in a binding all the same.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use psi_clang::{Category, Diagnostic, Facts};

use super::defines::Define;
use super::poison::Poison;
use super::spellings;
use super::text::Text;
use crate::base::{Kind, Sink, Sources, Span, TokenId, Topic, error};
use crate::syntax::load::{Piece, Role};

/// Declarations that need each other would move for ever.
const MOST_MOVES: usize = 8;

/// Each method says whether it has changed the pieces, after which Clang must be asked again.
pub struct Repairs<'a> {
    sources: &'a Sources,
    /// Pieces go by their first tokens.
    swapped: HashSet<TokenId>,
    moves: HashMap<TokenId, usize>,
}

/// One of Clang's errors, and the pieces that it is about.
pub struct Fault<'a> {
    diagnostic: &'a Diagnostic,
    piece: usize,
    /// The one that has a declaration with which it clashes.
    other: Option<usize>,
}

pub fn faults<'a>(facts: &'a Facts, text: &Text, pieces: &[Piece]) -> Vec<Fault<'a>> {
    let piece_at = |offset: usize| text.token_at(offset).map(|(piece, _)| piece);
    let of = |diagnostic: &'a Diagnostic| -> Vec<Fault<'a>> {
        let noted = diagnostic.notes.iter().filter_map(|&offset| piece_at(offset));
        if diagnostic.in_header.is_some() {
            return noted.map(|piece| Fault { diagnostic, piece, other: None }).collect();
        }
        let fault = |piece| Fault { diagnostic, piece, other: noted.clone().find(|&other| other != piece) };
        piece_at(diagnostic.offset).map(fault).into_iter().collect()
    };
    facts.diagnostics.iter().flat_map(of).filter(|fault| matches!(pieces[fault.piece].role, Role::C { .. })).collect()
}

impl<'a> Repairs<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Repairs { sources, swapped: HashSet::new(), moves: HashMap::new() }
    }

    pub fn swap_typedefs(&mut self, faults: &[Fault], pieces: &mut [Piece], facts: &Facts) -> bool {
        let before = self.swapped.len();
        for fault in faults.iter().filter(|fault| fault.diagnostic.message.contains("unknown type")) {
            let piece = &mut pieces[fault.piece];
            if !self.swapped.contains(&piece.tokens[0]) && spellings::swap_typedef(piece, self.sources, facts) {
                self.swapped.insert(piece.tokens[0]);
            }
        }
        self.swapped.len() > before
    }

    /// Leaves out a definition that says the same as an earlier one.
    pub fn drop_repetitions(&self, faults: &[Fault], pieces: &mut [Piece]) -> bool {
        let ambiguous = ambiguous_macros(pieces, self.sources);
        let is_same = |one: &[TokenId], other: &[TokenId]| {
            let (one, other) = (self.code(one), self.code(other));
            one == other && !one.iter().any(|&word| ambiguous.contains(word))
        };
        let mut has_changed = false;
        for fault in faults.iter().filter(|fault| fault.diagnostic.message.contains("redefinition")) {
            let Some(other) = fault.other else { continue };
            let (earlier, later) = (&pieces[other].tokens, &pieces[fault.piece].tokens);
            let bodies = self.body(earlier, fault.diagnostic).zip(self.body(later, fault.diagnostic));
            let repeated = match bodies {
                _ if is_same(earlier, later) => 0..later.len(),
                Some((old, new)) if is_same(&earlier[old.clone()], &later[new.clone()]) => new,
                _ => continue,
            };
            has_changed |= self.remove(&mut pieces[fault.piece], repeated);
        }
        has_changed
    }

    /// Moves a declaration to the end of the file that has what it needs.
    pub fn postpone(&mut self, faults: &[Fault], pieces: &mut Vec<Piece>, facts: &Facts) -> bool {
        let declared: Vec<HashSet<String>> = pieces.iter().map(|piece| self.declared(piece)).collect();
        let ambiguous = ambiguous_macros(pieces, self.sources);
        let file = |piece: &Piece| piece.tokens.first().map(|&token| self.sources.base_file(token));
        let mut after = BTreeMap::new();
        for &Fault { diagnostic, piece, .. } in faults {
            let is_missing = |word: &&str| !declared[..=piece].iter().any(|names| names.contains(*word));
            let missing: Vec<&str> = self.code(&pieces[piece].tokens).into_iter().filter(is_missing).collect();
            let own = declared.iter().rposition(|names| missing.iter().any(|&word| names.contains(word)));
            let is_in_later_header =
                diagnostic.message.starts_with("unknown type name") && facts.names.contains_key(quoted(diagnostic));
            let keeps_meaning = |&needed: &usize| {
                file(&pieces[needed]) == file(&pieces[piece]) || !missing.iter().any(|&word| ambiguous.contains(word))
            };
            if let Some(needed) = own.or(is_in_later_header.then_some(pieces.len() - 1)).filter(keeps_meaning) {
                after.insert(piece, needed);
            }
        }
        after.retain(|&piece, _| {
            let moves = self.moves.entry(pieces[piece].tokens[0]).or_default();
            *moves += 1;
            *moves <= MOST_MOVES
        });

        let end_of_file = |at: usize| pieces.iter().rposition(|piece| file(piece) == file(&pieces[at])).unwrap_or(at);
        // Of those that move to one place, the later come first: that is who the earlier are waiting for.
        let rank = |at: usize| after.get(&at).map_or((at, 0), |&needed| (end_of_file(needed), pieces.len() - at));
        let ranks: Vec<_> = (0..pieces.len()).map(rank).collect();
        let mut ranked: Vec<_> = ranks.into_iter().zip(pieces.drain(..)).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        pieces.extend(ranked.into_iter().map(|(_, piece)| piece));
        !after.is_empty()
    }

    /// Leaves out a function's declaration, or a struct's fields, where a header has its own.
    pub fn give_way(&self, faults: &[Fault], pieces: &mut [Piece], facts: &Facts, sink: &mut Sink) -> bool {
        let own_macros = Define::all(pieces, self.sources);
        let mut has_changed = false;
        for &Fault { diagnostic, piece, other } in faults {
            let piece = &mut pieces[piece];
            let is_in_header = |(position, name): (usize, &str)| {
                // Without a type before it, a macro makes the declaration, and is not what is declared.
                let has_type = piece.tokens[..position].iter().any(|&token| !self.sources[token].is("extern"));
                let has_parameters =
                    piece.tokens.get(position + 2).map(|&token| &self.sources[token]).is_some_and(|first| {
                        first.is_type_keyword() || facts.names.get(&first.text) == Some(&Category::Type)
                    });
                let is_own = own_macros.iter().any(|own| own.name == name);
                let is_macro = facts.macros.contains_key(name) && (has_parameters || !is_own);
                facts.functions.get(name).is_some_and(|function| function.header.is_some()) || (is_macro && has_type)
            };
            let is_redefinition = diagnostic.message.starts_with("redefinition") && other.is_none();
            let unwanted = match self.body(&piece.tokens, diagnostic).filter(|_| is_redefinition) {
                Some(body) => body,
                None if piece.declared_function(self.sources).is_some_and(is_in_header) => 0..piece.tokens.len(),
                None => continue,
            };
            let span = Span { first: piece.tokens[0], last: piece.tokens[piece.tokens.len() - 1] };
            let message = format!("{}, so the header's declaration is used", diagnostic.message);
            sink.warn(Topic::HeaderWins, error(span, message));
            has_changed |= self.remove(piece, unwanted);
        }
        has_changed
    }

    /// Directives stay. Says whether there was anything else.
    fn remove(&self, piece: &mut Piece, range: Range<usize>) -> bool {
        piece.tokens.extract_if(range, |token| self.sources[*token].kind != Kind::Directive).count() > 0
    }

    fn code(&self, tokens: &[TokenId]) -> Vec<&'a str> {
        let tokens = tokens.iter().map(|&token| &self.sources[token]).filter(|token| token.kind != Kind::Doc);
        let mut code: Vec<&str> = tokens.map(|token| token.text.as_str()).collect();
        code.pop_if(|last| *last == ";");
        code
    }

    fn declared(&self, piece: &Piece) -> HashSet<String> {
        let mut declared = Poison::default();
        if matches!(piece.role, Role::C { .. }) {
            declared.add(piece, self.sources);
        }
        declared.names
    }

    /// The braces of the struct, union or enum that an error names.
    fn body(&self, tokens: &[TokenId], diagnostic: &Diagnostic) -> Option<Range<usize>> {
        let token = |at: usize| &self.sources[tokens[at]];
        let opens =
            |&at: &usize| token(at - 2).is_tag_keyword() && token(at - 1).is(quoted(diagnostic)) && token(at).is("{");
        let (start, mut depth) = ((2..tokens.len()).find(opens)?, 0);
        let end = (start..tokens.len()).find(|&at| {
            depth += i32::from(token(at).is("{")) - i32::from(token(at).is("}"));
            depth == 0
        })?;
        Some(start..end + 1)
    }
}

fn quoted(diagnostic: &Diagnostic) -> &str {
    diagnostic.message.split('\'').nth(1).unwrap_or_default()
}

/// Those with more than one meaning, which the same words in two places may therefore differ by.
fn ambiguous_macros(pieces: &[Piece], sources: &Sources) -> HashSet<String> {
    let defines = Define::all(pieces, sources);
    let last: HashMap<&String, &Define> = defines.iter().map(|define| (&define.name, define)).collect();
    let differing = defines.iter().filter(|define| last[&define.name] != *define);
    Define::leading_to(differing.map(|define| define.name.clone()).collect(), &defines)
}
