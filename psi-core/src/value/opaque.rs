//! `zval`, in both directions.

use super::input::Input;
use super::out::Out;
use crate::memory::raw::Pointer;
use crate::memory::scope::Scope;
use crate::memory::token;
use crate::zend::Tag;

impl Input {
    /// `zval($x)`.
    pub fn opaque(self, scope: &Scope) -> Pointer {
        // SAFETY: an input is alive, and the entry is new.
        unsafe { token::issue(scope.hold(self.value().shared())) }
    }
}

impl Out {
    /// `zval(p)`: null, unless `pointer` is a live token.
    pub fn opaque(self, pointer: Pointer) {
        // SAFETY: a token's entry is alive, and so is its value.
        unsafe {
            if let Some(value) =
                token::look_up(pointer).map(|entry| (*entry).value).filter(|value| value.tag() != Tag::UNDEF)
            {
                self.set(value.shared());
            }
        }
    }
}
