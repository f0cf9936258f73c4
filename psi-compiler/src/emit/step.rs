//! Steps, as Rust statements in a function that returns an `Outcome`.

use proc_macro2::TokenStream;
use quote::quote;

use super::printer::Printer;
use super::tokens::{number, numbered, optional};
use super::{names, scalar};
use crate::ir::{Items, Iteration, MemoId, Orphans, OrphansId, Set, Shield, Step, Stored, Throw};

impl Printer<'_> {
    pub fn steps(self, steps: &[Step]) -> TokenStream {
        let (mut code, mut rest) = (TokenStream::new(), steps);
        while let [step, later @ ..] = rest {
            let outlined = self.is_long.then(|| self.outlined(rest)).flatten();
            let (own, count) = outlined.unwrap_or_else(|| (self.step(step, later), 1));
            code.extend(own);
            rest = if matches!(step, Step::Defer { .. }) { &[] } else { &rest[count..] };
        }
        code
    }

    /// The body of a closure that returns an `Outcome`.
    pub fn closure_body(self, steps: &[Step]) -> TokenStream {
        let steps = self.throwing_at_null().steps(steps);
        quote!({ #steps Ok(()) })
    }

    pub fn step(self, step: &Step, rest: &[Step]) -> TokenStream {
        match step {
            Step::Bind(variable) => self.bind(*variable),
            Step::Declare(local, start) => start.map(|start| quote!(#local.start_as(#start);)).unwrap_or_default(),
            Step::Block(steps) => {
                let steps = self.steps(steps);
                quote!({ #steps })
            }
            Step::Pass(pass) => self.pass(pass),
            Step::Jump(jump) => self.jump(*jump),
            Step::Yield(values) => self.suspend(values.as_ref()),
            Step::Private(call) => self.private_call(call),
            Step::Lend(id) => self.lend(*id),
            Step::Slot(place, usage) => self.slot(*place, usage),
            Step::Own(ownership) => self.ownership(ownership),
            Step::Produce(variable, values) => self.produce(*variable, values),
            Step::Fetch { array, key, element, is_quiet, is_brief } => {
                self.fetch(*array, key, *element, [*is_quiet, *is_brief])
            }
            Step::Change { local, values, appends } => self.change(*local, values, *appends),
            Step::Insert(array, values) => {
                let values = self.values(values);
                quote!(#values.insert(#array, scope)?;)
            }
            Step::Let(local, value) => {
                let value = self.expr(value);
                quote!(let #local = #value;)
            }
            Step::Evaluate(value) => {
                let value = self.expr(value);
                quote!(let _ = #value;)
            }
            Step::Store(address, stored) => self.store(&self.expr(address), stored),
            Step::If { condition, then, otherwise } => {
                let (condition, then) = (self.expr(condition), self.steps(then));
                let otherwise = (!otherwise.is_empty()).then(|| self.steps(otherwise)).into_iter();
                quote!(if #condition { #then } #(else { #otherwise })*)
            }
            Step::Loop(iteration, body) => self.repeat(iteration, body),
            Step::Follow { body, on_null } => self.follow(body, on_null.as_deref()),
            Step::Throw(throw) => self.throw(throw),
            Step::Defer { cleanup, shield } if self.ordered.is_some() => self.ordered_defer(cleanup, shield, rest),
            Step::Defer { cleanup, shield } => {
                let (outcome, cleanup) = (self.shielded(rest, shield), self.closure_body(cleanup));
                quote!(let outcome = #outcome; clean_up(outcome, #[inline(always)] || #cleanup)?;)
            }
            Step::Return(value) => {
                let value = self.returned(value);
                if self.ordered.is_some() { quote!(returned.set(#value);) } else { quote!(Ok(#value)) }
            }

            Step::Call(site) => self.call(site),
            Step::TailCall(call) => {
                // Without the barrier, LLVM merges this call with the other, and neither is a jump.
                let call = self.expr(call);
                quote!(if !may_be_called() { #call; return Ok(()); } ::core::hint::black_box(());)
            }
            Step::Pending(_) if self.ordered.is_some() => {
                let pass = self.this_pass();
                quote!(#pass.checkpoint()?;)
            }
            Step::Pending(callbacks) => {
                let active = callbacks.iter().map(|&id| numbered("active", id));
                quote!(pending()?; #(#active.outcome()?;)*)
            }
            Step::Pin(out) => {
                let pass = self.this_pass();
                quote!(#pass.pin_written(#out)?;)
            }
            Step::Taking(memory) => {
                let taken = numbered("taken", *memory);
                quote!(let #taken = &Taken::new();)
            }
            Step::Settle(memory) => {
                let taken = numbered("taken", *memory);
                quote!(#taken.settle();)
            }
            Step::Invoke { callable, arguments, spreads, result } => {
                self.invoke(*callable, arguments, *spreads, *result)
            }
            Step::Open(array, most) => self.open(*array, *most),
            Step::Unpack { array, keys, overlays } => self.unpack(*array, keys, overlays),
            Step::Remember(memo) => quote!(let #memo = &Memo::new(scope);),
            Step::Rehearse(steps) => {
                let (steps, memo) = (self.steps(steps), MemoId::CALL);
                quote!({ #steps } #memo.seal();)
            }

            Step::Write(out, output) => self.write(*out, output),
            Step::Append { list, element } => {
                let list = numbered("list", *list);
                quote!(let #element = #list.push();)
            }
            Step::Enqueue(node, out) => {
                let node = self.expr(node);
                quote!(chain.push(#node, (#out), scope);)
            }
            Step::Set(set) => self.set(set),
            Step::Orphans(id, orphans) => self.orphans(*id, orphans),
        }
    }

    fn store(self, address: &TokenStream, stored: &Stored) -> TokenStream {
        match stored {
            Stored::Value(value, bits) => scalar::store(address, &self.expr(value), &value.ty, *bits),
            Stored::Lent(value, handle, depth) => {
                let (store, pass, handle) = (
                    scalar::store(&quote!(field), &self.expr(value), &value.ty, None),
                    numbered("pass", *depth),
                    self.handle(*handle),
                );
                let innermost = self.this_pass();
                quote!({ let field = #address; #innermost.lend_field(#pass, #handle, field)?; #store })
            }
            Stored::Copy(source, size) => {
                let (source, size) = (self.expr(source), number(*size));
                quote!(#address.copy_from(#source, #size);)
            }
            Stored::Chars(text, room) => {
                let (text, room) = (self.checked_text(text), number(*room));
                quote!(#text.store(#address, #room)?;)
            }
            Stored::Zeroes(size) => {
                let size = number(*size);
                quote!(#address.write_bytes(0, #size);)
            }
        }
    }

    fn repeat(self, iteration: &Iteration, body: &[Step]) -> TokenStream {
        let item = |Items { start, stride, current }: &Items| {
            let (start, stride) = (self.expr(start), number(*stride));
            quote!(let #current = #start.add(index * #stride);)
        };
        match iteration {
            Iteration::Elements { array, element, slots, has_plain_ints } => {
                let (subject, memo) = (self.subject(*element), self.memo(*element));
                let (slot, body) = (slots.as_ref().map(item), self.throwing_at_null().steps(body));
                let each = quote!(#array.each(#subject, scope, #memo, |index, #element| { #slot #body Ok(()) })?;);
                let Some((ty, slots)) = has_plain_ints.as_ref().zip(slots.as_ref()) else { return each };
                let (ty, start) = (scalar::rust_type(ty), self.expr(&slots.start));
                quote!(if !#array.copy_ints::<#ty>(#start) { #each })
            }
            Iteration::Items(items, count) => {
                let (count, item, body) = (self.expr(count), item(items), self.steps(body));
                quote!(for index in 0..#count as usize { #item #body })
            }
            Iteration::Nodes { first, node, outs } => {
                let (first, body) = (self.expr(first), self.steps(body));
                let (outermost, each) = outs.map(|[outermost, each]| (outermost, each)).unzip();
                quote!({ let mut chain = Chain::new(#first, (#outermost)); while let Some((#node, (#each))) = chain.pop() { #body } })
            }
        }
    }

    fn follow(self, body: &[Step], on_null: Option<&[Step]>) -> TokenStream {
        let Some(on_null) = on_null else {
            let body = self.throwing_at_null().steps(body);
            return quote!({ #body });
        };
        self.or_else(|printer| printer.steps(body), self.steps(on_null))
    }

    fn throw(self, throw: &Throw) -> TokenStream {
        match throw {
            Throw::Precondition(text) => quote!(return Err(precondition_failed(#text));),
            Throw::Postcondition(text) => quote!(return Err(postcondition_failed(#text));),
            Throw::Values { class, properties, values } => self.throw_values(class, properties, values),
            Throw::Exception { class, message, code } => {
                let (message, code) = (self.expr(message), self.expr(code));
                quote!(return Err(throw(#class, #message, #code));)
            }
        }
    }

    fn shielded(self, steps: &[Step], shield: &Shield) -> TokenStream {
        let steps = self.closure_body(steps);
        match shield {
            Shield::NotNeeded => quote!(protect_if(false, #[inline(always)] || #steps)),
            Shield::Always => quote!(protect(|| #steps)),
            // With `move`, the quiet path need not keep its locals in memory for the other's sake.
            Shield::UnlessQuiet { arguments, quietly } => {
                let (arguments, quietly) = (arguments.iter().copied().map(number), self.closure_body(quietly));
                quote!(if frame.is_quiet([#(#arguments),*]) { protect_if(false, #[inline(always)] || #quietly) } else { protect(move || #steps) })
            }
        }
    }

    fn set(self, Set { argument, reuse, out, body, is_last }: &Set) -> TokenStream {
        let (argument, scope, body) =
            (number(*argument), optional((!is_last).then(|| quote!(scope))), self.closure_body(body));
        let assign = quote!(frame.assign(#argument, #scope, #[inline(always)] |#out| #body)?;);
        let Some(text) = reuse.as_ref().map(|text| self.expr(text)) else { return assign };
        quote!(if !frame.overwrite(#argument, #text) { #assign })
    }

    fn orphans(self, id: OrphansId, orphans: &Orphans) -> TokenStream {
        match orphans {
            Orphans::Count => quote!(let #id = &Orphans::new();),
            Orphans::Settle => quote!(#id.settle();),
            Orphans::Search(walk) => {
                let walk = self.closure_body(walk);
                quote!(#id.search(|| #walk)?;)
            }
            Orphans::Report(pointer, class) => {
                let (pointer, class) = (self.expr(pointer), names::class(class));
                quote!(#id.report(#pointer, #class);)
            }
        }
    }
}
