//! The constant that describes a class to the run time, and what the run time must prepare for a block's use of classes.

use proc_macro2::TokenStream;
use quote::quote;

use super::tokens::{c_string, number, numbered, optional};
use super::{externs, names};
use crate::analysis::Uses;
use crate::ir::*;

/// A class's constant, and the static for its entry.
pub fn class(id: ClassId, block: &Block, uses: &Uses<'_>) -> TokenStream {
    let class @ Class { name, c_type, free, members, parent, .. } = &block.classes[id];
    let element = c_type.pointee().filter(|_| class.is_vector()).and_then(|ty| types::layout(ty, &block.records));
    let (parent, element_size) = (parent.as_ref().map(names::class), number(element.map_or(0, |layout| layout.size)));
    let (constant, entry, name, c_type) =
        (numbered("CLASS", id), numbered("ENTRY", id), c_string(&name.text), names::c_type(c_type));
    let free = match free {
        _ if class.is_vector() => quote!(Some(Free::Function(free_elements))),
        Free::Nothing | Free::Body(None) => quote!(None),
        Free::Inherited => quote!((#parent).free),
        Free::Function(free) => {
            let (function, result) = (externs::name(*free, block), &block.externs[*free].result);
            let size = number(types::layout(result, &block.records).map_or(0, |layout| layout.size));
            let room = result.is_record().then(|| quote!(Temporary::<#size>::ZEROED.address(),));
            quote!(Some(Free::Function(|pointer| unsafe { #function(#room pointer); })))
        }
        Free::Body(Some(_)) => {
            let body = numbered("free", id);
            quote!(Some(Free::Body(#body)))
        }
    };
    let (slots, size, align) = (members.slots.len(), number(members.layout.size), number(members.layout.align));
    let (has_struct, retires) = (members.has_struct, uses.class_retires(id));
    let notes_process = uses.asked_if_forked.iter().any(|class| class.id == Some(id));
    let members = match slots > 0 || members.layout.size > 0 || has_struct || notes_process || retires {
        true => {
            quote!(Members { slots: #slots, size: #size, align: #align, has_struct: #has_struct, notes_process: #notes_process, retires: #retires, ..Members::NONE })
        }
        false => quote!(Members::NONE),
    };
    let members = parent.iter().fold(members, |members, parent| quote!(#members.after((#parent).members)));
    let (parent, described) = (optional(parent), numbered("Class", id));
    quote! {
        struct #described;
        impl Described for #described { const CLASS: &'static Class = &#constant; }
        static #entry: ClassEntry = ClassEntry::new();
        const #constant: Class = Class { name: #name, c_type: #c_type, free: #free, entry: &#entry, members: #members, parent: #parent, element_size: #element_size };
    }
}

/// Those of the `Block`, where they differ from the empty one's.
pub fn fields(uses: &Uses<'_>) -> TokenStream {
    let lists = [
        (quote!(looked_up), uses.looked_up()),
        (quote!(with_tokens), uses.with_tokens()),
        (quote!(viewed), uses.viewed()),
    ];
    let lists = lists.into_iter().filter(|(_, classes)| !classes.is_empty()).map(|(field, classes)| {
        let classes = classes.into_iter().map(names::class);
        quote!(#field: &[#(#classes),*],)
    });
    lists.chain(uses.has_persistent_functions().then(|| quote!(has_persistent_functions: true,))).collect()
}
