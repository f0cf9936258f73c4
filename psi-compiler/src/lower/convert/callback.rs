//! Callables for function pointers.

use psi_clang::{Convention, Signature, Type};

use super::want::Want;
use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot, Stop};
use crate::lower::builder::unless_null;
use crate::lower::fold::cast;
use crate::lower::lowering::{Lowering, Stage};
use crate::lower::names::Scope;
use crate::syntax::{self, Builtin, ExprKind as Syntax, Name, Qualifier, ToC, ToPhp};

impl Lowering<'_, '_> {
    /// A bare `$fn`: it gets every argument, converted by its type.
    pub fn implicit_callback(&mut self, callable: VariableId, span: Span, slot: &Slot) -> Checked<Expr> {
        let signature = slot.ty.as_ref().and_then(Type::callback).ok_or(Stop::Silent)?;
        let name = self.ir.body.variables[callable].name.clone();
        if let Some([text, length]) =
            signature.parameters.windows(2).find(|pair| pair[0].ty.is_c_string() && pair[1].is_length())
        {
            let (text, length) = (text.plain_name().unwrap_or("text"), length.plain_name().unwrap_or("length"));
            let message = format!(
                "the callback's `{text}` is followed by `{length}`, which looks like its length, so it does not convert by itself"
            );
            return Err(error(span, message)
                .help(format!("write `callback(…) as intval(${name}(to_string({text}, {length})))`"))
                .into());
        }
        let parameters: Vec<Name> =
            (1..=signature.parameters.len()).map(|position| Name::new(format!("argument {position}"), span)).collect();
        // Where the impl gives C a PHP value as user data, that is what comes back in a `void *`.
        let passes_value = self.written.descendants().any(|expr| expr.is(ToC::Zval));
        let argument = |(name, parameter): (&Name, &psi_clang::Parameter)| match parameter.ty.pointee() {
            Some(pointee) if passes_value && pointee.is_void() && !pointee.is_const => {
                syntax::Expr::builtin(Builtin::ToPhp(ToPhp::Zval), vec![name.to_expr()], span)
            }
            _ => name.to_expr(),
        };
        let arguments = parameters.iter().zip(&signature.parameters).map(argument).collect();
        let value = syntax::Expr { kind: Syntax::Invoke(Name::new(name, span), arguments), span };
        self.callback(
            &syntax::Callback { parameters: Some(parameters), via: None, value, then: None, fallback: None },
            slot,
            span,
        )
    }

    pub fn callback(&mut self, written: &syntax::Callback, slot: &Slot, span: Span) -> Checked<Expr> {
        let Some(ty) = &slot.ty else { return Err(self.no_type(span, "this callback")) };
        let signature = ty.callback().ok_or_else(|| self.mismatch(span, "a callback", slot))?;
        if self.stage != Stage::Before {
            return Err(error(span, "a callback belongs in the arguments of the C function that `return` calls")
                .help("move it there, or wrap the C calls in one `static inline` function")
                .into());
        }
        let types = || signature.parameters.iter().map(|parameter| &parameter.ty).chain([&signature.result]);
        if signature.variadic
            || signature.convention == Convention::Other
            || types().any(|ty| matches!(ty.kind, psi_clang::Kind::Unsupported))
        {
            return Err(error(span, format!("PHP cannot stand in for `{ty}`"))
                .help("adapt it in a `static` C function")
                .into());
        }
        let mut invocations = written.value.descendants().filter_map(|expr| {
            if let Syntax::Invoke(name, arguments) = &expr.kind { Some((name, arguments)) } else { None }
        });
        let (Some((name, arguments)), None) = (invocations.next(), invocations.next()) else {
            return Err(error(written.value.span, "a callback calls its callable exactly once")
                .help("write `as intval($fn(…))`")
                .into());
        };
        let callable = self.find_variable(&name.text, name.span)?;
        if self.ir.body.variables[callable].hint.ty != PhpType::Callable {
            return Err(error(name.span, format!("{} is not a `callable`", self.describe(callable))).into());
        }
        self.ir.mark_read(callable);

        let mut callback = self.in_region(Region::Invocation, |this| {
            this.callback_parts(written, (name, callable), arguments, signature, span)
        })?;
        if signature.convention != Convention::C || types().any(types::needs_shim) {
            let access = Access::Shim(Shim::Adapter { lanes: callback.lanes(), convention: signature.convention });
            let (name, result) = (format!("callback {}", span.first.index()), signature.result.clone());
            let parameters = signature.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
            callback.adapter = Some(self.items.intern(Extern { name, span, parameters, result, access }));
        }
        self.ir.call_site_uses += usize::from(callback.kept.is_none());
        let pointer = Expr::new(ty.clone(), ExprKind::Callback(self.ir.body.callbacks.push(callback)));
        Ok(if self.ir.body.variables[callable].hint.nullable { unless_null(callable, pointer) } else { pointer })
    }

    fn callback_parts(
        &mut self,
        written: &syntax::Callback,
        (name, callable): (&Name, VariableId),
        arguments: &[syntax::Expr],
        signature: &Signature,
        span: Span,
    ) -> Checked<Callback> {
        let names = self.parameter_names(written, signature, span)?;
        let parameters: Vec<_> =
            signature.parameters.iter().map(|parameter| (self.ir.local(), parameter.ty.clone())).collect();
        let values = parameters.iter().map(|(local, ty)| Expr::local(ty, *local));
        self.names.scopes.push(Scope::Parameters(names.into_iter().zip(values).collect()));

        let kept = self.kept(written, name, span)?;
        self.stage = Stage::Callback { is_kept: true };
        let fallback = self.fallback(written.fallback.as_ref(), &signature.result, span)?;
        self.stage = Stage::Callback { is_kept: kept.is_some() };
        let result = self.result_variable(written, callable, kept.is_some());
        let invoke = self.invoke(arguments, result)?;
        let value = self.returned_value(written, result, &signature.result)?;

        // What C gets a pointer to belongs to the owner.
        let has_pointers = [Node::Step(&invoke), Node::Expr(&value)]
            .into_iter()
            .flat_map(Node::exprs)
            .any(|part| matches!(part.kind, ExprKind::Provide(..)));
        let keeper = kept.as_ref().map(|(_, keeper)| *keeper).filter(|&keeper| has_pointers || self.ir.is_read(keeper));
        let steps = keeper.map(Step::Bind).into_iter().chain([invoke, Step::Return(value)]).collect();
        Ok(Callback { callable, parameters, kept, steps, fallback, instead: Vec::new(), adapter: None, shortcut: None })
    }

    fn invoke(&mut self, written: &[syntax::Expr], result: VariableId) -> Checked<Step> {
        let (mut outs, mut arguments, mut spreads) = (Vec::new(), Vec::new(), false);
        for (position, mut argument) in (1..).zip(written) {
            if let Syntax::Ellipsis(list) = &argument.kind {
                let list = list
                    .as_deref()
                    .filter(|list| position == written.len() && matches!(list.as_to_php(), Some((ToPhp::Array, _))));
                argument = list.ok_or_else(|| error(argument.span, "only a last `to_array(…)` can be spread"))?;
                spreads = true;
            }
            let want = Want::anything(self.ir.out());
            arguments.push(self.output(argument, &want)?);
            outs.push(want.out);
        }
        Ok(Step::Invoke { outs, arguments, spreads, result })
    }

    fn parameter_names(&self, written: &syntax::Callback, signature: &Signature, span: Span) -> Checked<Vec<String>> {
        match &written.parameters {
            Some(names) if names.len() == signature.parameters.len() => {
                Ok(names.iter().map(|name| name.text.clone()).collect())
            }
            Some(names) => {
                let message = format!(
                    "C calls this callback with {} argument(s), but it names {}",
                    signature.parameters.len(),
                    names.len()
                );
                Err(error(span, message).note(format!("C declares `{}`", signature.prototype("(*)"))).into())
            }
            None => Ok(signature
                .parameters
                .iter()
                .map(|parameter| parameter.plain_name().unwrap_or_default().into())
                .collect()),
        }
    }

    /// For a callback that C stores: its user data, and its owner, which becomes visible inside it.
    fn kept(&mut self, written: &syntax::Callback, callable: &Name, span: Span) -> Checked<Option<(Expr, VariableId)>> {
        let owner = self.written.descendants().find_map(|expr| match expr.as_to_c()? {
            (ToC::Keep, [kept, owner]) if kept.as_variable() == Some(&callable.text) => Some(owner),
            _ => None,
        });
        let name = &callable.text;
        let (via, owner) = match (&written.via, owner) {
            (Some(via), Some(owner)) => (via, self.owner(ToC::Keep, owner)?),
            (None, None) => return Ok(None),
            (Some(via), None) => {
                let help = format!("pass `keep(${name}, $owner)` as C's user data");
                return Err(error(
                    via.span,
                    format!("`via` says where a kept callable comes back, but `${name}` is not kept"),
                )
                .help(help)
                .into());
            }
            (None, Some(_)) => {
                let help = format!("write `callback(data, …) via data as intval(${name}(…))`");
                return Err(error(
                    span,
                    format!("`${name}` is kept, so its callback must say with `via` where the user data comes back"),
                )
                .help(help)
                .into());
            }
        };
        self.stage = Stage::Callback { is_kept: true };
        let data = self.value(via, &Slot::of(&types::void_pointer()))?;
        self.ir.claim(&data, via.span, ClaimKind::NeedsNoPhp(Outside::Via));
        let Variable { name, hint, .. } = self.ir.body.variables[owner].clone();
        let keeper = self.ir.variable(&name, hint, Source::Keeper, 0);
        self.names.variables.push((name, keeper));
        Ok(Some((data.or_null(), keeper)))
    }

    fn fallback(&mut self, written: Option<&syntax::Expr>, result: &Type, span: Span) -> Checked<Expr> {
        let Some(written) = written else {
            return Ok(match result.is_record() {
                true => self.ir.provide(result, Provision::Temporary(self.items.layout(result, span)?)),
                false => cast(Expr::int(0), result),
            });
        };
        let value = self.value(written, &Slot::of(result))?;
        self.ir.claim(&value, written.span, ClaimKind::NeedsNoPhp(Outside::Else));
        Ok(value)
    }

    fn result_variable(&mut self, written: &syntax::Callback, callable: VariableId, is_kept: bool) -> VariableId {
        let callable = &self.ir.body.variables[callable];
        // A kept callback fails in whichever impl is running, which has other arguments.
        let (argument, path) = match is_kept {
            true => (0, format!("The result of the ${} given to {}()", callable.name, self.signature.name.text)),
            false => (callable.argument, "return value".into()),
        };
        let name = written.then.as_ref().map_or("", |(name, _)| &name.text);
        let id = self.ir.variable(name, Hint { nullable: true, ..Hint::of(PhpType::Mixed) }, Source::Element, argument);
        let result = &mut self.ir.body.variables[id];
        result.path = path;
        if !written.value.has(Qualifier::Casting) && written.then.is_none() {
            result.rule = Rule::WeakOrZero;
        }
        id
    }

    /// What C gets of the callable's result.
    fn returned_value(&mut self, written: &syntax::Callback, result: VariableId, ty: &Type) -> Checked<Expr> {
        match (&written.then, written.value.as_to_php()) {
            (Some((name, then)), _) if matches!(written.value.kind, Syntax::Invoke(..)) => {
                self.names.variables.push((name.text.clone(), result));
                self.value(then, &Slot::of(ty))
            }
            (Some(_), _) => {
                let help = "write `as $fn(…) then $value => …`";
                Err(error(written.value.span, "`then` names the callable's result as it is").help(help).into())
            }
            (None, _) if ty.is_void() => Ok(Expr::nothing()),
            (None, Some((ToPhp::Void, [_]))) => self.fallback(None, ty, written.value.span),
            (None, _) => {
                self.names.returned = Some(result);
                self.value(&written.value, &Slot::of(ty))
            }
        }
    }
}
