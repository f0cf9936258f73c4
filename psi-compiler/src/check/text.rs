//! PHP strings for C's pointers: what is checked, and when C gets a copy.

use psi_clang::{Kind, Type};

use super::Checked;
use super::context::{Context, Stage};
use super::externs::Slot;
use crate::model::{Expr, ExprKind, Lifetime, Source, Text, VariableId, types};
use crate::syntax::{self, Qualifier};

impl Context<'_, '_> {
    pub fn text_of(&mut self, variable: VariableId, written: &syntax::Expr, refuses_nul: bool) -> Text {
        let info = &mut self.body.variables[variable];
        info.becomes_text = true;
        let refuses_nul = refuses_nul && !written.has(Qualifier::Binary) && !self.measured.contains(&info.name);
        let nullable = info.hint.nullable && !matches!(info.source, Source::Reference(_));
        Text { variable, nullable, refuses_nul, is_path: false, least: 0 }
    }

    pub fn string(
        &mut self,
        variable: VariableId,
        written: &syntax::Expr,
        slot: &Slot,
        is_path: bool,
        owner: Option<VariableId>,
    ) -> Checked<Expr> {
        let ty = slot.ty.clone().unwrap_or_else(|| types::c_string(true));
        let Some(pointee) = ty.pointee().filter(|_| takes_bytes(&ty)) else {
            return Err(self.mismatch(written.span, "a string", slot).into());
        };
        let mut text = self.text_of(variable, written, ty.is_c_string());
        text.is_path = is_path;
        // C may read all of an array parameter, and at least one whole value behind any other pointer.
        let whole = self.checker.layout_of(pointee).map_or(0, |layout| layout.size);
        let is_measured = self.measured.contains(&self.body.variables[variable].name);
        text.least = match slot.array.flatten() {
            Some(length) if !pointee.is_char() => whole.saturating_mul(length),
            _ if whole > 1 && !is_measured => whole,
            _ => 0,
        };
        // A callback's result is gone when the callback returns.
        let writable = !pointee.is_const
            || self.body.variables[variable].source == Source::Element && matches!(self.stage, Stage::Callback { .. });
        let lifetime = owner.map_or(if writable { Lifetime::Copied } else { Lifetime::Borrowed }, |owner| {
            Lifetime::Kept { owner, writable }
        });
        Ok(Expr::new(ty, ExprKind::String(text, lifetime)))
    }
}

/// Whether this points to data that a string's bytes can be. Pointers cannot come from a script.
pub(super) fn takes_bytes(ty: &Type) -> bool {
    ty.pointee().is_some_and(|pointee| !matches!(pointee.kind, Kind::Pointer(_) | Kind::Function(_)))
}
