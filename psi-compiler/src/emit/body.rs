//! An impl's body: the steps around the call, in their order.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::{number, numbered, signature};
use crate::model::{Block, Body, Check, Expr, Free, Function, Literal, Output, PhpType, Signature, Source, Step};

pub struct Emitter<'a> {
    pub block: &'a Block,
    pub body: &'a Body,
    /// The declarations of the stack temporaries, which must outlive the expressions that make them.
    pub temporaries: TokenStream,
    pub surroundings: Surroundings,
    /// Numbers names and labels.
    pub counter: usize,
    /// Whether a conversion can run PHP code: a `__toString`, an error handler, a destructor.
    pub runs_php: bool,
}

/// What an expression's code depends on besides the expression.
#[derive(Clone)]
pub struct Surroundings {
    /// The `&Scope` that temporaries belong to.
    pub scope: TokenStream,
    /// Whether they cannot be on the stack: in a loop, or where they outlive the frame.
    pub on_heap: bool,
    /// Whether there can be so many that their bounds are not worth remembering.
    pub in_loop: bool,
    /// What to do instead of following a NULL pointer. `None` throws.
    pub on_null: Option<TokenStream>,
    /// Whether a free is waiting, with no `protect` to hold back a fatal error.
    pub is_quiet: bool,
}

impl Default for Surroundings {
    fn default() -> Self {
        Surroundings { scope: quote!(scope), on_heap: false, in_loop: false, on_null: None, is_quiet: false }
    }
}

pub fn function(name: &Ident, Function { signature, body }: &Function, block: &Block) -> TokenStream {
    let mut emitter = Emitter::new(block, body);
    let (arguments, before, call, after) =
        (emitter.arguments(signature), emitter.before(), emitter.call(), emitter.after());
    let signature = signature::signature(signature, emitter.runs_php || !body.taken.is_empty());
    let temporaries = emitter.temporaries;
    quote! {
        struct #name;
        impl Impl for #name {
            const SIGNATURE: &'static Signature = #signature;

            #[inline(always)]
            unsafe fn call(frame: Frame, scope: &Scope, out: Out) -> Outcome {
                unsafe { #temporaries #arguments #before #call #after }
            }
        }
    }
}

/// `startup` or `shutdown`, as a `fn() -> Outcome`.
pub fn hooks(calls: &[Expr], block: &Block) -> TokenStream {
    let body = Body::default();
    let mut emitter = Emitter::new(block, &body);
    emitter.surroundings.on_null = Some(quote!(return Ok(())));
    let calls: Vec<_> = calls.iter().map(|call| emitter.expr(call)).collect();
    let temporaries = emitter.temporaries;
    quote!(|| unsafe { #temporaries #(let _ = #calls;)* Ok(()) })
}

impl<'a> Emitter<'a> {
    fn new(block: &'a Block, body: &'a Body) -> Self {
        Emitter {
            block,
            body,
            temporaries: TokenStream::new(),
            surroundings: Surroundings::default(),
            counter: 0,
            runs_php: false,
        }
    }

    pub fn fresh(&mut self, prefix: &str) -> Ident {
        self.counter += 1;
        numbered(prefix, self.counter)
    }

    /// Emits with changed surroundings.
    pub fn within<T>(&mut self, change: impl FnOnce(&mut Surroundings), emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.surroundings.clone();
        change(&mut self.surroundings);
        let emitted = emit(self);
        self.surroundings = outer;
        emitted
    }

    fn arguments(&mut self, signature: &Signature) -> TokenStream {
        let mut code = quote!(let call_scope = scope;);
        // Out-parameters come first: their values are only good until PHP code runs.
        let mut variables: Vec<_> = self.body.variables.iter().enumerate().collect();
        variables.sort_by_key(|(_, variable)| !matches!(variable.source, Source::Initial(_)));
        for (id, variable) in variables {
            let is_callable = variable.hint.ty == PhpType::Callable;
            let input = match variable.source {
                Source::Argument(index) | Source::Reference(index) if variable.is_read || is_callable => {
                    signature::argument(signature, index)
                }
                Source::Initial(index) => {
                    let default =
                        signature::default_zval(signature.parameters[index].default.as_ref().unwrap_or(&Literal::Null));
                    let initial =
                        if variable.hint.ty == PhpType::Float { quote!(initial_float) } else { quote!(initial_int) };
                    quote!(frame.peek(#index, #default).#initial()?)
                }
                _ => continue,
            };
            code.extend(self.bind_variable(id, input));
            let (input, callable, handle, nullable) =
                (numbered("v", id), numbered("callable", id), numbered("handle", id), variable.hint.nullable);
            if is_callable {
                code.extend(quote!(let #callable = #input.callable(#nullable, scope)?;));
            } else if variable.hint.ty.is_handle() && matches!(variable.source, Source::Reference(_)) {
                code.extend(quote!(let #handle = #input.pinned_handle(scope)?;));
            }
        }
        code
    }

    fn before(&mut self) -> TokenStream {
        let body = self.body;
        let step = |step: &Step| match step {
            Step::Bind(local, value) => {
                let (local, value) = (numbered("l", *local), self.expr(value));
                quote!(let #local = #value;)
            }
            Step::Require(condition, text) => {
                let condition = self.expr(condition);
                quote!(if !#condition { return Err(precondition_failed(#text)); })
            }
        };
        body.before.iter().map(step).collect()
    }

    /// Between the last thing that can fail and the first, only C runs.
    fn call(&mut self) -> TokenStream {
        let body = self.body;
        let Some((result, call)) = &body.call else { return TokenStream::new() };
        let taken: Vec<_> = body.taken.iter().map(|&variable| self.handle(variable)).collect();
        let new = (0..body.prepared.len()).map(|index| numbered("new", index)).collect::<Vec<_>>();
        let made: Vec<_> = body.prepared.iter().map(|handle| self.new_handle(handle)).collect();
        let (callbacks, active) = self.callbacks();
        let inactive = active.iter().rev();
        let (result, call) = (numbered("l", *result), self.expr(call));
        let pointers: Vec<_> = body.prepared.iter().map(|handle| self.pointer_or_null(&handle.pointer)).collect();
        let (clear_errno, read_errno) =
            body.reads_errno.then(|| (quote!(*errno() = 0;), quote!(let errno_after = *errno();))).unzip();
        // Without the barrier, LLVM merges the two calls and neither is a jump.
        let tail_call = body
            .ends_with_its_call()
            .then(|| quote!(if !may_be_called() { #call; return Ok(()); } ::core::hint::black_box(());));
        quote! {
            #tail_call
            #callbacks
            #(if let Some(taken) = #taken { taken.check_takeable()?; })*
            #(let #new = #made;)*
            #(if let Some(taken) = #taken { taken.close(); })*
            #(#active.begin();)*
            #clear_errno
            let #result = #call;
            #read_errno
            #(#inactive.end();)*
            #(#new.adopt(#pointers);)*
        }
    }

    /// NULL where `pointer` would have to follow one.
    pub fn pointer_or_null(&mut self, pointer: &Expr) -> TokenStream {
        let label = self.label();
        let pointer = self.within(
            |surroundings| surroundings.on_null = Some(quote!(break #label NULL)),
            |emitter| emitter.expr(pointer),
        );
        quote!((#label: { #pointer }))
    }

    pub fn label(&mut self) -> syn::Lifetime {
        syn::Lifetime { apostrophe: proc_macro2::Span::call_site(), ident: self.fresh("null") }
    }

    /// The checks, the result and the `set`s.
    fn results(&mut self) -> TokenStream {
        let body = self.body;
        let passing = body.callbacks.iter().enumerate().filter(|(_, callback)| callback.kept.is_none());
        let active = passing.map(|(index, _)| numbered("active", index));
        let checks: Vec<_> = body.checks.iter().map(|check| self.check(check)).collect();
        let result = self.output(&body.result, &quote!(out));
        let set = |(position, (index, output)): (usize, &(usize, Output))| {
            self.set(*index, output, position + 1 == body.sets.len())
        };
        let sets: Vec<_> = body.sets.iter().enumerate().map(set).collect();
        quote!(pending()?; #(#active.outcome()?;)* #(#checks)* #result #(#sets)*)
    }

    fn set(&mut self, index: usize, output: &Output, is_last: bool) -> TokenStream {
        let may_destroy_now = is_last && (self.body.frees.is_empty() || self.surroundings.is_quiet);
        let scope = if may_destroy_now { quote!(None) } else { quote!(Some(scope)) };
        let (index, write) = (number(index), self.output(output, &quote!(out)));
        let assign = quote!(frame.assign(#index, #scope, #[inline(always)] |out| { #write Ok(()) })?;);
        let Output::OrElse(_, inner) = output else { return assign };
        match &**inner {
            Output::CString(text, None) if text.only_reads() => {
                let text = self.pointer_or_null(text);
                quote!(if !frame.overwrite(#index, #text) { #assign })
            }
            _ => assign,
        }
    }

    /// An `Outcome` of the results, which no fatal error can leave before the frees have run.
    fn protected_results(&mut self) -> TokenStream {
        let (body, results) = (self.body, self.results());
        if body.frees.is_empty() || (body.checks.is_empty() && body.sets.is_empty() && body.result.is_trivial()) {
            return quote!((|| -> Outcome { #results Ok(()) })());
        }
        let is_light = body.sets.iter().map(|(_, output)| output).chain([&body.result]).all(Output::is_light);
        if !is_light || !body.checks.is_empty() || !body.callbacks.is_empty() {
            return quote!(protect(|| { #results Ok(()) }));
        }
        let quietly = self.within(|surroundings| surroundings.is_quiet = true, Self::results);
        let targets = body.sets.iter().map(|(index, _)| number(*index));
        quote! {
            if frame.is_quiet([#(#targets),*]) {
                protect_if(false, #[inline(always)] || { #quietly Ok(()) })
            } else {
                protect(move || { #results Ok(()) })
            }
        }
    }

    fn after(&mut self) -> TokenStream {
        let body = self.body;
        let last = if body.calls_afterwards || !body.taken.is_empty() { quote!(pending()) } else { quote!(Ok(())) };
        if body.frees.is_empty() && body.taken.is_empty() {
            let results = self.results();
            return quote!(#results #last);
        }
        let results = self.protected_results();
        let frees: Vec<_> = body.frees.iter().map(|free| self.free(free)).collect();
        let taken: Vec<_> = body.taken.iter().map(|&variable| self.handle(variable)).collect();
        quote! {
            let outcome = #results;
            #(let outcome = outcome.and(#frees);)*
            #(if let Some(taken) = #taken { taken.leave_parents(); })*
            outcome.and(#last)
        }
    }

    fn check(&mut self, check: &Check) -> TokenStream {
        match check {
            Check::Assert(condition, text) => {
                let condition = self.expr(condition);
                quote!(if !#condition { return Err(postcondition_failed(#text)); })
            }
            Check::Throw { condition, class, message, code } => {
                let (condition, message, code) = (self.expr(condition), self.pointer_or_null(message), self.expr(code));
                quote!(if #condition { return Err(throw(#class, #message, #code)); })
            }
        }
    }

    /// An `Outcome`, so that one free that fails does not skip the others.
    fn free(&mut self, Free { pointer, call }: &Free) -> TokenStream {
        self.within(
            |surroundings| surroundings.on_null = Some(quote!(return Ok(()))),
            |emitter| {
                let pointer = pointer.as_ref().map(|(local, pointer)| {
                    let (local, pointer) = (numbered("l", *local), emitter.expr(pointer));
                    quote!(let #local = #pointer; if #local.is_null() { return Ok(()); })
                });
                let call = emitter.expr(call);
                quote!((|| -> Outcome { #pointer #call; Ok(()) })())
            },
        )
    }
}
