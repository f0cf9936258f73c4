//! What tells a function from the others that run the same code.

use super::signature::Signature;
use crate::memory::raw::Pointer;
use crate::zend::classes::Handler;

/// The C functions that shared code calls.
#[derive(Clone, Copy)]
pub struct Callees(pub(super) *const Pointer);

impl Callees {
    /// # Safety
    /// There is one at this index, and `F` is its type.
    #[inline(always)]
    pub unsafe fn get<F>(self, index: usize) -> F {
        // SAFETY: the caller's promise.
        unsafe { self.0.add(index).cast::<F>().read() }
    }
}

pub(super) struct Identity {
    pub signature: &'static Signature,
    pub handler: Handler,
    pub callees: Callees,
}
