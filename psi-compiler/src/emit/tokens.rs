//! The small pieces that all generated code is made of.

use std::ffi::CString;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use crate::ir::{ArrayId, LocalId, MemoId, MemoryId, OrphansId, OutId, PreparedId, VariableId};

pub fn lints() -> TokenStream {
    quote! {
        #[allow(
            unused, non_snake_case, non_camel_case_types, non_upper_case_globals, non_local_definitions, unreachable_pub,
            clashing_extern_declarations, improper_ctypes, missing_docs, missing_debug_implementations,
            clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction
        )]
    }
}

pub fn c_string(text: &str) -> Literal {
    Literal::c_string(&CString::new(text).unwrap_or_default())
}

pub fn numbered(prefix: &str, index: impl Into<usize>) -> Ident {
    format_ident!("{prefix}{}", index.into())
}

/// FNV-1a. rustc shows it in errors, so it must not change with Rust's version.
pub fn hash(bytes: &[u8]) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for &byte in bytes {
        hash = (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    }
    hash
}

/// A name that an edit elsewhere does not change. It differs wherever `name` or `more` does.
pub fn stable(prefix: &str, name: &str, more: &str) -> Ident {
    let readable = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    format_ident!("{prefix}_{readable}_{:x}", hash(format!("{name}\0{more}").as_bytes()))
}

pub fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().unwrap_or(u64::MAX))
}

pub fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

/// An id prints as the name of the Rust variable that holds its thing.
macro_rules! print_as {
    ($($id:ident: $prefix:literal),*) => {$(
        impl ToTokens for $id {
            fn to_tokens(&self, tokens: &mut TokenStream) {
                numbered($prefix, *self).to_tokens(tokens);
            }
        }
    )*};
}

print_as!(LocalId: "l", VariableId: "v", ArrayId: "array", MemoryId: "temporary", OutId: "out", MemoId: "memo", PreparedId: "new", OrphansId: "orphans");

/// An argument's bit in a private function's `pinned`. Those beyond its bits are always pinned again.
pub fn position_bit(position: usize) -> u64 {
    1_u64.checked_shl(position as u32).unwrap_or(0)
}
