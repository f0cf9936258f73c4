//! The functions that C calls.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::body::{Emitter, Surroundings};
use super::externs::{self, rust_type};
use super::{number, numbered};
use crate::model::{Callback, Expr, ExprKind, Output, Read, types};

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

        let exactly = exact_result(callback);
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
            None if exactly.is_some() => {
                let (callable, enter) =
                    (numbered("callable", callback.callable), self.with_numbers(callback, exactly.as_ref()));
                let preparation = quote! {
                    static #site: Site<(), #result> = Site::new();
                    let #active = #site.prepare_for_numbers(#callable.as_ref());
                };
                (quote!(#site.#enter), Some(preparation))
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

    fn with_numbers(&mut self, callback: &Callback, exactly: Option<&TokenStream>) -> TokenStream {
        let (outs, arguments, place) = self.passed(callback);
        let (returned, value) = (self.bind_variable(callback.returned, quote!(returned)), self.expr(&callback.value));
        quote!(enter_with_numbers(|[#(#outs),*]| { #arguments }, #exactly, |returned, scope| { #returned Ok(#value) }, #place))
    }

    /// The names of the callable's arguments, the statements that write them, and what its result is blamed as.
    fn passed(&mut self, callback: &Callback) -> (Vec<Ident>, TokenStream, TokenStream) {
        let outs: Vec<_> = (0..callback.arguments.len()).map(|index| numbered("argument", index)).collect();
        let arguments =
            callback.arguments.iter().zip(&outs).map(|(output, out)| self.output(output, &quote!(#out))).collect();
        let (argument, subject) =
            (number(self.body.variables[callback.returned].argument), self.subject(callback.returned));
        (outs, arguments, quote!(Place::new(#argument, #subject)))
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
        let ((outs, arguments, place), spreads) = (self.passed(callback), callback.spreads);
        let call = quote!(callable.call(|[#(#outs),*]| { #arguments Ok(()) }, #spreads, #place, scope)?);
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

/// If the callable gets only C's own numbers and C only its number: the way to take a result that needs no converting.
fn exact_result(callback: &Callback) -> Option<TokenStream> {
    let is_parameter = |value: &Expr| matches!(value.kind, ExprKind::Local(local) if callback.parameters.iter().any(|(own, _)| *own == local));
    fn number_in(output: &Output) -> Option<&Expr> {
        match output {
            Output::OrElse(_, inner) => number_in(inner),
            Output::Int(value) | Output::Float(value) | Output::Bool(value) => {
                Some(value).filter(|_| output.is_trivial())
            }
            _ => None,
        }
    }
    if !callback.arguments.iter().all(|argument| number_in(argument).is_some_and(is_parameter)) {
        return None;
    }
    let value = match &callback.value.kind {
        ExprKind::Narrow { value, .. } if callback.value.ty.integer().is_some() => value,
        _ => &callback.value,
    };
    match value.kind {
        ExprKind::Nothing => Some(quote!(Input::uncounted)),
        ExprKind::Read(read, Read::Int) if read == callback.returned => Some(quote!(Input::exact_int)),
        ExprKind::Read(read, Read::Float) if read == callback.returned && callback.value.ty.is_floating() => {
            Some(quote!(Input::exact_float))
        }
        _ => None,
    }
}
