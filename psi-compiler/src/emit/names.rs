//! Classes, and what lets rustc check PHP names across the blocks of a crate, which cannot see each other.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use psi_clang::Type;
use quote::{format_ident, quote, quote_spanned};

use super::tokens::{self, numbered};
use crate::base::{Diagnostic, Sources, error, render};
use crate::ir::{
    Block, Case, ClassRef, Constant, Enum, EnumRef, Expectation, Expected, Member, NameKind, property_key, types,
};
use crate::syntax::Item;

fn hash(name: &str, kind: NameKind) -> u64 {
    tokens::hash(&[name.to_lowercase().as_bytes(), &[kind as u8]].concat())
}

/// A `&'static CType`.
pub fn c_type(ty: &Type) -> TokenStream {
    let (name, pointee) = (&ty.spelling, ty.pointee().map(types::identity).unwrap_or_default());
    quote!(&CType { name: #name, pointee: #pointee })
}

/// A `&'static Class`.
pub fn class(class: &ClassRef) -> TokenStream {
    let foreign = foreign_constant(&class.name, NameKind::Handle);
    class.id.map(|id| numbered("CLASS", id)).map_or(quote!(#foreign), |own| quote!(&#own))
}

fn foreign_constant(name: &str, kind: NameKind) -> Ident {
    format_ident!("FOREIGN{}", hash(name, kind))
}

/// A `&'static Enum`.
pub fn enumeration(of: &EnumRef) -> TokenStream {
    let foreign = foreign_constant(&of.name, NameKind::Enum);
    of.id.map(|id| numbered("ENUM", id)).map_or(quote!(#foreign), |own| quote!((&#own)))
}

/// An `i64`.
pub fn value_of(Case { of, name, value }: &Case) -> TokenStream {
    let foreign = foreign_constant(&property_key(&of.name, name), NameKind::Case);
    value.map_or(quote!(#foreign), |value| quote!((#value)))
}

/// The type of what another block learns.
fn description(kind: NameKind) -> TokenStream {
    match kind {
        NameKind::Handle => quote!(HandleClass),
        NameKind::Exception => quote!(ExceptionClass),
        NameKind::Enum => quote!(EnumClass),
        NameKind::Case => quote!(EnumCase),
    }
}

fn declare(name: &str, kind: NameKind, class: TokenStream) -> TokenStream {
    let (hash, kind) = (hash(name, kind), description(kind));
    quote!(impl Declared<ThisBlock, #kind> for Name<#hash> { const IT: #kind = #class; })
}

pub fn classes(block: &Block) -> TokenStream {
    let classes = block.classes.iter_enumerated().map(|(id, class)| {
        let constant = numbered("CLASS", id);
        declare(&class.name.text, NameKind::Handle, quote!(&#constant))
    });
    let exceptions = block.exceptions.iter().map(|exception| {
        let foreign = block.foreign.iter().filter(|other| other.kind == NameKind::Exception).map(|other| &other.name);
        let mut declared = block.exceptions.iter().map(|other| &other.name).chain(foreign);
        let parent = declared.find(|name| name.text.eq_ignore_ascii_case(&exception.parent));
        let parent = parent.map_or(0, |parent| hash(&parent.text, NameKind::Exception));
        let properties = block.lineage(&exception.name.text).flat_map(|ancestor| &ancestor.properties);
        let properties = properties.map(|property| {
            declare(&property_key(&exception.name.text, &property.name), NameKind::Exception, quote!(0))
        });
        properties.chain([declare(&exception.name.text, NameKind::Exception, quote!(#parent))]).collect::<TokenStream>()
    });
    let enums = block.enums.iter_enumerated().map(|(id, Enum { name, members, .. })| {
        let cases = members.iter().map(|Member { name: case, value, .. }| {
            declare(&property_key(&name.text, case), NameKind::Case, quote!(#value))
        });
        let constant = numbered("ENUM", id);
        cases.chain([declare(&name.text, NameKind::Enum, quote!(&#constant))]).collect::<TokenStream>()
    });
    quote!(pub struct ThisBlock; #(#classes)* #(#exceptions)* #(#enums)*)
}

/// The classes of a block with errors, which other blocks may still name.
pub fn declared_in_vain(items: &[Item], block: &Block) -> TokenStream {
    let mut seen = HashSet::new();
    let cases =
        block.enums.iter().flat_map(|own| own.members.iter().map(|member| property_key(&own.name.text, &member.name)));
    let cases = cases.map(|key| declare(&key, NameKind::Case, quote!(0)));
    let declared = items.iter().filter_map(|item| {
        let (name, kind, class) = match item {
            Item::Class(class) => (&class.name.text, NameKind::Handle, quote!(&STAND_IN)),
            Item::Exception(exception) => (&exception.name.text, NameKind::Exception, quote!(0)),
            Item::Enum(own) => (&own.name.text, NameKind::Enum, quote!(&NO_CASES)),
            Item::Library(_)
            | Item::Constant(_)
            | Item::Pattern(_)
            | Item::Impl(_)
            | Item::Private(_)
            | Item::Slot(_)
            | Item::Startup(_)
            | Item::Shutdown(_)
            | Item::Conversion(_)
            | Item::Check(_)
            | Item::Rules(_)
            | Item::Bind(_)
            | Item::Use(_) => return None,
        };
        let properties = if let Item::Exception(exception) = item { &exception.properties[..] } else { &[] };
        let properties = properties.iter().map(|property| (property_key(name, &property.name.text), quote!(0)));
        let new =
            [(name.clone(), class)].into_iter().chain(properties).filter(|(name, _)| seen.insert(hash(name, kind)));
        Some(new.map(|(name, class)| declare(&name, kind, class)).collect::<TokenStream>())
    });
    quote! {
        pub struct ThisBlock;
        const STAND_IN: Class = Class::anonymous(&CType::VOID);
        static NO_ENTRY: EnumEntry = EnumEntry::new(::core::ptr::null_mut());
        const NO_CASES: Enum = Enum { name: c"", cases: &[], aliases: &[], position: |_| None, entry: &NO_ENTRY };
        #(#declared)*
        #(#cases)*
    }
}

/// Finds each class that another block should declare, with our own error if none does.
pub fn foreign(block: &Block, sources: &Sources) -> TokenStream {
    let mut seen = HashSet::new();
    let lookups = block.foreign.iter().enumerate().map(|(index, foreign)| {
        let (known, hash) = (numbered("DeclaredInThisCrate", index), hash(&foreign.name.text, foreign.kind));
        let message = format_string(&error(foreign.name.span, &foreign.message).help(&foreign.help), sources);
        let constant = if seen.insert(hash) {
            foreign_constant(&foreign.name.text, foreign.kind)
        } else {
            numbered("AGAIN", index)
        };
        let kind = description(foreign.kind);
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
        let handle = foreign_constant(class, NameKind::Handle);
        let holds = match kind {
            Expected::Wraps(ty) => {
                let c_type = c_type(ty);
                quote!(#handle.can_wrap(#c_type))
            }
            Expected::ConvertsTo(ty) => {
                let c_type = c_type(ty);
                quote!(#handle.converts_to(#c_type))
            }
            // The class of a block with errors passes for either.
            Expected::IsVector(is_wanted) => quote!(#handle.is_vector() == #is_wanted || #handle.name.is_empty()),
            Expected::SuitsStruct => quote!(#handle.free.is_none() || #handle.members.has_struct),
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
    let (own, ancestors) = (
        hash(exception, NameKind::Exception),
        (0..=GENERATIONS).map(|index| numbered("ANCESTOR", index)).collect::<Vec<_>>(),
    );
    let (children, parents) = (&ancestors[..GENERATIONS], &ancestors[1..]);
    // If no block declares the parent, this constant has the one error.
    let grandparent = foreign_constant(parent, NameKind::Exception);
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
    let classes = classes.chain(block.enums.iter().map(|own| &own.name)).map(|name| ("class", name));
    let caseless = functions.chain(classes).map(|(kind, name)| (kind, name.text.to_lowercase(), name.span));
    let constants = block.constants.iter().filter(|constant| !constant.is_matched).map(|Constant { name, .. }| {
        // Only the last part of a constant's name keeps its letter case.
        let (namespace, last) = name.text.split_at(name.text.rfind('\\').unwrap_or(0));
        ("constant", namespace.to_lowercase() + last, name.span)
    });
    caseless.chain(constants).map(|(kind, key, span)| claim(kind, &key, sources.anchor(span).1)).collect()
}
