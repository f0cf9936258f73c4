//! Arithmetic on the values of an ordered body that only the run can tell to be ints or floats.

use super::fold;
use super::lowering::Lowering;
use crate::ir::*;
use crate::items::Checked;
use crate::syntax::{self, Arithmetic, BinaryOp, ExprKind as Syntax, TypeTest, UnaryOp};

/// The operands, if the operator takes floats as well as ints.
fn operands(expr: &mut syntax::Expr) -> &mut [syntax::Expr] {
    use Arithmetic::{Add, Divide, Multiply, Subtract};
    match &mut expr.kind {
        Syntax::Binary(BinaryOp::Arithmetic(Add | Subtract | Multiply | Divide) | BinaryOp::Compare(_), both) => {
            &mut both[..]
        }
        Syntax::Unary(UnaryOp::Minus | UnaryOp::Plus, operand) => std::slice::from_mut(operand),
        _ => &mut [],
    }
}

/// Those of a formula, from left to right. A comparison within it is one of them.
fn terms(formula: &mut syntax::Expr) -> Vec<&mut syntax::Expr> {
    let is_term = |operand: &mut syntax::Expr| {
        matches!(operand.kind, Syntax::Binary(BinaryOp::Compare(_), _)) || operands(operand).is_empty()
    };
    operands(formula)
        .iter_mut()
        .flat_map(|operand| if is_term(operand) { vec![operand] } else { terms(operand) })
        .collect()
}

impl Lowering<'_, '_> {
    /// Where a formula has such terms, `lower` gets a choice: in floats if any of them is one, and otherwise in ints.
    pub fn with_number_types<T>(
        &mut self,
        formula: &syntax::Expr,
        lower: impl FnOnce(&mut Self, &syntax::Expr) -> Checked<T>,
    ) -> Checked<Option<(Vec<Step>, T)>> {
        if !self.is_ordered() || !matches!(formula.kind, Syntax::Binary(..) | Syntax::Unary(..)) {
            return Ok(None);
        }
        let mut in_ints = formula.clone();
        // A term that assigns could change a local that another has yet to read.
        let assigns = formula.descendants().any(|part| part.target().is_some_and(|target| self.is_php(target)));
        if assigns || !terms(&mut in_ints).iter().any(|term| self.may_be_either(term)) {
            return Ok(None);
        }
        let (mut in_floats, mut steps, mut tests) = (formula.clone(), Vec::new(), Vec::new());
        self.nested(|this| {
            let mut has_pointer = false;
            for (int, float) in terms(&mut in_ints).into_iter().zip(terms(&mut in_floats)) {
                let [own, as_float] = this.term(int, &mut steps, &mut tests)?;
                has_pointer |= !own.ty.is_number();
                (*int, *float) = (this.named(own, int.span), this.named(as_float, float.span));
            }
            let choice = match tests.into_iter().reduce(fold::or).filter(|_| !has_pointer) {
                Some(has_float) => {
                    let parts = [this.named(has_float, formula.span), in_floats, in_ints];
                    syntax::Expr { kind: Syntax::Conditional(Box::new(parts)), span: formula.span }
                }
                None => in_ints,
            };
            Ok(Some((steps, lower(this, &choice)?)))
        })
    }

    /// Evaluates it, and gives its value for a formula in ints and for one in floats.
    fn term(&mut self, term: &syntax::Expr, steps: &mut Vec<Step>, tests: &mut Vec<Expr>) -> Checked<[Expr; 2]> {
        let value = if self.may_be_either(term) {
            let (more, variable) = self.php_value(term)?;
            steps.extend(more);
            if self.ir.body.variables[variable].adapts() {
                tests.push(Expr::read(variable, Read::Is(TypeTest::Float)));
                return Ok([Read::Int, Read::Float].map(|read| Expr::read(variable, read)));
            }
            self.naming_variable(variable, term, Self::operand)?
        } else {
            self.operand(term)?
        };
        let value = self.ir.define(value, steps);
        Ok([value.clone(), value])
    }

    fn may_be_either(&self, term: &syntax::Expr) -> bool {
        match term.as_variable() {
            Some(name) => {
                self.find_variable(name, term.span).is_ok_and(|variable| self.ir.body.variables[variable].adapts())
            }
            None => self.is_php(term),
        }
    }
}
