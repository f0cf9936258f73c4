//! Finding the C function behind a name.

use std::collections::BTreeSet;

use psi_clang::{Category, Convention, Signature, Type};

use super::checker::{Checked, Items};
use super::php_spellings;
use crate::base::{Span, error};
use crate::ir::types;
use crate::syntax::{Builtin, Name};

/// A function, or a function-like macro.
pub struct Callee {
    pub name: Name,
    pub parameters: Vec<Slot>,
    pub is_variadic: bool,
    /// `None` for a macro, whose result depends on its arguments.
    pub result: Option<Type>,
    /// If its variadic arguments must end in a NULL: how many more come after that.
    pub sentinel: Option<usize>,
    pub convention: Convention,
    /// The type of the pointer that it is called through, if it is.
    pub pointer: Option<Type>,
    /// Whether a `check` may follow the call.
    pub is_checked: bool,
    pub(super) symbol: Option<String>,
    prototype: String,
}

/// Where a value goes.
#[derive(Clone, Default)]
pub struct Slot {
    pub name: Option<String>,
    /// `None` lets the value have its own type.
    pub ty: Option<Type>,
    pub array: Option<Option<u64>>,
    pub nonnull: bool,
    /// The prototype of the function whose parameter this is.
    pub note: Option<String>,
}

impl Slot {
    pub fn of(ty: &Type) -> Slot {
        Slot { ty: Some(ty.clone()), ..Slot::default() }
    }
}

impl Callee {
    fn new(name: &Name, mut parameters: Vec<Slot>, prototype: String) -> Callee {
        let mut callee = Callee {
            name: name.clone(),
            parameters: Vec::new(),
            is_variadic: false,
            result: None,
            sentinel: None,
            convention: Convention::C,
            pointer: None,
            is_checked: true,
            symbol: None,
            prototype,
        };
        parameters.iter_mut().for_each(|slot| slot.note = Some(callee.describe()));
        callee.parameters = parameters;
        callee
    }

    fn with_signature(name: &Name, signature: &Signature) -> Callee {
        let slot = |parameter: &psi_clang::Parameter| Slot {
            name: parameter.plain_name().map(String::from),
            // `T x[]` takes what `T *x` does.
            array: parameter.array.filter(Option::is_some),
            nonnull: parameter.nonnull,
            ..Slot::of(&parameter.ty)
        };
        Callee {
            is_variadic: signature.variadic,
            result: Some(signature.result.clone()),
            convention: signature.convention,
            ..Callee::new(name, signature.parameters.iter().map(slot).collect(), signature.prototype(&name.text))
        }
    }

    /// What a pointer of this type leads to, if that is a function.
    pub fn behind(pointer: &Type, name: &Name) -> Option<Callee> {
        Some(Callee { pointer: Some(pointer.clone()), ..Callee::with_signature(name, pointer.callback()?) })
    }

    pub fn checked_if(self, is_checked: bool) -> Callee {
        Callee { is_checked, ..self }
    }

    pub fn check_argument_count(&self, given: usize, span: Span) -> Checked<()> {
        let wanted = self.parameters.len();
        if given == wanted || (given > wanted && self.is_variadic) {
            return Ok(());
        }
        let (least, plural) = (if self.is_variadic { "at least " } else { "" }, if wanted == 1 { "" } else { "s" });
        let message = format!("`{}` takes {least}{wanted} argument{plural}, but is given {given}", self.name.text);
        Err(error(span, message).note(self.describe()).into())
    }

    pub fn describe(&self) -> String {
        format!("C declares `{}`", self.prototype)
    }
}

impl Items<'_> {
    pub fn is_callable(&self, name: &str) -> bool {
        self.facts.functions.contains_key(name) || self.facts.macros.contains_key(name)
    }

    pub fn callee(&self, name: &Name) -> Checked<Callee> {
        if let Some(function) = self.facts.functions.get(&name.text) {
            let sentinel = function.sentinel.filter(|_| function.signature.variadic);
            return Ok(Callee {
                sentinel,
                symbol: function.symbol.clone(),
                ..Callee::with_signature(name, &function.signature)
            });
        }
        if let Some(definition) = self.facts.macros.get(&name.text) {
            let names: Vec<&str> = definition.parameters.iter().map(|name| name.trim_start_matches('_')).collect();
            let parameters = names.iter().map(|name| Slot { name: Some((*name).into()), ..Slot::default() }).collect();
            let more = if definition.variadic { ", ..." } else { "" };
            let prototype = format!("#define {}({}{more})", name.text, names.join(", "));
            return Ok(Callee { is_variadic: definition.variadic, ..Callee::new(name, parameters, prototype) });
        }
        if name.text == "free" {
            let free = Callee::new(name, vec![Slot::of(&types::void_pointer())], "void free(void *)".into());
            return Ok(Callee { result: Some(types::void()), symbol: Some("free".into()), ..free });
        }
        Err(self.unknown(&name.text, || {
            if self.facts.names.contains_key(&name.text) {
                let help = "only functions, pointers to them and macros with parameters can be called";
                return error(name.span, format!("`{}` is not a C function", name.text)).help(help);
            }
            if let Some(help) = php_spellings::instead_of(&name.text) {
                let message =
                    format!("no C function named `{}` is declared, and PHP's is not available here", name.text);
                return error(name.span, message).help(help);
            }
            let ours = Builtin::names(|builtin| matches!(builtin, Builtin::ToC(_))).map(String::from);
            let candidates = self.names_of(&[Category::Function, Category::Macro]).map(String::from).chain(ours);
            let candidates = candidates.chain(self.privates.keys().cloned().collect::<BTreeSet<_>>());
            let unknown = error(name.span, format!("no C function named `{}` is declared", name.text));
            unknown.suggest(&name.text, candidates, "declare it, or `#include` its header")
        }))
    }
}
