//! Macros that mean something else in each place.
//!
//! Clang is asked about the names in PSI's items only after all the C. So where a macro's meaning depends on its place,
//! each use is renamed to an alias that has the meaning from there. C text is read in its place, and needs only a `#line`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

use super::defines::{Define, words};
use super::places;
use crate::base::{Kind, Sources, Token, TokenId, limits};
use crate::syntax::Builtin;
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
    /// Those with two different definitions.
    redefined: HashSet<String>,
    /// Those that `#pragma push_macro` saves, whose meaning only Clang knows.
    pushed: HashSet<String>,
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
    let mut firsts = HashMap::new();
    for token in pieces.iter().flat_map(|piece| &piece.tokens).map(|&token| &sources[token]) {
        aliases.last.extend(change(token));
        if let Some(define) = Define::of(token).filter(|_| sight == Sight::OwnFile)
            && *firsts.entry(define.name.clone()).or_insert_with(|| define.clone()) != define
        {
            aliases.redefined.insert(define.name);
        }
        let pragma = token.directive().filter(|(name, rest)| *name == "pragma" && rest.starts_with("push_macro"));
        aliases.pushed.extend(pragma.and_then(|(_, rest)| rest.split('"').nth(1)).map(String::from));
    }
    let placed = places::telling(&Define::all(pieces, sources));

    let mut has_changed = false;
    let mut firsts = BTreeMap::new();
    let mut written = mem::take(pieces).into_iter().peekable();
    while let Some(mut piece) = written.next() {
        let start = piece.tokens[0];
        has_changed |= aliases.rename(&piece, sources, sight);
        has_changed |= places::mark_lines(&mut piece, &placed, sources);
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
        let uses: HashSet<TokenId> = self.uses(piece, sources);
        let mut calls = Made::new();
        let mut has_changed = false;
        for &token in &piece.tokens {
            self.own.extend(change(&sources[token]).filter(|_| sight == Sight::OwnFile));
            if !uses.contains(&token) {
                continue;
            }
            // In an impl, a macro with parameters may be the decl, whose name is also its result.
            let name = sources[token].text.clone();
            let is_call = !self.is_plain(&name);
            let made = if is_call { &mut calls } else { &mut Made::new() };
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

    /// Whether this macro has `#` or `##`, which see a word's name and not its meaning.
    fn quotes(&self, name: &str) -> bool {
        self.definition(name).is_some_and(|define| define.body.contains('#'))
    }

    /// Whether this is a macro without parameters.
    fn is_plain(&self, name: &str) -> bool {
        self.definition(name).is_some_and(|define| define.parameters.is_empty())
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
        let define = self.definition(name).filter(|_| depth < limits::NESTING && !self.pushed.contains(name))?.clone();
        made.insert(name.into(), None);
        // Under another name, a macro's mention of itself would expand once more.
        if words(&define.body).any(|word| word == name) {
            return None;
        }
        let may_quote = define.body.contains('#') || words(&define.body).any(|word| self.quotes(word));
        let body = define.body_with(|inner| {
            if may_quote && self.is_plain(inner) { None } else { self.alias(inner, at, made, depth + 1) }
        });
        if body == define.body && !self.redefined.contains(name) && self.last[name].is_some() {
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

    /// The words of an item that may be macros: not psi's own, nor PHP's names, nor what it gives to a `let` or to Rust.
    fn uses(&self, piece: &Piece, sources: &Sources) -> HashSet<TokenId> {
        let is_code = |token: &TokenId| !matches!(sources[*token].kind, Kind::Doc | Kind::Directive);
        let tokens: Vec<TokenId> = piece.tokens.iter().copied().filter(is_code).collect();
        let text = |at: usize| tokens.get(at).map_or("", |&token| sources[token].text.as_str());
        let is = |at: usize, words: &[&str]| words.iter().any(|word| text(at).eq_ignore_ascii_case(word));
        if !matches!(piece.role, Role::Psi) || is(0, &["use"]) {
            return HashSet::new();
        }
        let all = || 1..tokens.len();
        let lets: HashSet<&str> = all().filter(|&at| is(at - 1, &["let", "temp"])).map(text).collect();
        let called: HashSet<&str> = all().filter(|&at| is(at + 1, &["("])).map(text).collect();
        let may_quote = called.iter().any(|name| self.quotes(name));
        let is_use = |&at: &usize| {
            let name = text(at);
            let is_declared = is(at + 1, &["=", "\\", "::"]) || is(at - 1, &["function", "\\", "::"]);
            let is_ours = is(at, &["free", "set"]) || Builtin::resolve(name, &[true]).is_some() || lets.contains(name);
            let is_left_alone = match self.definition(name) {
                Some(define) if define.parameters.is_empty() => may_quote && is(at - 1, &["(", ","]),
                Some(_) => !called.contains(name),
                None => false,
            };
            sources[tokens[at]].kind == Kind::Word && !is_declared && !is_ours && !is_left_alone
        };
        all().filter(is_use).map(|at| tokens[at]).collect()
    }
}
