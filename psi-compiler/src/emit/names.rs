//! Classes, and what lets rustc check PHP names across the blocks of a crate, which cannot see each other.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use psi_clang::Type;
use quote::{format_ident, quote, quote_spanned};

use super::tokens::numbered;
use crate::base::{Diagnostic, Sources, error, render};
use crate::ir::{Block, ClassRef, Expectation, Expected, property_key, types};
use crate::syntax::Item;

/// FNV-1a. rustc shows it in errors, so it must not change with Rust's version.
fn hash(name: &str, is_exception: bool) -> u64 {
    let bytes = name.to_lowercase().into_bytes().into_iter().chain([u8::from(is_exception)]);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A `&'static CType`.
pub fn c_type(ty: &Type) -> TokenStream {
    let (name, pointee) = (&ty.spelling, ty.pointee().map(types::identity).unwrap_or_default());
    quote!(&CType { name: #name, pointee: #pointee })
}

/// A `&'static Class`.
pub fn class(class: &ClassRef) -> TokenStream {
    let foreign = foreign_constant(&class.name, false);
    class.id.map(|id| numbered("CLASS", id)).map_or(quote!(#foreign), |own| quote!(&#own))
}

fn foreign_constant(name: &str, is_exception: bool) -> Ident {
    format_ident!("FOREIGN{}", hash(name, is_exception))
}

fn kind(is_exception: bool) -> TokenStream {
    if is_exception { quote!(ExceptionClass) } else { quote!(HandleClass) }
}

fn declare(name: &str, is_exception: bool, class: TokenStream) -> TokenStream {
    let (hash, kind) = (hash(name, is_exception), kind(is_exception));
    quote!(impl Declared<ThisBlock, #kind> for Name<#hash> { const IT: #kind = #class; })
}

pub fn classes(block: &Block) -> TokenStream {
    let classes = block.classes.iter_enumerated().map(|(id, class)| {
        let constant = numbered("CLASS", id);
        declare(&class.name.text, false, quote!(&#constant))
    });
    let exceptions = block.exceptions.iter().map(|exception| {
        let foreign = block.foreign.iter().filter(|other| other.is_exception).map(|other| &other.name);
        let mut declared = block.exceptions.iter().map(|other| &other.name).chain(foreign);
        let parent = declared.find(|name| name.text.eq_ignore_ascii_case(&exception.parent));
        let parent = parent.map_or(0, |parent| hash(&parent.text, true));
        let properties = block.lineage(&exception.name.text).flat_map(|ancestor| &ancestor.properties);
        let properties =
            properties.map(|property| declare(&property_key(&exception.name.text, &property.name), true, quote!(0)));
        properties.chain([declare(&exception.name.text, true, quote!(#parent))]).collect::<TokenStream>()
    });
    quote!(pub struct ThisBlock; #(#classes)* #(#exceptions)*)
}

/// The classes of a block with errors, which other blocks may still name.
pub fn declared_in_vain(items: &[Item]) -> TokenStream {
    let mut seen = HashSet::new();
    let declared = items.iter().filter_map(|item| {
        let (name, is_exception, class) = match item {
            Item::Class(class) => (&class.name.text, false, quote!(&STAND_IN)),
            Item::Exception(exception) => (&exception.name.text, true, quote!(0)),
            Item::Library(_)
            | Item::Constant(_)
            | Item::Pattern(_)
            | Item::Impl(_)
            | Item::Private(_)
            | Item::Slot(_)
            | Item::Startup(_)
            | Item::Shutdown(_)
            | Item::Use(_) => return None,
        };
        let properties = if let Item::Exception(exception) = item { &exception.properties[..] } else { &[] };
        let properties = properties.iter().map(|property| (property_key(name, &property.name.text), quote!(0)));
        let new = [(name.clone(), class)]
            .into_iter()
            .chain(properties)
            .filter(|(name, _)| seen.insert(hash(name, is_exception)));
        Some(new.map(|(name, class)| declare(&name, is_exception, class)).collect::<TokenStream>())
    });
    quote! {
        pub struct ThisBlock;
        const STAND_IN: Class = Class::anonymous(&CType::VOID);
        #(#declared)*
    }
}

/// Finds each class that another block should declare, with our own error if none does.
pub fn foreign(block: &Block, sources: &Sources) -> TokenStream {
    let mut seen = HashSet::new();
    let lookups = block.foreign.iter().enumerate().map(|(index, foreign)| {
        let (known, hash) = (numbered("DeclaredInThisCrate", index), hash(&foreign.name.text, foreign.is_exception));
        let message = format_string(&error(foreign.name.span, &foreign.message).help(&foreign.help), sources);
        let constant = if seen.insert(hash) {
            foreign_constant(&foreign.name.text, foreign.is_exception)
        } else {
            numbered("AGAIN", index)
        };
        let kind = kind(foreign.is_exception);
        let (first, last) = sources.anchor(foreign.name.span);
        let (start, end) = (quote_spanned!(first=> ::psi::__private::Name<#hash), quote_spanned!(last=> >));
        quote! {
            #[diagnostic::on_unimplemented(message = #message, label = "no block of this crate declares it")]
            trait #known<In> { const IT: #kind; }
            #[diagnostic::do_not_recommend]
            impl<In, T: Declared<In, #kind>> #known<In> for T { const IT: #kind = T::IT; }
            const #constant: #kind = <#start #end as #known<_>>::IT;
        }
    });
    lookups.collect()
}

/// The checks that need another block's declaration.
pub fn expectations(block: &Block, sources: &Sources) -> TokenStream {
    let checks = block.expectations.iter().map(|Expectation { class, kind, otherwise }| {
        let handle = foreign_constant(class, false);
        let holds = match kind {
            Expected::Wraps(ty) => {
                let c_type = c_type(ty);
                quote!(#handle.c_type.fits(#c_type))
            }
            Expected::FreesNothing => quote!(#handle.free.is_none()),
            Expected::HasNoCycle { parent } => has_no_cycle(class, parent),
        };
        let (first, last) = sources.anchor(otherwise.span);
        let message = format_string(otherwise, sources);
        let (start, end) = (quote_spanned!(first=> Holds<{ #holds }), quote_spanned!(last=> >));
        quote! {
            const _: () = {
                struct Holds<const IT: bool>;
                #[diagnostic::on_unimplemented(message = #message, label = "as another block of this crate shows")]
                trait AgreesWithOtherBlocks { const OK: () = (); }
                #[diagnostic::do_not_recommend]
                impl AgreesWithOtherBlocks for Holds<true> {}
                <#start #end as AgreesWithOtherBlocks>::OK
            };
        }
    });
    checks.collect()
}

/// A constant that follows parents until it finds a cycle would be a cycle to rustc, so these steps are written out.
fn has_no_cycle(exception: &str, parent: &str) -> TokenStream {
    const GENERATIONS: usize = 32;
    let (own, ancestors) =
        (hash(exception, true), (0..=GENERATIONS).map(|index| numbered("ANCESTOR", index)).collect::<Vec<_>>());
    let (children, parents) = (&ancestors[..GENERATIONS], &ancestors[1..]);
    // If no block declares the parent, this constant has the one error.
    let grandparent = foreign_constant(parent, true);
    quote!({
        const ANCESTOR0: u64 = #grandparent;
        #(const #parents: u64 = <Name<#children> as Declared<_, ExceptionClass>>::IT;)*
        #(#ancestors != #own)&&*
    })
}

fn format_string(diagnostic: &Diagnostic, sources: &Sources) -> String {
    render::text(diagnostic, sources).replace('{', "{{").replace('}', "}}")
}

/// Exported macros share one namespace in a crate, so rustc refuses a PHP name that two blocks define.
pub fn claim(kind: &str, name: &str, span: proc_macro2::Span) -> TokenStream {
    let spell = |c: char| {
        if c == '\\' {
            "_N_".into()
        } else if c.is_ascii() {
            c.to_string()
        } else {
            format!("U{:x}_", u32::from(c))
        }
    };
    let name = Ident::new(&format!("PHP_{kind}_defined_twice_{}", name.chars().map(spell).collect::<String>()), span);
    quote_spanned!(span=> #[doc(hidden)] #[macro_export] macro_rules! #name { () => {} })
}

pub fn claims(block: &Block, sources: &Sources) -> TokenStream {
    let functions = block.functions.iter().map(|function| ("function", &function.signature.name));
    let classes =
        block.classes.iter().map(|class| &class.name).chain(block.exceptions.iter().map(|exception| &exception.name));
    let constants =
        block.constants.iter().filter(|constant| !constant.is_matched).map(|constant| ("constant", &constant.name));
    let all = functions.chain(classes.map(|name| ("class", name))).chain(constants);
    all.map(|(kind, name)| {
        // Only the last part of a constant's name keeps its letter case.
        let folded = if kind == "constant" { name.text.rfind('\\').unwrap_or(0) } else { name.text.len() };
        let key = name.text[..folded].to_lowercase() + &name.text[folded..];
        claim(kind, &key, sources.anchor(name.span).1)
    })
    .collect()
}
