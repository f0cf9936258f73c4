//! The functions that C calls.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::body::{Emitter, Surroundings};
use super::externs::{self, rust_type};
use super::{number, numbered};
use crate::model::{Callback, Expr, types};

impl Emitter<'_> {
    pub fn callback_pointer(&self, index: usize) -> TokenStream {
        let function = numbered("callback", index);
        match self.body.callbacks[index].adapter.map(|adapter| externs::name(adapter, self.block)) {
            Some(adapter) => quote!(#adapter(#function as Pointer)),
            None => quote!((#function as Pointer)),
        }
    }

    /// The definitions of all, and the names of the `Active`s that must surround the call.
    pub fn callbacks(&mut self) -> (TokenStream, Vec<Ident>) {
        let callbacks = self.body.callbacks.iter().enumerate();
        let active = callbacks
            .clone()
            .filter(|(_, callback)| callback.kept.is_none())
            .map(|(index, _)| numbered("active", index));
        (callbacks.map(|(index, callback)| self.callback(index, callback)).collect(), active.collect())
    }

    fn callback(&mut self, index: usize, callback: &Callback) -> TokenStream {
        // A struct comes back through a first parameter, as from a shim.
        let returns_struct = callback.value.ty.is_record();
        let result = if returns_struct { quote!(()) } else { rust_type(&callback.value.ty) };
        let hidden = returns_struct.then(|| (numbered("result", 0), quote!(Pointer)));
        let parameters = hidden
            .into_iter()
            .chain(callback.parameters.iter().map(|(local, ty)| (numbered("l", *local), rust_type(ty))));
        let (names, types): (Vec<_>, Vec<_>) = parameters.unzip();

        let invocation = self.own_frame(|emitter| emitter.invocation(callback));
        let fallback = self.own_frame(|emitter| {
            emitter.surroundings.on_null = Some(quote!(return ::core::mem::zeroed()));
            emitter.returned(&callback.fallback)
        });
        let (function, site, body, active) =
            (numbered("callback", index), numbered("SITE", index), numbered("body", index), numbered("active", index));
        let (enter, preparation) = match &callback.kept {
            Some((data, _)) => {
                let data = self.own_frame(|emitter| emitter.pointer_or_null(data));
                (quote!(enter_kept(#data, |callable, keeper, scope| { let call_scope = scope; #invocation })), None)
            }
            None => {
                let callable = numbered("callable", callback.callable);
                (
                    quote!(#site.enter((#(#names,)*))),
                    Some(quote! {
                        static #site: Site<(#(#types,)*), #result> = Site::new();
                        let #body = |(#(#names,)*): (#(#types,)*), scope: &Scope| -> Outcome<#result> {
                            let callable = #callable.as_ref().unwrap_unchecked();
                            #invocation
                        };
                        let #active = #site.prepare(#callable.as_ref().map(|_| &#body));
                    }),
                )
            }
        };
        quote! {
            unsafe extern "C" fn #function(#(#names: #types),*) -> #result {
                unsafe { match #enter { Some(result) => result, None => #fallback } }
            }
            #preparation
        }
    }

    /// A block with stack temporaries of its own.
    fn own_frame(&mut self, emit: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        let outer = std::mem::take(&mut self.temporaries);
        let code = self.within(|surroundings| *surroundings = Surroundings::default(), emit);
        let temporaries = std::mem::replace(&mut self.temporaries, outer);
        quote!({ #temporaries #code })
    }

    /// An `Outcome` of what C gets.
    fn invocation(&mut self, callback: &Callback) -> TokenStream {
        let outs: Vec<_> = (0..callback.arguments.len()).map(|index| numbered("argument", index)).collect();
        let arguments: TokenStream =
            callback.arguments.iter().zip(&outs).map(|(output, out)| self.output(output, &quote!(#out))).collect();
        let (argument, subject, spreads) = (
            number(self.body.variables[callback.returned].argument),
            self.subject(callback.returned),
            callback.spreads,
        );
        let call = quote!(callable.call(|[#(#outs),*]| { #arguments Ok(()) }, #spreads, Place::new(#argument, #subject), scope)?);
        let returned = self.bind_variable(callback.returned, call);

        // What C gets a pointer to must outlive this invocation.
        let lasting = if callback.kept.is_some() { quote!(Handle::keeping_scope(keeper)?) } else { quote!(call_scope) };
        let has_pointers = callback.value.ty.is_pointer() || callback.value.ty.is_record();
        let value = self.within(
            |surroundings| {
                if has_pointers {
                    (surroundings.scope, surroundings.on_heap, surroundings.in_loop) =
                        (lasting, callback.value.ty.is_pointer(), true)
                }
            },
            |emitter| emitter.returned(&callback.value),
        );
        quote!(#returned Ok(#value))
    }

    fn returned(&mut self, value: &Expr) -> TokenStream {
        let (code, result) = (self.expr(value), numbered("result", 0));
        match types::layout(&value.ty, &self.block.records)
            .filter(|_| value.ty.is_record())
            .map(|layout| number(layout.size))
        {
            Some(size) => quote!(#result.copy_from(#code, #size)),
            None => code,
        }
    }
}
