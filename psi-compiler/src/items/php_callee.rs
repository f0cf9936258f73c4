//! Calls of what only a script can call: PHP's own functions, and those that the binding gives it.

use super::checker::{Items, Stop};
use super::host::HOST;
use super::php_spellings;
use crate::base::error;
use crate::syntax::Name;

impl Items<'_> {
    /// Names the cause, where C has no function `name` and PHP has.
    pub fn about_php(&self, stop: Stop, name: &Name) -> Stop {
        if matches!(stop, Stop::Silent) || self.facts.names.contains_key(&name.text) {
            return stop;
        }
        let (key, written) = (name.text.to_lowercase(), self.sources.text(name.span));
        let is_namespaced = key.contains('\\') && !key.starts_with("psi\\");
        if is_namespaced || self.public_functions.contains(&key) {
            let public = error(
                name.span,
                format!("`{written}` is not declared in C, and a body cannot call a function that is for scripts"),
            );
            return public.help("move what both need into a `private function`; for C's, `#include` its header").into();
        }
        let help = match key.as_str() {
            "sprintf" => "write `format(\"{} and {}\", a, b)`",
            _ if HOST.has_function(&key) && php_spellings::instead_of(&key).is_none() => {
                "use a function of C's and `#include` its header, or leave this to the script"
            }
            _ => return stop,
        };
        error(name.span, format!("`{written}` is not declared in C, and PHP's functions are not available here"))
            .help(help)
            .into()
    }
}
