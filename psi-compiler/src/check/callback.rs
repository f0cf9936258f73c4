//! Callables for function pointers.

use psi_clang::{Signature, Type};

use super::context::{Context, Memory, Scope, Stage};
use super::convert::cast;
use super::externs::Slot;
use super::output::Want;
use super::usage::all_exprs;
use super::{Checked, Stop};
use crate::base::{Span, error};
use crate::model::{Access, Callback, Expr, ExprKind, Extern, Hint, PhpType, Rule, Shim, Source, VariableId, types};
use crate::syntax::{self, ExprKind as Syntax, Name, Qualifier};

impl Context<'_, '_> {
    /// A bare `$fn`: it gets every argument, converted by its type.
    pub fn implicit_callback(&mut self, callable: VariableId, span: Span, slot: &Slot) -> Checked<Expr> {
        let signature = slot.ty.as_ref().and_then(Type::callback).ok_or(Stop::Silent)?;
        let name = self.body.variables[callable].name.clone();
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
        let passes_value = all_exprs(self.statements)
            .any(|expr| !expr.is_result() && expr.as_call().is_some_and(|(name, _)| name == "zval"));
        let argument = |(name, parameter): (&Name, &psi_clang::Parameter)| match parameter.ty.pointee() {
            Some(pointee) if passes_value && pointee.is_void() && !pointee.is_const => {
                syntax::Expr { kind: Syntax::Call(Name::new("zval", span), vec![name.to_expr()]), span }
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
        if signature.variadic || types().any(|ty| matches!(ty.kind, psi_clang::Kind::Unsupported)) {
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
        if self.body.variables[callable].hint.ty != PhpType::Callable {
            return Err(error(name.span, format!("{} is not a `callable`", self.describe(callable))).into());
        }
        self.body.variables[callable].is_read = true;

        let names = self.parameter_names(written, signature, span)?;
        let parameters: Vec<_> = signature
            .parameters
            .iter()
            .map(|parameter| (self.new_local(Memory::Unknown, None), parameter.ty.clone()))
            .collect();
        let values = parameters.iter().map(|(local, ty)| Expr::new(ty.clone(), ExprKind::Local(*local)));
        let (scopes, variables) = (self.scopes.len(), self.variables.len());
        self.scopes.push(Scope::Parameters(names.into_iter().zip(values).collect()));

        let kept = self.kept(written, name, span)?;
        self.stage = Stage::Callback { is_kept: true };
        let fallback = self.fallback(written.fallback.as_ref(), &signature.result, span)?;
        self.stage = Stage::Callback { is_kept: kept.is_some() };
        let spreads = matches!(arguments.last(), Some(syntax::Expr { kind: Syntax::Ellipsis(Some(_)), .. }));
        let mut outputs = Vec::new();
        for (position, argument) in (1..).zip(arguments) {
            outputs.push(match &argument.kind {
                Syntax::Ellipsis(Some(list))
                    if position == arguments.len() && list.as_call().is_some_and(|(name, _)| name == "to_array") =>
                {
                    self.output(list, &Want::anything())?
                }
                Syntax::Ellipsis(_) => {
                    return Err(error(argument.span, "only a last `to_array(…)` can be spread").into());
                }
                _ => self.output(argument, &Want::anything())?,
            });
        }
        let (returned, value) = self.returned_value(written, callable, kept.is_some(), &signature.result)?;
        self.stage = Stage::Before;
        self.scopes.truncate(scopes);
        self.variables.truncate(variables);

        let adapter = types().any(types::needs_shim).then(|| {
            let (name, access) = (format!("callback {}", span.first.index()), Access::Shim(Shim::Adapter));
            let parameters = signature.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
            self.checker.intern(Extern { name, span, parameters, result: signature.result.clone(), access })
        });
        self.body.callbacks.push(Callback {
            callable,
            parameters,
            kept,
            arguments: outputs,
            spreads,
            returned,
            value,
            fallback,
            adapter,
        });
        let pointer = Expr::new(ty.clone(), ExprKind::Callback(self.body.callbacks.len() - 1));
        Ok(if self.body.variables[callable].hint.nullable {
            Expr::new(ty.clone(), ExprKind::UnlessNull(callable, Box::new(pointer)))
        } else {
            pointer
        })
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
        let owner = all_exprs(self.statements).find_map(|expr| match expr.as_call()? {
            (name, [kept, owner]) if name == "keep" && kept.as_variable() == Some(&callable.text) => Some(owner),
            _ => None,
        });
        let name = &callable.text;
        let (via, owner) = match (&written.via, owner) {
            (Some(via), Some(owner)) => (via, self.owner("keep", owner)?),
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
        self.check_without_php(&data, via.span, "via")?;
        let owner = self.body.variables[owner].clone();
        let keeper = self.new_variable(&owner.name, owner.hint, Source::Keeper, Rule::Cast, 0, String::new());
        self.variables.push((owner.name, keeper));
        Ok(Some((data, keeper)))
    }

    fn fallback(&mut self, written: Option<&syntax::Expr>, result: &Type, span: Span) -> Checked<Expr> {
        let Some(written) = written else {
            return Ok(match result.is_record() {
                true => Expr::new(result.clone(), ExprKind::Temporary(self.checker.layout(result, span)?, None)),
                false => cast(Expr::int(0), result),
            });
        };
        let value = self.value(written, &Slot::of(result))?;
        self.check_without_php(&value, written.span, "else").map(|()| value)
    }

    fn check_without_php(&self, value: &Expr, span: Span, keyword: &str) -> Checked<()> {
        if !value.needs_php() {
            return Ok(());
        }
        let help = "use only constants, the callback's parameters, casts and C functions";
        Err(error(span, format!("`{keyword}` also runs where PHP cannot, so it must not be able to throw"))
            .help(help)
            .into())
    }

    /// The callable's result, and what C gets of it.
    fn returned_value(
        &mut self,
        written: &syntax::Callback,
        callable: VariableId,
        is_kept: bool,
        result: &Type,
    ) -> Checked<(VariableId, Expr)> {
        let callable = &self.body.variables[callable];
        // A kept callback fails in whichever impl is running, which has other arguments.
        let (argument, path) = match is_kept {
            true => (0, format!("The result of the ${} given to {}()", callable.name, self.signature.name.text)),
            false => (callable.argument, "return value".into()),
        };
        let rule =
            if written.value.has(Qualifier::Casting) || written.then.is_some() { Rule::Cast } else { Rule::WeakOrZero };
        let name = written.then.as_ref().map_or("", |(name, _)| &name.text);
        let returned = self.new_variable(
            name,
            Hint { nullable: true, ..Hint::of(PhpType::Mixed) },
            Source::Element,
            rule,
            argument,
            path,
        );
        let value = match (&written.then, written.value.as_call()) {
            (Some((name, then)), _) if matches!(written.value.kind, Syntax::Invoke(..)) => {
                self.variables.push((name.text.clone(), returned));
                self.value(then, &Slot::of(result))
            }
            (Some(_), _) => Err(error(written.value.span, "`then` names the callable's result as it is")
                .help("write `as $fn(…) then $value => …`")
                .into()),
            (None, Some((name, [_]))) if name == "void" => self.fallback(None, result, written.value.span),
            (None, _) if result.is_void() => Ok(Expr::new(types::void(), ExprKind::Nothing)),
            (None, _) => {
                self.returned = Some(returned);
                let value = self.value(&written.value, &Slot::of(result));
                self.returned = None;
                value
            }
        };
        Ok((returned, value?))
    }
}
