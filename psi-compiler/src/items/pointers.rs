//! What the text of a private function says that it does with its pointer parameters.

use psi_clang::Type;

use super::checker::StoredParameter;
use crate::base::Span;
use crate::syntax::{self, ExprKind as Syntax, InstructionKind, Name, ToPhp};

pub struct Pointers<'a> {
    pub parameters: &'a [(usize, Name, Type)],
    pub body: &'a syntax::Impl,
}

impl Pointers<'_> {
    fn exprs(&self) -> impl Iterator<Item = &syntax::Expr> {
        self.body.statements.iter().flat_map(syntax::Statement::exprs).flat_map(syntax::Expr::descendants)
    }

    fn position(&self, expr: &syntax::Expr) -> Option<usize> {
        let name = expr.without_casts().as_name()?;
        self.parameters.iter().position(|(_, own, ty)| own.text == name && ty.is_pointer())
    }

    pub fn stores(&self) -> Vec<StoredParameter> {
        let store = |expr: &syntax::Expr| {
            let Syntax::Assign(parts) = &expr.kind else { return None };
            let [target, value] = &**parts;
            let holder =
                target.descendants().find_map(|part| self.position(part)).filter(|_| target.as_name().is_none())?;
            Some(StoredParameter { value: self.position(value)?, holder, target: target.span })
        };
        let is_cleared = |store: &StoredParameter| self.assignments_to(store.target) > 1;
        self.exprs().filter_map(store).filter(|store| !is_cleared(store)).collect()
    }

    /// A second one may well put back what was there.
    fn assignments_to(&self, target: Span) -> usize {
        let targets = || self.exprs().filter_map(syntax::Expr::target);
        targets().find(|own| own.span == target).map_or(0, |own| targets().filter(|other| other.is_like(own)).count())
    }

    pub fn adopted(&self, returns_handle: bool) -> Vec<usize> {
        let converted = self.exprs().filter_map(|expr| match expr.as_to_php()? {
            (ToPhp::Object, [pointer, ..]) => Some(pointer),
            _ => None,
        });
        let returned =
            self.body.ordered().into_iter().flat_map(|block| block.all_instructions()).filter_map(|instruction| {
                match &instruction.kind {
                    InstructionKind::Return(result) if returns_handle => result.as_ref(),
                    _ => None,
                }
            });
        converted.chain(returned).filter_map(|pointer| self.position(pointer)).collect()
    }
}
