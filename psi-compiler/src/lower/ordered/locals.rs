//! C locals. One that never changes is only a name for its value; any other has memory in its pass.

use psi_clang::{Kind, Type};

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot, Stop};
use crate::lower::fold::{cast, load};
use crate::lower::lowering::Lowering;
use crate::lower::names::Scope;
use crate::syntax::{self, Declarator, Name};

impl Lowering<'_, '_> {
    /// Adds a name to the innermost block, even if `lower` fails, so that its uses raise no further errors.
    pub fn declaring(&mut self, name: &Name, lower: impl FnOnce(&mut Self) -> Checked<Expr>) {
        let count = self.names.scopes.len();
        let value = self.attempt(|this| match this.names.scope_of(&name.text, count) == Some(count - 1) {
            true => Err(error(name.span, format!("`{}` is declared twice in this block", name.text))
                .help("assign it, or rename one of them")
                .into()),
            false => lower(this),
        });
        if let Some(Scope::Values(all)) = self.names.scopes.last_mut() {
            all.push((name.text.clone(), value));
        }
    }

    pub fn declare(
        &mut self,
        Declarator { ty, name }: &Declarator,
        value: Option<&syntax::Expr>,
        steps: &mut Vec<Step>,
    ) -> Checked<Expr> {
        let ty = self.type_for(ty, value).map_err(|stop| self.about_length(stop, ty, name))?;
        if matches!(ty.kind, Kind::Void | Kind::Function(_) | Kind::Unsupported) {
            return Err(error(name.span, format!("a local cannot have the type `{ty}`")).into());
        }
        if let Some(value) = value.filter(|value| !types::is_aggregate(&ty) && !self.is_initializer(value)) {
            let value = self.value(value, &Slot::of(&ty))?;
            return self.local_with(name, cast(value, &ty), steps);
        }
        let address = self.variable_of(&ty, name.span)?;
        // A list's elements convert within one pass.
        if !self.converting.is_empty() {
            steps.push(Step::Store(address.clone(), Stored::Zeroes(self.items.layout(&ty, name.span)?.size)));
        }
        self.local_at(address, &ty, value, steps)
    }

    /// The local in this zeroed memory, once it has its first value.
    pub fn local_at(
        &mut self,
        address: Expr,
        ty: &Type,
        value: Option<&syntax::Expr>,
        steps: &mut Vec<Step>,
    ) -> Checked<Expr> {
        if let Some(value) = value {
            steps.extend(self.fill(&address, value, ty, None)?);
        }
        Ok(load(address, ty))
    }

    /// C's variable-length arrays are the likely cause.
    fn about_length(&self, stop: Stop, ty: &Name, array: &Name) -> Stop {
        let length = ty.text.split_once('[').map_or("", |(_, length)| length);
        match length.split(' ').find(|word| self.names.has_local(word)) {
            Some(local) => {
                let variable =
                    error(array.span, format!("an array's length must be a constant of C's, and `{local}` is a local"));
                variable.help("use `calloc(count, size)` or `buffer(size)`").into()
            }
            None => stop,
        }
    }

    pub fn declare_let(&mut self, name: &Name, written: &syntax::Expr, steps: &mut Vec<Step>) -> Checked<Expr> {
        if self.is_php(written) && written.leads_to_result() {
            let help = format!("assign it to a PHP variable: `${} = …;`", name.text);
            return Err(error(written.span, "`let` is for C values, and this is PHP's").help(help).into());
        }
        let value = self.operand(written)?;
        if value.ty.is_void() {
            return Err(error(written.span, format!("`{}` has no value", self.text(written.span))).into());
        }
        let ty = types::of_let(&value.ty);
        let value = self.convert(value, &Slot::of(&ty), written)?;
        self.local_with(name, value, steps)
    }

    pub fn local_with(&mut self, name: &Name, value: Expr, steps: &mut Vec<Step>) -> Checked<Expr> {
        if !value.ty.is_record() && !self.body().in_memory.contains(&name.text) {
            return Ok(self.ir.define(value, steps));
        }
        let (ty, address) = (value.ty.clone(), self.variable_of(&value.ty, name.span)?);
        let stored = if ty.is_record() {
            Stored::Copy(value, self.items.layout(&ty, name.span)?.size)
        } else {
            Stored::Value(value, None)
        };
        steps.push(Step::Store(address.clone(), stored));
        Ok(load(address, &ty))
    }

    /// The address of a new local. A pass reaches each declaration at most once, so it is zeroed when that begins.
    pub fn variable_of(&mut self, ty: &Type, span: Span) -> Checked<Expr> {
        let provision = Provision::Variable(self.items.layout(ty, span)?, self.names.scopes.len());
        let region = self.ir.depth.map_or(Region::Call, Region::of_pass);
        let (mut steps, memory) =
            (Vec::new(), self.ir.provide_in(region, true, &Type::pointer_to(ty.clone()), provision));
        let address = self.ir.define(memory, &mut steps);
        self.body().prologues.last_mut().into_iter().for_each(|prologue| prologue.append(&mut steps));
        Ok(address)
    }

    /// The address of a `_Bool` that is false.
    pub fn flag(&mut self, span: Span) -> Expr {
        self.variable_of(&types::boolean(), span).unwrap_or(Expr::nothing())
    }

    pub fn raise(flag: &Expr) -> Step {
        Step::Store(flag.clone(), Stored::Value(Expr::new(types::boolean(), ExprKind::Int(1)), None))
    }
}
