//! An impl's statements, each checked by itself so that one build reports them all.

use super::context::{Context, Memory, Stage};
use super::externs::Slot;
use super::output::Want;
use super::usage::{all_exprs, out_variable};
use super::{Checked, Checker, Stop};
use crate::base::error;
use crate::model::{
    self, Body, Check, ExprKind, Free, Function, Hint, Output, Passing, PhpType, Rule, Signature, Source, Step, types,
};
use crate::syntax::{self, Expr, Impl, Name, Statement, StatementKind};

impl<'a> Checker<'a> {
    pub(super) fn function(&mut self, definition: &Impl, class: Option<usize>) -> Checked<Function> {
        let signature = self.signature(&definition.signature, class)?;
        let mut context = Context::new(self, signature, &definition.statements, class);
        context.statements();
        if context.failed {
            Err(Stop::Silent)
        } else {
            Ok(Function { signature: context.signature, body: context.body })
        }
    }

    /// `startup` and `shutdown`.
    pub(super) fn hook(&mut self, call: &Expr) -> Checked<model::Expr> {
        let (docs, name, result) = (String::new(), Name::new("", call.span), Hint::of(PhpType::Void));
        let signature =
            Signature { docs, name, parameters: Vec::new(), result, by_reference: false, pure: false, has_this: false };
        let mut context = Context::new(self, signature, &[], None);
        let checked = match &call.kind {
            syntax::ExprKind::Call(name, arguments) => context.c_call(name, arguments, call.span)?,
            syntax::ExprKind::Assign(_) => context.operand(call)?,
            _ => {
                return Err(error(call.span, "expected a call to a C function").help("write `startup init();`").into());
            }
        };
        if checked.needs_php() {
            let help = "use constants, or do the rest in a `static inline` C function";
            return Err(error(call.span, "this call could throw, and there is no script to catch it")
                .help(help)
                .into());
        }
        Ok(checked)
    }
}

impl<'c, 'a> Context<'c, 'a> {
    fn new(
        checker: &'c mut Checker<'a>,
        signature: Signature,
        statements: &'c [Statement],
        class: Option<usize>,
    ) -> Self {
        let (body, locals, lets, scopes, variables, decl, returned, measured, counts): (Body, _, _, _, _, _, _, _, _) =
            Default::default();
        let (stage, failed) = (Stage::Before, false);
        let mut context = Context {
            checker,
            signature,
            statements,
            body,
            stage,
            locals,
            lets,
            scopes,
            variables,
            decl,
            returned,
            measured,
            counts,
            failed,
        };
        for (index, parameter) in context.signature.parameters.clone().into_iter().enumerate() {
            let source =
                if parameter.passing == Passing::Out { Source::Reference(index) } else { Source::Argument(index) };
            let variable =
                context.new_variable(&parameter.name.text, parameter.ty, source, Rule::Cast, index + 1, String::new());
            context.variables.push((parameter.name.text, variable));
        }
        if let Some(class) = class.filter(|_| context.signature.has_this) {
            let hint = Hint::of(PhpType::Class(context.checker.class_ref(class)));
            let this = context.new_variable("this", hint, Source::This, Rule::Cast, 0, String::new());
            context.variables.push(("this".into(), this));
        }
        context
    }

    fn statements(&mut self) {
        self.gather_lets();
        let head = self.attempt(Self::head);
        match &head {
            Some(head) => {
                self.report_unused_lets(&head.arguments, head.callee.as_ref().map_or(&[], |callee| callee.parameters()))
            }
            None => return self.check_without_call(),
        }
        self.type_remaining_lets();
        for index in 0..self.lets.len() {
            _ = self.r#let(index, self.lets[index].name.span);
        }
        for statement in self.statements {
            if let StatementKind::PreAssert(condition) = &statement.kind {
                let step = self
                    .attempt(|context| Ok(Step::Require(context.condition(condition)?, context.text(condition.span))));
                self.body.before.extend(step);
            }
        }

        let Some(head) = head else { return };
        let value = self.attempt(|context| context.call_head(&head));
        self.stage = Stage::After;
        let want = Want::result(&self.signature.result);
        let result = match (&head.result, value) {
            (Some(result), _) => self.attempt(|context| context.output(result, &want)),
            (None, Some(value)) => self.attempt(|context| context.implicit_output(value, head.span, &want)),
            (None, None) => None,
        };
        self.body.result = result.unwrap_or_default();
        self.after_the_call();
        self.attempt(Self::check_counts);
    }

    /// Without a decl nothing has a type, but a `$variable` can still be misspelt.
    fn check_without_call(&mut self) {
        let has_own_variables = |expr: &Expr| {
            matches!(expr.kind, syntax::ExprKind::Callback(_))
                || expr.as_call().is_some_and(|(name, rules)| name == "arrval" && rules.len() > 1)
        };
        for statement in self.statements {
            if let StatementKind::Set { variable, .. } = &statement.kind {
                self.attempt(|context| context.reference(variable));
            }
            let exprs = || all_exprs(std::slice::from_ref(statement));
            for expr in exprs().filter(|_| !exprs().any(has_own_variables)) {
                if let syntax::ExprKind::Variable(name) = &expr.kind {
                    self.attempt(|context| context.find_variable(name, expr.span));
                }
            }
        }
    }

    fn after_the_call(&mut self) {
        for statement in self.statements {
            match &statement.kind {
                StatementKind::PostAssert(condition) => {
                    let check = self.attempt(|context| {
                        Ok(Check::Assert(context.condition(condition)?, context.text(condition.span)))
                    });
                    self.body.checks.extend(check);
                }
                StatementKind::Throw { class, message, code, condition } => {
                    let check = self.throw(class, message, code.as_ref(), condition);
                    self.body.checks.extend(check);
                }
                StatementKind::Set { variable, result } => _ = self.attempt(|context| context.set(variable, result)),
                StatementKind::Free(pointers) => {
                    for pointer in pointers {
                        let free = self.attempt(|context| context.free(pointer));
                        self.body.frees.extend(free);
                    }
                }
                _ => {}
            }
        }
    }

    fn throw(&mut self, class: &Name, message: &Expr, code: Option<&Expr>, condition: &Expr) -> Option<Check> {
        let class = self.attempt(|context| context.checker.exception_class(class));
        let message = self.attempt(|context| context.value(message, &Slot::of(&types::c_string(true))));
        let code = code.map_or(Some(model::Expr::new(types::int64(), ExprKind::Int(0))), |code| {
            self.attempt(|context| context.value(code, &Slot::of(&types::int64())))
        });
        let condition = self.attempt(|context| context.condition(condition));
        Some(Check::Throw { condition: condition?, class: class?, message: message?, code: code? })
    }

    /// The index of the by-reference argument with this name.
    pub fn reference(&self, name: &Name) -> Checked<usize> {
        match self.body.variables[self.find_variable(&name.text, name.span)?].source {
            Source::Reference(index) => Ok(index),
            _ => {
                let message =
                    format!("`${}` is not passed by reference, so the caller would never see this", name.text);
                Err(error(name.span, message).help(format!("declare it as `&${}`", name.text)).into())
            }
        }
    }

    fn set(&mut self, name: &Name, result: &Expr) -> Checked<()> {
        let index = self.reference(name)?;
        let output = self.output(result, &Want::argument(&self.signature.parameters[index]))?;
        // An explicit `set` replaces the one that `&$x` implies.
        let is_implied =
            all_exprs(self.statements).filter_map(out_variable).any(|out| out.as_variable() == Some(&name.text));
        match self.body.sets.iter_mut().find(|(other, _)| *other == index) {
            Some((_, implied)) if is_implied => *implied = output,
            Some(_) => {
                return Err(error(name.span, format!("`${}` is set twice", name.text))
                    .help("remove one of them")
                    .into());
            }
            None => self.body.sets.push((index, output)),
        }
        Ok(())
    }

    fn free(&mut self, expr: &Expr) -> Checked<Free> {
        let libc_free = Name::new("free", expr.span);
        let (name, arguments) = match &expr.kind {
            syntax::ExprKind::Call(name, arguments) => (name, &arguments[..]),
            _ => (&libc_free, std::slice::from_ref(expr)),
        };
        let mut call = self.c_call(name, arguments, expr.span)?;
        let ExprKind::Call { arguments: values, .. } = &mut call.kind else { return Err(Stop::Silent) };
        let Some((value, written)) = values.iter_mut().zip(arguments).find(|(value, _)| value.ty.is_pointer()) else {
            return Ok(Free { pointer: None, call });
        };
        // `globfree(&buffer)` frees what a struct points to. A function that takes any memory frees the memory itself.
        let frees_itself = value.ty.pointee().is_some_and(|pointee| pointee.is_void() || pointee.is_byte());
        let frees_itself = frees_itself && (arguments.len() == 1 || name.text.contains("free"));
        let holds_scratch =
            |pointer: &model::Expr| matches!(self.memory(pointer), Memory::Temporary { holds_scratch: true, .. });
        let what = match (self.memory(value), &strip_casts(value).kind) {
            (Memory::Scratch | Memory::Buffer | Memory::Lasting | Memory::Temporary { .. }, _) if frees_itself => {
                "scratch memory, which psi frees itself"
            }
            (_, ExprKind::Load(pointer, _)) if frees_itself && holds_scratch(pointer) => {
                "scratch memory, which psi frees itself"
            }
            (Memory::PhpString { .. }, _) => "a PHP string, which PHP frees itself",
            (Memory::Literal, _) if frees_itself => "a string literal",
            (Memory::Handle, _) if name.text == "free" => "a handle's pointer; `take` closes the handle",
            _ => "",
        };
        if !what.is_empty() {
            let message = format!("cannot free `{}`: it is {what}", self.text(written.span));
            return Err(error(written.span, message).help("free only what C has allocated").into());
        }
        let local = self.new_local(Memory::Unknown, None);
        let pointer = std::mem::replace(value, model::Expr::new(value.ty.clone(), ExprKind::Local(local)));
        Ok(Free { pointer: Some((local, pointer)), call })
    }

    fn check_counts(&mut self) -> Checked<()> {
        let mistakes = self
            .counts
            .iter()
            .filter_map(|(variable, (counted, is_struct))| Some((counted.filter(|_| *is_struct)?, *variable)));
        let Some((span, variable)) = mistakes.min() else { return Ok(()) };
        let name = &self.body.variables[variable].name;
        let message = format!(
            "`${name}` becomes a single struct, so `count(${name})` would count its keys, and C would read past it"
        );
        Err(error(span, message).help(format!("for a list of structs, pass `arrval(${name}, arrval(${name}))`")).into())
    }

    /// The `set` that `&$x` implies, unless it is written out.
    pub fn set_from(&mut self, index: usize, value: model::Expr, span: crate::base::Span) -> Checked<()> {
        let name = &self.signature.parameters[index].name.text;
        if self.body.sets.iter().any(|(other, _)| *other == index) {
            return Err(error(span, format!("`&${name}` is passed twice"))
                .help("give each out-parameter an argument of its own")
                .into());
        }
        let is_written = self
            .statements
            .iter()
            .any(|s| matches!(&s.kind, StatementKind::Set { variable, .. } if variable.text == *name));
        let stage = std::mem::replace(&mut self.stage, Stage::After);
        let output = if is_written {
            Ok(Output::Null)
        } else {
            self.implicit_output(value, span, &Want::argument(&self.signature.parameters[index]))
        };
        self.stage = stage;
        self.body.sets.push((index, output?));
        Ok(())
    }
}

fn strip_casts(value: &model::Expr) -> &model::Expr {
    if let ExprKind::Cast(inner) = &value.kind { strip_casts(inner) } else { value }
}
