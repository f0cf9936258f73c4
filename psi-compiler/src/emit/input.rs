//! Reading PHP values, and providing C with memory.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{ToTokens, quote};

use super::printer::Printer;
use super::tokens::{number, numbered, optional};
use super::{names, signature};
use crate::ir::*;
use crate::syntax::TypeTest;

impl Printer<'_> {
    pub fn bind(self, id: VariableId) -> TokenStream {
        let (Variable { source, hint, is_taken, .. }, Some(signature)) = (&self.body.variables[id], self.signature)
        else {
            return quote!();
        };
        let input = match *source {
            Source::Argument(index) | Source::Reference(index) => signature::argument(signature, index),
            Source::Initial(index) => {
                let default =
                    signature::default_zval(signature.parameters[index].default.as_ref().unwrap_or(&Literal::Null));
                let initial = if hint.ty == PhpType::Float { quote!(initial_real) } else { quote!(initial_int) };
                quote!(frame.peek(#index, #default).#initial()?)
            }
            Source::This => quote!(frame.this()),
            Source::Keeper => quote!(owner.input(scope)),
            Source::Element => return quote!(),
        };
        let (callable, taken, nullable) = (numbered("callable", id), numbered("taken", id), hint.nullable);
        let resolved = (hint.ty == PhpType::Callable).then(|| quote!(let #callable = #id.callable(#nullable, scope)?;));
        let pinned =
            (hint.ty.is_handle() && matches!(source, Source::Reference(_))).then(|| quote!(#id.pinned_handle(scope)?;));
        let taken = is_taken.then(|| quote!(let #taken = &Taken::new();));
        quote!(let #id = #input; #resolved #pinned #taken)
    }

    /// What an error calls the variable, after its argument's name.
    pub fn subject(self, id: VariableId) -> String {
        let path = &self.body.variables[id].path;
        if path.starts_with('[') { format!("at {path}") } else { path.clone() }
    }

    pub fn place(self, Blame { variable, subject }: &Blame) -> TokenStream {
        match (*variable, subject) {
            (Some(id), None) => quote!(#id.place),
            (Some(id), Some(subject)) if self.body.variables[id].argument > 0 => {
                let argument = number(self.body.variables[id].argument);
                let subject = format!("{} is out of range: {subject}", self.subject(id).replace("[]", "[…]"));
                let subject = subject.trim_start();
                quote!(Place::new(#argument, #subject))
            }
            (_, subject) => {
                let subject = subject.as_deref().unwrap_or("The value");
                quote!(Place::new(0, #subject))
            }
        }
    }

    fn rule(self, id: VariableId) -> TokenStream {
        match self.body.variables[id].rule {
            Rule::Weak => quote!(Rule::Weak),
            Rule::WeakOrZero => quote!(Rule::WeakOrZero),
            Rule::Cast => quote!(Rule::Cast),
        }
    }

    pub fn memo(self, id: VariableId) -> TokenStream {
        optional(self.body.variables[id].memo)
    }

    pub fn read(self, id: VariableId, read: &Read) -> TokenStream {
        let (variable, rule, memo) = (&self.body.variables[id], self.rule(id), self.memo(id));
        match read {
            Read::Int if variable.has_type(&PhpType::Int) && variable.is_never_null() => quote!(#id.guarded_int()),
            Read::Float if variable.has_type(&PhpType::Float) && variable.is_never_null() => {
                quote!(#id.guarded_float())
            }
            Read::Int => quote!(#id.int(#rule, #memo)?),
            Read::Float => quote!(#id.float(#rule, #memo)?),
            Read::LongDouble => quote!(#id.long_double(#rule, #memo)?),
            Read::Bool => quote!(#id.bool(#rule, #memo)?),
            Read::Length => {
                let text = self.text(id);
                quote!((#text.length() as u64))
            }
            Read::Count { casts, .. } => {
                let array = self.array(ArraySource { variable: id, casts: *casts });
                quote!((if #id.is_null() { 0 } else { #array.length() as u64 }))
            }
            Read::Is(TypeTest::Null) => quote!(#id.is_null()),
            Read::Is(TypeTest::Bool) => quote!((#id.is(Tag::TRUE) || #id.is(Tag::FALSE))),
            Read::Is(TypeTest::Int) => quote!(#id.is(Tag::INT)),
            Read::Is(TypeTest::Float) => quote!(#id.is(Tag::FLOAT)),
            Read::Is(TypeTest::String) => quote!(#id.is(Tag::STRING)),
            Read::Is(TypeTest::Array) => quote!(#id.is(Tag::ARRAY)),
            Read::IsPresent => quote!(#id.is_present()),
            Read::Fits(ty) => {
                let c_type = names::c_type(ty);
                quote!((if let Some(handle) = #id.handle()? { handle.check_type(#c_type)? }))
            }
        }
    }

    pub fn provide(self, id: MemoryId, provision: &Provision) -> TokenStream {
        let Memory { region, is_writable, storage } = self.body.memory[id];
        let (scope, is_bounded) = (self.scope(region), storage == Storage::Bounded);
        match provision {
            Provision::Literal(bytes) => {
                let (size, bytes) = (number(bytes.len() + 1), Token::byte_string(&[bytes, &b"\0"[..]].concat()));
                if is_writable { quote!((writable!(#size: #bytes))) } else { quote!(#bytes.as_ptr().cast_mut()) }
            }
            Provision::Temporary(layout) => match (storage, number(layout.size), number(layout.align)) {
                (Storage::Stack, ..) => id.to_token_stream(),
                (Storage::Static, size, _) => quote!((writable!(#size: &[0; #size]))),
                (Storage::Bounded | Storage::Heap | Storage::Lasting, size, align) => {
                    quote!(#scope.zeroed(#size, #align, #is_bounded))
                }
            },
            Provision::Calloc { sizes, align, blame } => {
                let ([count, size], align, place) =
                    (sizes.each_ref().map(|size| self.expr(size)), number(*align), self.place(blame));
                quote!(#scope.calloc(#count, #size, #align, #place)?)
            }
            Provision::Buffer(size, blame) => {
                let (size, place) = (self.expr(size), self.place(blame));
                quote!(#scope.buffer(#size, #place)?)
            }
            Provision::List { array, stride, align, least, is_terminated } => {
                let [stride, align, least] = [stride, align, least].map(|value| number(*value));
                let least = if *is_terminated { quote!((#array.length() + 1).max(#least)) } else { quote!(#least) };
                quote!(#array.room(#stride, #align, #least, #scope, #is_bounded)?)
            }
            Provision::Text(text) => match (self.checked_text(text), storage == Storage::Lasting, is_writable) {
                (code, false, false) => quote!(#code.borrowed()),
                (code, true, false) => quote!(#code.stored(#scope)),
                (code, true, true) if text.refuses_nul => quote!(#code.stored_copy(#scope, place_in_text!())),
                (code, _, true) => quote!(#code.copied(#scope, #is_bounded)),
            },
            Provision::Handle(variable, taken) => {
                let held = self.held_handle(*variable, &scope, storage);
                let handle = taken
                    .map(|_| numbered("taken", *variable))
                    .map_or(held.clone(), |taken| quote!(#taken.mark(#held)));
                quote!((match #handle { Some(handle) => handle.pointer()?, None => NULL }))
            }
            Provision::Opaque(variable) => quote!(#variable.opaque(#scope)),
            Provision::Callable { callable, owner } => {
                let (callable, owner) = (numbered("callable", *callable), self.handle(*owner));
                quote!(Callable::keep(#callable, #owner)?)
            }
            Provision::Rest { first, allows_nul, sentinel } => {
                let sentinel = optional(*sentinel);
                quote!(variadic_arguments(frame.rest(#first), #allows_nul, #sentinel, #scope)?)
            }
        }
    }

    fn scope(self, region: Region) -> TokenStream {
        match region {
            Region::Call if self.frame != region => quote!(call_scope),
            Region::Invocation | Region::Call => quote!(scope),
            Region::Object(owner) => {
                let owner = self.handle(owner);
                quote!(keeping_scope(#owner)?)
            }
            Region::Request | Region::Process => quote!(request_scope()),
        }
    }

    /// An `Option<Handle>`, of a variable that is declared as one.
    pub fn handle(self, id: VariableId) -> TokenStream {
        if self.body.variables[id].is_never_null() { quote!(Some(#id.guarded_handle())) } else { quote!(#id.handle()?) }
    }

    /// The same of any variable. What is not declared as a handle is not yet marked as in use.
    fn held_handle(self, id: VariableId, scope: &TokenStream, storage: Storage) -> TokenStream {
        let Variable { hint, source, .. } = &self.body.variables[id];
        let checked = (*source == Source::Element && !hint.nullable).then(|| quote!(.not_null_handle()?));
        match (hint.ty.is_handle(), storage == Storage::Lasting) {
            (true, _) => self.handle(id),
            (false, true) => quote!(#id #checked.stored_handle(#scope)?),
            (false, false) => quote!(#id #checked.pinned_handle(#scope)?),
        }
    }

    fn text(self, id: VariableId) -> TokenStream {
        let (variable, rule, memo) = (&self.body.variables[id], self.rule(id), self.memo(id));
        if variable.has_type(&PhpType::String) && matches!(variable.source, Source::Argument(_)) {
            return quote!(#id.guarded_text());
        }
        let method = if variable.null_is_null() { quote!(text_or_null) } else { quote!(text) };
        quote!(#id.#method(#rule, scope, #memo)?)
    }

    pub fn checked_text(self, text: &Text) -> TokenStream {
        let check = if text.is_path {
            Some(quote!(.allowed_path()?))
        } else {
            text.refuses_nul.then(|| quote!(.without_nul()?))
        };
        let least = Some(text.least.max(text.least_without_length)).filter(|&least| least > 0).map(number).into_iter();
        let text = self.text(text.variable);
        quote!(#text #check #(.at_least(#least)?)*)
    }

    fn array(self, ArraySource { variable, casts }: ArraySource) -> TokenStream {
        let (rule, memo) = (self.rule(variable), self.memo(variable));
        if casts { quote!(#variable.cast_to_array(scope, #memo)?) } else { quote!(#variable.array(#rule)?) }
    }

    pub fn open(self, id: ArrayId, most: Option<u64>) -> TokenStream {
        let (array, most) = (self.array(self.body.arrays[id]), most.map(number).into_iter());
        quote!(let #id = #array #(.at_most(#most)?)*;)
    }

    pub fn unpack(self, id: ArrayId, keys: &[VariableId], overlays: &[Overlay]) -> TokenStream {
        let ArraySource { variable, casts } = self.body.arrays[id];
        let (subjects, memo) = (keys.iter().map(|&key| self.subject(key)), self.memo(variable));
        let names = keys.iter().map(|&key| Token::byte_string(self.body.variables[key].name.as_bytes()));
        let positions = (0..keys.len()).map(number);
        let position = quote!(#[inline(always)] |key| { #(if key == #names { return Some(#positions); })* None });
        let members = overlays.iter().map(|Overlay { key, name, bits }| {
            let (start, end) = (bits.start, bits.end);
            quote!((#key, #name, #start, #end))
        });
        let check = (overlays.len() > 1).then(|| quote!(one_union_member(&[#(#members),*])?;));
        quote!(let [#(#keys),*] = #id.keys([#(#subjects),*], #position, #casts, scope, #memo)?; #check)
    }
}
