//! `#[psi_impl]`: a Rust function behind the same signatures, guards and handlers as an impl.

mod emit;
mod pairing;
mod types;

use proc_macro2::TokenStream;
use psi_clang::{Facts, Request};
use quote::quote;
use syn::ItemFn;

use crate::base::{Environment, Sink, Sources, Span, error, render};
use crate::check;
use crate::model::Signature;
use crate::syntax::{lex, parse};

/// The function is emitted whatever is wrong, so that its callers get no errors of their own.
pub fn expand(attribute: TokenStream, item: TokenStream, environment: &Environment) -> TokenStream {
    let binding = syn::parse2::<ItemFn>(item.clone())
        .map_err(|_| {
            syn::Error::new(proc_macro2::Span::call_site(), "`#[psi_impl]` belongs on a free function with a body")
                .into_compile_error()
        })
        .and_then(|function| bind(attribute, &function, environment));
    let (Ok(binding) | Err(binding)) = binding;
    quote!(#item #binding)
}

fn bind(attribute: TokenStream, function: &ItemFn, environment: &Environment) -> Result<TokenStream, TokenStream> {
    let (mut sources, mut sink) = (Sources::default(), Sink::default());
    let written = (!attribute.is_empty()).then(|| written_signature(attribute, &mut sources, &mut sink, environment));
    let rust = types::Function::read(function);
    let signature = match (&rust, written) {
        (Ok(rust), None) => Some(pairing::derive(rust, &mut sources)),
        (Ok(rust), Some(Some(written))) => Some(pairing::pair(written, rust, &mut sources, &mut sink)),
        _ => None,
    };
    match (rust, signature) {
        (Ok(rust), Some(signature)) if sink.errors.is_empty() => {
            Ok(emit::binding(signature, &rust, &sources, environment))
        }
        (rust, _) => Err(render::tokens(&sink, &sources)
            .into_iter()
            .chain(rust.err().map(syn::Error::into_compile_error).unwrap_or_default())
            .collect()),
    }
}

fn written_signature(
    attribute: TokenStream,
    sources: &mut Sources,
    sink: &mut Sink,
    environment: &Environment,
) -> Option<Signature> {
    sources.add(lex::lex_inline(attribute));
    let tokens: Vec<_> = sources.tokens.indices().collect();
    let parsed = parse::parse_signature(&tokens, sources).map_err(|failure| sink.errors.push(failure)).ok()?;
    let mut facts = Facts::default();
    loop {
        let (signature, outcome) = check::check_signature(&parsed, &facts, sources);
        if outcome.questions.is_empty() {
            sink.append(outcome.sink);
            return signature;
        }
        // Only a default that is more than a literal gets here.
        let source = "#include <float.h>\n#include <limits.h>\n#include <stdint.h>\n".into();
        let answer = (environment.ask)(&Request {
            source,
            probes: outcome.questions.into_iter().collect(),
            ..Request::default()
        });
        facts.probes.extend(answer.map_err(|cause| sink.errors.push(error(Span::START, cause))).ok()?.probes);
    }
}
