//! The impls of a block, laid out for a short build.
//!
//! Those that differ only in their names and C functions share their code. The rest are spread over modules, which rustc
//! compiles in parallel. No name depends on a position, so that after an edit rustc reuses what it knows of the others.

use std::collections::BTreeMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::routine::{self, Code};
use super::tokens::{hash, number, numbered, stable};
use super::{externs, signature};
use crate::analysis::Uses;
use crate::ir::{Block, ClassId, Function, Signature};

/// Sharing costs each call three instructions, which a few impls are not worth.
const FEWEST_SHARING: usize = 8;

/// As many as cargo's default has codegen units.
const MODULES: usize = 16;

pub struct Impls<'a> {
    block: &'a Block,
    /// By the text of their code.
    alike: BTreeMap<String, Vec<Printed>>,
}

struct Printed {
    name: Ident,
    signature: TokenStream,
    code: Code,
}

impl<'a> Impls<'a> {
    pub fn new(block: &'a Block) -> Self {
        Impls { block, alike: BTreeMap::new() }
    }

    /// Gives its `Function`. `key` is its own in the block.
    pub fn add(&mut self, key: &str, function: &Function, class: Option<ClassId>, uses: &Uses<'_>) -> TokenStream {
        let retires = uses.retires(function, class);
        let (name, code) = (stable("Impl", key, ""), routine::code(function, self.block));
        let own = Signature { pure: uses.is_foldable(function), ..function.signature.clone() };
        let likeness = match code.callees.is_empty() {
            true => name.to_string(),
            false => {
                let types = code.callees.iter().map(|&id| externs::pointer_type(id, self.block));
                let (shape, body) =
                    (signature::signature(&nameless(own.clone()), function.body.runs_php, retires), &code.body);
                quote!(#shape #(#types)* #body).to_string()
            }
        };
        let (constructor, length) =
            (if class.is_some() { quote!(method) } else { quote!(new) }, number(own.parameters.len() + 1));
        let (module, signature) = (module_of(&name), signature::signature(&own, function.body.runs_php, retires));
        let entry = quote!(Function::#constructor::<#module::#name, #length>());
        self.alike.entry(likeness).or_default().push(Printed { name, signature, code });
        entry
    }

    pub fn definitions(&self) -> TokenStream {
        let mut modules = BTreeMap::<Ident, TokenStream>::new();
        let mut define = |name: &Ident, signature: &TokenStream, items: TokenStream| {
            modules.entry(module_of(name)).or_default().extend(quote! {
                pub struct #name;
                impl Impl for #name { const SIGNATURE: &'static Signature = #signature; #items }
            });
        };
        for (likeness, impls) in &self.alike {
            if impls.len() < FEWEST_SHARING {
                impls.iter().for_each(|own| define(&own.name, &own.signature, self.call(&own.code, false)));
                continue;
            }
            let shared = stable("Shared", "", likeness);
            let module = module_of(&shared);
            define(&shared, &impls[0].signature, self.call(&impls[0].code, true));
            for Printed { name, signature, code } in impls {
                let callees = code.callees.iter().map(|&id| externs::name(id, self.block));
                let callees = quote!(const CALLEES: &'static [Pointer] = &[#(#callees as Pointer),*];);
                define(name, signature, quote!(type Code = super::#module::#shared; #callees));
            }
        }
        modules.into_iter().map(|(name, items)| quote!(mod #name { use super::*; #items })).collect()
    }

    fn call(&self, Code { callees, body }: &Code, is_shared: bool) -> TokenStream {
        let callees = callees.iter().enumerate().map(|(index, &id)| {
            let (local, name) = (numbered("callee", index), externs::name(id, self.block));
            match is_shared.then(|| externs::pointer_type(id, self.block)) {
                Some(ty) => quote!(let #local: #ty = callees.get(#index);),
                None => quote!(let #local = #name;),
            }
        });
        quote! {
            type Code = Self;

            #[inline(always)]
            unsafe fn call(frame: Frame, scope: &Scope, out0: Out, signature: &'static Signature, callees: Callees) -> Outcome {
                unsafe { #(#callees)* #body }
            }
        }
    }
}

/// A signature without what its code does not depend on.
fn nameless(mut signature: Signature) -> Signature {
    signature.name.text.clear();
    signature.parameters.iter_mut().for_each(|parameter| parameter.name.text.clear());
    signature
}

fn module_of(name: &Ident) -> Ident {
    numbered("impls", hash(name.to_string().as_bytes()) as usize % MODULES)
}
