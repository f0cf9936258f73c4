//! Macros that mean something else in each place.
//!
//! Clang is asked about the names in PSI's items only after all the C. So where a macro's meaning depends on its place,
//! each use is renamed to an alias that has the meaning from there.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

use super::defines::Define;
use super::places;
use crate::base::{Kind, Sources, Token, TokenId, limits};
use crate::syntax::load::{Piece, Role};

/// How every macro starts that psi defines for itself.
pub const OWN_PREFIX: &str = "__psi_";

/// Which definition of a macro an item sees.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Sight {
    #[default]
    Last,
    /// The one above it in its file, or else the last. `__COUNTER__` starts anew in each file.
    OwnFile,
}

/// `None` after an `#undef`.
type Definitions = BTreeMap<String, Option<Define>>;

#[derive(Default)]
struct Aliases {
    last: Definitions,
    /// Of the file so far.
    own: Definitions,
    redefined: HashSet<String>,
    counter: usize,
    /// By their parameters and bodies.
    known: HashMap<String, String>,
    /// The directives that have yet to be put in.
    directives: Vec<String>,
}

/// The aliases of one use, so that each macro within it has one, and none refers to itself.
type Made = HashMap<String, Option<String>>;

/// Takes only active pieces. Says whether it has changed any.
pub fn introduce(pieces: &mut Vec<Piece>, sources: &mut Sources, sight: Sight) -> bool {
    let mut aliases = Aliases::default();
    for (name, define) in pieces.iter().flat_map(|piece| &piece.tokens).filter_map(|&token| change(&sources[token])) {
        if aliases.last.insert(name.clone(), define.clone()).is_some_and(|old| old != define) && sight == Sight::OwnFile
        {
            aliases.redefined.insert(name);
        }
    }

    let mut has_changed = false;
    let mut firsts = BTreeMap::new();
    let mut written = mem::take(pieces).into_iter().peekable();
    while let Some(piece) = written.next() {
        let start = piece.tokens[0];
        has_changed |= aliases.rename(&piece, sources, sight);
        let next = written.peek().map(|next| sources.base_file(next.tokens[0]));
        if sight == Sight::OwnFile && next != Some(sources.base_file(start)) {
            aliases.end_file(start, sources, &mut firsts);
        }
        pieces.extend(aliases.directives.drain(..).map(|text| piece.beside(text, sources)));
        pieces.push(piece);
    }
    // What a pattern makes of a macro is up to the first file that has it.
    for (name, alias) in firsts.into_iter().filter_map(|(name, alias)| Some((name, alias?))) {
        let directive = pieces.last().map(|last| last.beside(format!("undef {name}\n#define {name} {alias}"), sources));
        pieces.extend(directive);
        has_changed = true;
    }
    has_changed
}

fn change(token: &Token) -> Option<(String, Option<Define>)> {
    match token.directive()? {
        ("undef", name) => Some((name.into(), None)),
        _ => Define::of(token).map(|define| (define.name.clone(), Some(define))),
    }
}

impl Aliases {
    fn rename(&mut self, piece: &Piece, sources: &mut Sources, sight: Sight) -> bool {
        let uses: HashSet<TokenId> = uses(piece, sources).into_iter().collect();
        let mut calls = Made::new();
        let mut has_changed = false;
        for &token in &piece.tokens {
            self.own.extend(change(&sources[token]).filter(|_| sight == Sight::OwnFile));
            if !uses.contains(&token) {
                continue;
            }
            // In an impl, a macro with parameters may be the decl, whose name is also its result.
            let name = sources[token].text.clone();
            let is_call = self.definition(&name).is_some_and(|define| !define.parameters.is_empty());
            let made = if is_call && matches!(piece.role, Role::Psi) { &mut calls } else { &mut Made::new() };
            if let Some(text) = self.alias(&name, (token, sources), made, 0) {
                sources.replace(token, text);
                has_changed = true;
            }
        }
        has_changed
    }

    fn end_file(&mut self, at: TokenId, sources: &Sources, firsts: &mut BTreeMap<String, Option<String>>) {
        let defines: Vec<Define> = self.own.values().flatten().cloned().collect();
        for Define { name, .. } in defines.into_iter().filter(|define| define.parameters.is_empty()) {
            if matches!(self.last.get(&name), Some(Some(_))) && !firsts.contains_key(&name) {
                let alias = self.alias(&name, (at, sources), &mut Made::new(), 0);
                firsts.insert(name, alias);
            }
        }
        self.own.clear();
        self.counter = 0;
    }

    fn definition(&self, name: &str) -> Option<&Define> {
        self.own.get(name).or(self.last.get(name))?.as_ref()
    }

    /// What stands for `name` at a token, unless it means the same everywhere.
    fn alias(&mut self, name: &str, at: (TokenId, &Sources), made: &mut Made, depth: usize) -> Option<String> {
        if name == "__COUNTER__" {
            self.counter += 1;
            return Some((self.counter - 1).to_string());
        }
        if let Some(known) = places::value(name, at.0, at.1).map(Some).or_else(|| made.get(name).cloned()) {
            return known;
        }
        let define = self.definition(name).filter(|_| depth < limits::NESTING)?.clone();
        made.insert(name.into(), None);
        let body = define.body_with(|inner| self.alias(inner, at, made, depth + 1));
        if body == define.body && !self.redefined.contains(name) {
            return None;
        }
        let (text, fresh) = (format!("{} {body}", define.parameters), self.known.len());
        let alias = self.known.entry(text).or_insert_with_key(|text| {
            let alias = format!("{OWN_PREFIX}alias_{fresh}");
            self.directives.push(format!("define {alias}{text}"));
            alias
        });
        made.insert(name.into(), Some(alias.clone()));
        Some(alias.clone())
    }
}

/// The words that may be macros: not PHP's names, nor those that the item gives to a `let` or to Rust.
fn uses(piece: &Piece, sources: &Sources) -> Vec<TokenId> {
    let tokens: Vec<TokenId> = piece
        .tokens
        .iter()
        .copied()
        .filter(|&token| !matches!(sources[token].kind, Kind::Doc | Kind::Directive))
        .collect();
    let is = |at: usize, words: &[&str]| {
        let token = tokens.get(at).map(|&token| &sources[token]);
        token.is_some_and(|token| words.iter().any(|word| token.is(word) || token.is_keyword(word)))
    };
    let is_psi = matches!(piece.role, Role::Psi);
    let lets = (1..tokens.len()).filter(|&at| is(at - 1, &["let", "temp"]));
    let lets: Vec<&str> = lets.map(|at| sources[tokens[at]].text.as_str()).collect();
    let is_use = |&at: &usize| {
        let word = &sources[tokens[at]];
        let is_declared = is(at + 1, &["=", "\\", "::"]) || (at > 0 && is(at - 1, &["function", "\\", "::"]));
        word.kind == Kind::Word && !(is_psi && (is_declared || is(0, &["use"]) || lets.contains(&word.text.as_str())))
    };
    (0..tokens.len()).filter(is_use).map(|at| tokens[at]).collect()
}
