//! From the attribute and its function to a binding, or to errors.

use proc_macro2::TokenStream;
use psi_clang::{Facts, Request};
use quote::quote;
use syn::ItemFn;

use super::{emit, pairing, types};
use crate::base::{Environment, Sink, Sources, Span, error, render};
use crate::ir::{Block, Signature};
use crate::items::{Items, check_function_name};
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
    let mut block = Block::default();
    let written =
        (!attribute.is_empty()).then(|| written_signature(attribute, &mut block, &mut sources, &mut sink, environment));
    let rust = types::Function::read(function);
    let signature = match (&rust, written) {
        (Ok(rust), None) => Some(pairing::derive(rust, &mut sources)),
        (Ok(rust), Some(Some(written))) => Some(pairing::pair(written, rust, &mut sources, &mut sink)),
        _ => None,
    };
    signature.iter().for_each(|signature| check_function_name(&signature.name, &mut sink));
    let diagnostics = render::tokens(&sink, &sources);
    match (rust, signature) {
        (Ok(rust), Some(signature)) if sink.errors.is_empty() => Ok(diagnostics
            .into_iter()
            .chain(emit::binding(&signature, &rust, function, &block, &sources, environment))
            .collect()),
        (rust, _) => Err(diagnostics
            .into_iter()
            .chain(rust.err().map(syn::Error::into_compile_error).unwrap_or_default())
            .collect()),
    }
}

/// `block` gets the classes that it names.
fn written_signature(
    attribute: TokenStream,
    block: &mut Block,
    sources: &mut Sources,
    sink: &mut Sink,
    environment: &Environment,
) -> Option<Signature> {
    sources.add(lex::lex_inline(attribute));
    let tokens: Vec<_> = sources.tokens.indices().collect();
    let parsed = parse::parse_signature(&tokens, sources).map_err(|failure| sink.errors.push(failure)).ok()?;
    for (word, keyword, help) in [
        ("persistent", parsed.persistent, "keep the value in a Rust `static`, or write the function in `psi!`"),
        ("optional", parsed.optional, "only `psi!` knows which C functions a body needs, so write it there"),
    ] {
        if let Some(keyword) = keyword {
            sink.errors.push(error(keyword, format!("a Rust function cannot be `{word}`")).help(help));
            return None;
        }
    }
    let mut facts = Facts::default();
    loop {
        let mut items = Items::new(&facts, Default::default(), sources);
        let signature = items.signature(&parsed, None);
        let signature = items.report(signature);
        let outcome = items.finish();
        if outcome.questions.is_empty() {
            sink.append(outcome.sink);
            *block = outcome.block;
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
