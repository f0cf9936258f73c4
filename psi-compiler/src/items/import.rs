//! `use`: C's functions, types and constants as Rust items.

use psi_clang::{Convention, Type};

use super::checker::{Checked, Items};
use crate::base::error;
use crate::ir::{Extern, Import, ImportKind, types};
use crate::syntax::{self, Name};

impl Items<'_> {
    pub fn import(&mut self, import: &syntax::Import) {
        let alias = import.alias.as_ref().unwrap_or(&import.name).clone();
        let kind = if self.block.imports.iter().any(|other| other.alias.text == alias.text) {
            Err(error(alias.span, format!("`{}` is imported twice", alias.text))
                .help("remove one, or rename it with `as`")
                .into())
        } else if ["self", "Self", "super", "crate", "_"].contains(&alias.text.as_str()) {
            Err(error(alias.span, format!("Rust has no item named `{}`", alias.text))
                .help("rename it with `as`")
                .into())
        } else {
            self.import_kind(&import.name)
        };
        let kind = self.report(kind);
        self.block.imports.extend(kind.map(|kind| Import { alias, kind }));
    }

    fn import_kind(&mut self, name: &Name) -> Checked<ImportKind> {
        let wrap = "wrap it in a `static inline` C function, and `use` that";
        if let Some(ty) = self.facts.typedefs.get(&name.text) {
            return Ok(ImportKind::Type(ty.clone()));
        }
        if let Some(value) = self.facts.values.get(&name.text) {
            let constant = value
                .constant
                .clone()
                .ok_or_else(|| error(name.span, format!("`{}` is not a constant", name.text)).help(wrap))?;
            return Ok(ImportKind::Constant(value.ty.clone(), constant));
        }
        let callee = self.callee(name)?;
        let Some(function) = self.facts.functions.get(&name.text) else {
            return Err(error(name.span, format!("`{}` is a macro, which has no types to give Rust", name.text))
                .help(wrap)
                .into());
        };
        let signature = function.signature.clone();
        let is_direct = function.symbol.is_some() && signature.convention == Convention::C;
        let parameters: Vec<_> = signature.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
        if signature.variadic && (!is_direct || parameters.iter().chain([&signature.result]).any(types::needs_shim)) {
            return Err(error(name.span, format!("Rust cannot call the variadic `{}`", name.text)).help(wrap).into());
        }
        let id = self.call_to(&callee, parameters, false)?;
        let item = self.block.externs[id].clone();
        if !item.parameters.iter().chain([&item.result]).any(types::is_long_double) {
            return Ok(ImportKind::Function(id, signature));
        }
        // Rust has no `long double`, so its shim has `double`.
        let rounded = |ty: &Type| if types::is_long_double(ty) { types::double() } else { ty.clone() };
        let (parameters, result) = (item.parameters.iter().map(rounded).collect(), rounded(&item.result));
        Ok(ImportKind::Function(self.intern(Extern { parameters, result, ..item }), signature))
    }
}
