//! From one C type to another.

use psi_clang::{Integer, Kind, Type};

use super::Checked;
use super::context::{Context, LetState, Memory};
use super::externs::{Slot, decayed};
use super::pointer::compatible;
use crate::base::{Diagnostic, Span, error};
use crate::model::{Blame, Expr, ExprKind, Read, VariableId, types};
use crate::syntax;

/// As a cast does, worked out now for a constant.
pub(super) fn cast(value: Expr, to: &Type) -> Expr {
    let kind = match (&value.kind, &to.kind) {
        (ExprKind::Int(number), Kind::Bool) => ExprKind::Int((*number != 0).into()),
        (ExprKind::Int(number), Kind::Integer(Integer { bits, signed, .. })) => {
            let top_aligned = number << (128 - bits);
            ExprKind::Int(if *signed {
                top_aligned >> (128 - bits)
            } else {
                (top_aligned.cast_unsigned() >> (128 - bits)).cast_signed()
            })
        }
        (ExprKind::Int(number), Kind::Pointer(_)) => ExprKind::Int(*number),
        (ExprKind::Int(number), Kind::Double) => ExprKind::Float(*number as f64),
        _ if to.is_number() && !to.is_byte() && types::identity(&value.ty) == types::identity(to) => value.kind,
        _ => ExprKind::Cast(Box::new(value)),
    };
    Expr::new(to.clone(), kind)
}

fn range(ty: &Type, width: Option<u32>) -> (i128, i128) {
    let integer = ty.integer().unwrap_or(Integer { bits: 1, signed: false, is_char: false });
    let integer = Integer { bits: width.unwrap_or(integer.bits), ..integer };
    (integer.min(), integer.max())
}

impl Context<'_, '_> {
    /// Converts to the slot's type, if it has one. Only a cast narrows without a range check.
    pub fn convert(&mut self, value: Expr, slot: &Slot, written: &syntax::Expr) -> Checked<Expr> {
        let Some(to) = &slot.ty else { return Ok(value) };
        let from = decayed(value.ty.clone());
        if from.is_number() && to.is_number() {
            return self.narrow(value, to, None, written);
        }
        let is_same_record = from.is_record() && types::identity(&from) == types::identity(to);
        if to.is_void() || is_same_record || compatible(&from, to) || (to.is_pointer() && value.constant() == Some(0)) {
            self.check_writable(&value, to, written)?;
            return Ok(cast(value, to));
        }
        if from.is_pointer() && matches!(to.kind, Kind::Bool) {
            return Ok(cast(value, to));
        }
        let found = match value.kind {
            ExprKind::Int(0) if from.is_pointer() => "`NULL`".into(),
            ExprKind::Int(_) if types::is_exact(&from) => "an integer".into(),
            _ => format!("`{from}`"),
        };
        let mismatch = self.mismatch(written.span, &found, slot);
        Err(match to.pointee() {
            Some(pointee)
                if pointee.is_number() && from.is_number() || types::identity(pointee) == types::identity(&from) =>
            {
                mismatch.help(format!("to pass its address, write `&{}`", self.text(written.span)))
            }
            _ if from.is_c_string() && to.is_number() => mismatch,
            _ if from.pointee().is_some_and(|pointee| {
                types::identity(pointee) == types::identity(to) || pointee.is_number() && to.is_number()
            }) =>
            {
                mismatch.help(format!("to pass what it points to, write `*{}`", self.text(written.span)))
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
        let (least, most) = range(to, width);
        let always_fits = match (value.constant(), &value.kind) {
            _ if to.is_floating() => {
                !matches!(to.kind, Kind::Float) || !matches!(value.ty.kind, Kind::Double | Kind::LongDouble { .. })
            }
            (Some(number), _) if !(least..=most).contains(&number) => {
                let help = format!("to wrap it on purpose, cast it: `({to}) {}`", self.text(written.span));
                return Err(error(written.span, format!("{number} does not fit in `{to}`")).help(help).into());
            }
            (Some(_), _) => true,
            (_, ExprKind::Read(_, Read::Length | Read::Count { .. })) => most >= i64::MAX.into(),
            _ => value.ty.is_integral() && least <= range(&value.ty, None).0 && range(&value.ty, None).1 <= most,
        };
        let is_small_constant =
            matches!(value.kind, ExprKind::Float(number) if to.is_floating() && (number as f32).is_finite());
        if always_fits || is_small_constant {
            return Ok(cast(value, to));
        }
        let (is_computed, blame) = (types::is_exact(&value.ty), self.blame(&value, written));
        Ok(Expr::new(to.clone(), ExprKind::Narrow { value: Box::new(value), width, is_computed, blame }))
    }

    pub fn blame(&self, value: &Expr, written: &syntax::Expr) -> Blame {
        match &value.kind {
            ExprKind::Read(variable, Read::Int | Read::Float) => Blame { variable: Some(*variable), subject: None },
            ExprKind::Cast(inner) if types::is_exact(&value.ty) => self.blame(inner, written),
            _ => Blame { variable: self.sole_variable(written), subject: Some(self.text(written.span)) },
        }
    }

    /// The one PHP value that an expression depends on, if there is just one.
    pub fn sole_variable(&self, written: &syntax::Expr) -> Option<VariableId> {
        let mut variables = written.descendants().filter_map(|expr| match &expr.kind {
            syntax::ExprKind::Variable(name) => self.find_variable(name, expr.span).ok(),
            syntax::ExprKind::Name(name) => match &self.lets[self.find_let(name)?].state {
                LetState::Checked(Expr { kind: ExprKind::Local(local), .. }) => self.locals[*local].origin,
                _ => None,
            },
            _ => None,
        });
        variables.next().filter(|first| variables.all(|other| other == *first))
    }

    /// C must never be able to write to PHP's own bytes.
    pub fn check_writable(&self, value: &Expr, to: &Type, written: &syntax::Expr) -> Checked<()> {
        if self.stage == super::context::Stage::Before
            && self.memory(value) == (Memory::PhpString { is_copy: false })
            && to.pointee().is_some_and(|pointee| !pointee.is_const)
        {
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
