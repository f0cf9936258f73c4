//! From one C type to another.

use psi_clang::{Integer, Kind, Type};

use super::fold::cast;
use super::lowering::{Lowering, Stage};
use super::names::LetState;
use crate::base::{Diagnostic, Span, error};
use crate::ir::types::{compatible, decayed};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::syntax;

fn range(ty: &Type, width: Option<u32>) -> (i128, i128) {
    let integer = ty.integer().unwrap_or(Integer { bits: 1, signed: false, is_char: false });
    let integer = Integer { bits: width.unwrap_or(integer.bits), ..integer };
    (integer.min(), integer.max())
}

impl Lowering<'_, '_> {
    /// Converts to the slot's type, if it has one. Only a cast narrows without a range check.
    pub fn convert(&mut self, value: Expr, slot: &Slot, written: &syntax::Expr) -> Checked<Expr> {
        let Some(to) = &slot.ty else { return Ok(value) };
        let from = decayed(&value.ty);
        if from.is_number() && to.is_number() {
            return self.narrow(value, to, None, written);
        }
        let is_same_record = from.is_record() && types::identity(&from) == types::identity(to);
        if to.is_void() || is_same_record || compatible(&from, to) || (to.is_pointer() && value.constant() == Some(0)) {
            self.check_pointer(&value, to, written)?;
            return Ok(cast(self.typed_handle(value, to, written.span), to));
        }
        if from.is_pointer() && matches!(to.kind, Kind::Bool) {
            return Ok(cast(value, to));
        }
        let found = match value.constant() {
            Some(0) if from.is_pointer() => "`NULL`".into(),
            Some(_) if types::is_exact(&from) => "an integer".into(),
            _ => format!("`{from}`"),
        };
        let mismatch = self.mismatch(written.span, &found, slot);
        let text = self.text(written.span);
        let is_printing = written.as_call().is_some_and(|call| call.name.text.ends_with("printf"));
        let operand = self.operand_text(written);
        Err(match to.pointee() {
            Some(pointee) if pointee.is_byte() && is_printing => {
                mismatch.note("it fills a buffer, and gives the length").help("write `format(\"{} and {}\", a, b)`")
            }
            // C would read on, up to a NUL.
            Some(_) if to.is_c_string() && from.is_number() => {
                mismatch.help(format!("for its digits, write `format(\"{{}}\", {text})`"))
            }
            Some(pointee) if pointee.is_byte() && from.is_number() && !from.is_byte() => mismatch,
            Some(pointee)
                if pointee.is_number() && from.is_number() || types::identity(pointee) == types::identity(&from) =>
            {
                mismatch.help(format!("to pass its address, write `&{operand}`"))
            }
            _ if from.is_c_string() && to.is_number() => mismatch,
            _ if from.pointee().is_some_and(|pointee| {
                types::identity(pointee) == types::identity(to) || pointee.is_number() && to.is_number()
            }) =>
            {
                mismatch.help(format!("to pass what it points to, write `*{operand}`"))
            }
            _ if from.is_pointer() && to.is_pointer() => {
                mismatch.help(format!("if this is meant, cast it with `({to})`"))
            }
            _ => mismatch,
        }
        .into())
    }

    /// `width` is a bitfield's.
    pub fn narrow(&mut self, value: Expr, to: &Type, width: Option<u32>, written: &syntax::Expr) -> Checked<Expr> {
        if self.is_ordered()
            && to.integer().is_some()
            && matches!(value.kind, ExprKind::Float(number) if number.fract() != 0.0)
        {
            let text = self.text(written.span);
            return Err(error(written.span, format!("`{text}` would lose its fraction in `{to}`"))
                .help(format!("use a `double`, or cut it off on purpose: `({to}) {}`", self.operand_text(written)))
                .into());
        }
        let (least, most) = range(to, width);
        let always_fits = match value.constant() {
            _ if to.is_floating() => {
                !matches!(to.kind, Kind::Float) || !matches!(value.ty.kind, Kind::Double | Kind::LongDouble { .. })
            }
            Some(number) if !(least..=most).contains(&number) => {
                let help = format!("to wrap it on purpose, cast it: `({to}) {}`", self.operand_text(written));
                return Err(error(written.span, format!("{number} does not fit in `{to}`")).help(help).into());
            }
            Some(_) => true,
            None if matches!(value.kind, ExprKind::Read(_, Read::Length | Read::Count { .. } | Read::Elements)) => {
                most >= i64::MAX.into()
            }
            None => value.ty.is_integral() && least <= range(&value.ty, None).0 && range(&value.ty, None).1 <= most,
        };
        let is_small_constant =
            matches!(value.kind, ExprKind::Float(number) if to.is_floating() && (number as f32).is_finite());
        if always_fits || is_small_constant {
            return Ok(cast(value, to));
        }
        let (is_computed, blame) = (types::is_exact(&value.ty), self.blame(&value, written));
        Ok(Expr::new(to.clone(), ExprKind::Narrow { value: Box::new(value), width, is_computed, blame }))
    }

    /// The text, such that an operator before it applies to all of it.
    pub fn operand_text(&self, written: &syntax::Expr) -> String {
        use syntax::ExprKind::{Assign, Binary, Coalesce, Conditional};
        let text = self.text(written.span);
        if matches!(written.kind, Assign(_) | Binary(..) | Coalesce(_) | Conditional(_)) {
            format!("({text})")
        } else {
            text
        }
    }

    pub fn blame(&self, value: &Expr, written: &syntax::Expr) -> Blame {
        if let ExprKind::Read(variable, Read::Int | Read::Float | Read::LongDouble | Read::Case(_)) = value.kind {
            return Blame { variable: Some(variable), subject: None };
        }
        if let ExprKind::Cast(inner) = &value.kind
            && types::is_exact(&value.ty)
        {
            return self.blame(inner, written);
        }
        Blame { variable: self.sole_variable(written), subject: Some(self.text(written.span)) }
    }

    /// The one PHP value that an expression depends on, if there is just one.
    pub fn sole_variable(&self, written: &syntax::Expr) -> Option<VariableId> {
        let mut variables = written.descendants().filter_map(|expr| match &expr.kind {
            syntax::ExprKind::Variable(name) => self.find_variable(name, expr.span).ok(),
            syntax::ExprKind::Name(name) => {
                let LetState::Lowered(value) = &self.names.lets[self.written.find_let(name)?] else { return None };
                self.ir.origin(value)
            }
            _ => None,
        });
        variables.next().filter(|first| variables.all(|other| other == *first))
    }

    /// What a cast cannot change. C must never be able to write to PHP's own bytes, nor jump into data.
    pub fn check_pointer(&mut self, value: &Expr, to: &Type, written: &syntax::Expr) -> Checked<()> {
        if to.callback().is_some() && value.ty.callback().is_none() {
            self.ir.claim(value, written.span, ClaimKind::Function);
        }
        let is_borrowed = self.ir.provided(value).is_some_and(|provided| {
            matches!(provided.provision, Provision::Text(_)) && !self.ir.body.memory[provided.memory].is_writable
        });
        if is_borrowed && self.stage == Stage::Before && to.pointee().is_some_and(|pointee| !pointee.is_const) {
            let message =
                format!("`{}` is PHP's own string, which C must not get as a `{to}`", self.text(written.span));
            return Err(error(written.span, message).help("pass the `$variable` here, and C gets a copy").into());
        }
        Ok(())
    }

    pub fn mismatch(&self, span: Span, found: &str, slot: &Slot) -> Diagnostic {
        let expected = slot.ty.as_ref().map_or("a C value".into(), |ty| format!("`{ty}`"));
        let role = slot.name.as_ref().map(|name| format!(" for the parameter `{name}`")).unwrap_or_default();
        slot.note.iter().fold(error(span, format!("expected {expected}{role}, found {found}")), |mismatch, note| {
            mismatch.note(note)
        })
    }
}
