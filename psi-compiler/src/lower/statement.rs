//! A body's statements, each lowered by itself so that one build reports them all.

use super::convert::Want;
use super::lowering::{Lowering, Stage};
use super::names::Decl;
use crate::base::{Span, error};
use crate::expand::Action;
use crate::ir::*;
use crate::items::{Callee, Checked, Stop};
use crate::syntax::{self, Name};

impl Lowering<'_, '_> {
    pub fn actions(&mut self) {
        self.names.decl = self.written.actions.iter().find_map(|action| {
            let Action::Call { callee, .. } = action else { return None };
            Some(Decl { name: callee.name.text.clone(), result: None })
        });
        let mut value = None;
        for action in &self.written.actions {
            if !matches!(action, Action::Defer(_)) {
                self.ir.body.steps.append(&mut self.waiting_check);
            }
            let step = match action {
                Action::Let(id) => {
                    _ = self.let_value(*id, self.written.lets[*id].name.span);
                    None
                }
                Action::Require(condition) => self.attempt(|this| this.assertion(condition, Throw::Precondition)),
                Action::Call { callee, arguments, span, is_binary } => {
                    value = self.attempt(|this| this.call_decl((callee, None), arguments, *span, *is_binary));
                    self.stage = Stage::After;
                    None
                }
                Action::Compute(written) => {
                    value = self.attempt(|this| this.compute(written.as_ref()));
                    self.stage = Stage::After;
                    None
                }
                Action::Defer(pointer) => self.attempt(|this| this.free(pointer)),
                Action::Ensure(condition) => self.attempt(|this| this.assertion(condition, Throw::Postcondition)),
                Action::Throw { throw, condition } => self.throw_if(throw, condition),
                Action::Do(block) => Some(self.impl_body(block)),
                Action::Result { conversion, span } => {
                    self.attempt(|this| this.result(conversion.as_ref(), value.take(), *span))
                }
                Action::Set { variable, result } => {
                    self.attempt(|this| this.written_set(variable, result));
                    None
                }
            };
            self.ir.body.steps.extend(step);
        }
        self.ir.body.steps.extend(self.sets.drain(..).filter_map(|(_, step)| step));
    }

    fn assertion(&mut self, written: &syntax::Expr, failure: fn(String) -> Throw) -> Checked<Step> {
        Ok(Step::only_if(self.condition(written)?.negated(), vec![Step::Throw(failure(self.text(written.span)))]))
    }

    fn throw_if(&mut self, throw: &syntax::Throw, condition: &syntax::Expr) -> Option<Step> {
        let throw = self.attempt(|this| this.throw(throw));
        let condition = self.attempt(|this| this.condition(condition))?;
        Some(Step::only_if(condition, vec![throw?]))
    }

    fn result(&mut self, conversion: Option<&syntax::Expr>, value: Option<Expr>, span: Span) -> Checked<Step> {
        let want = Want::result(&self.signature.result);
        match conversion {
            Some(conversion) => self.output(conversion, &want),
            None => self.implicit_output(value.ok_or(Stop::Silent)?, span, &want),
        }
    }

    /// The index of the by-reference argument with this name.
    pub fn reference(&self, name: &Name) -> Checked<usize> {
        if let Source::Reference(index) = self.ir.body.variables[self.find_variable(&name.text, name.span)?].source {
            return Ok(index);
        }
        let message = format!("`${}` is not passed by reference, so the caller would never see this", name.text);
        Err(error(name.span, message).help(format!("declare it as `&${}`", name.text)).into())
    }

    fn set(&mut self, argument: usize, write: impl FnOnce(&mut Self, &Want) -> Checked<Step>) -> Checked<Step> {
        let want = Want::argument(self.ir.out(), &self.signature.parameters[argument]);
        let step = self.in_region(Region::Call, |this| {
            this.stage = Stage::After;
            write(this, &want)
        })?;
        Ok(Step::Set(Set { argument, reuse: None, out: want.out, body: vec![step], is_last: false }))
    }

    /// It takes the place of the one that `&$x` implies.
    fn written_set(&mut self, name: &Name, result: &syntax::Expr) -> Checked<()> {
        let argument = self.reference(name)?;
        let step = self.set(argument, |this, want| this.output(result, want))?;
        match self.sets.iter_mut().find(|(other, _)| *other == argument) {
            Some((_, place @ None)) => *place = Some(step),
            Some(_) => {
                return Err(error(name.span, format!("`${}` is set twice", name.text))
                    .help("remove one of them")
                    .into());
            }
            None => self.sets.push((argument, Some(step))),
        }
        Ok(())
    }

    /// The `set` that `&$x` implies, unless it is written out.
    pub fn implied_set(&mut self, argument: usize, value: Expr, span: Span) -> Checked<()> {
        let name = &self.signature.parameters[argument].name.text;
        if self.sets.iter().any(|(other, _)| *other == argument) {
            let help = "give each out-parameter an argument of its own";
            return Err(error(span, format!("`&${name}` is passed twice")).help(help).into());
        }
        let is_written = self
            .written
            .actions
            .iter()
            .any(|action| matches!(action, Action::Set { variable, .. } if variable.text == *name));
        let step = (!is_written).then(|| self.set(argument, |this, want| this.implicit_output(value, span, want)));
        self.sets.push((argument, step.transpose()?));
        Ok(())
    }

    /// The call is skipped if its first pointer argument is NULL.
    fn free(&mut self, written: &syntax::Expr) -> Checked<Step> {
        let call = match &written.kind {
            syntax::ExprKind::Call(_) | syntax::ExprKind::Indirect(..) => written.clone(),
            _ => {
                let call = syntax::Call {
                    name: Name::new("free", written.span),
                    builtin: None,
                    is_checked: false,
                    arguments: vec![written.clone()],
                };
                syntax::Expr { kind: syntax::ExprKind::Call(call), span: written.span }
            }
        };
        let (callee, function, written_arguments) = self.find_callee(&call)?;
        let mut arguments = self.nested_arguments(&callee, written_arguments, written.span)?;
        self.claim_freed(&callee, &arguments, written_arguments);
        let mut steps = Vec::new();
        if let Some((pointer, written)) =
            arguments.iter_mut().zip(written_arguments).find(|(value, _)| value.ty.is_pointer())
        {
            *pointer = self.ir.define(self.followed(pointer.clone(), written.span), &mut steps);
        }
        steps.push(Step::Evaluate(self.finish_call((&callee, function), arguments, None)?));
        Ok(Step::defer(vec![Step::until_null(steps)]))
    }

    pub fn claim_freed(&mut self, callee: &Callee, arguments: &[Expr], written: &[syntax::Expr]) {
        let Some((pointer, span)) = arguments
            .iter()
            .zip(written)
            .find(|(value, _)| value.ty.is_pointer())
            .map(|(value, written)| (value, written.span))
        else {
            return;
        };
        // `globfree(&buffer)` frees what a struct points to. A function that takes any memory frees the memory itself.
        let (name, takes_bytes) =
            (&callee.name.text, pointer.ty.pointee().is_some_and(|pointee| pointee.is_void() || pointee.is_byte()));
        let takes_memory = takes_bytes && (written.len() == 1 || name.contains("free"));
        let is_libc = name == "free" && callee.pointer.is_none();
        let is_named_free = name.to_lowercase().contains("free");
        self.ir.claim(pointer, span, ClaimKind::Freed { takes_memory, is_named_free, is_libc });
    }
}
