//! A whole block: its module, and its entry in the list of all.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::impls::Impls;
use super::signature::{default_zval, property};
use super::tokens::{c_string, lints, numbered};
use super::unit::Unit;
use super::{class, declaration, externs, imports, names, optional, private, routine};
use crate::analysis::Uses;
use crate::base::{Environment, Sources};
use crate::ir::{ClassId, Constant, Exception, Function};
use crate::stubs;

/// What changes the meaning of a binding, or where its headers and libraries are. The last asks for a survey.
const ENVIRONMENT: [&str; 13] = [
    "CC",
    "CPATH",
    "C_INCLUDE_PATH",
    "LIBCLANG_PATH",
    "LIBRARY_PATH",
    "PHP",
    "PKG_CONFIG",
    "PKG_CONFIG_LIBDIR",
    "PKG_CONFIG_PATH",
    "PKG_CONFIG_SYSROOT_DIR",
    "TARGET_CC",
    "PSI_STATIC",
    "PSI_SURVEYS",
];

/// rustc leaves out a dependency that nothing names, and with it any blocks that it has.
pub fn module(crates: &[String]) -> TokenStream {
    let crates = crates.iter().filter_map(|name| syn::parse_str::<Ident>(&format!("r#{name}")).ok());
    quote! {
        #[cfg(not(test))]
        const _: () = {
            #(extern crate #crates as _;)*

            #[unsafe(no_mangle)]
            extern "C" fn get_module() -> *mut ::core::ffi::c_void {
                ::psi::__private::module_entry(
                    const { ::psi::__private::c_str(::core::concat!(::core::env!("CARGO_CRATE_NAME"), "\0")) },
                    const { ::psi::__private::c_str(::core::concat!(::core::env!("CARGO_PKG_VERSION"), "\0")) },
                )
            }
        };
    }
}

/// Makes cargo build again when one of these files or variables changes.
pub fn dependencies(sources: &Sources) -> TokenStream {
    let files: BTreeSet<&str> =
        sources.dependencies.iter().filter(|path| path.is_absolute()).filter_map(|path| path.to_str()).collect();
    let (files, variables) = (files.into_iter(), ENVIRONMENT);
    quote! {
        const _: () = {
            #(::core::include_bytes!(#files);)*
            #(::core::option_env!(#variables);)*
        };
    }
}

pub fn unit(unit: &Unit, sources: &Sources, environment: &Environment) -> TokenStream {
    let Unit { block, fingerprint, linked, .. } = unit;
    let (linking, externs) =
        (externs::linking(linked, &environment.target), externs::declarations(block, &linked.optional, *fingerprint));
    let (classes, foreign, claims) =
        (names::classes(block), names::foreign(block, sources), names::claims(block, sources));

    let expectations = names::expectations(block, sources);

    let (uses, slots) = (Uses::of(block), (0..block.slots.len()).map(|index| numbered("SLOT", index)));
    let mut definitions = quote!(#(static #slots: RequestSlot = RequestSlot(0);)*);
    for (id, class) in block.classes.iter_enumerated() {
        definitions.extend(
            [Some(class::class(id, block, &uses)), class.free.body().map(|free| routine::free(id, free, block))]
                .into_iter()
                .flatten(),
        );
    }
    definitions.extend(block.enums.iter_enumerated().map(|(id, own)| declaration::enumeration(id, own)));
    let mut impls = Impls::new(block);
    let mut entry = |key: &str, function: &Function, class: Option<ClassId>| {
        let entry = impls.add(key, function, class, &uses);
        optional::only_if_found(entry, &linked.optional, &function.signature)
    };
    let functions: Vec<_> = block.functions.iter().map(|own| entry(&own.signature.name.text, own, None)).collect();
    let declarations = block
        .classes
        .iter_enumerated()
        .map(|(id, class)| declaration::class(id, class, |key, method| entry(key, method, Some(id))));
    let declarations: Vec<_> = declarations.collect();
    definitions.extend(impls.definitions());
    definitions.extend(private::functions(block));
    let enums = block.enums.indices().map(|id| numbered("ENUM", id));
    let exceptions = block.exceptions.iter().map(|Exception { name, parent, properties, .. }| {
        let (name, properties) = (c_string(&name.text), properties.iter().map(property));
        quote!((#name, #parent, &[#(#properties),*]))
    });
    let constants = |matched: bool| {
        let entries = block.constants.iter().filter(|constant| constant.is_matched == matched).map(
            |Constant { name, value, .. }| {
                let (name, value) = (&name.text, default_zval(value));
                quote!((#name, #value))
            },
        );
        quote!(&[#(#entries),*])
    };
    let (constants, matched_constants) = (constants(false), constants(true));
    let (startup, shutdown) = (routine::hooks(&block.startup, block), routine::hooks(&block.shutdown, block));
    let (has_anonymous_handles, keeps_callbacks) = (uses.has_anonymous_handles(), uses.keeps_callbacks());
    let (uses, find_optional) = (class::fields(&uses), optional::search(&linked.optional));
    definitions.extend(optional::slots(&linked.optional, *fingerprint));
    let registration = registration(
        &stubs::render(block),
        *fingerprint,
        environment,
        quote! {
            functions: &[#(#functions),*],
            classes: &[#(#declarations),*],
            enums: &[#(&#enums),*],
            exceptions: &[#(#exceptions),*],
            constants: #constants,
            matched_constants: #matched_constants,
            #find_optional
            startup: #startup,
            shutdown: #shutdown,
            has_anonymous_handles: #has_anonymous_handles,
            keeps_callbacks: #keeps_callbacks,
            #uses
        },
    );
    let (module, imports) = (
        sealed(quote!(#linking #externs #classes #foreign #claims #expectations #definitions #registration)),
        imports::imports(block, *fingerprint),
    );
    quote!(#module #imports)
}

/// What other code needs of a unit that had errors, so that it gets none of its own.
pub fn remains(unit: &Unit, sources: &Sources) -> TokenStream {
    let (declared, foreign) = (names::declared_in_vain(&unit.items, &unit.block), names::foreign(&unit.block, sources));
    let (module, imports) = (sealed(quote!(#declared #foreign)), imports::imports(&unit.block, unit.fingerprint));
    quote!(#module #imports)
}

/// A module that sees the run time and none of the user's names.
fn sealed(items: TokenStream) -> TokenStream {
    let lints = lints();
    quote!(#lints const _: () = { mod psi_bindings { use ::psi::__private::*; #items } };)
}

/// A test binary has no PHP to link against, so there nothing may reach the bindings.
pub fn registration(stub: &str, fingerprint: u64, environment: &Environment, fields: TokenStream) -> TokenStream {
    let (file, line, _) = &environment.position;
    let stub = Literal::byte_string(format!("\0psi-stub\0{}\0", stub.replace('\0', "")).as_bytes());
    quote! {
        #[cfg(not(test))]
        submit! { Block { position: (#file, #line), fingerprint: #fingerprint, stub: #stub, #fields ..Block::EMPTY } }
    }
}
