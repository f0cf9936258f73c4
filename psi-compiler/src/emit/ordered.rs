//! Passes, jumps and cleanups.
//!
//! Steps that something must follow, however they end, are a closure that returns an `Outcome<Flow>`, and a jump is a
//! `return` from that. Where they hold a `yield`, they are an `async` block instead.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::Lifetime;

use super::printer::{Ordered, Printer};
use super::tokens::{numbered, optional};
use crate::ir::{ArrayId, Jump, Node, OutId, Pass, PassKind, Purpose, Shield, Step, VariableId};

fn yields(steps: &[Step]) -> bool {
    Node::Block(steps).steps().any(|step| matches!(step, Step::Yield(_)))
}

/// Whether a jump can leave these steps.
fn jumps(steps: &[Step]) -> bool {
    let returns = Node::Block(steps).steps().any(|step| matches!(step, Step::Jump(Jump::Return)));
    returns || Node::Block(steps).in_same_pass().any(|node| matches!(node, Node::Step(Step::Jump(_))))
}

/// Whether it cannot wait for the end of the request after a fatal error.
fn must_end_at_once(step: &Step) -> bool {
    matches!(step, Step::Defer { .. } | Step::Pass(Pass { is_shielded: true, .. }))
}

/// Declares the PHP locals of a body, and names the places of those that its end must release.
fn locals(Pass { kind, steps, .. }: &Pass) -> (TokenStream, Vec<Ident>) {
    let (mut code, mut on_stack) = (TokenStream::new(), Vec::new());
    for step in steps {
        let Step::Declare(local, _) = *step else { continue };
        let value = numbered("value", local);
        if *kind == PassKind::Generator {
            code.extend(quote!(let #local = &Local::new(scope);));
        } else {
            code.extend(quote!(let mut #value = Zval::NULL; let #value = &raw mut #value;));
            code.extend(quote!(let #local = &Local::at(#value, scope);));
            on_stack.push(value);
        }
    }
    (code, on_stack)
}

/// Goes on as an `Outcome<Flow>` says.
fn follow(outcome: &TokenStream, jumps: bool) -> TokenStream {
    if jumps { quote!(match #outcome? { Flow::Next => {} jump => return Ok(jump) }) } else { quote!(#outcome?;) }
}

/// Lets the generator end what `code` is in the middle of, if that suspends.
fn waiting(code: TokenStream, pass: &TokenStream, cleanup: Option<TokenStream>, suspends: bool) -> TokenStream {
    let cleanup = optional(cleanup);
    match suspends {
        true => {
            quote!(let waiting = &Waiting::new(#pass, #cleanup); generator.enter(waiting); #code generator.leave(waiting);)
        }
        false => code,
    }
}

impl Printer<'_> {
    pub fn jump(self, jump: Jump) -> TokenStream {
        let [repeat, pass] = self.loop_labels();
        match jump {
            Jump::Return if self.pass.is_none() => quote!(return Ok(());),
            Jump::Break if self.jumps_directly => quote!(break #repeat;),
            Jump::Continue if self.jumps_directly => quote!(break #pass;),
            Jump::Break => quote!(return Ok(Flow::Break);),
            Jump::Continue => quote!(return Ok(Flow::Continue);),
            Jump::Return => quote!(return Ok(Flow::Return);),
        }
    }

    /// The `Outcome<Flow>` of `first` and then `steps`.
    fn flow(self, first: TokenStream, steps: &[Step], is_shielded: bool) -> TokenStream {
        let mut inner = self.throwing_at_null();
        (inner.captures, inner.jumps_directly) = (self.captures || is_shielded || yields(steps), false);
        let code = inner.steps(steps);
        let block = quote!({ #first #code Outcome::<Flow>::Ok(Flow::Next) });
        match (yields(steps), is_shielded) {
            (true, _) => quote!(async #block.await),
            (false, true) => quote!(protect(|| #block)),
            (false, false) => quote!(protect_if(false, #[inline(always)] || #block)),
        }
    }

    pub fn ordered_defer(self, cleanup: &[Step], shield: &Shield, rest: &[Step]) -> TokenStream {
        let (pass, cleanup) = (self.this_pass(), self.closure_body(cleanup));
        let outcome = self.flow(quote!(), rest, !matches!(shield, Shield::NotNeeded));
        let outcome = waiting(quote!(let outcome = #outcome;), &pass, Some(quote!(&cleanup)), yields(rest));
        let end = follow(&quote!(#pass.clean_up(outcome, &cleanup)), jumps(rest));
        quote!(let cleanup = |has_failed: bool| -> Outcome #cleanup; #outcome #end)
    }

    pub fn pass(self, own: &Pass) -> TokenStream {
        let Pass { kind, depth, steps, is_shielded, is_hollow, keeps_errno } = own;
        let ordered = if kind.is_loop() { self.ordered } else { Some(Ordered { keeps_errno: *keeps_errno }) };
        let mut inner = self;
        (inner.pass, inner.ordered, inner.frame) = (Some(*depth), ordered, own.region());
        inner.is_hollow = *is_hollow;
        let (outer, pass, memo) =
            (self.pass.map(|_| self.this_pass()), inner.this_pass(), numbered("pass_memo", *depth));
        if *is_hollow && kind.is_loop() {
            return inner.hollow_loop(steps, self.this_pass());
        }
        let new = match kind {
            PassKind::Private if *is_hollow && self.is_deep => quote!(*caller.go_deeper()?),
            PassKind::Private if *is_hollow => quote!(*caller),
            PassKind::Impl => quote!(Pass::of_call(frame, signature)),
            PassKind::Generator => quote!(Pass::of_generator(frame, signature)),
            PassKind::Private if self.signature.is_some_and(|own| own.purpose == Purpose::Check) => {
                quote!(Pass::of_check(caller))
            }
            PassKind::Private if self.is_deep => quote!(Pass::of_deep_private(caller.go_deeper()?)),
            PassKind::Private => quote!(Pass::of_private(caller)),
            PassKind::Free => quote!(Pass::of_free()),
            PassKind::Callback => {
                let outer = optional(outer);
                quote!(Pass::of_callback(#outer))
            }
            PassKind::Loop | PassKind::Foreach(..) => quote!(Pass::within(#outer)),
        };
        let call_scope = (*depth == 0).then(|| quote!(let call_scope = scope;));
        let memo = (!is_hollow).then(|| quote!(let #memo = &#pass.memo();));
        let begin = quote!(let #pass = &#new; let scope = #pass.scope(); #memo #call_scope);
        let (entries, next) =
            if let PassKind::Foreach(array, entry) = *kind { Some(inner.entries(array, entry)) } else { None }.unzip();
        let temporaries = inner.temporaries(Node::Block(steps));
        let pins = inner.pin_request_slots(steps).filter(|_| *depth == 0 && *kind != PassKind::Private);
        let outcome = inner.flow(quote!(#pins #next #temporaries), steps, *is_shielded);
        if kind.is_loop() {
            let repeat =
                quote!(let outcome = loop { if let Some(outcome) = #pass.end_pass(#outcome) { break outcome; } };);
            let returns = Node::Block(steps).steps().any(|step| matches!(step, Step::Jump(Jump::Return)));
            let (repeat, end) = (waiting(repeat, &pass, None, yields(steps)), follow(&quote!(outcome), returns));
            return quote!({ #begin #entries #repeat #end });
        }
        let (save, restore) = keeps_errno
            .then(|| {
                (
                    quote!(let c_errno = errno(); let kept_errno = &Cell::new(*c_errno);),
                    quote!(*c_errno = kept_errno.get();),
                )
            })
            .unzip();
        let outcome = waiting(quote!(let outcome = #outcome;), &pass, None, yields(steps));
        let (locals, on_stack) = locals(own);
        let end = match kind {
            PassKind::Impl | PassKind::Generator => quote!(end_call),
            _ if *is_hollow => quote!(leave),
            PassKind::Private | PassKind::Free | PassKind::Callback | PassKind::Loop | PassKind::Foreach(..) => {
                quote!(end)
            }
        };
        let body = quote!({ #save #begin #locals #outcome let outcome = #pass.#end(outcome, [#(#on_stack),*]); #restore outcome });
        let out = OutId::RESULT;
        match *kind == PassKind::Generator {
            true => {
                let is_shielded = *is_shielded || Node::Block(steps).steps().any(must_end_at_once);
                quote!(Generator::start::<#is_shielded, _>(frame, signature, #out, |frame, generator| async move #body)?;)
            }
            false => quote!((#body)?;),
        }
    }

    /// Nothing must follow its passes when they fail, so it is a loop of Rust's own.
    fn hollow_loop(mut self, steps: &[Step], outer: TokenStream) -> TokenStream {
        self.jumps_directly = true;
        let (pass, temporaries) = (self.this_pass(), self.temporaries(Node::Block(steps)));
        let steps = self.throwing_at_null().steps(steps);
        let [repeat, one_pass] = self.loop_labels();
        quote!({ let #pass = #outer; #repeat: loop { #one_pass: { #temporaries #steps } #pass.poll()?; } })
    }

    fn loop_labels(self) -> [Lifetime; 2] {
        ["repeat", "pass"]
            .map(|name| Lifetime { apostrophe: Span::call_site(), ident: numbered(name, self.pass.unwrap_or(0)) })
    }

    /// What comes before a `foreach`, and what begins each of its passes.
    fn entries(self, array: ArrayId, [key, value]: [VariableId; 2]) -> (TokenStream, TokenStream) {
        let (entries, subjects, memo) =
            (numbered("entries", array), [key, value].map(|variable| self.subject(variable)), self.memo(value));
        (
            quote!(let #entries = &Entries::new(#array);),
            quote!(let Some([#key, #value]) = #entries.next([#(#subjects),*], scope, #memo) else { return Ok(Flow::Break) };),
        )
    }

    /// What gives C its `errno` before a call, and what puts it aside again afterwards.
    pub fn around_errno(self) -> Option<(TokenStream, TokenStream)> {
        self.ordered
            .filter(|body| body.keeps_errno)
            .map(|_| (quote!(*c_errno = kept_errno.get();), quote!(kept_errno.set(*c_errno);)))
    }
}
