//! Handles that C lends to a callback. They end when it returns, and so does every handle that descends from them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::header::{Lease, Object};
use super::lifetime::{self, Callbacks};
use crate::fault::attention;
use crate::fault::throw::{self, ERROR};
use crate::fault::unwind::throw_calmly;
use crate::memory::scope::{Entry, Scope};
use crate::zend::heap;

/// Gives `scope` the only reference to a new loan, which ends when the scope does.
pub(super) fn begin(loan: &'static Object, scope: &Scope) {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    scope.hold_until(loan.as_zval(), end);
    let lease = heap::allocate(size_of::<Lease>()).cast::<Lease>();
    // SAFETY: the memory is fresh.
    unsafe {
        lease.write(Lease {
            object: loan,
            loan: lease,
            serial: SERIAL.fetch_add(1, Relaxed),
            previous: lease,
            next: lease,
        })
    };
    loan.lease.set(lease);
}

/// Makes a new handle end no later than its parent does.
pub(super) fn inherit(child: &'static Object, parent: &Object) {
    // SAFETY: a lease, its loan's and their neighbours live until they end.
    unsafe {
        let Some(&Lease { loan, serial, .. }) = parent.lease.get().as_ref() else { return };
        if child.lease.get().as_ref().is_some_and(|own| own.serial >= serial) {
            return;
        }
        child.end_lease();
        let lease = heap::boxed(Lease { object: child, loan, serial, previous: (*loan).previous, next: loan });
        (*(*loan).previous).next = lease;
        (*loan).previous = lease;
        child.lease.set(lease);
    }
}

/// The latest goes first, and so each child before its parents. Script code that this runs may add more.
unsafe fn end(entry: &Entry) {
    // SAFETY: the entry holds the loan, and each handle leaves the ring before it is freed.
    unsafe {
        let loan = Object::of(entry.value.as_pointer());
        while let Some(latest) = loan.lease.get().as_ref().map(|lease| (*lease.previous).object) {
            refuse_if_given_to_c(latest);
            lifetime::end_early(latest, Callbacks::Run);
        }
    }
}

/// No call that the callback made is still running, so a pin means that the callback returned the handle.
fn refuse_if_given_to_c(object: &'static Object) {
    let keeper = object.keeper();
    let is_freed_now = keeper.free().is_some() && !keeper.lease.get().is_null();
    if object.pins.get() > 0 && is_freed_now && attention::may_enter_php() {
        let complaint = "A callback cannot return a child of a handle that C lent to it: that is freed as it returns";
        throw_calmly(|| throw::from_function(ERROR, format_args!("{complaint}")));
    }
}
