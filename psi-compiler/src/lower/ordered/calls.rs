//! Calls in an ordered body: to C, to a callable and to a private function.

use std::mem;

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Callee, Checked, Private, Slot, Stop, StoredParameter};
use crate::lower::convert::Want;
use crate::lower::lowering::Lowering;
use crate::syntax::{self, ExprKind as Syntax, Name};

impl Lowering<'_, '_> {
    /// Each call is a [`CallSite`], with all that can fail before it. Gives its steps, its result and its check.
    pub fn call_and_check(
        &mut self,
        (callee, function): (&Callee, Option<Expr>),
        written: &[syntax::Expr],
        span: Span,
    ) -> Checked<(Vec<Step>, Expr, Vec<Step>)> {
        let (written, rest) = self.without_rest(callee, written)?;
        callee.check_argument_count(written.len(), span)?;
        let mut steps = Vec::new();
        let function = function.map(|function| self.ir.define(function, &mut steps));
        let (mut arguments, after_call) = self.with_out_parameters(|this| {
            let argument = |(index, written)| {
                let argument = this.argument(callee, index, written)?;
                Ok(this.ir.define(argument, &mut steps))
            };
            written.iter().enumerate().map(argument).collect::<Checked<Vec<_>>>()
        })?;
        if callee.name.text.to_lowercase().ends_with("free") || callee.name.text == "realloc" {
            self.claim_freed(callee, &arguments, &written[..written.len().min(1)]);
        }
        let rest = match rest {
            Some(first) => {
                let rest = self.ir.provide(
                    &types::void_pointer(),
                    Provision::Rest { first, casts: false, sentinel: callee.sentinel },
                );
                Some(self.ir.define(rest, &mut steps))
            }
            None => self.check_sentinel(callee, &mut arguments, span).map(|()| None)?,
        };
        let mut action = self.finish_call((callee, function), arguments.clone(), rest)?;
        // The room for a struct is made beforehand too.
        if let ExprKind::Sequence(own, _) = &mut action.kind {
            steps.push(own.remove(0));
        }
        let result = Expr::local(&action.ty, self.ir.alias(&action));
        steps.extend(result.as_local().map(|result| Step::Call(CallSite::new(action, result))));
        steps.extend(after_call);
        let check = self.check(callee, &arguments, &result)?;
        Ok((steps, result, check))
    }

    /// Also gives the steps that assign each `&$x` that `lower` has met.
    fn with_out_parameters<T>(&mut self, lower: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<(T, Vec<Step>)> {
        let outer = self.ordered.as_mut().and_then(|body| body.after_call.replace(Vec::new()));
        let lowered = lower(self);
        let own = self.ordered.as_mut().and_then(|body| mem::replace(&mut body.after_call, outer));
        Ok((lowered?, own.unwrap_or_default()))
    }

    /// The arguments before `...$rest`, and its position among PHP's. A body that never names it passes it to every
    /// variadic function.
    fn without_rest<'w>(
        &self,
        callee: &Callee,
        written: &'w [syntax::Expr],
    ) -> Checked<(&'w [syntax::Expr], Option<usize>)> {
        let rest = self.signature.parameters.iter().position(|parameter| parameter.passing == Passing::Variadic);
        let name = rest.map(|rest| self.signature.parameters[rest].name.text.as_str());
        let takes_rest = callee.is_variadic && callee.result.is_some() && self.names.barrier.is_none();
        match written.split_last() {
            Some((syntax::Expr { kind: Syntax::Ellipsis(list), span }, before)) => {
                if !takes_rest || name.is_none() || list.as_ref().and_then(|list| list.as_variable()) != name {
                    let wrong = error(
                        *span,
                        "only the function's own `...$rest` can be spread, and only for a variadic C function",
                    );
                    return Err(wrong.note(callee.describe()).into());
                }
                Ok((before, rest))
            }
            _ => Ok((
                written,
                rest.filter(|_| takes_rest && self.written.descendants().all(|expr| expr.as_variable() != name)),
            )),
        }
    }

    /// `$f(…)`.
    pub fn invoke_now(&mut self, expr: &syntax::Expr) -> Checked<(Vec<Step>, VariableId)> {
        let (callee, written) = match &expr.kind {
            Syntax::Invoke(name, arguments) => (&syntax::Expr::variable(&name.text, name.span), arguments),
            Syntax::Indirect(callee, arguments) => (&**callee, arguments),
            _ => return Err(Stop::Silent),
        };
        let (mut steps, callable) = self.php_value(callee)?;
        let Variable { hint, source, argument, .. } = self.ir.body.variables[callable].clone();
        if !matches!(hint.ty, PhpType::Callable | PhpType::Mixed) {
            return Err(error(callee.span, format!("{} is not a `callable`", self.describe(callable))).into());
        }
        let (arguments, spreads) = self.arguments_of_callable(written)?;
        let result = self.step_variable(expr.span, Hint::of(PhpType::Mixed), Rule::WeakOrZero);
        let name = self.text(callee.span);
        let variable = &mut self.ir.body.variables[result];
        variable.hint.nullable = true;
        (variable.argument, variable.path) = match source {
            Source::Argument(_) if argument > 0 => (argument, "return value".into()),
            _ => (0, format!("The result of {name}")),
        };
        steps.push(Step::Invoke { callable: Some(callable), arguments, spreads, result });
        Ok((steps, result))
    }

    /// A call of a private function, as a result.
    pub fn private_output(&mut self, call: &syntax::Call, expr: &syntax::Expr, want: &Want) -> Checked<Step> {
        let private = self.items.privates[&call.name.text].clone().ok_or(Stop::Silent)?;
        if want.hint.includes(&private.signature.result) {
            return self.private_call(&private, &call.arguments, expr.span, want.out);
        }
        if private.signature.result.ty == PhpType::Void {
            want.check_fit(&PhpType::Void, &format!("`{}`", call.name.text), expr.span)?;
        }
        let (mut steps, variable) = self.produce(expr)?;
        steps.push(self.naming_variable(variable, expr, |this, result| this.output(result, want))?);
        Ok(Step::Block(steps))
    }

    fn private_call(&mut self, private: &Private, written: &[syntax::Expr], span: Span, out: OutId) -> Checked<Step> {
        let Private { id, signature, c_parameters, .. } = private;
        let (all, mut written, mut php) = (written, written.iter(), signature.parameters.iter());
        let count = c_parameters.len() + signature.parameters.len();
        let miscounted = |given: usize| {
            let plural = if count == 1 { "" } else { "s" };
            Stop::from(error(
                span,
                format!("`{}` takes {count} argument{plural}, but is given {given}", signature.name.text),
            ))
        };
        if written.len() > count {
            return Err(miscounted(written.len()));
        }
        let mut call = PrivateCall {
            function: *id,
            c_arguments: Vec::new(),
            arguments: Values::default(),
            references: Vec::new(),
            borrowed: Vec::new(),
            transfers: private.transfers.clone(),
            out,
            is_void: signature.result.ty == PhpType::Void,
            lends: Vec::new(),
            reserves: Vec::new(),
        };
        for position in 0..count {
            let argument = written.next();
            if let Some((_, name, ty)) = c_parameters.iter().find(|(own, ..)| *own == position) {
                let slot = Slot { name: Some(name.text.clone()), ..Slot::of(ty) };
                call.c_arguments.push(self.private_c_argument(argument.ok_or_else(|| miscounted(position))?, &slot)?);
                continue;
            }
            let parameter = php.next().ok_or(Stop::Silent)?;
            let out = self.ir.next_value(&mut call.arguments);
            match (argument, &parameter.default) {
                (Some(argument), _) if parameter.passing == Passing::Out => {
                    call.references.push(self.reference_for(argument, parameter)?)
                }
                (Some(argument), _) => {
                    let want = Want::typed(out, parameter.ty.clone(), &format!("`${}`", parameter.name.text));
                    call.arguments.steps.push(self.output(argument, &want)?);
                }
                (None, Some(Literal::Case(case))) if parameter.passing != Passing::Out => {
                    call.arguments.steps.push(Step::Write(out, Output::Case(case.of.clone(), Expr::case(case.clone()))))
                }
                (None, Some(default)) if parameter.passing != Passing::Out => {
                    call.arguments.steps.push(Step::Write(out, Output::Constant(default.clone())))
                }
                (None, _) => return Err(miscounted(position)),
            }
        }
        let mut steps = self.pass_pointers(private, &call.c_arguments, all)?;
        Ok(if steps.is_empty() {
            Step::Private(call)
        } else {
            steps.push(Step::Private(call));
            Step::Block(steps)
        })
    }

    /// What a private function does with a pointer counts as its caller's doing. The steps cancel `undo`s.
    fn pass_pointers(&mut self, private: &Private, values: &[Expr], written: &[syntax::Expr]) -> Checked<Vec<Step>> {
        let written = |index: usize| &written[private.c_parameters[index].0];
        for &StoredParameter { value, holder, target } in &private.stores {
            let (address, span) = (values[holder].clone(), written(value).span);
            let is_passed_on =
                self.ir.body.parameters.iter().any(|(own, _)| address.unconverted().as_local() == Some(*own));
            if self.is_php(written(holder)) {
                // A handle's field is lent only by the body that assigns it.
                self.ir.claim(&values[value], span, ClaimKind::Stored { address, target });
            } else if !is_passed_on {
                self.claim_store(&address, &Stored::Value(values[value].clone(), None), target, span);
            }
        }
        let mut steps = Vec::new();
        for &index in &private.adopts {
            let class = self.items.class_for(&values[index].ty);
            steps.extend(self.cancel_undos(written(index), class.as_ref())?);
        }
        Ok(steps)
    }

    /// What only a call to C can see to is refused.
    fn private_c_argument(&mut self, written: &syntax::Expr, slot: &Slot) -> Checked<Expr> {
        let uses = self.ir.call_site_uses;
        let (value, after_call) = self.with_out_parameters(|this| this.value(written, slot))?;
        if self.ir.call_site_uses != uses || !after_call.is_empty() {
            let help = "give it the PHP value, and convert that where C is called";
            return Err(error(written.span, "this can only be passed to a C function, and not to a private one")
                .help(help)
                .into());
        }
        Ok(value)
    }

    fn reference_for(&mut self, written: &syntax::Expr, parameter: &Parameter) -> Checked<VariableId> {
        let Some(name) = written.as_variable().filter(|_| self.is_ordered()) else {
            let wrong =
                error(written.span, format!("`&${}` takes a `$variable` of an ordered body", parameter.name.text));
            return Err(wrong.help("assign the value to one first").into());
        };
        let hint = if parameter.ty.or_false { Hint::of(PhpType::Mixed) } else { parameter.ty.clone() };
        let local = self.assigned_local(&Name::new(name, written.span), &hint)?;
        self.note_read(local);
        // Either side would otherwise take a handle for one of another class.
        let own = &self.ir.body.variables[local].hint.ty;
        let is_declared_otherwise =
            self.declared_type(&Name::new(name, written.span)).is_some_and(|own| !own.ty.includes(&parameter.ty));
        if is_declared_otherwise || ((own.is_handle() || hint.ty.is_handle()) && *own != hint.ty) {
            let message =
                format!("{} cannot be passed for `{} &${}`", self.describe(local), parameter.ty, parameter.name.text);
            return Err(error(written.span, message).help("give both the same type").into());
        }
        Ok(local)
    }
}
