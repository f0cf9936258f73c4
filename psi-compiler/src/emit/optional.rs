//! The symbols of `optional` functions, which are looked up as PHP starts.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{c_string, numbered, optional};
use crate::ir::Signature;
use crate::link::Optional;

pub fn slots(optional: &Optional, fingerprint: u64) -> Option<TokenStream> {
    let slots = (0..optional.symbols.len()).map(|index| {
        let (name, label) = (numbered("OPTIONAL", index), Optional::slot_label(index, fingerprint));
        quote!(#[link_name = #label] safe static #name: OptionalSymbol;)
    });
    (!optional.symbols.is_empty()).then(|| quote!(unsafe extern "C" { #(#slots)* }))
}

/// The field of its `Block`, if it needs one.
pub fn search(Optional { symbols, libraries, .. }: &Optional) -> Option<TokenStream> {
    if symbols.is_empty() {
        return None;
    }
    let slots = (0..symbols.len()).map(|index| numbered("OPTIONAL", index));
    let versions = symbols.iter().map(|symbol| optional(symbol.version.as_deref().map(c_string)));
    let symbols = symbols.iter().map(|symbol| c_string(&symbol.name));
    // `cargo psi package` finds them in the library's file by this.
    let libraries = libraries.iter().map(|name| c_string(&format!("psi-opens:{name}")));
    Some(
        quote!(find_optional: || OptionalSymbol::find_all(&[#((&#slots, #symbols, #versions)),*], &[#(#libraries),*]),),
    )
}

/// `entry` is the function's `Function`.
pub fn only_if_found(entry: TokenStream, optional: &Optional, signature: &Signature) -> TokenStream {
    let slots: Vec<_> = optional.needed_by(signature).map(|index| numbered("OPTIONAL", index)).collect();
    if slots.is_empty() { entry } else { quote!(#entry.only_if(|| #(#slots.is_found())&&*)) }
}
