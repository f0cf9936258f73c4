//! `use`: C's functions and types as Rust items, with the types that a Rust programmer expects.

use std::collections::BTreeMap;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use psi_clang::{Convention, Field, Kind, Layout, Record, Signature, Type};
use quote::{format_ident, quote};

use super::scalar::rust_type;
use super::signature;
use super::tokens::{lints, number, numbered};
use crate::ir::{Access, Block, CConstant, ExternId, Import, ImportKind, types};
use crate::link::shim_symbol;

pub fn imports(block: &Block, fingerprint: u64) -> TokenStream {
    if block.imports.is_empty() {
        return TokenStream::new();
    }
    let mut translator =
        Translator { block, fingerprint, types: BTreeMap::new(), records: BTreeMap::new(), unwritten: Vec::new() };
    let items: TokenStream = block.imports.iter().map(|import| translator.import(import)).collect();
    while let Some((name, record)) = translator.unwritten.pop() {
        let definition = translator.record(&type_ident(&name), record);
        translator.types.insert(name, definition);
    }
    let (module, lints, types) = (format_ident!("psi_c_{fingerprint:x}"), lints(), translator.types.values());
    let values = block
        .imports
        .iter()
        .filter(|import| !matches!(import.kind, ImportKind::Type(_)))
        .map(|import| ident(&import.alias.text));
    // Types come by glob, so that two blocks may need the same one.
    quote! {
        #lints #[doc(hidden)] mod #module { pub mod types { #(#types)* } use self::types::*; #items }
        #lints pub use #module::{types::*, #(#values),*};
    }
}

/// A C name as a Rust one, whatever it is.
fn ident(name: &str) -> Ident {
    let name: String = name.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    match name.as_str() {
        "self" | "Self" | "super" | "crate" | "_" => format_ident!("{name}_"),
        _ => Ident::new_raw(&name, Span::call_site()),
    }
}

/// Types arrive by glob, where one of these names would silently replace Rust's own in the user's module.
fn type_ident(name: &str) -> Ident {
    let is_prelude = ["Box", "Option", "Result", "String", "Vec"].contains(&name);
    if is_prelude || is_primitive(name) { format_ident!("{name}_") } else { ident(name) }
}

fn is_primitive(name: &str) -> bool {
    ["bool", "char", "str", "f32", "f64", "usize", "isize"].contains(&name)
        || name.strip_prefix(['u', 'i']).is_some_and(|bits| ["8", "16", "32", "64", "128"].contains(&bits))
}

struct Translator<'a> {
    block: &'a Block,
    fingerprint: u64,
    /// Each type's definition, by its name.
    types: BTreeMap<String, TokenStream>,
    /// Each struct's and union's name, by its key.
    records: BTreeMap<String, String>,
    unwritten: Vec<(String, &'a Record)>,
}

impl Translator<'_> {
    fn import(&mut self, Import { alias, kind }: &Import) -> TokenStream {
        let name = ident(&alias.text);
        match kind {
            ImportKind::Function(id, signature) => self.function(&name, *id, signature),
            ImportKind::Type(ty) => {
                self.alias(&alias.text, ty);
                TokenStream::new()
            }
            ImportKind::Constant(_, CConstant::String(bytes)) => match std::ffi::CString::new(bytes.clone()) {
                Ok(text) => {
                    let text = Literal::c_string(&text);
                    quote!(pub const #name: &::core::ffi::CStr = #text;)
                }
                Err(_) => quote!(pub const #name: &[u8] = &[#(#bytes),*];),
            },
            ImportKind::Constant(ty, CConstant::Float(value)) => {
                let (ty, value) = (self.by_value(ty), signature::float(*value));
                quote!(pub const #name: #ty = #value as _;)
            }
            ImportKind::Constant(ty, CConstant::Int(value)) => match (&ty.kind, self.ty(ty)) {
                (Kind::Bool, _) => quote!(pub const #name: bool = #value != 0;),
                // Rust refuses a function pointer constant that is no function.
                _ if ty.callback().is_some() => quote!(pub const #name: isize = #value as _;),
                (Kind::Pointer(_), rust) => quote!(pub const #name: #rust = #value as usize as _;),
                (_, rust) => quote!(pub const #name: #rust = #value as _;),
            },
        }
    }

    fn function(&mut self, name: &Ident, id: ExternId, signature: &Signature) -> TokenStream {
        let names: Vec<_> = (0..signature.parameters.len()).map(|index| numbered("argument", index)).collect();
        let types: Vec<_> = signature.parameters.iter().map(|parameter| self.by_value(&parameter.ty)).collect();
        let result = self.by_value(&signature.result);
        let prototype = format!("`{}`", signature.prototype(&self.block.externs[id].name));
        if let Access::Direct { symbol, fixed } = &self.block.externs[id].access {
            let more = fixed.map(|_| quote!(...));
            return quote!(unsafe extern "C" { #[doc = #prototype] #[link_name = #symbol] pub fn #name(#(#names: #types,)* #more) -> #result; });
        }
        let across = signature.parameters.iter().zip(names.iter().zip(&types)).map(|(parameter, (name, ty))| {
            match parameter.ty.is_record() {
                true => (quote!(*const #ty), quote!(&raw const #name)),
                false => (ty.clone(), quote!(#name)),
            }
        });
        let ((shim_types, arguments), symbol): ((Vec<_>, Vec<_>), _) =
            (across.unzip(), shim_symbol(self.fingerprint, id));
        let (declaration, call) = match signature.result.is_record() {
            true => (
                quote!((_: *mut #result, #(_: #shim_types),*)),
                quote!(let mut result = ::core::mem::zeroed(); shim(&raw mut result, #(#arguments),*); result),
            ),
            false => (quote!((#(_: #shim_types),*) -> #result), quote!(shim(#(#arguments),*))),
        };
        quote! {
            #[doc = #prototype]
            #[inline]
            pub unsafe fn #name(#(#names: #types),*) -> #result {
                unsafe extern "C" { #[link_name = #symbol] fn shim #declaration; }
                unsafe { #call }
            }
        }
    }

    fn by_value(&mut self, ty: &Type) -> TokenStream {
        if types::is_long_double(ty) {
            return quote!(f64);
        }
        if ty.is_void() { quote!(()) } else { self.ty(ty) }
    }

    fn alias(&mut self, name: &str, ty: &Type) {
        let (rust, alias) = (self.unaliased(ty), type_ident(name));
        if !is_primitive(name) {
            self.types.entry(name.into()).or_insert(quote!(pub type #alias = #rust;));
        }
    }

    fn ty(&mut self, ty: &Type) -> TokenStream {
        if let Some(alias) = ty.aliases.first().filter(|alias| !alias.starts_with("__")) {
            self.alias(alias, ty);
        }
        self.unaliased(ty)
    }

    fn unaliased(&mut self, ty: &Type) -> TokenStream {
        let is = |names: &[&str]| ty.aliases.iter().any(|alias| names.contains(&alias.as_str()));
        match &ty.kind {
            Kind::Integer(_) if is(&["size_t", "uintptr_t"]) => quote!(usize),
            Kind::Integer(_) if is(&["ssize_t", "intptr_t", "ptrdiff_t"]) => quote!(isize),
            Kind::Integer(integer) if integer.is_char => quote!(::core::ffi::c_char),
            Kind::Bool | Kind::Integer(_) | Kind::Float | Kind::Double => rust_type(ty),
            Kind::LongDouble { size: 16 } => quote!(u128),
            Kind::LongDouble { .. } => quote!(f64),
            Kind::Pointer(pointee) => match (&pointee.kind, pointee.is_const) {
                (Kind::Function(signature), _) => {
                    let parameters: Vec<_> =
                        signature.parameters.iter().map(|parameter| self.ty(&parameter.ty)).collect();
                    let more = signature.variadic.then(|| quote!(...));
                    let result = self.by_value(&signature.result);
                    let abi = if signature.convention == Convention::Microsoft { "win64" } else { "C" };
                    quote!(::core::option::Option<unsafe extern #abi fn(#(#parameters,)* #more) -> #result>)
                }
                (_, is_const) => {
                    let mutability = if is_const { quote!(const) } else { quote!(mut) };
                    let pointee = self.ty(pointee);
                    quote!(*#mutability #pointee)
                }
            },
            Kind::Array(element, length) => {
                let element = self.ty(element);
                let length = number(length.unwrap_or(0));
                quote!([#element; #length])
            }
            Kind::Record(key) => {
                let position = self.block.records.keys().position(|other| other == key).unwrap_or_default();
                let Some(record) = self.block.records.get(key) else { return quote!(::core::ffi::c_void) };
                if !self.records.contains_key(key) {
                    // In C, `struct a` and a typedef `a` of another struct can both exist.
                    let name = match &record.name {
                        Some(name) if !self.records.values().any(|other| other == name) => name.clone(),
                        name => format!("{}_{position}", name.as_deref().unwrap_or("anonymous")),
                    };
                    // A struct takes its name from any typedef that had it, as in `typedef struct node *node`.
                    self.types.insert(name.clone(), TokenStream::new());
                    self.unwritten.push((name.clone(), record));
                    self.records.insert(key.clone(), name);
                }
                let name = type_ident(&self.records[key]);
                quote!(#name)
            }
            Kind::Void | Kind::Function(_) | Kind::Unsupported => quote!(::core::ffi::c_void),
        }
    }

    /// Bitfields, the members of anonymous unions and what Rust has no type for become plain bytes.
    fn record(&mut self, name: &Ident, record: &Record) -> TokenStream {
        let Some(Layout { size, align }) = record.layout else {
            return quote!(#[repr(C)] pub struct #name { _opaque: [u8; 0] });
        };
        let is_visible =
            |field: &&Field| field.bits.is_none() && if record.is_union { field.offset == 0 } else { !field.in_union };
        let visible = record
            .fields
            .iter()
            .filter(is_visible)
            .filter_map(|field| Some((field, types::layout(&field.ty, &self.block.records)?)));
        let visible: Vec<_> = visible.collect();
        let is_packed = visible.iter().any(|(field, layout)| layout.align > align || field.offset % layout.align != 0);
        let natural = visible.iter().map(|(_, layout)| layout.align).max().unwrap_or(1);

        let (mut fields, mut assertions, mut end) = (TokenStream::new(), TokenStream::new(), 0_u64);
        let bytes = |from: u64, to: u64| {
            let (name, count) = (format_ident!("_bytes_{from}"), number(to - from));
            quote!(pub #name: [u8; #count],)
        };
        for (field, layout) in &visible {
            if !record.is_union && end.next_multiple_of(if is_packed { 1 } else { layout.align }) < field.offset {
                fields.extend(bytes(end, field.offset));
            }
            let (field_name, offset) = (ident(&field.name), number(field.offset));
            let ty = self.ty(&field.ty);
            fields.extend(quote!(pub #field_name: #ty,));
            assertions.extend(quote!(::core::assert!(::core::mem::offset_of!(#name, #field_name) == #offset);));
            end = if record.is_union { 0 } else { field.offset + layout.size };
        }
        if record.is_union || end.next_multiple_of(if is_packed { 1 } else { align }) < size {
            fields.extend(bytes(end, size));
        }
        let (keyword, size, wanted) =
            (if record.is_union { quote!(union) } else { quote!(struct) }, number(size), number(align));
        let representation =
            if is_packed { Some(quote!(packed)) } else { (align > natural).then(|| quote!(align(#wanted))) };
        quote! {
            #[derive(::core::clone::Clone, ::core::marker::Copy)]
            #[repr(C, #representation)]
            pub #keyword #name { #fields }
            impl ::core::default::Default for #name { fn default() -> Self { unsafe { ::core::mem::zeroed() } } }
            const _: () = { ::core::assert!(::core::mem::size_of::<#name>() == #size); #assertions };
        }
    }
}
