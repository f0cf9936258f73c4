//! Reading PHP values, and providing C with memory.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::printer::Printer;
use super::tokens::{number, numbered, optional, position_bit};
use super::{names, signature};
use crate::ir::*;
use crate::syntax::TypeTest;

impl Printer<'_> {
    pub fn bind(self, id: VariableId) -> TokenStream {
        let (Variable { source, hint, path, .. }, Some(signature)) = (&self.body.variables[id], self.signature) else {
            return quote!();
        };
        let input = match *source {
            Source::Argument(index) if signature.purpose == Purpose::Cloner => {
                quote!(frame.private(#index, "$original"))
            }
            Source::Argument(index) if self.is_private => quote!(frame.private(#index, #path)),
            Source::Argument(index) if signature.parameters[index].passing == Passing::Variadic => {
                let of_floats = self.is_float_parameter(index);
                quote!(frame.rest_as_list(#index, #of_floats, scope)?)
            }
            Source::Argument(index) | Source::Reference(index) => signature::argument(signature, index),
            Source::Initial(index) => {
                let default =
                    signature::default_zval(signature.parameters[index].default.as_ref().unwrap_or(&Literal::Null));
                let initial = if hint.ty == PhpType::Float { quote!(initial_real) } else { quote!(initial_int) };
                quote!(frame.peek(#index, #default).#initial()?)
            }
            Source::This => quote!(frame.this()),
            Source::Keeper => quote!(owner.input(scope)),
            Source::Element | Source::Local(_) | Source::Produced | Source::Kept => return quote!(),
        };
        let (callable, nullable, pass) = (numbered("callable", id), hint.nullable, self.this_pass());
        let resolved = (hint.ty == PhpType::Callable).then(|| match self.ordered {
            Some(_) => quote!(let #callable = #pass.callable(#id, #nullable)?;),
            None => quote!(let #callable = #id.callable(#nullable, scope)?;),
        });
        let is_unpinned = hint.ty.is_handle()
            && (self.is_private && *source != Source::Keeper || matches!(source, Source::Reference(_)));
        let pinned = is_unpinned.then(|| match (*source, self.ordered) {
            (Source::Argument(index), _) => {
                let bit = position_bit(index);
                quote!(if pinned & #bit == 0 { #pass.pin(#id.handle()?)?; })
            }
            (_, Some(_)) => quote!(#pass.pin(#id.handle()?)?;),
            (_, None) => quote!(#id.pinned_handle(scope)?;),
        });
        quote!(let #id = #input; #resolved #pinned)
    }

    /// An `Input`.
    pub fn input(self, id: VariableId) -> TokenStream {
        match self.body.variables[id].source {
            Source::Local(local) => {
                let place = self.place_of(local);
                quote!(#local.input(#place))
            }
            Source::This if self.captures => quote!(#id.at(Place::THIS)),
            Source::Keeper if self.captures => quote!(#id.at(Place::OWNER)),
            Source::Argument(index)
                if self.captures && self.signature.is_some_and(|own| own.purpose != Purpose::Cloner) =>
            {
                let (argument, place) = (VariableId::new(index), self.place_of(VariableId::new(index)));
                quote!(#argument.at(#place))
            }
            Source::Kept => quote!(callable.input()),
            // Another variable may read the same one by another rule.
            Source::Argument(index) => VariableId::new(index).to_token_stream(),
            Source::Reference(_)
            | Source::Initial(_)
            | Source::This
            | Source::Keeper
            | Source::Element
            | Source::Produced => id.to_token_stream(),
        }
    }

    /// What errors call a variable that is no part of another.
    pub fn place_of(self, id: VariableId) -> TokenStream {
        let (argument, subject) = (number(self.body.variables[id].argument), self.subject(id));
        quote!(Place::new(#argument, #subject))
    }

    /// What an error calls the variable, after its argument's name.
    pub fn subject(self, id: VariableId) -> String {
        let path = &self.body.variables[id].path;
        if path.starts_with('[') { format!("at {path}") } else { path.clone() }
    }

    pub fn place(self, Blame { variable, subject }: &Blame) -> TokenStream {
        match (*variable, subject) {
            (Some(id), None) => {
                let input = self.input(id);
                quote!(#input.place)
            }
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
        let Variable { memo, source, .. } = &self.body.variables[id];
        if self.is_hollow {
            return quote!(None);
        }
        // A local's value may be another in each pass.
        let memo = if matches!(source, Source::Local(_)) { self.pass.map(Remembered::InPass) } else { *memo };
        optional(memo.map(|memo| match memo {
            Remembered::In(memo) => numbered("memo", memo),
            Remembered::InPass(depth) => numbered("pass_memo", depth),
        }))
    }

    pub fn read(self, id: VariableId, read: &Read) -> TokenStream {
        let (variable, rule, memo, input) = (&self.body.variables[id], self.rule(id), self.memo(id), self.input(id));
        match read {
            Read::Int if variable.has_type(&PhpType::Int) && variable.is_never_null() => quote!(#input.guarded_int()),
            Read::Float if variable.has_type(&PhpType::Float) && variable.is_never_null() => {
                quote!(#input.guarded_float())
            }
            Read::Int => quote!(#input.int(#rule, #memo)?),
            Read::Float => quote!(#input.float(#rule, #memo)?),
            Read::LongDouble => quote!(#input.long_double(#rule, #memo)?),
            Read::Bool => quote!(#input.bool(#rule, #memo)?),
            Read::Length => {
                let text = self.text(id);
                quote!((#text.length() as u64))
            }
            Read::Count { casts, .. } => {
                let array = self.array(ArraySource { variable: id, casts: *casts }, input.clone());
                quote!((if #input.is_null() { 0 } else { #array.length() as u64 }))
            }
            Read::Is(TypeTest::Null) => quote!(#input.is_null()),
            Read::Is(TypeTest::Bool) => quote!((#input.is(Tag::TRUE) || #input.is(Tag::FALSE))),
            Read::Is(TypeTest::Int) => quote!(#input.is(Tag::INT)),
            Read::Is(TypeTest::Float) => quote!(#input.is(Tag::FLOAT)),
            Read::Is(TypeTest::String) => quote!(#input.is(Tag::STRING)),
            Read::Is(TypeTest::Array) => quote!(#input.is(Tag::ARRAY)),
            Read::Truth => quote!(#input.is_truthy()),
            Read::IsSameString(other) => {
                let other = self.input(*other);
                quote!(#input.is_same_string(#other))
            }
            Read::IsAssigned => quote!(#id.is_assigned()),
            Read::IsPresent => quote!(#input.is_present()),
            Read::IsInherited => {
                let state = self.state(id);
                quote!(#state.is_inherited())
            }
            Read::Case(_) if variable.is_never_null() && variable.hint.ty.as_enum().is_some() => {
                quote!(#input.guarded_case())
            }
            Read::Case(of) => {
                let of = names::enumeration(of);
                quote!(#input.case(#of, #rule, #memo)?)
            }
            Read::Elements => {
                let handle = self.handle(id);
                quote!((#handle.map_or(0, HandleRef::length) as u64))
            }
            Read::Room => {
                let handle = self.handle(id);
                quote!((#handle.map_or(0, HandleRef::room) as u64))
            }
            Read::HasRoom(size) => {
                let (handle, size) = (self.handle(id), number(*size));
                quote!((if let Some(handle) = #handle { handle.check_room(#size)? }))
            }
            Read::Descriptor => quote!(#input.descriptor(#memo)?),
            Read::Fits(ty) => {
                let c_type = names::c_type(ty);
                quote!((if let Some(handle) = #input.handle()? { handle.check_type(#c_type)? }))
            }
        }
    }

    pub fn provide(self, id: MemoryId, provision: &Provision) -> TokenStream {
        let pointer = self.pointer(id, provision);
        let (Provision::Text(Text { variable, .. })
        | Provision::Wide(Text { variable, .. }, _)
        | Provision::Handle(variable, _)) = provision
        else {
            return pointer;
        };
        match self.body.variables[*variable].holder == (Holder::Slot { is_nullable: false }) {
            true => quote!({ #variable.assigned_slot()?; #pointer }),
            false => pointer,
        }
    }

    fn pointer(self, id: MemoryId, provision: &Provision) -> TokenStream {
        let Memory { region, is_writable, storage } = self.body.memory[id];
        let (scope, is_bounded) = (self.scope(region), storage == Storage::Bounded);
        match provision {
            Provision::Literal(bytes) => {
                let (size, bytes) = (number(bytes.len() + 1), Token::byte_string(&[bytes, &b"\0"[..]].concat()));
                if is_writable { quote!((writable!(#size: #bytes))) } else { quote!(#bytes.as_ptr().cast_mut()) }
            }
            Provision::Temporary(layout) | Provision::Variable(layout, _) => {
                match (storage, number(layout.size), number(layout.align)) {
                    (Storage::Stack, ..) => id.to_token_stream(),
                    (Storage::Static, size, _) => quote!((writable!(#size: &[0; #size]))),
                    (Storage::Bounded | Storage::Heap | Storage::Lasting, size, align) => {
                        quote!(#scope.zeroed(#size, #align, #is_bounded))
                    }
                }
            }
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
            Provision::Text(text) if text.is_kept => {
                let owner = if let Region::Object(owner) = region { self.handle(owner) } else { quote!(None) };
                let (code, site) =
                    (self.checked_text(text), optional(text.refuses_nul.then(|| quote!(place_in_text!()))));
                if is_writable { quote!(#code.kept_copy(#owner, #site)?) } else { quote!(#code.kept(#owner)?) }
            }
            Provision::Text(text) if self.body.variables[text.variable].is_in_slot() && !text.is_brief => {
                let (code, slot) = (self.checked_text(text), numbered("slot", text.variable));
                quote!(#slot.lend(#code, #is_writable))
            }
            Provision::Wide(text, bits) if self.body.variables[text.variable].is_in_slot() => {
                let (code, slot, unit) =
                    (self.checked_text(text), numbered("slot", text.variable), format_ident!("u{bits}"));
                quote!(#slot.lend_wide::<#unit>(#code, scope)?)
            }
            Provision::Text(text) if region == Region::Latest => {
                let code = self.checked_text(text);
                quote!(#code.renewed(Latest::of(place_in_text!(), call_scope)))
            }
            Provision::Text(text) => match (self.checked_text(text), storage == Storage::Lasting, is_writable) {
                (code, false, false)
                    if !text.is_brief && matches!(self.body.variables[text.variable].source, Source::Local(_)) =>
                {
                    quote!(#code.held(#scope).borrowed())
                }
                (code, false, false) => quote!(#code.borrowed()),
                (code, true, false) => quote!(#code.stored(#scope)),
                (code, true, true) if text.refuses_nul => quote!(#code.stored_copy(#scope, place_in_text!())),
                (code, _, true) => quote!(#code.copied(#scope, #is_bounded)),
            },
            Provision::Wide(text, bits) => {
                let (text, unit) = (self.checked_text(text), format_ident!("u{bits}"));
                quote!(#text.wide::<#unit>(#scope, #is_bounded)?)
            }
            Provision::Handle(variable, _) if self.is_freed(*variable) => quote!(freed),
            Provision::State(variable) => {
                let state = self.state(*variable);
                quote!(#state.bytes())
            }
            Provision::Token(variable) => {
                let handle = self.handle(*variable);
                quote!(HandleRef::token(#handle)?)
            }
            Provision::Kept { value, owner } => {
                let (input, owner) = (self.input(*value), self.handle(*owner));
                quote!(#input.kept(#owner)?)
            }
            Provision::Handle(variable, None) if self.is_plain_handle(*variable) => {
                let input = self.input(*variable);
                quote!(#input.guarded_handle().pointer()?)
            }
            Provision::Handle(variable, taken) => {
                let held = self.held_handle(*variable, &scope, storage);
                let (mark, leaving) = (numbered("taken", id), self.to_hand_over(*variable, held.clone()));
                let handle = if taken.is_some() { quote!(#mark.mark(#leaving)) } else { held };
                quote!((match #handle { Some(handle) => handle.pointer()?, None => NULL }))
            }
            Provision::Opaque(variable) => {
                let input = self.input(*variable);
                quote!(#input.opaque(#scope))
            }
            Provision::Callable { callable, owner } => {
                let (callable, owner) = (numbered("callable", *callable), self.handle(*owner));
                quote!(Callable::keep(#callable, #owner)?)
            }
            Provision::Rest { first, casts, sentinel } => {
                let (sentinel, of_floats) = (optional(*sentinel), self.is_float_parameter(*first));
                quote!(variadic_arguments(frame.rest(#first, #of_floats), #casts, #sentinel, #scope)?)
            }
        }
    }

    fn is_float_parameter(self, index: usize) -> bool {
        self.signature
            .and_then(|signature| signature.parameters.get(index))
            .is_some_and(|own| own.ty.ty == PhpType::Float)
    }

    fn is_plain_handle(self, id: VariableId) -> bool {
        self.body.variables[id].is_steady_handle() && self.body.variables[id].is_never_null()
    }

    fn is_freed(self, id: VariableId) -> bool {
        self.body.variables[id].source == Source::This && self.signature.is_some_and(|own| own.purpose == Purpose::Free)
    }

    fn scope(self, region: Region) -> TokenStream {
        match region {
            Region::Call if self.frame != region => quote!(call_scope),
            Region::Pass(depth) if self.frame != region => {
                let pass = numbered("pass", depth);
                quote!(#pass.scope())
            }
            Region::Invocation | Region::Pass(_) | Region::Call => quote!(scope),
            Region::Latest => quote!(Latest::of(place_in_text!(), call_scope).scope()),
            Region::Object(owner) => {
                let owner = self.handle(owner);
                quote!(keeping_scope(#owner)?)
            }
            Region::Request | Region::Process => quote!(request_scope()),
        }
    }

    /// An `Option<Handle>`, of a variable that is declared as one.
    pub fn handle(self, id: VariableId) -> TokenStream {
        let input = self.input(id);
        if self.body.variables[id].is_never_null() {
            quote!(Some(#input.guarded_handle()))
        } else {
            quote!(#input.handle()?)
        }
    }

    /// The same of any variable. What is not declared as a handle is not yet marked as in use.
    pub fn held_handle(self, id: VariableId, scope: &TokenStream, storage: Storage) -> TokenStream {
        let (variable, input, pass) = (&self.body.variables[id], self.input(id), self.this_pass());
        let may_be_missing = variable.source == Source::Element || variable.holder != Holder::Call;
        let checked = (may_be_missing && !variable.hint.nullable).then(|| quote!(.not_null_handle()?));
        match storage {
            _ if variable.is_steady_handle() => self.handle(id),
            Storage::Lasting => quote!(#input #checked.stored_handle(#scope)?),
            Storage::Heap if self.ordered.is_some() => quote!(#pass.pin_again(#input #checked.handle()?)?),
            Storage::Stack | Storage::Bounded | Storage::Static if self.ordered.is_some() => {
                quote!(#pass.pin(#input #checked.handle()?)?)
            }
            Storage::Stack | Storage::Bounded | Storage::Heap | Storage::Static => {
                quote!(#input #checked.pinned_handle(#scope)?)
            }
        }
    }

    fn text(self, id: VariableId) -> TokenStream {
        let (variable, rule, memo) = (&self.body.variables[id], self.rule(id), self.memo(id));
        if variable.is_string_argument() {
            return quote!(#id.guarded_text());
        }
        if let Source::Local(local) = variable.source {
            let (nullable, pass) = (variable.null_is_null(), self.this_pass());
            let place = self.place_of(local);
            return quote!(#local.text(#place, #rule, #nullable, #pass)?);
        }
        let method = if variable.null_is_null() { quote!(text_or_null) } else { quote!(text) };
        let input = self.input(id);
        quote!(#input.#method(#rule, scope, #memo)?)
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

    fn array(self, ArraySource { variable, casts }: ArraySource, input: TokenStream) -> TokenStream {
        let (rule, memo) = (self.rule(variable), self.memo(variable));
        if casts { quote!(#input.cast_to_array(scope, #memo)?) } else { quote!(#input.array(#rule)?) }
    }

    pub fn open(self, id: ArrayId, most: Option<u64>) -> TokenStream {
        let (source, pass) = (self.body.arrays[id], self.this_pass());
        let (input, is_volatile) =
            (self.input(source.variable), self.body.variables[source.variable].holder == Holder::Local);
        let input = if is_volatile { quote!(#input.held(#pass.scope())) } else { input };
        let (array, most) = (self.array(source, input), most.map(number).into_iter());
        quote!(let #id = #array #(.at_most(#most)?)*;)
    }

    pub fn unpack(self, id: ArrayId, keys: &[VariableId], overlays: &[Overlay]) -> TokenStream {
        let ArraySource { variable, casts } = self.body.arrays[id];
        let (subjects, memo) = (keys.iter().map(|&key| self.subject(key)), self.memo(variable));
        let names = keys.iter().map(|&key| Token::byte_string(self.body.variables[key].name.as_bytes()));
        let positions = (0..keys.len()).map(number);
        // Not a closure, for each of which rustc hashes all that it knows of the enclosing function.
        let position = quote!({
            #[inline(always)]
            fn position(key: &[u8]) -> Option<usize> { #(if key == #names { return Some(#positions); })* None }
            position
        });
        let members = overlays.iter().map(|Overlay { key, name, bits }| {
            let (start, end) = (bits.start, bits.end);
            quote!((#key, #name, #start, #end))
        });
        let check = (overlays.len() > 1).then(|| quote!(one_union_member(&[#(#members),*])?;));
        quote!(let [#(#keys),*] = #id.keys([#(#subjects),*], #position, #casts, scope, #memo)?; #check)
    }
}
