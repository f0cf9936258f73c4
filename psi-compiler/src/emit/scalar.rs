//! C's numbers and pointers as Rust's.

use proc_macro2::TokenStream;
use psi_clang::{Bits, Kind, Type};
use quote::{format_ident, quote};

use crate::ir::types::{self, is_long_double};

/// The Rust type that holds a C value. A struct or an array is its address.
pub fn rust_type(ty: &Type) -> TokenStream {
    match &ty.kind {
        Kind::Void => quote!(()),
        Kind::Bool => quote!(bool),
        Kind::Integer(integer) => {
            let name = format_ident!("{}{}", if integer.signed { "i" } else { "u" }, integer.bits);
            quote!(#name)
        }
        Kind::Float => quote!(f32),
        Kind::Double => quote!(f64),
        Kind::LongDouble { .. } => quote!(LongDouble),
        Kind::Pointer(_) | Kind::Array(..) | Kind::Record(_) | Kind::Function(_) | Kind::Unsupported => quote!(Pointer),
    }
}

pub fn constant(value: i128, ty: &Type) -> TokenStream {
    if value == 0 && ty.is_pointer() { quote!(NULL) } else { cast(&quote!((#value)), &types::exact(), ty) }
}

pub fn cast(value: &TokenStream, from: &Type, to: &Type) -> TokenStream {
    let rust = rust_type(to);
    match (&from.kind, &to.kind) {
        _ if rust_type(from).to_string() == rust.to_string() => value.clone(),
        (_, Kind::Void) => quote!(({ let _ = #value; })),
        (Kind::Integer(_), Kind::Bool) => quote!((#value != 0)),
        (Kind::LongDouble { .. }, Kind::Bool) => quote!((#value != LongDouble::from_int(0))),
        (_, Kind::Bool) if from.is_floating() => quote!((#value != 0.0)),
        (_, Kind::Bool) => quote!((!#value.is_null())),
        (_, Kind::LongDouble { .. }) if from.is_floating() => quote!(LongDouble::from_float(#value as f64)),
        (_, Kind::LongDouble { .. }) => quote!(LongDouble::from_int(#value as i128)),
        // Rust's own cast from a float saturates, where this one wraps like the others.
        (_, Kind::Integer(_)) if from.is_floating() => quote!((Real::truncated(#value) as #rust)),
        _ if is_long_double(from) => quote!((Real::rounded(#value) as #rust)),
        (Kind::Bool, _) => quote!((#value as usize as #rust)),
        _ if from.is_number() && to.is_number() => quote!((#value as #rust)),
        _ => quote!((#value as usize as #rust)),
    }
}

pub fn load(address: &TokenStream, ty: &Type, bits: Option<Bits>) -> TokenStream {
    let rust = rust_type(ty);
    match (&ty.kind, bits) {
        (_, Some(Bits { shift, width })) => {
            let signed = ty.integer().is_some_and(|integer| integer.signed);
            cast(&quote!(load_bits(#address, #shift, #width, #signed)), &types::exact(), ty)
        }
        (Kind::Bool, _) => quote!((#address.read() != 0)),
        (Kind::LongDouble { .. }, _) => quote!(LongDouble::load(#address)),
        _ if ty.is_number() || ty.is_pointer() => quote!(#address.cast::<#rust>().read_unaligned()),
        _ => address.clone(),
    }
}

pub fn store(address: &TokenStream, value: &TokenStream, ty: &Type, bits: Option<Bits>) -> TokenStream {
    let rust = rust_type(ty);
    match (&ty.kind, bits) {
        (_, Some(Bits { shift, width })) => quote!(store_bits(#address, #shift, #width, #value as i128);),
        (Kind::LongDouble { .. }, _) => quote!(LongDouble::store(#value, #address);),
        _ => quote!(#address.cast::<#rust>().write_unaligned(#value);),
    }
}
