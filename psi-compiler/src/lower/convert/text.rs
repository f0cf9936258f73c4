//! PHP strings for C's pointers: what is checked, and when C gets a copy.

use psi_clang::{Kind, Type};

use crate::ir::{Expr, Provision, Text, VariableId, types};
use crate::items::{Checked, Slot};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Qualifier};

impl Lowering<'_, '_> {
    pub fn text_of(&self, variable: VariableId, written: &syntax::Expr, ends_at_nul: bool) -> Text {
        let nullable = self.ir.body.variables[variable].null_is_null();
        let refuses_nul = ends_at_nul && !written.has(Qualifier::Binary);
        Text { variable, nullable, is_path: false, least: 0, refuses_nul, least_without_length: 0 }
    }

    pub fn string(
        &mut self,
        variable: VariableId,
        written: &syntax::Expr,
        slot: &Slot,
        is_path: bool,
    ) -> Checked<Expr> {
        let ty = slot.ty.clone().unwrap_or_else(|| types::c_string(true));
        let Some(pointee) = ty.pointee().filter(|_| takes_bytes(&ty)) else {
            return Err(self.mismatch(written.span, "a string", slot).into());
        };
        // C may read all of an array parameter, and at least one whole value behind any other pointer.
        let whole = self.items.layout_of(pointee).map_or(0, |layout| layout.size);
        let (least, least_without_length) = match slot.array.flatten().filter(|_| !pointee.is_char()) {
            Some(length) => (whole.saturating_mul(length), 0),
            None => (0, if whole > 1 { whole } else { 0 }),
        };
        let text = Text { is_path, least, least_without_length, ..self.text_of(variable, written, ty.is_c_string()) };
        Ok(self.ir.provide_in(self.ir.region, !pointee.is_const, &ty, Provision::Text(text)))
    }
}

/// Whether this points to data that a string's bytes can be. Pointers cannot come from a script.
pub fn takes_bytes(ty: &Type) -> bool {
    ty.pointee().is_some_and(|pointee| !matches!(pointee.kind, Kind::Pointer(_) | Kind::Function(_)))
}
