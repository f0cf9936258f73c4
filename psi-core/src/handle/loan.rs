//! Handles that C lends to a callback. A script can keep one, but finds it closed once the callback has returned.

use super::Object;
use crate::memory::NULL;
use crate::scope::Scope;

/// The loan that a view of `loan` ends with. Views of views all hang on the first, so that ending them needs no recursion.
pub(super) fn first_loan(loan: &'static Object) -> &'static Object {
    // SAFETY: links live as long as their child.
    unsafe { loan.parents.get().as_ref() }.map_or(loan, |link| link.parent)
}

fn loans(scope: &Scope) -> impl Iterator<Item = &Object> {
    // SAFETY: the scope keeps its entries and their values alive.
    scope.held().filter_map(|entry| unsafe { (*entry).is_loan.then(|| Object::of((*entry).value.as_pointer())) })
}

/// Closes the loans that `scope` holds, and the views of those. No PHP code runs.
pub(crate) fn close_loans(scope: &Scope) {
    for loan in loans(scope) {
        loan.pointer.set(NULL);
        loans(&loan.kept).for_each(|view| view.pointer.set(NULL));
    }
}

/// Closes them, and lets go of the views.
pub(crate) fn end_loans(scope: &Scope) {
    close_loans(scope);
    loans(scope).for_each(|loan| loan.kept.release());
}
