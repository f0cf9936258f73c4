//! Calls to C.

use psi_clang::Kind;

use super::convert::CAST_CALLBACK;
use super::lowering::Lowering;
use super::names::Decl;
use crate::base::{Diagnostic, Span, error};
use crate::ir::types::decayed;
use crate::ir::*;
use crate::items::{Callee, Checked, Slot, Stop};
use crate::syntax::{self, Builtin, Name};

impl Lowering<'_, '_> {
    /// Evaluates the arguments into locals, calls, and returns the local that holds the result.
    pub fn call_decl(
        &mut self,
        (callee, function): (&Callee, Option<Expr>),
        written: &[syntax::Expr],
        span: Span,
        is_binary: bool,
    ) -> Checked<Expr> {
        check_not_sprintf_of_php(callee, written)?;
        let rest = self.rest_for(Some(callee))?;
        let function = function.map(|function| self.ir.bind(function, None));
        let mut arguments = Vec::new();
        for (index, written) in written.iter().enumerate() {
            let argument = self.attempt(|this| this.argument(callee, index, written));
            arguments.extend(argument.map(|argument| self.ir.bind(argument, self.sole_variable(written))));
        }
        if arguments.len() < written.len() {
            return Err(Stop::Silent);
        }
        let rest = match rest {
            Some(first) => {
                let rest = Provision::Rest { first, casts: is_binary, sentinel: callee.sentinel };
                let rest = self.ir.provide(&types::void_pointer(), rest);
                Some(self.ir.bind(rest, None))
            }
            None => {
                self.check_sentinel(callee, &mut arguments, span)?;
                None
            }
        };
        let mut call = self.finish_call((callee, function), arguments.clone(), rest)?;
        // The room for a struct is made beforehand too.
        if let ExprKind::Sequence(steps, _) = &mut call.kind {
            self.ir.body.steps.push(steps.remove(0));
        }
        let result = self.call_site(call);
        self.waiting_check = self.check(callee, &arguments, &result)?;
        self.names.decl.iter_mut().for_each(|decl| decl.result = Some(result.clone()));
        Ok(result)
    }

    /// The same for an impl that only reads or assigns.
    pub fn compute(&mut self, written: Option<&syntax::Expr>) -> Checked<Expr> {
        if let Some(call) =
            written.filter(|written| matches!(written.kind, syntax::ExprKind::Call(_) | syntax::ExprKind::Indirect(..)))
        {
            let (callee, function, arguments) = self.find_callee(call)?;
            callee.check_argument_count(arguments.len(), call.span)?;
            self.names.decl = Some(Decl { name: callee.name.text.clone(), result: None });
            return self.call_decl((&callee, function), arguments, call.span, false);
        }
        self.rest_for(None)?;
        let Some(written) = written else { return Ok(self.call_site(Expr::nothing())) };
        let mut value = self.operand(written)?;
        if self.ir.call_site_uses == 0 {
            value = self.ir.bind(value, None);
        }
        self.ir.claim(&value, written.span, ClaimKind::NeedsNoPhp(Outside::Call));
        Ok(self.call_site(value))
    }

    fn call_site(&mut self, action: Expr) -> Expr {
        let result = self.ir.alias(&action);
        let holder = Expr::local(&action.ty, result);
        self.ir.body.steps.push(Step::Call(CallSite::new(action, result)));
        holder
    }

    /// What the decl left in `errno`.
    pub fn errno(&mut self) -> Checked<Expr> {
        let fresh = self.ir.local();
        let site =
            self.ir.body.steps.iter_mut().find_map(|step| if let Step::Call(site) = step { Some(site) } else { None });
        Ok(Expr::local(&types::int(), *site.ok_or(Stop::Silent)?.errno.get_or_insert(fresh)))
    }

    /// The position of `...$rest`, if the impl has it.
    fn rest_for(&self, callee: Option<&Callee>) -> Checked<Option<usize>> {
        let rest = self.signature.parameters.iter().position(|parameter| parameter.passing == Passing::Variadic);
        let Some(unfit) = rest.filter(|_| callee.is_none_or(|callee| !callee.is_variadic || callee.result.is_none()))
        else {
            return Ok(rest);
        };
        let Name { text: name, span } = &self.signature.parameters[unfit].name;
        let wrong = error(*span, format!("`...${name}` needs a variadic C function to be passed to"))
            .help("remove it, or name each argument");
        Err(callee.iter().fold(wrong, |wrong, callee| wrong.note(callee.describe())).into())
    }

    /// What a call calls, the pointer to that if it has no name, and the arguments.
    pub fn find_callee<'c>(&mut self, call: &'c syntax::Expr) -> Checked<(Callee, Option<Expr>, &'c [syntax::Expr])> {
        let (written, arguments) = match &call.kind {
            syntax::ExprKind::Call(call) => (call.name.to_expr(), &call.arguments),
            syntax::ExprKind::Indirect(callee, arguments) => (callee.without_stars().clone(), arguments),
            _ => return Err(Stop::Silent),
        };
        let is_checked = call.as_call().is_some_and(|call| call.is_checked);
        let name = match &written.kind {
            syntax::ExprKind::Name(name) => Name::new(name, written.span),
            syntax::ExprKind::Field(_, name) => name.clone(),
            _ => Name::new(self.text(written.span), written.span),
        };
        if written.as_name().is_some_and(|name| !self.may_be_function_pointer(name)) {
            let callee = self.items.callee(&name);
            let callee =
                callee.map_err(|stop| if self.is_ordered() { self.items.about_php(stop, &name) } else { stop });
            return Ok((callee?.checked_if(is_checked), None, arguments));
        }
        let pointer = self.operand(&written)?;
        match Callee::behind(&pointer.ty, &name) {
            Some(callee) => Ok((callee, Some(self.followed(pointer, written.span)), arguments)),
            None if written.as_name().is_some_and(|name| self.items.is_callable(name)) => {
                Ok((self.items.callee(&name)?.checked_if(is_checked), None, arguments))
            }
            None => {
                let wrong = error(
                    written.span,
                    format!("`{}` has the type `{}`, which cannot be called", self.text(written.span), pointer.ty),
                );
                let ours = Builtin::resolve(&name.text, &[])
                    .map(|ours| format!("for psi's own, write `psi::{}(…)`", ours.name()));
                Err(ours.into_iter().fold(wrong, Diagnostic::help).into())
            }
        }
    }

    fn may_be_function_pointer(&self, name: &str) -> bool {
        let is_local = self.names.has_local(name);
        let is_global = self.items.facts.values.get(name).is_some_and(|value| value.ty.callback().is_some());
        let is_other = is_local || is_global || self.written.find_let(name).is_some();
        (is_local && self.is_ordered()) || (is_other && !self.items.is_callable(name))
    }

    /// A call within an expression.
    pub fn c_call(&mut self, call: &syntax::Expr) -> Checked<Expr> {
        let (callee, function, written) = self.find_callee(call)?;
        if self.is_ordered() {
            let (steps, result, check) = self.call_and_check((&callee, function), written, call.span)?;
            return Ok(result.after([steps, check].concat()));
        }
        let arguments = self.nested_arguments(&callee, written, call.span)?;
        if self.check_after(&callee).is_none() {
            return self.finish_call((&callee, function), arguments, None);
        }
        let mut steps = Vec::new();
        let arguments: Vec<_> = arguments.into_iter().map(|argument| self.ir.define(argument, &mut steps)).collect();
        let mut call = self.finish_call((&callee, function), arguments.clone(), None)?;
        // The room for a struct must outlast these steps.
        if let ExprKind::Sequence(own, _) = &mut call.kind {
            steps.push(own.remove(0));
        }
        let result = self.ir.define(call, &mut steps);
        steps.extend(self.check(&callee, &arguments, &result)?);
        Ok(result.after(steps))
    }

    pub fn nested_arguments(&mut self, callee: &Callee, written: &[syntax::Expr], span: Span) -> Checked<Vec<Expr>> {
        check_not_sprintf_of_php(callee, written)?;
        callee.check_argument_count(written.len(), span)?;
        let uses_before = self.ir.call_site_uses;
        let arguments = written.iter().enumerate().map(|(index, written)| self.argument(callee, index, written));
        let mut arguments = arguments.collect::<Checked<_>>()?;
        if self.ir.call_site_uses > uses_before {
            return Err(Outside::Call.refusal(span).into());
        }
        self.check_sentinel(callee, &mut arguments, span)?;
        Ok(arguments)
    }

    /// `function` is the pointer that it is called through.
    pub fn finish_call(
        &mut self,
        (callee, function): (&Callee, Option<Expr>),
        mut arguments: Vec<Expr>,
        rest: Option<Expr>,
    ) -> Checked<Expr> {
        let types = arguments.iter().map(|argument| argument.ty.clone()).collect();
        let id = self.items.call_to(callee, types, rest.is_some())?;
        arguments.splice(..0, function);
        arguments.extend(rest);
        let ty = self.items.block.externs[id].result.clone();
        if !ty.is_record() {
            return Ok(Expr::new(ty, ExprKind::Call(id, arguments)));
        }
        let (result, mut steps) = self.ir.temporary(&ty, self.items.layout(&ty, callee.name.span)?);
        arguments.insert(0, result.clone());
        steps.push(Step::Evaluate(Expr::new(types::void(), ExprKind::Call(id, arguments))));
        Ok(result.after(steps))
    }

    /// C reads variadic arguments up to a NULL. Where only a script could give that, one more is added.
    pub fn check_sentinel(&self, callee: &Callee, arguments: &mut Vec<Expr>, span: Span) -> Checked<()> {
        let Some(following) = callee.sentinel else { return Ok(()) };
        let null = Expr::new(types::void_pointer(), ExprKind::Int(0));
        let end = arguments.len().saturating_sub(following).max(callee.parameters.len());
        let variadic = &mut arguments[callee.parameters.len()..end];
        if let Some(zero) = variadic.last_mut().filter(|argument| argument.constant() == Some(0)) {
            // As an `int`, it would be only half of a pointer.
            *zero = null;
            return Ok(());
        }
        let is_never_null = |argument: &Expr| match self.ir.provision(argument) {
            Some(Provision::Text(text)) => !text.nullable,
            provision => {
                matches!(provision, Some(Provision::Literal(_)))
                    || argument.constant().is_some_and(|number| number != 0)
            }
        };
        if variadic.iter().all(is_never_null) {
            let help = if following == 0 {
                "pass `NULL` last".into()
            } else {
                format!("pass `NULL` before the last {following}")
            };
            let missing =
                error(span, format!("`{}` reads its arguments up to a NULL, and there is none", callee.name.text));
            return Err(missing.note(callee.describe()).help(help).into());
        }
        arguments.insert(end, null);
        Ok(())
    }

    pub fn argument(&mut self, callee: &Callee, index: usize, written: &syntax::Expr) -> Checked<Expr> {
        let slot = callee.parameters.get(index).cloned().unwrap_or_default();
        if slot.ty.is_some() {
            // A script's callable may give null, which nothing has declared that C accepts.
            let is_invoked = self.is_ordered() && matches!(written.kind, syntax::ExprKind::Invoke(..));
            return self.value(written, &Slot { nonnull: slot.nonnull || is_invoked, ..slot });
        }
        let (is_macro, is_literal) = (callee.result.is_none(), matches!(written.kind, syntax::ExprKind::Int { .. }));
        if matches!(written.kind, syntax::ExprKind::Callback(_)) {
            let kind = if is_macro { "a macro" } else { "variadic" };
            let message = format!("`{}` is {kind}, so nothing says what C type this callback has", callee.name.text);
            return Err(error(written.span, message).note(callee.describe()).help(CAST_CALLBACK).into());
        }
        if self.needs_naming(written) {
            let (steps, value) = self.with_variable(written, |this, written| this.argument(callee, index, written))?;
            return Ok(value.after(steps));
        }
        let is_string = written.as_variable().and_then(|name| self.find_variable(name, written.span).ok());
        let is_string = is_string.is_some_and(|variable| self.ir.body.variables[variable].hint.ty == PhpType::String);
        // Nothing says that a variadic function will not write to it.
        let value = self
            .value(written, &if is_string && !is_macro { Slot::of(&types::c_string(false)) } else { slot.clone() })?;
        let is_cast = matches!(written.kind, syntax::ExprKind::Cast(..));
        let promoted = match &value.ty.kind {
            _ if is_macro && is_cast => return Ok(value),
            Kind::Integer(_)
                if is_literal && !is_macro && value.constant().is_some_and(|n| i32::try_from(n).is_ok()) =>
            {
                types::int()
            }
            Kind::Integer(_) if types::is_exact(&value.ty) => types::int64(),
            Kind::Integer(integer) if is_macro && (integer.signed || integer.bits < 64) => types::int64(),
            Kind::Bool if is_macro => types::int64(),
            Kind::Integer(psi_clang::Integer { bits: ..32, .. }) | Kind::Bool => types::int(),
            Kind::Float => types::double(),
            Kind::Void => return Err(error(written.span, format!("`{}` has no value", self.text(written.span))).into()),
            _ => decayed(&value.ty),
        };
        self.convert(value, &Slot::of(&promoted), written)
    }
}

/// PHP's takes the pattern first, where C's takes the buffer.
fn check_not_sprintf_of_php(callee: &Callee, arguments: &[syntax::Expr]) -> Checked<()> {
    match arguments.first() {
        Some(syntax::Expr { kind: syntax::ExprKind::String(text), span })
            if callee.name.text == "sprintf" && text.contains(&b'%') =>
        {
            let wrong = error(*span, "C's `sprintf` writes into its first argument, and makes no string");
            Err(wrong.help("write `format(\"{} and {}\", a, b)`").into())
        }
        _ => Ok(()),
    }
}
