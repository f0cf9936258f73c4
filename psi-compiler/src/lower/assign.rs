//! Assigning to C's memory.

use psi_clang::{Bits, Kind};

use super::lowering::Lowering;
use super::state::Exit;
use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::syntax::{self, ExprKind as Syntax, Name, Update};

impl Lowering<'_, '_> {
    pub fn assign(&mut self, [target, value]: &[syntax::Expr; 2]) -> Checked<Expr> {
        let mut steps = Vec::new();
        let place = self.place(target, value.as_variable().is_some(), &mut steps)?;
        steps.push(self.store(&place, target.span, value)?);
        Ok(place.after(steps))
    }

    /// `x += n` and `x++`, which find `x` once.
    pub fn update(&mut self, update: Update, [target, operand]: &[syntax::Expr; 2], span: Span) -> Checked<Expr> {
        let mut steps = Vec::new();
        let place = self.place(target, false, &mut steps)?;
        let (Update::Compound(operator) | Update::Postfix(operator)) = update else {
            return Err(error(target.span, "`.=` appends to a PHP variable")
                .help("for C's memory, use `memcpy` or `strncat`")
                .into());
        };
        let old = self.ir.define(place.clone(), &mut steps);
        steps.push(self.naming(old.clone(), target.span, |this, old| {
            let new = syntax::Expr { kind: Syntax::Binary(operator, Box::new([old.clone(), operand.clone()])), span };
            this.store(&place, target.span, &new)
        })?);
        if let Some(Step::Store(_, Stored::Value(Expr { kind: ExprKind::Narrow { value, .. }, .. }, _))) = steps.last()
            && value.ty.is_floating()
            && place.ty.integer().is_some()
        {
            let (text, ty) = (self.text(target.span), &place.ty);
            return Err(error(operand.span, format!("`{text}` has the type `{ty}`, so it would lose the fraction"))
                .help(format!("use a `double`, or cut it off on purpose: `{text} = ({ty}) ({text} {operator} …)`"))
                .into());
        }
        Ok(if matches!(update, Update::Postfix(_)) { old } else { place }.after(steps))
    }

    /// A load from an address that `steps` have found. An array is one only for a PHP value, which `fills` it.
    fn place(&mut self, target: &syntax::Expr, fills: bool, steps: &mut Vec<Step>) -> Checked<Expr> {
        let text = self.text(target.span);
        if target.as_variable().is_some() || self.is_php(target) || matches!(target.kind, Syntax::NextElement(_)) {
            let help =
                format!("use `set {} = …;`, or make the body `do {{ … }}`", self.text(target.without_keys().span));
            return Err(error(target.span, format!("cannot assign to `{text}` here")).help(help).into());
        }
        let place = self.operand(target)?;
        let (address, bits) = self.assignable(&place, fills, target.span).ok_or_else(|| {
            let (reason, help) = if matches!(place.ty.kind, Kind::Array(..)) {
                (
                    ", which is an array",
                    "copy into it with `memcpy` or `snprintf`, or assign its elements or a `$variable`",
                )
            } else if self.is_php_string(target.without_keys()) {
                (", which is a byte of a PHP string", "change a copy in C's memory, or build a new string with `.=`")
            } else {
                ("", "only a C variable or field that is not `const` can be assigned")
            };
            error(target.span, format!("cannot assign to `{text}`{reason}")).help(help)
        })?;
        Ok(Expr::new(place.ty, ExprKind::Load(Box::new(self.ir.define(address, steps)), bits)))
    }

    fn store(&mut self, place: &Expr, target: Span, written: &syntax::Expr) -> Checked<Step> {
        let ExprKind::Load(address, bits) = &place.kind else { unreachable!("a place is a load") };
        // A struct or an array is built aside, since filling one starts from zeroes and may fail half way.
        let stored = match place.ty.kind {
            Kind::Record(_) => {
                Stored::Copy(self.value(written, &Slot::of(&place.ty))?, self.items.layout(&place.ty, target)?.size)
            }
            Kind::Array(..) => {
                let layout = self.items.layout(&place.ty, target)?;
                let (aside, mut steps) = self.ir.temporary(&place.ty, layout);
                steps.extend(self.fill(&aside, written, &place.ty, None)?);
                Stored::Copy(aside.after(steps), layout.size)
            }
            _ => Stored::Value(self.scalar_for(written, &place.ty, *bits)?, *bits),
        };
        self.claim_store(address, &stored, target, written.span);
        Ok(Step::Store((**address).clone(), stored))
    }

    pub fn claim_store(&mut self, address: &Expr, stored: &Stored, target: Span, span: Span) {
        match (stored, &self.ordered) {
            (Stored::Value(value, _) | Stored::Copy(value, _), Some(body)) => {
                let lent_for = if let Exit::Callback(_, region) = body.exit { Some(region) } else { None };
                self.ir.claim(value, span, ClaimKind::Assigned { address: Some(address.clone()), target, lent_for });
            }
            (Stored::Value(value, _), None) => {
                self.ir.claim(value, span, ClaimKind::Stored { address: address.clone(), target })
            }
            _ => {}
        }
    }

    /// The address, and the bits there.
    fn assignable(&mut self, place: &Expr, fills: bool, span: Span) -> Option<(Expr, Option<Bits>)> {
        if let ExprKind::Load(address, bits) = &place.kind {
            let is_fixed = matches!(&place.ty.kind, Kind::Array(element, length) if !fills || element.is_const || length.is_none());
            return (!place.ty.is_const && !is_fixed).then(|| ((**address).clone(), *bits));
        }
        // A macro such as `errno`.
        let is_macro = matches!(place.kind, ExprKind::Call(callee, _) if self.items.block.externs[callee].access == Access::Shim(Shim::Value));
        is_macro.then(|| (self.items.address_of(&Name::new(self.text(span), span), &place.ty, None), None))
    }
}
