//! Clang's errors, on the user's tokens and in the user's terms.

use std::collections::HashSet;

use psi_clang::Facts;

use super::text::Text;
use super::{C, spellings};
use crate::diagnostic::{Diagnostic, Sink, error};
use crate::lex::Kind;
use crate::load::{Piece, Role};
use crate::source::{Sources, Span, TokenId};

impl C {
    /// At most one error for each item.
    pub(super) fn report(&mut self, text: &Text, pieces: &[Piece], sources: &Sources, sink: &mut Sink) {
        let is_missing = |diagnostic: &psi_clang::Diagnostic| diagnostic.message.contains("file not found");
        // Whatever else Clang says after a missing header follows from it.
        self.is_broken = self.facts.diagnostics.iter().any(is_missing);
        let only_missing = self.is_broken;
        let mut reported = HashSet::new();
        for diagnostic in self.facts.diagnostics.iter().filter(|diagnostic| !only_missing || is_missing(diagnostic)) {
            let own_note = diagnostic.notes.iter().find(|_| diagnostic.in_header.is_some());
            let place = own_note.and_then(|&offset| text.token_at(offset)).or(text.token_at(diagnostic.offset));
            let Some((index, token)) = place.or(text.first_token()) else { continue };
            let piece = &pieces[index];
            let words = piece.tokens.iter().map(|&token| &sources[token]).filter(|token| token.kind == Kind::Word);
            let unknown_type =
                diagnostic.message.strip_prefix("unknown type name '").map(|name| name.trim_end_matches('\''));
            let is_follow_on = unknown_type.is_some_and(|name| is_declared_by_broken(name, &reported, pieces, sources));
            self.poisoned.extend(words.map(|word| word.text.clone()));
            self.is_broken |= matches!(piece.role, Role::Directive);
            if reported.insert(index) && !is_follow_on {
                sink.errors.push(explain(diagnostic, token, piece, sources, &self.facts));
            }
        }
    }
}

/// Whether a typedef that was itself reported should have declared `name`.
fn is_declared_by_broken(name: &str, reported: &HashSet<usize>, pieces: &[Piece], sources: &Sources) -> bool {
    let declares = |tokens: &[TokenId]| matches!(tokens, [first, .., last, _] if sources[*first].is("typedef") && sources[*last].is(name));
    reported.iter().any(|&index| declares(&pieces[index].tokens))
}

fn explain(
    diagnostic: &psi_clang::Diagnostic,
    token: TokenId,
    piece: &Piece,
    sources: &Sources,
    facts: &Facts,
) -> Diagnostic {
    let (span, message) = (Span::of(token), diagnostic.message.as_str());
    let quoted = message.split('\'').nth(1).unwrap_or_default();
    if let Some(invalid) = piece.tokens.iter().find(|&&token| sources[token].kind == Kind::Invalid) {
        return error(Span::of(*invalid), &sources[*invalid].text);
    }
    if spellings::starts_with_unknown_convention(piece, sources, facts) {
        let word = &sources[piece.tokens[0]].text;
        return error(Span::of(piece.tokens[0]), format!("invalid calling convention `{word}`"))
            .help("leave it out, or write `default`, `extern`, `cdecl`, `stdcall` or `fastcall`");
    }
    if message.contains("file not found") {
        return error(span, format!("cannot find the header `{quoted}`")).help(
            "install the library's development package; for a header elsewhere, use `lib pkg \"…\";` or set CPATH",
        );
    }
    if message.starts_with("conflicting types") {
        let conflict = error(span, format!("conflicting types for `{quoted}`"));
        return conflict
            .help("a header or an earlier line declares it differently: remove this declaration, or make it match");
    }
    if message.starts_with("unknown type name") && diagnostic.in_header.is_none() {
        let types = facts
            .names
            .iter()
            .filter(|(_, category)| **category == psi_clang::Category::Type)
            .map(|(name, _)| name.as_str());
        let keywords =
            ["function", "exception", "class", "startup", "shutdown", "typedef", "extern", "unsigned", "struct"];
        let help = "`#include` the header that declares it, above this line";
        return error(span, format!("unknown type name `{quoted}`")).suggest(quoted, types.chain(keywords), help);
    }
    let error = error(span, message.replace('\'', "`"));
    diagnostic.in_header.iter().fold(error, |error, header| error.note(format!("in {header}")))
}
