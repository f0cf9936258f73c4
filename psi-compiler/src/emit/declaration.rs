//! What PHP is told of a class and of an enum.

use proc_macro2::TokenStream;
use psi_clang::Kind;
use quote::quote;

use super::scalar::rust_type;
use super::signature::{default_zval, property};
use super::tokens::{c_string, numbered, optional};
use crate::ir::{Class, ClassId, Enum, EnumId, Function, HookedProperty};

/// A `Declaration`. `method` defines a function under a key, and gives its `Function`.
pub fn class(id: ClassId, class: &Class, mut method: impl FnMut(&str, &Function) -> TokenStream) -> TokenStream {
    let mut method = |name: &str, function: &Function| method(&format!("{}::{name}", class.name.text), function);
    let methods: Vec<_> = class.methods.iter().map(|own| method(&own.signature.name.text, own)).collect();
    let properties = class.properties.iter().map(|HookedProperty { property: own, get, set, is_field }| {
        let [get, set] = [("get", get), ("set", set)]
            .map(|(kind, hook)| optional(hook.as_ref().map(|hook| method(&format!("{}::{kind}", own.name), hook))));
        let declared = property(own);
        quote!(Property { declared: #declared, get: #get, set: #set, is_field: #is_field })
    });
    let constants = class.constants.iter().map(|constant| {
        let (name, value) = (c_string(&constant.name.text), default_zval(&constant.value));
        quote!((#name, #value))
    });
    let (described, interfaces) = (numbered("Class", id), &class.interfaces);
    let rest = match class.c_type.pointee().filter(|_| class.is_vector()) {
        Some(element) => {
            let element = if matches!(element.kind, Kind::Bool) { quote!(Flag) } else { rust_type(element) };
            quote!(of_vector::<#described, #element>)
        }
        None => quote!(of::<#described>),
    };
    quote! {
        Declaration {
            methods: &[#(#methods),*],
            properties: &[#(#properties),*],
            constants: &[#(#constants),*],
            interfaces: &[#(#interfaces),*],
            ..Declaration::#rest()
        }
    }
}

/// Its constant, and the static for its entry.
pub fn enumeration(id: EnumId, own: &Enum) -> TokenStream {
    let (constant, entry, name) = (numbered("ENUM", id), numbered("ENUM_ENTRY", id), c_string(&own.name.text));
    let cases = own.members_and_cases().filter(|(_, original)| original.is_none());
    let (names, values): (Vec<_>, Vec<_>) = cases.map(|(case, _)| (c_string(&case.name), case.value)).unzip();
    let aliases = own.members_and_cases().filter_map(|(alias, original)| {
        let (alias, original) = (c_string(&alias.name), c_string(&original?.name));
        Some(quote!((#alias, #original)))
    });
    let positions = 0..values.len() as u32;
    quote! {
        static #entry: EnumEntry = EnumEntry::new(::core::ptr::null_mut());
        const #constant: Enum = Enum {
            name: #name,
            cases: &[#((#names, #values)),*],
            aliases: &[#(#aliases),*],
            position: |value| match value { #(#values => Some(#positions),)* _ => None },
            entry: &#entry,
        };
    }
}
