//! The handler of a Rust function.

use std::hash::{DefaultHasher, Hash, Hasher};

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

use super::{tags, types};
use crate::base::{Environment, Sources};
use crate::ir::{Block, Signature};
use crate::{emit, stubs};

pub fn binding(
    signature: &Signature,
    rust: &types::Function<'_>,
    item: &syn::ItemFn,
    block: &Block,
    sources: &Sources,
    environment: &Environment,
) -> TokenStream {
    let (function, owns_memory, lints) = (rust.name, rust.owns_memory, emit::lints());
    let indexes = 0..rust.arguments.len();
    let names: Vec<_> = indexes.clone().map(|index| format_ident!("argument{index}")).collect();
    let inputs = indexes.clone().map(|index| emit::argument(signature, index));
    let passed = rust
        .arguments
        .iter()
        .zip(&names)
        .map(|(argument, name)| if argument.is_mut { quote!(&mut #name) } else { quote!(#name) });
    let assignments = indexes.filter(|&index| rust.arguments[index].is_mut).map(|index| {
        let name = &names[index];
        quote!(frame.assign(#index, Some(scope), |out| Return::write(&#name, out))?;)
    });
    let unwrapped = rust.is_fallible.then(|| {
        // An error type without `Display` is then reported on the return type.
        let to_exception = quote_spanned!(rust.output.span()=> map_err(::psi::__private::failed));
        quote!(let result = result.#to_exception?;)
    });
    let or_false = (rust.result.nullable && signature.result.or_false && !signature.result.nullable).then(|| {
        quote!(if result.is_none() {
            out.bool(false);
        })
    });

    let variables = ["frame", "scope", "out", "signature", "result"]
        .map(|name| format_ident!("{name}"))
        .into_iter()
        .chain(names.clone());
    let constant = emit::signature(signature, true, false);
    let claim = emit::claim("function", &signature.name.text.to_lowercase(), sources.anchor(signature.name.span).1);
    let length = Literal::usize_unsuffixed(names.len() + 1);
    let mut hasher = DefaultHasher::new();
    constant.to_string().hash(&mut hasher);
    // Opcache may have stored its results.
    if signature.pure {
        quote!(#item).to_string().hash(&mut hasher);
    }
    let (foreign, stub) =
        (emit::foreign(block, sources), stubs::render_function(signature, &tags::of(signature, rust)));
    let class_check = signature.result.ty.class().map(|_| {
        let (class, or_nothing) = (emit::php_type(&signature.result.ty), rust.result.nullable);
        quote!(out.check_class(#class, #or_nothing, scope)?;)
    });
    let registration = emit::registration(
        &stub,
        hasher.finish(),
        environment,
        quote!(functions: &[Function::new::<PsiImpl, #length>()],),
    );
    quote! {
        #lints
        const _: () = {
            // The function is named out here, where none of the run time's names can hide it.
            use #function as psi_target;
            const _: () = {
                use ::psi::__private::*;
                use ::core::prelude::v1::{None, Ok, Some};
                // A variable may hide a function, but not a constant that the user has given the same name.
                #(fn #variables() {})*
                struct PsiImpl;
                impl Impl for PsiImpl {
                    const SIGNATURE: &'static Signature = #constant;
                    type Code = Self;

                    #[inline(always)]
                    unsafe fn call(frame: Frame, scope: &Scope, out: Out, signature: &'static Signature, _: Callees) -> Outcome {
                        #(let mut #names = unsafe { protect_if(#owns_memory, || Argument::read(#inputs, Rule::Cast, scope)) }?;)*
                        let result = catch_panic(|| psi_target(#(#passed),*))?;
                        pending()?;
                        #unwrapped
                        #or_false
                        unsafe { protect_if(#owns_memory, || { Return::write(&result, out)?; #class_check #(#assignments)* Ok(()) }) }
                    }
                }
                #foreign
                #claim
                #registration
            };
        };
    }
}
