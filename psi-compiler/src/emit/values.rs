//! The steps that make a few PHP values and use them.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::printer::Printer;
use super::tokens::{c_string, numbered, optional, position_bit};
use crate::ir::{Holder, PhpType, PrivateCall, Source, Step, Values, VariableId};

impl Printer<'_> {
    pub fn values(self, values: &Values) -> TokenStream {
        if values.steps.is_empty() {
            let count = values.outs.len();
            return quote!(Values::<#count>::NULLS);
        }
        let writer = self.writer(values);
        quote!(Values::of(#writer)?)
    }

    fn writer(self, Values { outs, steps }: &Values) -> TokenStream {
        let steps = self.closure_body(steps);
        quote!(#[inline(always)] |[#(#outs),*]| #steps)
    }

    pub fn produce(self, variable: VariableId, values: &Values) -> TokenStream {
        let place = self.place_of(variable);
        // The commonest statement can do without closures, which are what rustc is slow at.
        if let [Step::Private(call @ PrivateCall { is_void: true, .. })] = &values.steps[..] {
            let (out, call) = (call.out, self.throwing_at_null().private_call(call));
            return quote!(let #out = &mut { Zval::NULL }; let #out = Out::new(#out); #call let #variable = Input::null(#place););
        }
        let values = self.values(values);
        quote!(let #variable = #values.input(#place, scope);)
    }

    pub fn fetch(
        self,
        array: VariableId,
        key: &Values,
        element: VariableId,
        [is_quiet, is_brief]: [bool; 2],
    ) -> TokenStream {
        let (key, array, subject, memo) =
            (self.values(key), self.input(array), self.subject(element), self.memo(element));
        let is_volatile = self.body.variables[element].holder == Holder::Local;
        quote! {
            let key = #key;
            let #element = #array.fetch(key, Fetch { subject: #subject, is_quiet: #is_quiet, is_volatile: #is_volatile, is_brief: #is_brief }, scope, #memo)?;
        }
    }

    pub fn change(self, local: VariableId, values: &Values, appends: bool) -> TokenStream {
        let (values, pass) = (self.values(values), self.this_pass());
        let place = self.place_of(local);
        if appends { quote!(#local.append(#values, #place, #pass)?;) } else { quote!(#local.assign(#values, #pass)?;) }
    }

    pub fn throw_values(self, class: &str, properties: &[String], values: &Values) -> TokenStream {
        let (values, properties) = (self.values(values), properties.iter().map(|name| c_string(name)));
        quote!(return Err(#values.throw(#class, [#(#properties),*]));)
    }

    pub fn suspend(self, values: Option<&Values>) -> TokenStream {
        let values = values.map(|values| self.values(values)).into_iter();
        quote!(#(generator.offer(#values);)* Generator::suspend().await;)
    }

    pub fn invoke(
        self,
        callable: Option<VariableId>,
        arguments: &Values,
        spreads: bool,
        result: VariableId,
    ) -> TokenStream {
        let (arguments, place) = (self.writer(arguments), self.place_of(result));
        let Some(id) = callable else {
            return quote!(let #result = callable.call(#arguments, #spreads, #place, scope)?;);
        };
        let (resolved, pass, input) = (self.resolved(id), self.this_pass(), self.input(id));
        let invoke = if self.body.variables[id].is_in_slot() { quote!(invoke_slot) } else { quote!(invoke) };
        quote!(let #result = #pass.#invoke((#resolved, #input.place), #arguments, #spreads, #place)?;)
    }

    /// An `Option<Callable>`.
    pub fn resolved(self, id: VariableId) -> TokenStream {
        let (variable, pass, input) = (&self.body.variables[id], self.this_pass(), self.input(id));
        let is_resolved = matches!(variable.source, Source::Argument(_)) || variable.is_in_slot();
        if is_resolved && variable.hint.ty == PhpType::Callable {
            return numbered("callable", id).into_token_stream();
        }
        if variable.source == Source::Kept { quote!(Some(*callable)) } else { quote!(#pass.resolve(#input)?) }
    }

    /// The callbacks must be paused again even after a fatal error.
    pub fn private_call(
        self,
        PrivateCall { function, c_arguments, arguments, references, borrowed, out, lends, reserves, .. }: &PrivateCall,
    ) -> TokenStream {
        let names: Vec<_> = (0..c_arguments.len()).map(|index| numbered("argument", index)).collect();
        let c_arguments = c_arguments.iter().map(|argument| self.expr(argument));
        let (function, pass) = (numbered("private", *function), self.this_pass());
        let pinned = borrowed.iter().filter(|own| own.is_pinned).map(|own| position_bit(own.position)).sum::<u64>();
        let mut call = quote!(#function(frame, #pinned, caller, #out #(, #names)* #(, #references)*));
        if !lends.is_empty() {
            let active: Vec<_> = lends.iter().map(|&id| numbered("active", id)).collect();
            let inactive = active.iter().rev();
            call = quote!({ #(#active.resume();)* let outcome = protect(|| #call); #(#inactive.pause();)* outcome });
        }
        if let Some((give_errno, keep_errno)) = self.around_errno() {
            call = quote!({ #give_errno let outcome = #call; #keep_errno outcome });
        }
        let call = match arguments.outs.is_empty() {
            true => quote!(let frame = Frame::EMPTY; #call),
            false => {
                let borrowed = (0..arguments.outs.len()).map(|position| {
                    optional(borrowed.iter().find(|own| own.position == position).map(|own| self.input(own.variable)))
                });
                let arguments = self.values(arguments);
                quote!(caller.call_private(#arguments, [#(#borrowed),*], #[inline(always)] |frame| #call))
            }
        };
        let reserved = self.check_reservations(reserves);
        quote!({ #(let #names = #c_arguments;)* #reserved let caller = #pass; #call?; })
    }
}
