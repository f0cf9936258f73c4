//! Slots, C state, and the steps that change who owns what.

use proc_macro2::TokenStream;
use quote::quote;

use super::names;
use super::printer::Printer;
use super::tokens::{numbered, optional};
use crate::ir::*;

impl Printer<'_> {
    /// An `Option<Handle>` that is marked as in use.
    fn used_handle(self, id: VariableId) -> TokenStream {
        self.held_handle(id, &quote!(scope), Storage::Stack)
    }

    /// `handle` is that of a variable that is taken or given.
    pub fn to_hand_over(self, id: VariableId, handle: TokenStream) -> TokenStream {
        let declared = self.body.variables[id].hint.ty.class().map(names::class);
        declared.iter().fold(handle, |handle, class| quote!(HandleRef::to_hand_over(#handle, #class)?))
    }

    /// A `StateRef`.
    pub fn state(self, id: VariableId) -> TokenStream {
        let Variable { hint, source, .. } = &self.body.variables[id];
        let (class, is_owner) = (hint.ty.class().map(names::class), *source == Source::Keeper);
        let (handle, input) = (self.used_handle(id), self.input(id));
        quote!(StateRef::of(#handle, #class, #is_owner, #input.place)?)
    }

    fn declaration(self, SlotPlace { owner, index }: SlotPlace) -> Option<Hint> {
        let slots = match owner {
            Some(owner) => &self.block.classes[self.body.variables[owner].hint.ty.class()?.id?].members.slots,
            None => &self.block.slots,
        };
        Some(slots[index].ty.clone())
    }

    pub fn slot(self, place @ SlotPlace { owner, index }: SlotPlace, usage: &SlotUse) -> TokenStream {
        let (own, of_request) = (owner.map(|owner| self.state(owner)), numbered("SLOT", index));
        let slot = own.map_or(quote!(#of_request.get()), |state| quote!(#state.slot(#index)));
        let callable = self.declaration(place).filter(|hint| hint.ty == PhpType::Callable);
        match usage {
            SlotUse::Read { variable, is_brief } => {
                let (name, resolved, place) =
                    (numbered("slot", *variable), numbered("callable", *variable), self.place_of(*variable));
                let held = (!is_brief).then(|| quote!(.held(scope)));
                let found = if *is_brief { quote!(callable()) } else { quote!(held_callable(scope)) };
                let resolved = callable.map(|_| quote!(let #resolved = #name.#found;));
                quote!(let #name = #slot; let #variable = #name.input(#place) #held; #resolved)
            }
            SlotUse::Assign { value, is_shared } => {
                let (input, pass) = (self.input(*value), self.this_pass());
                let resolved = callable.map_or(quote!(None), |_| self.resolved(*value));
                quote!({ let resolved = #resolved; #slot.assign(#input, resolved, #is_shared, #pass)?; })
            }
            SlotUse::Change { values, appends, name } => {
                let (values, pass) = (self.values(values), self.this_pass());
                quote!({ let values = #values; values.change_slot(|| Ok(#slot), #appends, Place::new(0, #name), #pass)?; })
            }
        }
    }

    /// While a body that may give C what is in the request's slots is running, their old values stay.
    pub fn pin_request_slots(self, body: &[Step]) -> Option<TokenStream> {
        let may_lend = |step: &Step| {
            if let Step::Slot(SlotPlace { owner: None, index }, SlotUse::Read { is_brief: false, .. }) = step {
                return self.block.slots[*index].can_be_lent();
            }
            matches!(step, Step::Private(_)) && self.block.slots.iter().any(SlotDeclaration::can_be_lent)
        };
        Node::Block(body).steps().any(may_lend).then(|| quote!(RequestSlot::pin_all(scope);))
    }

    pub fn ownership(self, ownership: &Ownership) -> TokenStream {
        match ownership {
            Ownership::Keep { handle, owner } => {
                let (handle, owner) = (self.handle(*handle), self.handle(*owner));
                quote!(keep_handle(#handle, #owner)?;)
            }
            Ownership::Release { kept, owner } => {
                let (pointer, handle) = match kept {
                    Released::Pointer(pointer) => (self.expr(pointer), quote!(None)),
                    Released::Handle(handle) => (quote!(NULL), self.handle(*handle)),
                };
                let owner = self.handle(*owner);
                quote!(release(#pointer, #handle, #owner, scope);)
            }
            Ownership::Take { handle, heirs, c_has_had_it } => {
                let ExprKind::Provide(memory, _) = handle.kind else { return quote!() };
                let (handle, taken) = (self.expr(handle), numbered("taken", memory));
                let will = self.will(&taken, heirs);
                quote!(let _ = #handle; #taken.close_now(#c_has_had_it, || { #will Ok(()) })?;)
            }
            Ownership::Give { handle, owner, c_has_had_it } => {
                let (handle, owner) = (self.to_hand_over(*handle, self.used_handle(*handle)), self.handle(*owner));
                quote!(if let Some(given) = #handle { given.give(#owner, #c_has_had_it, scope)?; })
            }
        }
    }

    pub fn check_reservations(self, reservations: &[Reservation]) -> TokenStream {
        let checks = reservations.iter().map(|reservation| {
            let (handle, check) = match *reservation {
                Reservation::Take { handle, ref releasing, .. } => {
                    let owners = releasing.iter().map(|&owner| self.handle(owner));
                    (handle, quote!(check_take(&[#(#owners),*])))
                }
                Reservation::Give { handle, owner } => {
                    let owner = optional(owner.map(|owner| self.handle(owner)));
                    (handle, quote!(check_give(#owner)))
                }
            };
            let handle = self.to_hand_over(handle, self.used_handle(handle));
            quote!(if let Some(reserved) = #handle { reserved.#check?; })
        });
        checks.collect()
    }

    /// What comes right before a call that may free handles, and right after it. The first binds what the others use.
    pub fn hidden(self, reservations: &[Reservation]) -> [Option<TokenStream>; 3] {
        let hidden = reservations.iter().filter_map(|reservation| {
            if let Reservation::Take { handle, hides: true, .. } = *reservation {
                Some(self.handle(handle))
            } else {
                None
            }
        });
        let hidden: Vec<_> = hidden.collect();
        let each = quote!(hidden.into_iter().flatten().for_each);
        [quote!(let hidden = [#(#hidden),*];), quote!(#each(HandleRef::hide);), quote!(#each(HandleRef::reveal);)]
            .map(|code| (!hidden.is_empty()).then_some(code))
    }
}
