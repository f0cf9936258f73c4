//! The `check` that follows a call. At most its condition is lowered here: the rest is a private function.

use std::rc::Rc;

use super::lowering::Lowering;
use crate::ir::*;
use crate::items::{Callee, Check, Checked};
use crate::syntax::{self, Call, ExprKind as Syntax};

impl Lowering<'_, '_> {
    /// The check that follows this call, and where each of its values comes from.
    pub fn check_after(&self, callee: &Callee) -> Option<(Rc<Check>, Vec<Option<usize>>)> {
        self.items.check_for(&callee.name.text).filter(|_| callee.is_checked && callee.pointer.is_none())
    }

    /// The arguments and the result are locals or constants.
    pub fn check(&mut self, callee: &Callee, arguments: &[Expr], result: &Expr) -> Checked<Vec<Step>> {
        let Some((check, sources)) = self.check_after(callee) else { return Ok(Vec::new()) };
        let values: Vec<_> =
            sources.iter().map(|source| source.map_or(result, |index| &arguments[index]).clone()).collect();
        // C may have freed a handle that it took.
        let is_taken = |value: &Expr| matches!(self.ir.provision(value), Some(Provision::Handle(_, Some(_))));
        if values.iter().any(is_taken) {
            return Ok(Vec::new());
        }
        let (check, span) = (&check.written, callee.name.span);
        let names = check.parameters.iter().map(|parameter| parameter.name.text.clone());
        self.inlined(names.zip(values).collect(), Vec::new(), |this| {
            let Some((guard, _)) = check.guarded().filter(|(guard, _)| !this.would_raise_failure(guard)) else {
                return Ok(vec![Step::Block(this.effect(&check.call(check.function_name(), span))?)]);
            };
            // An ordered call would first raise a callback's failure, but only an ordered body has its own `errno`.
            let guard =
                if reads_errno(guard) { this.condition(guard)? } else { this.unordered(|this| this.condition(guard))? };
            Ok(vec![Step::only_if(guard, this.effect(&check.call(check.action_name(), span))?)])
        })
    }

    /// Whether this guard, lowered in place, would raise a callback's failure before the body has seen to what C did.
    fn would_raise_failure(&self, guard: &syntax::Expr) -> bool {
        let raises = |part: &syntax::Expr| match &part.kind {
            _ if self.items.is_private_call(part) => true,
            Syntax::Call(_) | Syntax::Indirect(..) => reads_errno(guard),
            _ => false,
        };
        self.is_ordered() && guard.descendants().any(raises)
    }

    /// `place = f(…);` stores the result before it is checked, so that a cleanup of `place` sees it.
    pub fn checked_assignment(&mut self, statement: &syntax::Expr) -> Checked<Option<Vec<Step>>> {
        let Syntax::Assign(parts) = &statement.kind else { return Ok(None) };
        let [target, value] = &**parts;
        let may_be_checked = |call: &Call| call.builtin.is_none() && self.items.check_for(&call.name.text).is_some();
        if !self.is_ordered()
            || !value.as_call().is_some_and(may_be_checked)
            || self.is_php(statement)
            || self.is_php(value)
        {
            return Ok(None);
        }
        let (callee, function, arguments) = self.find_callee(value)?;
        let (mut steps, result, check) = self.call_and_check((&callee, function), arguments, value.span)?;
        steps.push(Step::Evaluate(
            self.naming(result, value.span, |this, result| this.assign(&[target.clone(), result.clone()]))?,
        ));
        Ok(Some([steps, check].concat()))
    }
}

fn reads_errno(guard: &syntax::Expr) -> bool {
    guard.descendants().any(|part| part.as_name() == Some("errno"))
}
