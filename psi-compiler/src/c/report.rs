//! Clang's errors, on the user's tokens and in the user's terms.

use std::collections::HashMap;

use psi_clang::Facts;

use super::known::C;
use super::poison::Poison;
use super::spellings;
use super::text::Text;
use crate::base::{Diagnostic, Kind, Sink, Sources, Span, TokenId, error};
use crate::syntax::habits;
use crate::syntax::lex::DIRECTIVES;
use crate::syntax::load::{Piece, Role};

impl C {
    /// At most one error for each item, and none for an item that only builds on a broken one.
    pub(super) fn report(&mut self, text: &Text, pieces: &[Piece], sources: &Sources, sink: &mut Sink) {
        let mut first = HashMap::new();
        for diagnostic in &self.facts.diagnostics {
            let own_note = diagnostic.notes.iter().find(|_| diagnostic.in_header.is_some());
            let place = own_note.and_then(|&offset| text.token_at(offset)).or(text.token_at(diagnostic.offset));
            let Some((index, token)) = place.or(text.first_token()) else { continue };
            let entry = first.entry(index).or_insert((diagnostic, token));
            if is_missing_header(diagnostic) && !is_missing_header(entry.0) {
                *entry = (diagnostic, token);
            }
        }

        let (mut poison, mut lacks_header) = (Poison::default(), false);
        for (index, piece) in pieces.iter().enumerate().filter(|_| !first.is_empty()) {
            let (is_tainted, failure) = (poison.taints(piece, sources), first.get(&index));
            if is_tainted || failure.is_some() {
                poison.add(piece, sources);
            }
            let Some(&(diagnostic, token)) = failure.filter(|_| !is_tainted) else { continue };
            // Whatever else Clang says after a missing header follows from it.
            if !lacks_header || is_missing_header(diagnostic) {
                sink.errors.push(explain(diagnostic, token, piece, sources, &self.facts));
            }
            lacks_header |= is_missing_header(diagnostic);
            self.is_broken |= matches!(piece.role, Role::Directive);
        }
        for name in &poison.names {
            self.facts.functions.remove(name);
            self.facts.values.remove(name);
            self.facts.typedefs.remove(name);
        }
        self.poisoned = poison.names;
    }
}

fn is_missing_header(diagnostic: &psi_clang::Diagnostic) -> bool {
    diagnostic.message.contains("file not found")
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
    if let [first, second, ..] = piece.tokens[..]
        && let Some(habit) = habits::item(&sources[first], &sources[second])
    {
        return habit.at(Span::of(first));
    }
    if spellings::starts_with_unknown_convention(piece, sources, facts) {
        let word = &sources[piece.tokens[0]].text;
        return error(Span::of(piece.tokens[0]), format!("invalid calling convention `{word}`"))
            .help("leave it out, or write `default`, `extern`, `cdecl`, `stdcall` or `fastcall`");
    }
    if is_missing_header(diagnostic) {
        let missing = error(span, format!("cannot find the header `{quoted}`"));
        let missing = diagnostic.in_header.iter().fold(missing, |error, by| error.note(format!("{by} includes it")));
        return missing.help(if diagnostic.in_header.is_none() && sources[token].text.ends_with('"') {
            "a path in quotes is relative to Cargo.toml, or to the `.psi` file; a library's header goes in `<…>`"
        } else {
            "install the library's development package; for a header elsewhere, use `lib pkg \"…\";` or set CPATH"
        });
    }
    if message.starts_with("conflicting types") {
        let conflict = error(span, format!("conflicting types for `{quoted}`"));
        let other = facts.functions.get(quoted).filter(|_| diagnostic.in_header.is_none());
        let note = other.map(|function| format!("it is already `{}`", function.signature.prototype(quoted)));
        let conflict = note.or(diagnostic.in_header.clone()).into_iter().fold(conflict, Diagnostic::note);
        return conflict.help("a header or another line declares it differently: remove this one, or make it match");
    }
    let last = piece.tokens[piece.tokens.len() - 1];
    if matches!(piece.role, Role::C { lacks_semicolon: false }) && !sources[last].is(";") && !sources[last].is("}") {
        return error(Span::of(last), "expected `;` after this");
    }
    if let Some((name, _)) = sources[token].directive().filter(|_| message == "invalid preprocessing directive") {
        let help = "a comment in a `.psi` file has a space after its `#`";
        return error(span, format!("unknown directive `#{name}`")).suggest(name, DIRECTIVES, help);
    }
    if message == "unterminated conditional directive" {
        return error(span, "this conditional has no `#endif`").help("add one, on a line of its own");
    }
    if message.contains("redefinition") && diagnostic.in_header.is_none() {
        let help = "a header or another line defines it too: remove or rename one of them";
        return error(span, message.replace('\'', "`")).help(help);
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
