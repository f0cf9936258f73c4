//! `while`, `for` and `foreach`.

use std::mem;

use crate::base::error;
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::load;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Block, ExprKind as Syntax, Name};

impl Lowering<'_, '_> {
    /// Whether a path gets past it.
    pub fn repeat_while(
        &mut self,
        condition: Option<&syntax::Expr>,
        next: &[syntax::Expr],
        body: &Block,
        steps: &mut Vec<Step>,
    ) -> bool {
        // `continue` ends a pass, so what comes between two passes begins the second.
        let has_begun = next.first().map(|first| self.flag(first.span));
        let mut is_endless = true;
        let (pass, has_break) = self.r#loop(PassKind::Loop, body, |this| {
            let mut steps = Vec::new();
            if let Some(has_begun) = has_begun {
                let next = next
                    .iter()
                    .flat_map(|expr| this.attempt(|this| this.expression_statement(expr)))
                    .flatten()
                    .collect();
                steps
                    .extend([Step::only_if(load(has_begun.clone(), &types::boolean()), next), Self::raise(&has_begun)]);
            }
            if let Some(condition) = condition.and_then(|condition| this.attempt(|this| this.condition(condition))) {
                is_endless = condition.constant().is_some_and(|truth| truth != 0);
                steps.extend((!is_endless).then(|| Step::only_if(condition.negated(), vec![Step::Jump(Jump::Break)])));
            }
            steps
        });
        steps.push(pass);
        has_break || !is_endless
    }

    /// `names` are those of the key and the value.
    pub fn foreach(&mut self, written: &syntax::Expr, names: [Option<&Name>; 2], body: &Block) -> Checked<Vec<Step>> {
        if !self.is_php(written) {
            let help = "over C's memory, count with `for (size_t i = 0; i < n; i++)`";
            return Err(error(written.span, "`foreach` takes a PHP array").help(help).into());
        }
        let (mut steps, variable) = self.php_value(written)?;
        if !matches!(self.ir.body.variables[variable].hint.ty, PhpType::Array | PhpType::Mixed) {
            return Err(
                error(written.span, format!("`foreach` takes an array, not {}", self.describe(variable))).into()
            );
        }
        let source = ArraySource { variable, casts: false };
        let array = self.ir.body.arrays.push(source);
        let [key_name, value_name] = names.map(|name| name.map_or("key", |name| &name.text));
        let value = self.nested(|this| this.element_of(source, value_name, "[]", false));
        let key =
            self.step_variable(names[0].map_or(written.span, |name| name.span), Hint::of(PhpType::Mixed), Rule::Weak);
        let memo = self.ir.depth.map(|depth| Remembered::InPass(depth + 1));
        self.ir.body.variables[key] = Variable {
            name: key_name.into(),
            path: format!("${key_name}"),
            memo,
            ..self.ir.body.variables[key].clone()
        };
        let (pass, _) = self.r#loop(PassKind::Foreach(array, [key, value]), body, |this| {
            let named = names.into_iter().zip([key, value]).filter_map(|(name, variable)| Some((name?, variable)));
            named.filter_map(|(name, variable)| this.name_entry(name, variable)).collect()
        });
        steps.extend([Step::Open(array, None), pass]);
        Ok(steps)
    }

    /// A name that the body assigns anywhere is a local, which each pass assigns too.
    fn name_entry(&mut self, name: &Name, variable: VariableId) -> Option<Step> {
        if name.text != "this" && !self.body().assigned.contains(&name.text) {
            self.names.variables.push((name.text.clone(), variable));
            return None;
        }
        let target = syntax::Expr::variable(&name.text, name.span);
        self.attempt(|this| {
            this.naming_variable(variable, &target, |this, entry| {
                this.change(&syntax::Expr {
                    kind: Syntax::Assign(Box::new([target.clone(), entry.clone()])),
                    span: name.span,
                })
            })
        })
    }

    /// The loop, and whether it has a `break`.
    fn r#loop(&mut self, kind: PassKind, body: &Block, begin: impl FnOnce(&mut Self) -> Vec<Step>) -> (Step, bool) {
        let (context, had_break) = (self.body().context, mem::take(&mut self.body().has_break));
        self.body().context.is_in_loop = true;
        let pass = self.pass(kind, |this| [begin(this), this.block(body).0].concat());
        self.body().context = context;
        (Step::Pass(pass), mem::replace(&mut self.body().has_break, had_break))
    }
}
