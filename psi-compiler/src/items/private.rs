//! The signatures of private functions, which every body must know before any is lowered.

use psi_clang::Kind;

use super::checker::{Checked, Items, Private};
use super::pointers::Pointers;
use super::transfers;
use crate::base::error;
use crate::ir::{Body, Function, Passing, PhpType, Purpose, Transfer, types};
use crate::syntax::{self, Builtin, Declarator, Item};

impl Items<'_> {
    pub fn declare_privates(&mut self, items: &[Item]) {
        for item in items {
            if let Item::Impl(public) = item {
                self.public_functions.insert(public.signature.name.text.to_lowercase());
            }
            let Item::Private(written) = item else { continue };
            let private = self.private(written, transfers::of(written, items));
            let private = self.report(private);
            self.privates.entry(written.definition.signature.name.text.clone()).or_insert(private);
        }
    }

    pub fn is_private_call(&self, expr: &syntax::Expr) -> bool {
        expr.as_call().is_some_and(|call| self.privates.contains_key(&call.name.text))
    }

    fn private(&mut self, written: &syntax::Private, transfers: Vec<(usize, Transfer)>) -> Checked<Private> {
        let name = &written.definition.signature.name;
        if self.privates.contains_key(&name.text) {
            return Err(error(name.span, format!("the private function `{}` is defined twice", name.text))
                .help("rename one of them")
                .into());
        }
        if Builtin::is_reserved(&name.text) {
            return Err(error(name.span, format!("`{}` is one of psi's own functions", name.text))
                .help("choose another name")
                .into());
        }
        let mut signature = self.signature(&written.definition.signature, None)?;
        if written.is_check {
            signature.purpose = Purpose::Check;
        }
        if let Some(keyword) = written.definition.signature.persistent {
            return Err(error(keyword, "a private function cannot be `persistent`")
                .help("remove one of the two")
                .into());
        }
        if let Some(keyword) = written.definition.signature.optional {
            return Err(error(keyword, "a private function cannot be `optional`")
                .help("mark each function that calls it instead")
                .into());
        }
        if let Some(variadic) = signature.parameters.iter().find(|parameter| parameter.passing == Passing::Variadic) {
            return Err(error(variadic.name.span, "a private function cannot be variadic")
                .help("pass it an `array`")
                .into());
        }
        if signature.result.ty == PhpType::Iterator {
            let span = written.definition.signature.result.span;
            return Err(error(span, "a private function cannot be a generator")
                .help("return an `array`, and `yield` in its caller")
                .into());
        }
        let mut c_parameters = Vec::new();
        for (position, Declarator { ty: spelling, name }) in &written.c_parameters {
            let ty = types::decayed(&self.c_type(spelling)?);
            if matches!(ty.kind, Kind::Void | Kind::Unsupported) {
                return Err(error(spelling.span, format!("a parameter cannot have the type `{ty}`")).into());
            }
            self.layout(&ty, spelling.span)?;
            c_parameters.push((*position, name.clone(), ty));
        }
        let id = self.block.privates.push(Function { signature: signature.clone(), body: Body::default() });
        let pointers = Pointers { parameters: &c_parameters, body: &written.definition };
        let (stores, adopts) = (pointers.stores(), pointers.adopted(signature.result.ty.is_handle()));
        Ok(Private { id, signature, c_parameters, stores, adopts, transfers })
    }
}
