//! Diagnostics as Rust tokens that make rustc print them.

use std::collections::HashSet;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::diagnostic::{Diagnostic, Sink};
use super::source::Sources;
use super::token::Origin;

/// More than this many help nobody, and each takes rustc a while.
const MOST: usize = 200;

pub fn tokens(sink: &Sink, sources: &Sources) -> TokenStream {
    let errors = shown(&sink.errors, |error| error).map(|error| {
        // rustc underlines the whole invocation, so its two ends can carry the two ends of the span.
        let (first, last) = sources.anchor(error.span);
        let mut message = Literal::string(&text(error, sources));
        message.set_span(last);
        let (name, body) = (quote_spanned!(first=> ::core::compile_error!), quote_spanned!(last=> { #message }));
        quote!(#name #body)
    });
    // A macro cannot warn on stable Rust, but it can use something deprecated, whose name heads the message.
    let warnings = shown(&sink.warnings, |(_, warning)| warning).map(|(topic, warning)| {
        let (note, span) = (text(warning, sources), sources.anchor(warning.span).0);
        let name = Ident::new(&format!("psi_warns_{}", topic.name()), span);
        let usage = quote_spanned!(span=> #name!());
        quote!(const _: () = { #[deprecated(note = #note)] macro_rules! #name { () => {} } #usage; };)
    });
    errors.chain(warnings).collect()
}

/// In the order of the text, and each once.
fn shown<T>(all: &[T], diagnostic: fn(&T) -> &Diagnostic) -> impl Iterator<Item = &T> {
    let mut seen = HashSet::new();
    let mut shown: Vec<&T> = all.iter().filter(|&one| seen.insert(diagnostic(one))).collect();
    shown.sort_by_key(|&one| diagnostic(one).span.first);
    shown.into_iter().take(MOST)
}

/// The message, the place in a file, and the notes.
pub fn text(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let mut lines = vec![diagnostic.message.clone()];
    if let Origin::File(index, start) = &sources[diagnostic.span.first].origin {
        let file = &sources.files[*index];
        let end = match &sources[diagnostic.span.last].origin {
            Origin::File(same, end) if same == index => end.end.max(start.end),
            _ => start.end,
        };
        // Only the first line is shown: a file can be huge, and a span can be a whole function.
        let line_start = file.text[..start.start].rfind('\n').map_or(0, |at| at + 1);
        let line = file.text[line_start..].lines().next().unwrap_or_default();
        let snippet = Snippet::source(line)
            .path(&file.name)
            .line_start(sources.line(diagnostic.span.first))
            .annotation(AnnotationKind::Primary.span(start.start - line_start..(end - line_start).min(line.len())));
        let rendered = Renderer::plain().render(&[Level::ERROR.primary_title("").element(snippet)]);
        lines.extend(rendered.lines().skip(1).map(String::from));
    }
    lines.extend(diagnostic.notes.iter().cloned());
    lines.join("\n")
}
