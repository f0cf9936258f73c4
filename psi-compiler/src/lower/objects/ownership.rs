//! `keep`, `release`, `take` and `give` as statements, `token` and `to_known`.

use psi_clang::Type;

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::convert::Want;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ToC, ToPhp};

impl Lowering<'_, '_> {
    pub fn keep(
        &mut self,
        variable: VariableId,
        owner: &syntax::Expr,
        written: &syntax::Expr,
        slot: &Slot,
    ) -> Checked<Expr> {
        let owner = self.owner(ToC::Keep, owner)?;
        let token = |this: &mut Self, provision| {
            Ok(this.ir.provide_in(Region::Object(owner), false, &types::void_pointer(), provision))
        };
        match self.kept_as(variable, written, slot) {
            PhpType::Callable => {
                self.check_is_argument(variable, written.span)?;
                token(self, Provision::Callable { callable: variable, owner })
            }
            PhpType::Object | PhpType::Class(_) => {
                let pointer = self.handle(variable, None, written.span, slot)?;
                Ok(pointer.after(vec![Step::Own(Ownership::Keep { handle: variable, owner })]))
            }
            PhpType::Array | PhpType::Mixed => {
                if slot.ty.as_ref().is_some_and(|ty| !ty.pointee().is_some_and(Type::is_void)) {
                    let help = "C cannot read it: pass it as user data, or keep a string";
                    return Err(self.mismatch(written.span, "a token for `zval(p)`", slot).help(help).into());
                }
                token(self, Provision::Kept { value: variable, owner })
            }
            _ => {
                let mut pointer =
                    self.in_region(Region::Object(owner), |this| this.string(variable, written, slot, false))?;
                if let ExprKind::Provide(_, Provision::Text(text)) = &mut pointer.kind {
                    text.is_kept = true;
                }
                Ok(pointer)
            }
        }
    }

    /// `mixed` is a string where C will read it: for a pointer to data, or along with its length.
    fn kept_as(&self, variable: VariableId, written: &syntax::Expr, slot: &Slot) -> PhpType {
        let own = &self.ir.body.variables[variable];
        let is_measured = self.written.descendants().any(|expr| {
            matches!((expr.as_to_c(), written.as_to_c()), (Some((ToC::Strlen, [one])), Some((_, [other, _]))) if one.is_like(other))
        });
        match (&own.hint.ty, slot.ty.as_ref()) {
            (PhpType::Mixed, Some(ty)) if self.is_ordered() && own.adapts() && self.items.class_for(ty).is_some() => {
                PhpType::Object
            }
            (PhpType::Mixed, Some(ty))
                if is_measured || !ty.pointee().is_some_and(|to| to.is_void() && !to.is_const) =>
            {
                PhpType::String
            }
            (PhpType::Mixed, None) if is_measured || !self.is_ordered() => PhpType::String,
            (ty, _) => ty.clone(),
        }
    }

    /// `release(p, $owner)`.
    pub fn release(&mut self, [kept, owner]: [&syntax::Expr; 2]) -> Checked<Expr> {
        let (mut steps, kept) = if self.is_php(kept) {
            let (steps, variable) = self.php_value(kept)?;
            if !self.ir.body.variables[variable].hint.ty.is_handle() && !self.ir.body.variables[variable].adapts() {
                let wrong =
                    error(kept.span, format!("`release` takes a handle or a pointer, not {}", self.describe(variable)));
                return Err(wrong
                    .help("pass the pointer that `keep` gave; for one value at a time, use a slot")
                    .into());
            }
            (steps, Released::Handle(variable))
        } else {
            (Vec::new(), Released::Pointer(self.value(kept, &Slot::of(&types::void_pointer()))?))
        };
        steps.push(Step::Own(Ownership::Release { kept, owner: self.owner(ToC::Release, owner)? }));
        Ok(Expr::nothing().after(steps))
    }

    /// `None` unless it is `take($x)` or `give($x, $owner)`.
    pub fn transfer(&mut self, statement: &syntax::Expr) -> Checked<Option<Step>> {
        let (builtin, written, owner) = match statement.as_to_c() {
            Some((ToC::Take, [written])) => (ToC::Take, written, None),
            Some((ToC::Give, [written, owner])) => (ToC::Give, written, Some(owner)),
            _ => return Ok(None),
        };
        if self.is_slot(written) {
            let help = "put it in a `$variable`, which a later call can take once the slot has let go of it";
            return Err(error(written.span, format!("`{builtin}` takes a `$variable`, and a slot keeps its handle"))
                .help(help)
                .into());
        }
        let variable = self.variable(builtin, written)?;
        let hint = &self.ir.body.variables[variable].hint;
        if !hint.ty.is_handle() && hint.ty != PhpType::Mixed {
            return Err(
                error(written.span, format!("`{builtin}` takes a handle, not {}", self.describe(variable))).into()
            );
        }
        let c_has_had_it = false;
        Ok(Some(Step::Own(match owner {
            Some(owner) if owner.is_like(written) => return Err(error(owner.span, "a handle cannot own itself").into()),
            Some(owner) => Ownership::Give { handle: variable, owner: self.owner(builtin, owner)?, c_has_had_it },
            None => {
                let handle = self.handle(variable, Some(statement.span), statement.span, &Slot::default())?;
                Ownership::Take { handle, heirs: Vec::new(), c_has_had_it }
            }
        })))
    }

    pub fn token(&mut self, written: &syntax::Expr) -> Checked<Expr> {
        let variable = self.variable(ToC::Token, written)?;
        if self.ir.body.variables[variable].hint.ty.class().is_none() {
            let help = "for any other value, write `keep($x, $owner)`, or `zval($x)` if it is only for this call";
            return Err(error(
                written.span,
                format!("`token` takes a handle of a class, not {}", self.describe(variable)),
            )
            .help(help)
            .into());
        }
        Ok(self.ir.provide(&types::void_pointer(), Provision::Token(variable)))
    }

    pub fn forked(&mut self, span: Span) -> Checked<Expr> {
        let this = self.variable(ToC::Forked, &syntax::Expr::variable("this", span)).map_err(|_| {
            error(span, "`forked()` asks about `$this`, and there is none here")
                .help("use it in a method, or in `free do`")
        })?;
        Ok(Expr::read(this, Read::IsInherited))
    }

    /// `to_known(p)`. It meets a NULL if there is no such handle.
    pub fn known(&mut self, written: &syntax::Expr, span: Span, want: &Want) -> Checked<(Step, ClassRef)> {
        let pointer = self.subject(written)?;
        if !pointer.ty.is_pointer() {
            return Err(error(written.span, format!("`to_known` takes a pointer, not `{}`", pointer.ty)).into());
        }
        // Typedefs of `void` tell apart what their types do not.
        let is_named_alike = |class: &Class| {
            let names =
                class.c_type.pointee().zip(pointer.ty.pointee()).map(|(own, other)| (&own.aliases, &other.aliases));
            class.c_type.spelling == pointer.ty.spelling
                || names.is_some_and(|(own, other)| !own.is_empty() && own == other)
        };
        let mut alike = self.items.block.classes.iter_enumerated().filter(|(_, class)| is_named_alike(class));
        let by_name = alike.next().filter(|_| alike.next().is_none()).map(|(id, _)| self.items.class_ref(id));
        let Some(class) = want.hint.ty.class().cloned().or_else(|| self.items.class_for(&pointer.ty)).or(by_name)
        else {
            let help = "cast it to the type that one class wraps, or return it from a function of that class's type";
            return Err(error(span, format!("nothing says which class this `{}` is of", pointer.ty)).help(help).into());
        };
        self.check_wraps(&class, &pointer.ty, written.span)?;
        let object = Expr::new(types::void_pointer(), ExprKind::Known(class.clone(), Box::new(pointer)));
        Ok((want.write(Output::Known(class.clone(), self.followed(object, span))), class))
    }

    /// `to_known(p) ?? other`, where both sides are of one class. `None` for any other `??`.
    pub fn known_or_else(&mut self, [first, other]: &[syntax::Expr; 2], want: &Want) -> Checked<Option<Step>> {
        let Some((ToPhp::Known, [pointer])) = first.as_to_php() else { return Ok(None) };
        want.check_fit(&PhpType::Object, "`to_known`", first.span)?;
        let ((known, class), mut want) = (self.known(pointer, first.span, want)?, want.clone());
        if matches!(other.as_to_php(), Some((ToPhp::Object | ToPhp::View, _))) {
            want.hint = Hint { ty: PhpType::Class(class), nullable: want.hint.allows_null(), ..want.hint };
        }
        Ok(Some(Step::Follow { body: vec![known], on_null: Some(vec![self.output(other, &want)?]) }))
    }
}
