//! Calls to C, and the `return` that names an impl's decl.

use psi_clang::Kind;

use super::context::{Context, Memory, Stage};
use super::externs::{Callee, Slot};
use super::usage::{all_exprs, measured_variables};
use super::{Checked, Stop};
use crate::base::{Span, error, nearest};
use crate::model::{Expr, ExprKind, Passing, types};
use crate::syntax::{self, Name, Qualifier, StatementKind};

/// An impl's `return`, in one form.
pub(super) struct Head<'c> {
    /// `None` if it only reads or assigns.
    pub callee: Option<Callee>,
    pub arguments: Vec<syntax::Expr>,
    /// What to evaluate if there is no callee.
    value: Option<&'c syntax::Expr>,
    pub result: Option<syntax::Expr>,
    pub span: Span,
    /// Whether the strings of `...$rest` may hold NUL bytes.
    is_binary: bool,
}

impl<'c> Context<'c, '_> {
    pub fn head(&mut self) -> Checked<Head<'c>> {
        let statements = self.statements;
        let mut returns = statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Return { value, result } => Some((statement.span, value, result)),
            _ => None,
        });
        let Name { text: name, span } = &self.signature.name;
        let missing = || {
            error(*span, format!("`{name}` has no `return`"))
                .help("it names the C function to call, as in `return f(a, b);`")
        };
        let (_, value, result) = returns.next().ok_or_else(missing)?;
        for (span, ..) in returns {
            let again = error(span, "an impl has exactly one `return`")
                .help("to fail instead of returning, use `throw … if …;`");
            self.attempt(|_| Err::<(), _>(again.into()));
        }

        let mut head = Head {
            callee: None,
            arguments: Vec::new(),
            value: None,
            result: result.clone(),
            span: value.span,
            is_binary: value.has(Qualifier::Binary),
        };
        match &value.unqualified().kind {
            _ if result.is_none() && is_result(value) => {
                head.result = Some(value.clone());
                self.head_within_result(&mut head)?;
            }
            syntax::ExprKind::Call(name, arguments) => {
                (head.callee, head.arguments) = (Some(self.checker.callee(name)?), arguments.clone())
            }
            syntax::ExprKind::Name(name) if self.checker.is_callable(name) && !self.is_local_name(name) => {
                self.call_by_name(&Name::new(name, value.span), &mut head)?;
            }
            _ => head.value = Some(value),
        }
        if let Some(callee) = &head.callee {
            self.check_argument_count(callee, head.arguments.len(), head.span)?;
            self.decl = Some((callee.name.text.clone(), None));
            self.type_lets(callee.parameters(), &head.arguments);
        }
        let is_c_call = |expr: &&syntax::Expr| matches!(&expr.kind, syntax::ExprKind::Call(name, _) if self.checker.is_callable(&name.text) && !is_ours(expr));
        let nested = all_exprs(statements).filter(is_c_call).flat_map(syntax::Expr::operands);
        self.measured = measured_variables(head.arguments.iter().chain(nested).collect(), statements);
        Ok(head)
    }

    /// `return to_int(f);`, `return to_int(f(a));`, or no call at all.
    fn head_within_result(&mut self, head: &mut Head<'c>) -> Checked<()> {
        let Some(mut operand) = head.result.as_mut() else { return Ok(()) };
        let is_subject = |expr: &syntax::Expr| {
            matches!(expr.kind, syntax::ExprKind::Name(_))
                || (matches!(expr.kind, syntax::ExprKind::Call(..)) && !expr.is_result())
        };
        while !is_subject(operand)
            && !matches!(operand.kind, syntax::ExprKind::Conditional(_))
            && !operand.operands().is_empty()
        {
            operand = operand.operands_mut().remove(0);
        }
        let span = operand.span;
        let decl = match operand.kind.clone() {
            syntax::ExprKind::Call(name, arguments) if !is_ours(operand) => {
                operand.kind = syntax::ExprKind::Name(name.text.clone());
                (head.callee, head.arguments, head.span) = (Some(self.checker.callee(&name)?), arguments, span);
                return Ok(());
            }
            syntax::ExprKind::Name(name)
                if !self.is_local_name(&name) && !self.checker.facts.values.contains_key(&name) =>
            {
                Some(Name::new(name, span))
            }
            // In `to_string(buffer, read)`, the decl is not the first name.
            _ => head.result.iter().flat_map(syntax::Expr::descendants).find_map(|expr| {
                let name = expr.as_name().filter(|name| self.checker.is_callable(name) && !self.is_local_name(name))?;
                Some(Name::new(name, expr.span))
            }),
        };
        decl.map_or(Ok(()), |decl| self.call_by_name(&decl, head))
    }

    /// Passes the lets that are named as the decl's parameters.
    fn call_by_name(&mut self, decl: &Name, head: &mut Head<'c>) -> Checked<()> {
        let callee = self.checker.callee(decl)?;
        let names: Vec<&str> = self.lets.iter().map(|definition| definition.name.text.as_str()).collect();
        let is_parameter = |name: &str| {
            callee.parameters().iter().any(|slot| slot.name.as_deref() == Some(name.trim_start_matches('_')))
        };
        let mut missing = Vec::new();
        for (index, slot) in callee.parameters().iter().enumerate() {
            let Some(wanted) = &slot.name else {
                let message = format!("parameter {} of `{}` has no name for a `let` to match", index + 1, decl.text);
                let help = format!("pass the arguments by position: `return {}(…) as …;`", decl.text);
                return Err(error(decl.span, message).note(callee.describe()).help(help).into());
            };
            match names.iter().find(|name| name.trim_start_matches('_') == wanted) {
                Some(name) => head.arguments.push(Name::new(*name, decl.span).to_expr()),
                None => {
                    let strays = names.iter().filter(|name| !is_parameter(name));
                    let stray = nearest(wanted, strays)
                        .and_then(|stray| self.find_let(&stray))
                        .map(|index| self.lets[index].name);
                    let message = format!("the parameter `{wanted}` of `{}` has no `let`", decl.text);
                    missing.push(match stray {
                        Some(stray) => error(stray.span, message)
                            .note(callee.describe())
                            .help(format!("did you mean `{wanted}` instead of `{}`?", stray.text)),
                        None => {
                            error(decl.span, message).note(callee.describe()).help(format!("add `let {wanted} = …;`"))
                        }
                    });
                }
            }
        }
        if !missing.is_empty() {
            self.checker.sink.errors.extend(missing);
            return Err(Stop::Silent);
        }
        head.callee = Some(callee);
        Ok(())
    }

    fn check_argument_count(&self, callee: &Callee, given: usize, span: Span) -> Checked<()> {
        let wanted = callee.parameters().len();
        if given == wanted || (given > wanted && callee.is_variadic) {
            return Ok(());
        }
        let (least, plural) = (if callee.is_variadic { "at least " } else { "" }, if wanted == 1 { "" } else { "s" });
        let message = format!("`{}` takes {least}{wanted} argument{plural}, but is given {given}", callee.name.text);
        Err(error(span, message).note(callee.describe()).into())
    }

    /// Evaluates the arguments into locals, and returns the local that will hold the result.
    pub fn call_head(&mut self, head: &Head<'c>) -> Checked<Expr> {
        let rest = self.signature.parameters.iter().position(|parameter| parameter.passing == Passing::Variadic);
        if let Some(rest) =
            rest.filter(|_| head.callee.as_ref().is_none_or(|callee| !callee.is_variadic || callee.result.is_none()))
        {
            let Name { text: name, span } = &self.signature.parameters[rest].name;
            let wrong = error(*span, format!("`...${name}` needs a variadic C function to be passed to"))
                .help("remove it, or name each argument");
            return Err(head.callee.iter().fold(wrong, |wrong, callee| wrong.note(callee.describe())).into());
        }
        let call = match (&head.callee, head.value) {
            (Some(callee), _) => {
                let mut arguments = Vec::new();
                for (index, written) in head.arguments.iter().enumerate() {
                    let argument = self.attempt(|context| context.argument(callee, index, written));
                    arguments.extend(argument.map(|argument| self.bind(argument, Some(written))));
                }
                if arguments.len() < head.arguments.len() {
                    return Err(Stop::Silent);
                }
                let rest = rest.map(|first| {
                    Expr::new(types::void_pointer(), ExprKind::Rest { first, allows_nul: head.is_binary })
                });
                let rest = rest.map(|rest| self.bind(rest, None));
                self.finish_call(callee, arguments, rest)?
            }
            (None, Some(value)) => {
                // What can throw comes first, so that only C runs between closing handles and adopting results.
                let value = self.operand(value)?;
                if self.body.callbacks.is_empty() && self.body.taken.is_empty() {
                    self.bind(value, None)
                } else {
                    value
                }
            }
            (None, None) => Expr::new(types::void(), ExprKind::Nothing),
        };
        if call.needs_php() {
            return Err(error(
                head.span,
                "`take` and callables belong in the arguments of the C function that `return` calls",
            )
            .help("move it there, or wrap the C calls in one `static inline` function")
            .into());
        }
        let local = self.new_local(if head.callee.is_some() { Memory::Unknown } else { self.memory(&call) }, None);
        let result = Expr::new(call.ty.clone(), ExprKind::Local(local));
        self.body.call = Some((local, call));
        if let Some((_, known)) = &mut self.decl {
            *known = Some(result.clone());
        }
        Ok(result)
    }

    /// A call within an expression.
    pub fn c_call(&mut self, name: &Name, written: &[syntax::Expr], span: Span) -> Checked<Expr> {
        let callee = self.checker.callee(name)?;
        self.check_argument_count(&callee, written.len(), span)?;
        let (callbacks, taken) = (self.body.callbacks.len(), self.body.taken.len());
        let arguments = written
            .iter()
            .enumerate()
            .map(|(index, written)| self.argument(&callee, index, written))
            .collect::<Checked<_>>()?;
        if self.body.callbacks[callbacks..].iter().any(|callback| callback.kept.is_none())
            || self.body.taken.len() > taken
        {
            return Err(error(
                span,
                "`take` and callables belong in the arguments of the C function that `return` calls",
            )
            .help("move it there, or wrap the C calls in one `static inline` function")
            .into());
        }
        self.body.calls_afterwards |= self.stage == Stage::After;
        self.finish_call(&callee, arguments, None)
    }

    fn finish_call(&mut self, callee: &Callee, mut arguments: Vec<Expr>, rest: Option<Expr>) -> Checked<Expr> {
        let id = self.checker.call_to(
            callee,
            arguments.iter().map(|argument| argument.ty.clone()).collect(),
            rest.is_some(),
        )?;
        arguments.extend(rest);
        Ok(Expr::new(self.checker.block.externs[id].result.clone(), ExprKind::Call { callee: id, arguments }))
    }

    fn argument(&mut self, callee: &Callee, index: usize, written: &syntax::Expr) -> Checked<Expr> {
        let slot = callee.parameters().get(index).cloned().unwrap_or_default();
        if slot.ty.is_some() {
            return self.value(written, &slot);
        }
        let (is_macro, is_literal) = (callee.result.is_none(), matches!(written.kind, syntax::ExprKind::Int { .. }));
        let is_string = written.as_variable().and_then(|name| self.find_variable(name, written.span).ok());
        let is_string =
            is_string.is_some_and(|variable| self.body.variables[variable].hint.ty == crate::model::PhpType::String);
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
            _ => super::externs::decayed(value.ty.clone()),
        };
        self.convert(value, &Slot::of(&promoted), written)
    }
}

fn is_result(expr: &syntax::Expr) -> bool {
    match &expr.kind {
        syntax::ExprKind::Conditional(parts) => parts[1..].iter().any(is_result),
        _ => expr.is_result(),
    }
}

/// Whether a call is to one of the language's own functions.
pub(super) fn is_ours(expr: &syntax::Expr) -> bool {
    expr.is_result()
        || expr.as_call().is_some_and(|(name, arguments)| match name.as_str() {
            "strlen" | "count" => matches!(arguments, [only] if only.as_variable().is_some()),
            name => super::value::VALUES.contains(&name),
        })
}
