//! The `extern` block, the libraries, and the compiled shims.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::scalar::rust_type;
use super::tokens::{numbered, stable};
use crate::base::Target;
use crate::ir::{Access, Block, Extern, ExternId, Shim};
use crate::link::{Link, Linked, Optional, shim_symbol};

pub fn name(id: ExternId, block: &Block) -> Ident {
    let item = &block.externs[id];
    stable("c", &item.name, &item.variant())
}

pub fn linking(linked: &Linked, target: &Target) -> TokenStream {
    let links = linked.links.iter().map(|link| match link {
        Link::Name(name) => quote!(#[link(name = #name)]),
        Link::File(path) => {
            // rustc can only pass `-l:name`, which is looked for in the search paths: so this climbs out of any of them.
            let name = format!("{}{}", [".."; 32].join("/"), path.display());
            quote!(#[link(name = #name, modifiers = "+verbatim")])
        }
    });
    let assembly = linked.assembly.iter().map(|assembly| {
        let syntax = (target.architecture() == "x86_64").then(|| quote!(att_syntax,));
        quote!(::core::arch::global_asm!(#assembly, options(#syntax raw));)
    });
    let anchors = linked.anchors.iter().map(|symbol| {
        quote! {
            const _: () = {
                unsafe extern "C" { #[link_name = #symbol] fn anchor(); }
                #[used]
                static ANCHOR: unsafe extern "C" fn() = anchor;
            };
        }
    });
    quote!(#(#links unsafe extern "C" {})* #(#assembly)* #(#anchors)*)
}

pub fn declarations(block: &Block, optional: &Optional, fingerprint: u64) -> TokenStream {
    let declarations = block.externs.iter_enumerated().map(|(id, item)| {
        declaration(
            &name(id, block),
            item,
            &match item.symbol() {
                Some(symbol) => optional.label_of(symbol, fingerprint),
                None => shim_symbol(fingerprint, id),
            },
        )
    });
    let indirect = block.externs.iter_enumerated().filter(|(_, item)| item.access == Access::Indirect);
    let indirect = indirect.map(|(id, item)| through_pointer(&name(id, block), item));
    quote!(unsafe extern "C" { #(#declarations)* } #(#indirect)*)
}

fn through_pointer(name: &Ident, Extern { parameters, result, .. }: &Extern) -> TokenStream {
    let (types, result): (Vec<_>, _) = (parameters.iter().skip(1).map(rust_type).collect(), rust_type(result));
    let names: Vec<_> = (0..types.len()).map(|index| numbered("argument", index)).collect();
    quote! {
        #[inline(always)]
        unsafe fn #name(function: Pointer, #(#names: #types),*) -> #result {
            unsafe { ::core::mem::transmute::<Pointer, unsafe extern "C" fn(#(#types),*) -> #result>(function)(#(#names),*) }
        }
    }
}

fn declaration(name: &Ident, item: &Extern, label: &str) -> TokenStream {
    let prototype = match &item.access {
        Access::Indirect => return quote!(),
        Access::Address { .. } if item.result.callback().is_some() => quote!(()),
        Access::Address { .. } => return quote!(#[link_name = #label] static mut #name: [u8; 0];),
        Access::Shim(Shim::Adapter { .. }) => quote!((target: Pointer, lane: usize) -> Pointer),
        Access::Direct { .. } | Access::Shim(_) => prototype(item),
    };
    quote!(#[link_name = #label] fn #name #prototype;)
}

/// Of one that is called directly or through a shim.
pub fn pointer_type(id: ExternId, block: &Block) -> TokenStream {
    let prototype = prototype(&block.externs[id]);
    quote!(unsafe extern "C" fn #prototype)
}

fn prototype(Extern { parameters, result: returned, access, .. }: &Extern) -> TokenStream {
    let mut parameters: Vec<_> = parameters.iter().map(rust_type).collect();
    let (mut result, mut more) = (rust_type(returned), None);
    if let Access::Direct { fixed: Some(fixed), .. } = access {
        parameters.truncate(*fixed);
        more = Some(quote!(...));
    } else if let Access::Shim(kind) = access {
        parameters.extend(matches!(kind, Shim::Variadic { .. }).then(|| quote!(Pointer)));
        if returned.is_record() {
            parameters.insert(0, std::mem::replace(&mut result, quote!(())));
        }
    }
    quote!((#(_: #parameters,)* #more) -> #result)
}
