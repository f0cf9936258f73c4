//! Writing PHP values.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{format_ident, quote};

use super::printer::Printer;
use super::tokens::{number, numbered};
use super::{names, signature};
use crate::ir::{Adoption, Expr, Hint, Literal, NewHandle, OutId, Output, Role, types};

impl Printer<'_> {
    pub fn write(self, out: OutId, output: &Output) -> TokenStream {
        let with = |value: &Expr, method: fn(TokenStream) -> TokenStream| {
            let method = method(self.expr(value));
            quote!(#out.#method;)
        };
        match output {
            Output::Constant(literal) => constant(out, literal),
            Output::Bool(value) => with(value, |value| quote!(bool(#value))),
            Output::Float(value) => with(value, |value| quote!(float(#value))),
            Output::Int(value) if value.ty.is_floating() => {
                with(value, |value| quote!(int(php_int_from_float(#value)?)))
            }
            Output::Int(value) if types::fits_php_int(&value.ty) => with(value, |value| quote!(int(#value as i64))),
            Output::Int(value) => with(value, |value| quote!(int(php_int(#value as i128)?))),
            Output::Case(of, value) => {
                let (of, value) = (names::enumeration(of), self.expr(value));
                quote!(#out.case(#of, #value as i64)?;)
            }
            Output::Decimal(value) if value.ty.is_floating() => with(value, |value| quote!(float_in_decimal(#value))),
            Output::Decimal(value) => with(value, |value| quote!(int_in_decimal(#value as i128))),
            Output::Byte(value) => with(value, |value| quote!(bytes(&[#value as u8]))),
            Output::CString { pointer, room: None, is_quiet: true } => {
                with(pointer, |pointer| quote!(c_string_quietly(#pointer)?))
            }
            Output::CString { pointer, room: None, is_quiet: false } => {
                with(pointer, |pointer| quote!(c_string(#pointer)))
            }
            Output::CString { pointer, room: Some(room), .. } => {
                let (pointer, room) = (self.expr(pointer), number(*room));
                quote!(#out.chars(#pointer, #room);)
            }
            Output::Bytes { start, length, hands_over } => match (self.expr(start), self.expr(length)) {
                (start, length) if *hands_over => quote!(#out.buffer(#start, #length as usize, scope);),
                (start, length) => quote!(#out.raw_bytes(#start, #length as usize);),
            },
            Output::Fields(fields) => {
                let (count, keys) =
                    (number(fields.len()), fields.iter().map(|(key, _)| Token::byte_string(key.as_bytes())));
                let (outs, positions) = (fields.iter().map(|(_, out)| out), (0..fields.len()).map(number));
                quote!(let fields = #out.fields(template!(#count: #(#keys),*)); #(let #outs = fields.at(#positions);)*)
            }
            Output::List(length) => {
                let (list, length) = (numbered("list", out), self.expr(length));
                quote!(let mut #list = #out.list(#length as usize)?;)
            }
            // The object comes first: once the pointer exists, nothing may fail before it has an owner.
            Output::Handle(handle) if handle.pointer.ty.is_record() => {
                let size =
                    number(types::layout(&handle.pointer.ty, &self.block.records).map_or(0, |layout| layout.size));
                let (new, source) = (self.new_handle(handle), self.expr(&handle.pointer));
                let inheriting = inheriting(handle);
                quote!(#new.adopt_copy(#source, #size) #inheriting.publish(#out);)
            }
            // It inherits last, as the pointer's own call may be what takes a handle.
            Output::Handle(handle) => match (handle.adoption, self.new_handle(handle), self.expr(&handle.pointer)) {
                (Adoption::OnTheSpot, new, pointer) => {
                    let inheriting = inheriting(handle);
                    quote!(#new.adopt(#pointer) #inheriting.publish(#out);)
                }
                (Adoption::Counted(orphans), new, pointer) => {
                    let inheriting = inheriting(handle);
                    quote!(#new.adopt(#orphans.adopted(#pointer)) #inheriting.publish(#out);)
                }
                (Adoption::Prepared(new), _, pointer) => quote!(let _ = #pointer; #new.publish(#out);),
                (Adoption::Constructed(this), _, pointer) => {
                    let parents = handle.parents.iter().map(|&parent| self.handle(parent));
                    quote!(#this.guarded_handle().adopting([#(#parents),*])?.adopt(#pointer);)
                }
                (Adoption::Returned(unmade), _, pointer) => {
                    let (unmade, parents) =
                        (self.input(unmade), handle.parents.iter().map(|&parent| self.handle(parent)));
                    quote!(#unmade.guarded_handle().adopting([#(#parents),*])?.adopt(#pointer).made().publish(#out);)
                }
            },
            Output::Unmade(class) => {
                let class = names::class(class);
                quote!(NewHandle::of_class(#class, Role::Owner, scope).unmade().publish(#out);)
            }
            Output::Known(_, object) => with(object, |object| quote!(known(#object))),
            Output::New(class, arguments) => {
                let (class, arguments, pass) = (names::class(class), self.values(arguments), self.this_pass());
                quote!(#pass.construct(#class, #arguments, #out)?;)
            }
            Output::Opaque(pointer) => with(pointer, |pointer| quote!(opaque(#pointer))),
            Output::Wide { pointer, bits, room } => {
                let (pointer, unit, room) =
                    (self.expr(pointer), format_ident!("u{bits}"), number(room.unwrap_or(u64::MAX)));
                quote!(#out.wide::<#unit>(#pointer, #room)?;)
            }
            Output::Variable { variable, check, moves } => {
                let (input, memo) = (self.input(*variable), self.memo(*variable));
                let check = check.as_ref().map(|Hint { ty, nullable, or_false }| {
                    let ty = signature::php_type(ty);
                    quote!(.of_type(#ty, #nullable, #or_false, scope, #memo)?)
                });
                if *moves {
                    quote!(#variable.hand_over(#input #check, #out);)
                } else {
                    quote!(#out.value(#input #check);)
                }
            }
            Output::Joined(values) => {
                let values = self.values(values);
                quote!(#values.join(#out);)
            }
            Output::NextKey => quote!(#out.next_key();),
        }
    }

    /// A `NewHandle` that has its parents but no pointer yet.
    pub fn new_handle(self, NewHandle { class, role, parents, pointer, .. }: &NewHandle) -> TokenStream {
        let c_type = names::c_type(&pointer.ty);
        let class = class.as_ref().map_or(quote!(const { &Class::anonymous(#c_type) }), names::class);
        let role = match role {
            Role::Owner => quote!(Role::Owner),
            Role::View => quote!(Role::View),
            Role::Loan => quote!(Role::Loan),
        };
        let parents = parents.iter().map(|&parent| self.handle(parent));
        quote!(NewHandle::of_class(#class, #role, scope) #(.with_parent(#parents))*)
    }
}

/// The calls that make a `NewHandle` an heir.
pub fn inheriting(handle: &NewHandle) -> TokenStream {
    let taken = handle.inherits.iter().map(|&id| numbered("taken", id));
    quote!(#(.inheriting(#taken))*)
}

fn constant(out: OutId, literal: &Literal) -> TokenStream {
    match literal {
        Literal::Null => TokenStream::new(),
        Literal::Bool(value) => quote!(#out.bool(#value);),
        Literal::Int(value) => quote!(#out.int(#value);),
        Literal::Float(value) => {
            let value = signature::float(*value);
            quote!(#out.float(#value);)
        }
        Literal::String(bytes) => {
            let bytes = Token::byte_string(bytes);
            quote!(#out.interned(interned!(#bytes));)
        }
        Literal::EmptyArray => quote!(#out.empty_array();),
        Literal::Case(case) => {
            let (of, value) = (names::enumeration(&case.of), names::value_of(case));
            quote!(#out.case(#of, #value)?;)
        }
    }
}
