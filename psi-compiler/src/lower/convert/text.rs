//! PHP strings for C's pointers: what is checked, and when C gets a copy.

use psi_clang::{Kind, Type};

use crate::base::{Span, Topic, error};
use crate::ir::{Expr, Provision, Region, Text, VariableId, types};
use crate::items::{Checked, Slot, Stop};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Qualifier};

impl Lowering<'_, '_> {
    pub fn text_of(&self, variable: VariableId, written: &syntax::Expr, ends_at_nul: bool) -> Text {
        let nullable = self.ir.body.variables[variable].null_is_null();
        let refuses_nul = ends_at_nul && !written.has(Qualifier::Binary);
        Text {
            variable,
            nullable,
            is_path: false,
            is_kept: false,
            is_brief: false,
            least: 0,
            refuses_nul,
            least_without_length: 0,
        }
    }

    /// A `$variable` without `strval`.
    pub fn bare_string(&mut self, variable: VariableId, written: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        let Some((ty, bits)) = slot.ty.as_ref().and_then(|ty| Some((ty, types::wide_bits(ty)?))) else {
            return self.string(variable, written, slot, false);
        };
        if self.is_ordered() {
            let text = self.text_of(variable, written, true);
            return Ok(self.ir.provide_in(self.region_of_text(variable), false, ty, Provision::Wide(text, bits)));
        }
        let name = self.text(written.span);
        let raw = error(written.span, format!("C gets the bytes of `{name}` for this `{ty}`, and not its characters"));
        self.items.sink.warn(
            Topic::WideString,
            raw.help(format!(
                "to convert it from UTF-8, make the body `do {{ … }}`; for the bytes, write `strval({name})`"
            )),
        );
        self.string(variable, written, slot, false)
    }

    pub fn wide_literal(&mut self, bytes: &[u8], slot: &Slot, span: Span) -> Checked<Expr> {
        let (ty, bits) =
            slot.ty.as_ref().and_then(|ty| Some((types::decayed(ty), types::wide_bits(ty)?))).ok_or(Stop::Silent)?;
        let text =
            str::from_utf8(bytes).map_err(|_| error(span, format!("a string for `{ty}` must be valid UTF-8")))?;
        let units = match bits {
            16 => text.encode_utf16().chain([0]).flat_map(u16::to_ne_bytes).collect(),
            _ => text.chars().map(u32::from).chain([0]).flat_map(u32::to_ne_bytes).collect(),
        };
        // Unlike a plain literal, a copy that C may write to is aligned.
        Ok(self.ir.provide_in(Region::Process, true, &ty, Provision::Literal(units)))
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
        Ok(self.ir.provide_in(self.region_of_text(variable), !pointee.is_const, &ty, Provision::Text(text)))
    }

    /// A slot sees to its own string, which therefore needs nothing to make it last.
    pub fn region_of_text(&self, variable: VariableId) -> Region {
        let is_in_slot = self.ir.body.variables[variable].is_in_slot() && self.ir.region.is_transient();
        if is_in_slot { Region::Process } else { self.ir.region }
    }
}

/// Whether this points to data that a string's bytes can be. Pointers cannot come from a script.
pub fn takes_bytes(ty: &Type) -> bool {
    ty.pointee().is_some_and(|pointee| !matches!(pointee.kind, Kind::Pointer(_) | Kind::Function(_)))
}
