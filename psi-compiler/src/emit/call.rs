//! A call to C, with all that must happen right before and after it.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::output::inheriting;
use super::printer::Printer;
use super::tokens::numbered;
use crate::ir::{CallSite, VariableId};

impl Printer<'_> {
    /// Nothing can fail between closing the taken handles and giving the new ones their pointers.
    pub fn call(
        self,
        CallSite { action, result, errno, takes, follows, heirs, lends, reserves, adopts }: &CallSite,
    ) -> TokenStream {
        let lent = lends.iter().filter(|_| self.ordered.is_none()).map(|&id| self.lend(id));
        let active: Vec<_> = lends.iter().map(|&id| numbered("active", id)).collect();
        let inactive = active.iter().rev();
        let (begin, end) =
            if self.ordered.is_some() { (quote!(resume), quote!(pause)) } else { (quote!(begin), quote!(end)) };
        let taken: Vec<_> = takes.iter().map(|&id| numbered("taken", id)).collect();
        let earlier = follows.iter().map(|&id| numbered("taken", id));
        let wills = taken.iter().map(|taken| self.will(taken, heirs));
        let new: Vec<_> = adopts.iter().map(|(id, _)| id).collect();
        let made =
            adopts.iter().map(|(_, handle)| TokenStream::from_iter([self.new_handle(handle), inheriting(handle)]));
        let pointers = adopts.iter().map(|(_, handle)| self.expr(&handle.pointer));
        let own_errno = errno.map(|local| (quote!(*errno() = 0;), quote!(let #local = *errno();)));
        let (set_errno, read_errno) = own_errno.or(self.around_errno()).unzip();
        let (action, reserved, [hidden, hide, reveal]) =
            (self.expr(action), self.check_reservations(reserves), self.hidden(reserves));
        quote! {
            #(#lent)*
            #(#earlier.loosen();)*
            #(#taken.check()?;)*
            #reserved
            #hidden
            #(let #new = #made;)*
            #(#wills)*
            #(#taken.close();)*
            #hide
            #(#active.#begin();)*
            #set_errno
            let #result = #action;
            #read_errno
            #(#inactive.#end();)*
            #reveal
            #(#new.adopt(#pointers);)*
        }
    }

    pub fn will(self, taken: &Ident, heirs: &[VariableId]) -> TokenStream {
        let heirs = heirs.iter().map(|&heir| self.handle(heir));
        let pass = self.this_pass();
        let others =
            if self.ordered.is_some() { quote!(#pass.inherit(&#taken)) } else { quote!(#taken.leave_to_pinned(scope)) };
        quote!(#(#taken.leave_to(#heirs);)* #others;)
    }
}
