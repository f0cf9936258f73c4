//! Diagnostics as Rust tokens that make rustc print them.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::diagnostic::{Diagnostic, Sink};
use super::source::Sources;
use super::token::Origin;

/// More than this many errors help nobody, and each takes rustc a while.
const MOST: usize = 200;

pub fn tokens(sink: &Sink, sources: &Sources) -> TokenStream {
    let mut errors: Vec<&Diagnostic> = sink.errors.iter().collect();
    errors.sort_by_key(|error| error.span.first);
    errors.dedup();
    let errors = errors.into_iter().take(MOST).map(|error| {
        // rustc underlines the whole invocation, so its two ends can carry the two ends of the span.
        let (first, last) = sources.anchor(error.span);
        let mut message = Literal::string(&text(error, sources));
        message.set_span(last);
        let (name, body) = (quote_spanned!(first=> ::core::compile_error!), quote_spanned!(last=> { #message }));
        quote!(#name #body)
    });
    // A macro cannot warn on stable Rust, but it can use something deprecated.
    let warnings = sink.warnings.iter().map(|warning| {
        let note = text(warning, sources);
        let usage = quote_spanned!(sources.anchor(warning.span).0=> psi_warning);
        quote!(const _: () = { #[deprecated(note = #note)] const fn psi_warning() {} #usage() };)
    });
    errors.chain(warnings).collect()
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
            .line_start(file.text[..line_start].matches('\n').count() + 1)
            .annotation(AnnotationKind::Primary.span(start.start - line_start..(end - line_start).min(line.len())));
        let rendered = Renderer::plain().render(&[Level::ERROR.primary_title("").element(snippet)]);
        lines.extend(rendered.lines().skip(1).map(String::from));
    }
    lines.extend(diagnostic.notes.iter().cloned());
    lines.join("\n")
}
