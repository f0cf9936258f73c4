//! Reading PHP values.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::body::{Emitter, Surroundings};
use super::expr::store;
use super::externs::rust_type;
use super::{names, number, numbered};
use crate::model::{
    ArraySource, Blame, Elements, Expr, ExprKind, Fill, Lifetime, Member, PhpType, Read, Source, Text, VariableId,
};

impl Emitter<'_> {
    pub fn bind_variable(&self, id: VariableId, input: TokenStream) -> TokenStream {
        let (variable, text) = (numbered("v", id), numbered("text", id));
        let text = self.body.variables[id].becomes_text.then(|| quote!(let #text = TextOnce::new();));
        quote!(let #variable = #input; #text)
    }

    /// What an error calls the variable, after its argument's name.
    pub fn subject(&self, id: VariableId) -> String {
        let path = &self.body.variables[id].path;
        if path.starts_with('[') { format!("at {path}") } else { path.clone() }
    }

    pub fn place(&self, Blame { variable, subject }: &Blame) -> TokenStream {
        match (*variable, subject) {
            (Some(id), None) => {
                let variable = numbered("v", id);
                quote!(#variable.place)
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

    fn rule(&self, id: VariableId) -> TokenStream {
        let rule = format_ident!("{}", format!("{:?}", self.body.variables[id].rule));
        quote!(Rule::#rule)
    }

    /// Whether the guard, or the copy from a reference, has found the variable to be of this type or null.
    fn is_known(&self, id: VariableId, ty: &PhpType) -> bool {
        let variable = &self.body.variables[id];
        variable.hint.ty == *ty && matches!(variable.source, Source::Argument(_) | Source::Reference(_))
    }

    fn is_never_null(&self, id: VariableId) -> bool {
        let variable = &self.body.variables[id];
        !variable.hint.nullable && matches!(variable.source, Source::Argument(_))
    }

    pub fn input(&mut self, expr: &Expr) -> TokenStream {
        let (scope, named) = (self.surroundings.scope.clone(), !self.surroundings.in_loop);
        let input = |id: &VariableId| numbered("v", *id);
        match &expr.kind {
            ExprKind::Read(id, read) => self.read(*id, read),
            ExprKind::String(text, lifetime) => {
                let text = self.checked_text(text);
                match lifetime {
                    Lifetime::Borrowed if scope.to_string() != "scope" => quote!(#text.held_by(#scope).borrowed()),
                    Lifetime::Borrowed => quote!(#text.borrowed()),
                    Lifetime::Copied => quote!(#text.copied(#scope, #named)),
                    Lifetime::Kept { owner, writable } => {
                        let owner = self.handle(*owner);
                        quote!(#text.keep(#writable, #owner)?)
                    }
                }
            }
            ExprKind::Handle { variable, checked } => {
                let (handle, c_type) = (self.handle(*variable), names::c_type(&expr.ty));
                let pointer = if *checked { quote!(pointer_of(#c_type)) } else { quote!(pointer()) };
                quote!((match #handle { Some(handle) => handle.#pointer?, None => NULL }))
            }
            ExprKind::Opaque(id) if self.body.variables[*id].source == Source::This => {
                quote!(opaque(frame.this_input(), #scope))
            }
            ExprKind::Opaque(id) => {
                let input = input(id);
                quote!(opaque(#input, #scope))
            }
            ExprKind::KeptCallable { callable, owner } => {
                let (callable, owner) = (numbered("callable", *callable), self.handle(*owner));
                quote!(Callable::keep(#callable, #owner)?)
            }
            ExprKind::Callback(index) => self.callback_pointer(*index),
            ExprKind::Rest { first, allows_nul } => {
                quote!(variadic_arguments(frame.rest(#first), #allows_nul, #scope)?)
            }
            ExprKind::UnlessNull(id, pointer) => {
                let (input, pointer) = (input(id), self.expr(pointer));
                quote!((if #input.is_null() { NULL } else { #pointer }))
            }
            ExprKind::Required(id, pointer) => {
                let (input, pointer) = (input(id), self.expr(pointer));
                quote!(#input.required(#pointer)?)
            }
            ExprKind::List { elements, align, least } => {
                let (array, list) = (self.array(elements.source), self.fresh("list"));
                let (stride, align, least) = (number(elements.stride), number(*align), number(*least));
                let is_terminated = matches!(&elements.fill, Fill::Value(value, _) if value.ty.is_pointer());
                let least = if is_terminated { quote!((array.length() + 1).max(#least)) } else { quote!(#least) };
                let fill = self.elements(elements, &quote!(#list), true);
                quote!(({ let array = #array; let #list = array.room(#stride, #align, #least, #scope, #named)?; #fill #list }))
            }
            _ => quote!(()),
        }
    }

    fn read(&mut self, id: VariableId, read: &Read) -> TokenStream {
        let (input, rule) = (numbered("v", id), self.rule(id));
        let is_handle = matches!(self.body.variables[id].source, Source::This | Source::Keeper);
        let (own, method) = match read {
            Read::Is(_) | Read::Bool if is_handle => {
                return if matches!(read, Read::Bool) { quote!(true) } else { quote!(false) };
            }
            Read::Int if self.is_known(id, &PhpType::Int) && self.is_never_null(id) => {
                return quote!(#input.guarded_int());
            }
            Read::Float if self.is_known(id, &PhpType::Float) && self.is_never_null(id) => {
                return quote!(#input.guarded_float());
            }
            Read::Int => (PhpType::Int, quote!(int)),
            Read::Float => (PhpType::Float, quote!(float)),
            Read::Bool => (PhpType::Bool, quote!(bool)),
            Read::Length => {
                let text = self.text(id);
                return quote!((#text.length() as u64));
            }
            Read::Count { casts } => {
                let array = self.array(ArraySource { variable: id, casts: *casts });
                return quote!((if #input.is_null() { 0 } else { #array.length() as u64 }));
            }
            Read::Is(None) => return quote!(#input.is_null()),
            Read::Is(Some(PhpType::Bool)) => return quote!((#input.is(Tag::TRUE) || #input.is(Tag::FALSE))),
            Read::Is(Some(ty)) => {
                let tag = format_ident!("{}", ty.to_string().to_uppercase());
                return quote!(#input.is(Tag::#tag));
            }
        };
        self.runs_php |= !self.is_known(id, &own);
        quote!(#input.#method(#rule)?)
    }

    fn text(&mut self, id: VariableId) -> TokenStream {
        let (input, once, rule, variable) =
            (numbered("v", id), numbered("text", id), self.rule(id), &self.body.variables[id]);
        if self.is_known(id, &PhpType::String) && matches!(variable.source, Source::Argument(_)) {
            return quote!(#input.guarded_text());
        }
        self.runs_php = true;
        let method = if variable.hint.nullable && !matches!(variable.source, Source::Reference(_)) {
            quote!(text_or_null)
        } else {
            quote!(text)
        };
        // The converted string must live as long as the variable, which for an argument is longer than a callback.
        let scope = if variable.source == Source::Element { quote!(scope) } else { quote!(call_scope) };
        quote!(#once.get_or(|| #input.#method(#rule, #scope))?)
    }

    fn checked_text(&mut self, Text { variable, refuses_nul, is_path, least, .. }: &Text) -> TokenStream {
        let text = self.text(*variable);
        let check =
            if *is_path { Some(quote!(.allowed_path()?)) } else { refuses_nul.then(|| quote!(.without_nul()?)) };
        let least = (*least > 0).then(|| number(*least)).into_iter();
        quote!(#text #check #(.at_least(#least)?)*)
    }

    /// An `Option<Handle>`.
    pub fn handle(&mut self, id: VariableId) -> TokenStream {
        let (input, bound, variable) = (numbered("v", id), numbered("handle", id), &self.body.variables[id]);
        let scope = &self.surroundings.scope;
        match variable.source {
            Source::This => quote!(Some(frame.this())),
            Source::Keeper => quote!(keeper),
            Source::Reference(_) if variable.hint.ty.is_handle() => quote!(#bound),
            Source::Argument(_) if variable.hint.ty.is_handle() && !variable.hint.nullable => {
                quote!(Some(#input.guarded_handle()))
            }
            Source::Argument(_) if variable.hint.ty.is_handle() => quote!(#input.handle()?),
            Source::Element if !variable.hint.nullable => quote!(Some(#input.some_pinned_handle(#scope)?)),
            _ => quote!(#input.pinned_handle(#scope)?),
        }
    }

    fn array(&mut self, ArraySource { variable, casts }: ArraySource) -> TokenStream {
        let (input, rule) = (numbered("v", variable), self.rule(variable));
        self.runs_php = true;
        if casts { quote!(#input.cast_to_array(scope)?) } else { quote!(#input.array(#rule)?) }
    }

    /// Statements that write into the zeroed memory at `to`.
    pub fn fill(&mut self, fill: &Fill, to: &TokenStream) -> TokenStream {
        match fill {
            Fill::Value(value, bits) => store(to, &self.expr(value), &value.ty, *bits),
            Fill::Copy(value, size) => {
                let (value, size) = (self.expr(value), number(*size));
                quote!(#to.copy_from(#value, #size);)
            }
            Fill::Chars(text, room) => {
                let (text, room) = (self.checked_text(text), number(*room));
                quote!(#text.store(#to, #room)?;)
            }
            Fill::Elements(elements, capacity) => {
                let (array, capacity, fill) =
                    (self.array(elements.source), number(*capacity), self.elements(elements, to, false));
                quote!({ let array = #array.at_most(#capacity)?; #fill })
            }
            Fill::Struct { source, keys, members } => self.members(*source, keys, members, to),
        }
    }

    fn members(
        &mut self,
        source: ArraySource,
        keys: &[VariableId],
        members: &[Member],
        to: &TokenStream,
    ) -> TokenStream {
        let (array, ignores_unknown) = (self.array(source), source.casts);
        let subjects = keys.iter().map(|&key| self.subject(key));
        let names = keys.iter().map(|&key| Literal::byte_string(self.body.variables[key].name.as_bytes()));
        let positions = (0..keys.len()).map(number);
        let found = quote!(#array.keys([#(#subjects),*], #[inline(always)] |key| { #(if key == #names { return Some(#positions); })* None }, #ignores_unknown, scope)?);
        let bindings = keys
            .iter()
            .zip((0..keys.len()).map(number))
            .map(|(&key, position)| self.bind_variable(key, quote!(found[#position])));
        let bindings: TokenStream = bindings.collect();

        let overlays: Vec<_> = members
            .iter()
            .filter_map(|Member { name, key, overlay, .. }| {
                let (input, (start, end)) = (numbered("v", (*key)?), (*overlay)?);
                Some(quote!((#input, #name, #start, #end)))
            })
            .collect();
        let overlays = (overlays.len() > 1).then(|| quote!(one_union_member(&[#(#overlays),*])?;));
        let fills = members.iter().map(|Member { offset, fill, key, .. }| {
            let (offset, key) = (number(*offset), key.map(|key| numbered("v", key)));
            let fill = self.fill(fill, &quote!(#to.add(#offset)));
            key.map_or(fill.clone(), |key| quote!(if #key.is_present() { #fill }))
        });
        let fills: TokenStream = fills.collect();
        quote!({ let found = #found; #bindings #overlays #fills })
    }

    /// Statements that convert the elements of `array`.
    fn elements(
        &mut self,
        Elements { element, stride, fill, .. }: &Elements,
        to: &TokenStream,
        is_dirty: bool,
    ) -> TokenStream {
        let (slot, subject, stride) = (self.fresh("slot"), self.subject(*element), number(*stride));
        let binding = self.bind_variable(*element, quote!(element));
        let in_loop = |surroundings: &mut Surroundings| {
            (surroundings.on_heap, surroundings.in_loop, surroundings.on_null) = (true, true, None)
        };
        let write = self.within(in_loop, |emitter| emitter.fill(fill, &quote!(#slot)));
        let clear = (is_dirty && !matches!(fill, Fill::Value(..))).then(|| quote!(#slot.write_bytes(0, #stride);));
        let each = quote!(array.each(#subject, scope, |index, element| { let #slot = #to.add(index * #stride); #clear #binding #write Ok(()) })?;);

        let is_plain_int = |value: &Expr| matches!(value.kind, ExprKind::Read(read, Read::Int) if read == *element);
        match fill {
            Fill::Value(value, None)
                if value.ty.integer().is_some()
                    && (is_plain_int(value)
                        || matches!(&value.kind, ExprKind::Narrow { value, .. } if is_plain_int(value))) =>
            {
                let ty = rust_type(&value.ty);
                quote!(if !array.copy_ints::<#ty>(#to) { #each })
            }
            _ => each,
        }
    }
}
