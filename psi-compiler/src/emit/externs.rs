//! The `extern` block, the libraries, and the compiled shims.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::scalar::rust_type;
use super::tokens::numbered;
use crate::ir::{Access, Block, Extern, ExternId, Shim};
use crate::link::{Link, Linked, shim_symbol};

pub fn name(id: ExternId, block: &Block) -> Ident {
    format_ident!("c{}_{}", id.index(), block.externs[id].name.replace(|c: char| !c.is_ascii_alphanumeric(), "_"))
}

pub fn linking(linked: &Linked) -> TokenStream {
    let links = linked.links.iter().map(|link| match link {
        Link::Name(name) => quote!(#[link(name = #name)]),
        Link::File(path) => {
            // rustc can only pass `-l:name`, which is looked for in the search paths: so this climbs out of any of them.
            let name = format!("{}{}", [".."; 32].join("/"), path.display());
            quote!(#[link(name = #name, modifiers = "+verbatim")])
        }
    });
    let assembly = linked.assembly.iter().map(|assembly| {
        let syntax = cfg!(target_arch = "x86_64").then(|| quote!(att_syntax,));
        quote!(::core::arch::global_asm!(#assembly, options(#syntax raw));)
    });
    quote!(#(#links unsafe extern "C" {})* #(#assembly)*)
}

pub fn declarations(block: &Block, fingerprint: u64) -> TokenStream {
    let declarations = block
        .externs
        .iter_enumerated()
        .map(|(id, item)| declaration(&name(id, block), item, &shim_symbol(fingerprint, id)));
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

fn declaration(name: &Ident, item: &Extern, shim: &str) -> TokenStream {
    let mut parameters: Vec<_> = item.parameters.iter().map(rust_type).collect();
    let (mut result, mut more) = (rust_type(&item.result), None);
    let symbol = match &item.access {
        Access::Indirect => return quote!(),
        Access::Address { symbol } if item.result.callback().is_some() => {
            return quote!(#[link_name = #symbol] fn #name(););
        }
        Access::Address { symbol } => return quote!(#[link_name = #symbol] static mut #name: [u8; 0];),
        Access::Direct { symbol, fixed } => {
            parameters.truncate(fixed.unwrap_or(usize::MAX));
            more = fixed.map(|_| quote!(...));
            symbol
        }
        Access::Shim(Shim::Adapter { .. }) => {
            return quote!(#[link_name = #shim] fn #name(target: Pointer, lane: usize) -> Pointer;);
        }
        Access::Shim(kind) => {
            parameters.extend(matches!(kind, Shim::Variadic { .. }).then(|| quote!(Pointer)));
            if item.result.is_record() {
                parameters.insert(0, std::mem::replace(&mut result, quote!(())));
            }
            shim
        }
    };
    quote!(#[link_name = #symbol] fn #name(#(_: #parameters,)* #more) -> #result;)
}
