//! `zval`, in both directions.

use super::input::Input;
use super::out::Out;
use crate::fault::attention;
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::memory::token::{self, Referent};
use crate::zend::Tag;

impl Input {
    /// `zval($x)`.
    pub fn opaque(self, scope: &Scope) -> Pointer {
        // SAFETY: an input is alive, and the entry is new.
        unsafe { token::issue_for(scope.hold(self.value().shared())) }
    }
}

impl Out {
    /// `zval(p)`: null, unless `pointer` is a live token. The collector may have destroyed an array or an object already.
    pub fn opaque(self, pointer: Pointer) {
        let Some(Referent::Entry(entry)) = token::look_up(pointer) else { return };
        // SAFETY: a token's entry is alive, and so is its value.
        unsafe {
            let value = (*entry).value;
            if value.tag() != Tag::UNDEF && !(value.may_run_script() && attention::is_muted()) {
                self.set(value.shared());
            }
        }
    }
}
