//! What a body knows of a vector beyond its pointer: its length.

use crate::base::error;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ToC};

impl Lowering<'_, '_> {
    /// `count($vector)`. `None` for the count of anything else.
    pub fn vector_length(&mut self, written: &syntax::Expr) -> Checked<Option<Expr>> {
        let variable = self.variable(ToC::Count, written)?;
        let ty = self.ir.body.variables[variable].hint.ty.clone();
        match ty.class() {
            Some(class @ ClassRef { id: None, .. }) => {
                let unfit =
                    error(written.span, format!("`count` takes an array or a vector, not {}", self.describe(variable)));
                self.items.expect(class, Expected::IsVector(true), unfit);
            }
            _ if self.items.block.is_vector(&ty) => {}
            _ => return Ok(None),
        }
        Ok(Some(Expr::read(variable, Read::Elements)))
    }

    pub fn is_vector(&self, written: &syntax::Expr) -> bool {
        self.declared_hint(written).is_some_and(|hint| self.items.block.is_vector(&hint.ty))
    }

    /// For a parameter that C declares as an array of numbers with a length.
    pub fn check_of_room(&self, handle: VariableId, slot: &Slot) -> Option<Step> {
        let ty = &self.ir.body.variables[handle].hint.ty;
        let may_be_vector = self.items.block.is_vector(ty) || ty.class().is_none_or(|class| class.id.is_none());
        let element = slot.ty.as_ref()?.pointee().filter(|element| element.is_number() && may_be_vector)?;
        let size = self.items.layout_of(element)?.size.saturating_mul(slot.array.flatten()?);
        Some(Step::Evaluate(Expr::read(handle, Read::HasRoom(size))))
    }
}
