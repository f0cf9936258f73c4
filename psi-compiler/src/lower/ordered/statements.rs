//! Blocks, and the statements that need no file of their own.

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::lower::convert::Want;
use crate::lower::lowering::Lowering;
use crate::lower::names::Scope;
use crate::lower::state::Exit;
use crate::syntax::{self, Block, ExprKind as Syntax, Instruction, InstructionKind};

impl Lowering<'_, '_> {
    /// Its steps, and whether a path gets to its end. Each statement is lowered by itself, so that one build reports all.
    pub fn block(&mut self, block: &Block) -> (Vec<Step>, bool) {
        let (cleanups, assigned) = (self.names.cleanups.len(), self.names.assigned.len());
        let lowered = self.nested(|this| {
            this.names.scopes.push(Scope::Values(Vec::new()));
            let (mut steps, mut goes_on) = (Vec::new(), true);
            for instruction in &block.instructions {
                goes_on &= this.instruction(instruction, &mut steps);
            }
            (steps, goes_on)
        });
        self.names.cleanups.truncate(cleanups);
        self.names.assigned.truncate(assigned);
        lowered
    }

    /// Whether a path gets past it.
    fn instruction(&mut self, Instruction { kind, span }: &Instruction, steps: &mut Vec<Step>) -> bool {
        let mut add = |this: &mut Self, lower: &dyn Fn(&mut Self) -> Checked<Vec<Step>>| {
            steps.extend(this.attempt(lower).into_iter().flatten())
        };
        match kind {
            InstructionKind::Declare(declarator, value) => {
                self.declaring(&declarator.name, |this| this.declare(declarator, value.as_ref(), steps))
            }
            InstructionKind::Let(name, value) => self.declaring(name, |this| this.declare_let(name, value, steps)),
            InstructionKind::Evaluate(expr) => {
                add(self, &|this| this.expression_statement(expr));
                self.note_assignment(expr);
                return self.can_finish(expr);
            }
            InstructionKind::Block(block) => {
                let (own, goes_on) = self.block(block);
                steps.push(Step::Block(own));
                return goes_on;
            }
            InstructionKind::If { condition, then, otherwise } => {
                let condition = self.attempt(|this| this.condition(condition)).unwrap_or(Expr::int(0));
                let (then, then_goes_on) = self.block(then);
                let (otherwise, goes_on) = otherwise.as_ref().map_or((Vec::new(), true), |block| self.block(block));
                steps.push(Step::If { condition, then, otherwise });
                return then_goes_on || goes_on;
            }
            InstructionKind::Loop { condition, next, body } => {
                return self.repeat_while(condition.as_ref(), next, body, steps);
            }
            InstructionKind::Foreach { array, key, value, body } => {
                add(self, &|this| this.foreach(array, [key.as_ref(), Some(value)], body))
            }
            InstructionKind::Defer { cleanup, is_undo } => steps.push(self.defer(cleanup, *is_undo)),
            InstructionKind::Yield { key, value } => add(self, &|this| this.r#yield(key.as_ref(), value, *span)),
            InstructionKind::Break | InstructionKind::Continue => {
                let jump = if matches!(kind, InstructionKind::Break) { Jump::Break } else { Jump::Continue };
                add(self, &|this| this.jump(jump, *span));
                return false;
            }
            InstructionKind::Return(value) => {
                add(self, &|this| this.r#return(value.as_ref(), *span));
                return false;
            }
        }
        true
    }

    /// Whether evaluating it can end in any other way than by throwing, or in a call such as `abort()`.
    fn can_finish(&self, expr: &syntax::Expr) -> bool {
        match &expr.kind {
            Syntax::Throw(_) => false,
            Syntax::Conditional(_) | Syntax::Match(_) => expr.branches().into_iter().any(|arm| self.can_finish(arm)),
            Syntax::Call(syntax::Call { name, builtin: None, .. }) => {
                let is_hidden = self.items.privates.contains_key(&name.text) || self.names.has_local(&name.text);
                is_hidden || self.items.facts.functions.get(&name.text).is_none_or(|function| !function.never_returns)
            }
            _ => true,
        }
    }

    pub(super) fn expression_statement(&mut self, expr: &syntax::Expr) -> Checked<Vec<Step>> {
        let steps = self.effect(expr)?;
        self.check_has_effect(expr).map(|()| steps)
    }

    /// An expression whose value is not needed.
    pub fn effect(&mut self, expr: &syntax::Expr) -> Checked<Vec<Step>> {
        if let Some(transfer) = self.transfer(expr)? {
            return Ok(vec![transfer]);
        }
        if let Some(steps) = self.checked_assignment(expr)? {
            return Ok(steps);
        }
        if let Some(step) = self.dropped_handle(expr)? {
            return Ok(vec![step]);
        }
        Ok(match &expr.kind {
            Syntax::Throw(throw) => vec![self.throw(throw)?],
            Syntax::Conditional(parts) => {
                let condition = self.condition(&parts[0])?;
                vec![Step::If { condition, then: self.effect(&parts[1])?, otherwise: self.effect(&parts[2])? }]
            }
            Syntax::Match(choice) => {
                let (steps, arms) = self.with_arms(choice, expr.span, Self::effect)?;
                [steps, arms].concat()
            }
            Syntax::Assign(_) | Syntax::Update(..) if self.is_php(expr) => vec![self.change(expr)?],
            _ if self.is_php(expr) => self.php_value(expr)?.0,
            _ => vec![Step::Evaluate(self.operand(expr)?)],
        })
    }

    fn refuse_in_cleanup(&mut self, what: &str, span: Span) -> Checked<()> {
        let Some(keyword) = self.body().context.cleanup else { return Ok(()) };
        let help = format!("the statement of `{keyword}` always runs to its end; put what may be skipped in an `if`");
        Err(error(span, format!("`{what}` cannot leave `{keyword}`")).help(help).into())
    }

    fn jump(&mut self, jump: Jump, span: Span) -> Checked<Vec<Step>> {
        let keyword = self.text(span);
        if !self.body().context.is_in_loop {
            self.refuse_in_cleanup(&keyword, span)?;
            return Err(error(span, format!("`{keyword}` is outside any loop"))
                .help("to end the body, use `return`")
                .into());
        }
        self.body().has_break |= jump == Jump::Break;
        Ok(vec![Step::Jump(jump)])
    }

    fn r#return(&mut self, value: Option<&syntax::Expr>, span: Span) -> Checked<Vec<Step>> {
        self.refuse_in_cleanup("return", span)?;
        let needs = |ty: String| {
            Err(error(span, format!("this `return` has no value, but the result is `{ty}`")).help("give it one").into())
        };
        let mut steps = match (self.body().exit.clone(), value) {
            (Exit::Generator, Some(value)) => {
                return Err(error(value.span, "a generator's `return` has no value")
                    .help("`yield` it, and then write `return;`")
                    .into());
            }
            (Exit::Function, None) if self.signature.result.ty != PhpType::Void => {
                return needs(self.signature.result.to_string());
            }
            (Exit::Callback(ty, _), None) if !ty.is_void() => return needs(ty.to_string()),
            (_, None) => Vec::new(),
            (Exit::Function, Some(value)) if self.signature.result.ty == PhpType::Void => {
                self.check_nothing_is_returned(value)?;
                match value.is_result() {
                    true => vec![self.output(value, &Want::result(&self.signature.result))?],
                    false => self.effect(value)?,
                }
            }
            (Exit::Function, Some(value)) if self.has_unmade_result() => vec![self.make_result(value)?],
            (Exit::Function, Some(value)) => vec![self.output(value, &Want::result(&self.signature.result))?],
            (Exit::Callback(ty, _), Some(value)) if ty.is_void() => {
                self.check_nothing_is_returned(value)?;
                self.effect(value)?
            }
            (Exit::Callback(ty, region), Some(written)) => {
                let value = self.value(written, &Slot::of(&ty))?;
                self.ir.claim(
                    &value,
                    written.span,
                    ClaimKind::Assigned { address: None, target: span, lent_for: Some(region) },
                );
                vec![Step::Return(value)]
            }
        };
        steps.push(Step::Jump(Jump::Return));
        Ok(steps)
    }

    fn r#yield(&mut self, key: Option<&syntax::Expr>, value: &syntax::Expr, span: Span) -> Checked<Vec<Step>> {
        match self.body().exit {
            Exit::Generator => self.refuse_in_cleanup("yield", span)?,
            Exit::Function => {
                let wrong =
                    error(span, format!("`yield` needs the return type `Iterator`, not `{}`", self.signature.result));
                return Err(wrong.help("a generator is a function or a method that returns `Iterator`").into());
            }
            Exit::Callback(..) => {
                let help = "collect the values in an array, and `yield` them once C has returned";
                return Err(error(span, "a callback cannot `yield`, since C is waiting for it").help(help).into());
            }
        }
        let mut values = Values::default();
        self.add_key(&mut values, key)?;
        self.add_value(&mut values, value, Want::anything)?;
        Ok(vec![Step::Yield(Some(values))])
    }
}
