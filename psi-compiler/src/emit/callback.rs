//! The functions that C calls.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::printer::Printer;
use super::scalar::rust_type;
use super::tokens::{number, numbered};
use super::{externs, names};
use crate::ir::{Callback, CallbackId, Expr, Node, Shortcut, Step, Values, types};

/// A callback's signature in Rust. A struct comes back through a first parameter, as from a shim.
struct Prototype {
    names: Vec<TokenStream>,
    types: Vec<TokenStream>,
    result: TokenStream,
}

impl Prototype {
    fn of(Callback { parameters, fallback, .. }: &Callback) -> Prototype {
        let hidden = fallback.ty.is_record().then(|| (quote!(result), quote!(Pointer)));
        let result = if hidden.is_some() { quote!(()) } else { rust_type(&fallback.ty) };
        let (names, types) = hidden
            .into_iter()
            .chain(parameters.iter().map(|(local, ty)| (local.to_token_stream(), rust_type(ty))))
            .unzip();
        Prototype { names, types, result }
    }

    /// What the function hands on to the closure with its steps.
    fn passed(mut self, callback: &Callback) -> Prototype {
        if !callback.instead.is_empty() {
            self.names.push(quote!(was_entered));
            self.types.push(quote!(*mut bool));
        }
        self
    }
}

fn site(id: CallbackId) -> Ident {
    numbered("SITE", id)
}

impl Printer<'_> {
    pub fn callback_pointer(self, id: CallbackId) -> TokenStream {
        let (callback, function, site) = (&self.body.callbacks[id], numbered("callback", id), site(id));
        let (lane, pointer) = if callback.is_stored() {
            (quote!(0), quote!((#function as Pointer)))
        } else {
            let lanes = (0..callback.lanes()).map(number);
            let active = numbered("active", id);
            let lane = if self.ordered.is_some() { quote!(#active.lane()) } else { quote!(#site.next_lane()) };
            (lane.clone(), quote!(const { &[#(#function::<#lanes> as Pointer),*] }[#lane]))
        };
        let adapter = callback.adapter.map(|adapter| externs::name(adapter, self.block));
        adapter.map_or(quote!((#pointer)), |adapter| quote!(#adapter(#pointer, #lane)))
    }

    pub fn callback_items(self, id: CallbackId) -> TokenStream {
        let (callback, function, site) = (&self.body.callbacks[id], numbered("callback", id), site(id));
        let (Prototype { names, types, result }, passed) =
            (Prototype::of(callback), Prototype::of(callback).passed(callback));
        let (passed_names, passed_types) = match callback.shortcut {
            Some(_) => Default::default(),
            None => (passed.names, passed.types),
        };
        let enter = match (&callback.kept, callback.shortcut) {
            (None, _) if callback.stands_alone => {
                let steps = self.invocation(callback);
                quote!(enter_standalone(|scope| { let call_scope = scope; #steps }))
            }
            (Some((user_data, owner)), _) => {
                let (temporaries, user_data, steps) =
                    (self.temporaries(Node::Expr(user_data)), self.expr(user_data), self.invocation(callback));
                let (class, steps) = (
                    self.body.variables[*owner].hint.ty.class().map(names::class),
                    quote!({ let call_scope = scope; #steps }),
                );
                match callback.callable {
                    Some(_) => quote!({ #temporaries enter_kept(#user_data, |callable, owner, scope| #steps) }),
                    None => quote!({ #temporaries enter_object(#user_data, #class, |owner, scope| #steps) }),
                }
            }
            (None, Some(shortcut)) => self.enter_with_numbers(id, shortcut),
            (None, None) => quote!(#site.enter(lane, (#(#passed_names,)*))),
        };
        let body = self.or_fallback(&enter, callback);
        if callback.is_stored() {
            return quote!(unsafe extern "C" fn #function(#(#names: #types),*) -> #result { #body });
        }
        let (any_lane, lanes) = (format_ident!("{function}_in"), number(callback.lanes()));
        quote! {
            static #site: Site<(#(#passed_types,)*), #result, #lanes> = Site::new();
            unsafe extern "C" fn #function<const LANE: usize>(#(#names: #types),*) -> #result { unsafe { #any_lane(#(#names,)* LANE) } }
            #[inline(never)]
            unsafe extern "C" fn #any_lane(#(#names: #types,)* lane: usize) -> #result { #body }
        }
    }

    /// Makes the `Active` that must surround the call.
    pub fn lend(self, id: CallbackId) -> TokenStream {
        let (callback, site, active, closure) =
            (&self.body.callbacks[id], site(id), numbered("active", id), numbered("closure", id));
        let callable = callback.callable.map(|callable| numbered("callable", callable));
        if callback.shortcut.is_some() {
            return quote!(let #active = #site.prepare_for_numbers(#callable.as_ref()););
        }
        let (Prototype { names, types, result }, steps) =
            (Prototype::of(callback).passed(callback), self.invocation(callback));
        let (found, body) = match callable {
            Some(callable) => (
                quote!(let callable = #callable.as_ref().unwrap_unchecked();),
                quote!(#callable.as_ref().map(|_| &#closure)),
            ),
            None => (quote!(), quote!(Some(&#closure))),
        };
        let ordered = callback.is_ordered().then(|| quote!(.of_ordered_body()));
        quote! {
            let #closure = |(#(#names,)*): (#(#types,)*), scope: &Scope| -> Outcome<#result> { #found #steps };
            let #active = #site.prepare(#body) #ordered;
        }
    }

    fn invocation(self, callback @ Callback { steps, instead, .. }: &Callback) -> TokenStream {
        let entered = (!instead.is_empty()).then(|| quote!(*was_entered = true;));
        let (temporaries, steps) = (self.temporaries(Node::Block(steps)), self.in_invocation().steps(steps));
        match callback.is_ordered() {
            true => {
                let result = Prototype::of(callback).result;
                quote!(let returned = &Cell::<#result>::new(::core::mem::zeroed()); #steps Ok(returned.get()))
            }
            false => quote!(#entered #temporaries #steps),
        }
    }

    fn enter_with_numbers(self, id: CallbackId, shortcut: Shortcut) -> TokenStream {
        let [Step::Invoke { arguments: Values { outs, steps: arguments }, result, .. }, conversion @ ..] =
            &self.body.callbacks[id].steps[..]
        else {
            return quote!(None);
        };
        let exactly = match shortcut {
            Shortcut::Nothing => quote!(Input::uncounted),
            Shortcut::Int => quote!(Input::exact_int),
            Shortcut::Float => quote!(Input::exact_float),
        };
        let (arguments, conversion) = (self.in_invocation().steps(arguments), self.in_invocation().steps(conversion));
        let (site, place) = (site(id), self.place_of(*result));
        quote!(#site.enter_with_numbers(lane, |[#(#outs),*]| { #arguments }, #exactly, |#result, scope| { #conversion }, #place))
    }

    fn or_fallback(self, enter: &TokenStream, Callback { fallback, instead, .. }: &Callback) -> TokenStream {
        let (flag, instead) = (!instead.is_empty()).then(|| {
            let (temporaries, instead) = (self.temporaries(Node::Block(instead)), self.closure_body(instead));
            let flag = quote!(let mut was_entered = false; let was_entered = &raw mut was_entered;);
            (flag, quote!(if !*was_entered { #temporaries let call_scope = &Scope::new(); let _ = protect_if(false, || #instead); }))
        }).unzip();
        let temporaries = self.temporaries(Node::Expr(fallback));
        let fallback = self.or_else(|printer| printer.returned(fallback), quote!(::core::mem::zeroed()));
        quote!(unsafe { #flag match #enter { Some(value) => value, None => { #instead #temporaries #fallback } } })
    }

    pub fn returned(self, value: &Expr) -> TokenStream {
        let size = types::layout(&value.ty, &self.block.records)
            .filter(|_| value.ty.is_record())
            .map(|layout| number(layout.size));
        let value = self.expr(value);
        size.map_or(value.clone(), |size| quote!(result.copy_from(#value, #size)))
    }
}
