//! Writing PHP values. Each is a run of statements that fills an `Out`.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::body::{Emitter, Surroundings};
use super::{names, number, numbered};
use crate::model::{Expr, ExprKind, Length, LocalId, NewHandle, OnNull, Output};

fn in_loop(surroundings: &mut Surroundings) {
    (surroundings.on_heap, surroundings.in_loop) = (true, true);
}

impl Emitter<'_> {
    pub fn output(&mut self, output: &Output, out: &TokenStream) -> TokenStream {
        let is_quiet = self.surroundings.is_quiet;
        let mut simple = |value: &Expr, write: fn(TokenStream) -> TokenStream| {
            let write = write(self.expr(value));
            quote!(#out.#write;)
        };
        match output {
            Output::Null => TokenStream::new(),
            Output::Void(value) => {
                let value = self.expr(value);
                quote!(let _ = #value;)
            }
            Output::Bool(value) => simple(value, |value| quote!(bool(#value))),
            Output::Float(value) => simple(value, |value| quote!(float(#value))),
            Output::Int(value) if value.ty.is_floating() => {
                simple(value, |value| quote!(int(php_int_from_float(#value as f64)?)))
            }
            Output::Int(value) if value.ty.integer().is_none_or(|integer| integer.max() <= i64::MAX.into()) => {
                simple(value, |value| quote!(int(#value as i64)))
            }
            Output::Int(value) => simple(value, |value| quote!(int(php_int(#value as i128)?))),
            Output::Decimal(value) if value.ty.is_floating() => {
                simple(value, |value| quote!(float_in_decimal(#value as f64)))
            }
            Output::Decimal(value) => simple(value, |value| quote!(int_in_decimal(#value as i128))),
            Output::Byte(value) => simple(value, |value| quote!(bytes(&[#value as u8]))),
            Output::CString(pointer, None) if is_quiet => {
                simple(pointer, |pointer| quote!(c_string_quietly(#pointer)?))
            }
            Output::CString(pointer, None) => simple(pointer, |pointer| quote!(c_string(#pointer))),
            Output::CString(pointer, Some(size)) => {
                let (pointer, size) = (self.expr(pointer), number(*size));
                quote!(#out.chars(#pointer, #size);)
            }
            Output::Bytes { pointer, length, hands_over } => {
                let write = if *hands_over {
                    quote!(#out.buffer(start, length, scope);)
                } else {
                    quote!(#out.raw_bytes(start, length);)
                };
                self.counted(pointer, length, 1, quote!(#out.bytes(b"");), write)
            }
            Output::Struct { address, this, fields, repeats } => self.fields(address, *this, fields, *repeats, out),
            Output::Repeat(next) => {
                let next = self.expr(next);
                quote!(chain.push(#next, #out, scope);)
            }
            Output::List { pointer, length, stride, current, element } => {
                self.list(pointer, length.as_ref(), *stride, *current, element, out)
            }
            Output::Handle(handle) => {
                // The object comes first: once the pointer exists, nothing may fail before it has an owner.
                let (new, pointer) = (self.new_handle(handle), self.expr(&handle.pointer));
                quote!(#new.adopt(#pointer).publish(#out);)
            }
            Output::Prepared(index) => {
                let (new, pointer) = (numbered("new", *index), self.expr(&{ self.body }.prepared[*index].pointer));
                quote!(let _ = #pointer; #new.publish(#out);)
            }
            Output::Opaque(pointer) => {
                let pointer = self.expr(pointer);
                quote!(write_opaque(#out, #pointer);)
            }
            Output::Choice(condition, branches) => {
                let (condition, [then, otherwise]) =
                    (self.expr(condition), branches.each_ref().map(|branch| self.output(branch, out)));
                quote!(if #condition { #then } else { #otherwise })
            }
            Output::OrElse(on_null, inner) => self.or_else(*on_null, inner, out),
        }
    }

    fn or_else(&mut self, on_null: OnNull, inner: &Output, out: &TokenStream) -> TokenStream {
        let instead = match on_null {
            _ if inner.is_trivial() => return self.output(inner, out),
            OnNull::Throw => {
                return self.within(|surroundings| surroundings.on_null = None, |emitter| emitter.output(inner, out));
            }
            OnNull::Null => TokenStream::new(),
            OnNull::False => quote!(#out.bool(false);),
            OnNull::EmptyString => quote!(#out.bytes(b"");),
            OnNull::EmptyArray => quote!(#out.empty_array();),
        };
        let label = self.label();
        let inner = self.within(
            |surroundings| surroundings.on_null = Some(quote!(#instead break #label)),
            |emitter| emitter.output(inner, out),
        );
        quote!(#label: { #inner })
    }

    /// Runs `write` with `start` and a checked `length`. A NULL with no elements is `empty` rather than an exception.
    fn counted(
        &mut self,
        pointer: &Expr,
        length: &Length,
        stride: u64,
        empty: TokenStream,
        write: TokenStream,
    ) -> TokenStream {
        let (count, text, stride) = (self.expr(&length.value), &length.text, number(stride));
        let room = length.room.map(number).map_or(quote!(call_scope.room_at(start)), |room| quote!(#room));
        let write = quote!(let length = checked_length(count, #stride, #room, #text)?; #write);
        match &pointer.kind {
            ExprKind::Followed(pointer, text) if self.surroundings.on_null.is_none() => {
                let (pointer, throw) = (self.expr(pointer), self.on_null(text));
                quote!(match (#pointer, #count) { (NULL, 0) => { #empty } (NULL, _) => #throw, (start, count) => { #write } })
            }
            _ => {
                let pointer = self.expr(pointer);
                quote!({ let start = #pointer; let count = #count; #write })
            }
        }
    }

    fn list(
        &mut self,
        pointer: &Expr,
        length: Option<&Length>,
        stride: u64,
        current: LocalId,
        element: &Output,
        out: &TokenStream,
    ) -> TokenStream {
        let (list, slot, current, step) =
            (self.fresh("list"), self.fresh("out"), numbered("l", current), number(stride));
        let element = self.within(in_loop, |emitter| emitter.output(element, &quote!(#slot)));
        let write = quote! {
            let mut #list = #out.list(length)?;
            for index in 0..length {
                let (#current, #slot) = (start.add(index * #step), #list.push());
                #element
            }
        };
        if let Some(length) = length {
            return self.counted(pointer, length, stride, quote!(#out.empty_array();), write);
        }
        let fixed = if let ExprKind::Cast(array) = &pointer.kind {
            crate::model::types::layout(&array.ty, &self.block.records).filter(|_| !array.ty.is_pointer())
        } else {
            None
        };
        let (pointer, room) = (
            self.expr(pointer),
            fixed.map(|layout| number(layout.size)).map_or(quote!(call_scope.room_at(start)), |size| quote!(#size)),
        );
        quote!({ let start = #pointer; let length = count_until_null(start, #room); #write })
    }

    fn fields(
        &mut self,
        address: &Expr,
        this: LocalId,
        fields: &[(String, Output)],
        repeats: bool,
        out: &TokenStream,
    ) -> TokenStream {
        let (address, this, array) = (self.expr(address), numbered("l", this), self.fresh("fields"));
        if fields.is_empty() {
            return quote!(let _ = #address; #out.empty_array(););
        }
        let (count, keys) = (number(fields.len()), fields.iter().map(|(key, _)| Literal::byte_string(key.as_bytes())));
        let values = self.within(
            |surroundings| {
                if repeats {
                    in_loop(surroundings)
                }
            },
            |emitter| {
                let values = fields.iter().zip((0..fields.len()).map(number));
                values
                    .map(|((_, field), index)| emitter.output(field, &quote!(#array.at(#index))))
                    .collect::<TokenStream>()
            },
        );
        let template = quote!(template!(#count: #(#keys),*));
        if !repeats {
            return quote!({ let #this = #address; let #array = #out.fields(#template); #values });
        }
        quote!({
            let mut chain = Chain::new(#address, #out);
            while let Some((#this, node)) = chain.pop() { let #array = node.fields(#template); #values }
        })
    }

    /// A `NewHandle` that has its parents but no pointer yet.
    pub fn new_handle(&mut self, NewHandle { pointer, class, role, parents }: &NewHandle) -> TokenStream {
        let (role, parents) =
            (format_ident!("{}", format!("{role:?}")), parents.iter().map(|&parent| self.handle(parent)));
        let (constructor, kind) = match class {
            Some(class) => (quote!(of_class), names::class(class)),
            None => (quote!(anonymous), names::c_type(&pointer.ty)),
        };
        quote!(NewHandle::#constructor(#kind, Role::#role, scope) #(.with_parent(#parents))*)
    }
}
