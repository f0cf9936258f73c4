//! A call to C, with all that must happen right before and after it.

use proc_macro2::TokenStream;
use quote::quote;

use super::printer::Printer;
use super::tokens::numbered;
use crate::ir::{CallSite, VariableId};

impl Printer<'_> {
    /// Between the last thing that can fail and the first, only C runs.
    pub fn call(self, CallSite { action, result, errno, takes, heirs, lends, adopts }: &CallSite) -> TokenStream {
        let lent = lends.iter().map(|&id| self.lend(id));
        let active: Vec<_> = lends.iter().map(|&id| numbered("active", id)).collect();
        let inactive = active.iter().rev();
        let taken: Vec<_> = takes.iter().map(|&id| numbered("taken", id)).collect();
        let wills = takes.iter().map(|&id| self.will(id, heirs));
        let new: Vec<_> = adopts.iter().map(|(id, _)| id).collect();
        let made = adopts.iter().map(|(_, handle)| self.new_handle(handle));
        let pointers = adopts.iter().map(|(_, handle)| self.expr(&handle.pointer));
        let (clear_errno, read_errno) =
            errno.map(|local| (quote!(*errno() = 0;), quote!(let #local = *errno();))).unzip();
        let action = self.expr(action);
        quote! {
            #(#lent)*
            #(#taken.check()?;)*
            #(let #new = #made;)*
            #(#wills)*
            #(#taken.close();)*
            #(#active.begin();)*
            #clear_errno
            let #result = #action;
            #read_errno
            #(#inactive.end();)*
            #(#new.adopt(#pointers);)*
        }
    }

    fn will(self, variable: VariableId, heirs: &[VariableId]) -> TokenStream {
        let (taken, heirs) = (
            numbered("taken", variable),
            heirs.iter().filter(|&&heir| heir != variable).map(|&heir| self.handle(heir)),
        );
        quote!(#(#taken.leave_to(#heirs);)* #taken.leave_to_pinned(scope);)
    }
}
