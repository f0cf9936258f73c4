//! Enums, in both directions.

use psi_clang::Type;

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::fold::{self, cast};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, BinaryOp, Name, TypeTest};

impl Lowering<'_, '_> {
    /// The value of a variable's case. `None` unless it is declared as an enum, or has no type and C wants one.
    pub fn case_value(&mut self, variable: VariableId, span: Span, slot: &Slot) -> Checked<Option<Expr>> {
        let (own, wanted) =
            (&self.ir.body.variables[variable], slot.ty.as_ref().and_then(|ty| self.items.enum_for(ty)));
        let of = match &own.hint.ty {
            PhpType::Class(class @ ClassRef { id: None, .. })
                if slot.ty.as_ref().is_some_and(|ty| ty.integer().is_some()) =>
            {
                return Err(self.items.must_be_enum(class));
            }
            PhpType::Enum(of) if slot.ty.as_ref().is_none_or(Type::is_number) => Some(of.clone()),
            _ => wanted.clone().filter(|_| own.adapts()),
        };
        if let Some((of, wanted)) =
            of.as_ref().zip(wanted).filter(|(of, wanted)| !of.name.eq_ignore_ascii_case(&wanted.name))
        {
            let help = format!("take a `{}` in place of the `{}`", wanted.name, of.name);
            return Err(self.mismatch(span, &self.describe(variable), slot).help(help).into());
        }
        Ok(of.map(|of| Expr::read(variable, Read::Case(of))))
    }

    /// `intval($case)`, as a plain number. `None` for any other value.
    pub fn backing_value(&mut self, written: &syntax::Expr) -> Checked<Option<Expr>> {
        match self.declared_hint(written).map(|hint| &hint.ty) {
            Some(PhpType::Enum(_) | PhpType::Class(ClassRef { id: None, .. })) => {
                let value = self.value(written, &Slot::of(&types::int64()))?;
                Ok(Some(Expr { ty: types::int64(), ..value }))
            }
            _ => Ok(None),
        }
    }

    /// `$case->value`. `None` for the field of anything else.
    pub fn field_of_case(&mut self, base: &syntax::Expr, name: &Name) -> Checked<Option<Expr>> {
        match self.declared_hint(base).map(|hint| &hint.ty) {
            _ if name.text == "value" => self.backing_value(base),
            Some(PhpType::Enum(_)) => Err(error(name.span, "a body can read only the `value` of a case").into()),
            _ => Ok(None),
        }
    }

    /// Null converts to 0, but equals no case with that value. `numbers` compares the values with `operator`.
    pub fn apart_from_null(&self, operator: BinaryOp, sides: [&syntax::Expr; 2], numbers: Expr) -> Expr {
        let may_be_null = |own: &Variable| own.hint.ty.as_enum().is_some() && !own.is_never_null();
        let is_null = sides.map(|side| {
            let variable = self.find_variable(side.as_variable()?, side.span).ok()?;
            may_be_null(&self.ir.body.variables[variable]).then(|| Expr::read(variable, Read::Is(TypeTest::Null)))
        });
        if is_null.iter().all(Option::is_none) {
            return numbers;
        }
        let boolean = types::boolean();
        let [left, right] = is_null.map(|is_null| is_null.unwrap_or(cast(Expr::int(0), &boolean)));
        let nulls = fold::binary(boolean.clone(), operator, &boolean, left, right);
        if operator == BinaryOp::EQUAL { fold::and(nulls, numbers) } else { fold::or(nulls, numbers) }
    }
}
