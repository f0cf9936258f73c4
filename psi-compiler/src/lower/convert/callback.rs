//! Callables for function pointers.

use psi_clang::{Convention, Signature, Type};

use super::want::Want;
use crate::base::{Span, error};
use crate::ir::*;
use crate::items::{Checked, Slot, Stop};
use crate::lower::builder::unless_null;
use crate::lower::fold::cast;
use crate::lower::lowering::{Lowering, Stage};
use crate::lower::names::{Barrier, Scope};
use crate::syntax::{self, Builtin, ExprKind as Syntax, Name, Qualifier, ToC, ToPhp};

pub const CAST_CALLBACK: &str =
    "cast it to the type of C's function pointer, as in `(int (*)(void *)) callback(data) …`";

impl Lowering<'_, '_> {
    /// A bare `$fn`: it gets every argument, converted by its type.
    pub fn implicit_callback(&mut self, callable: VariableId, span: Span, slot: &Slot) -> Checked<Expr> {
        let signature = slot.ty.as_ref().and_then(Type::callback).ok_or(Stop::Silent)?;
        self.check_is_argument(callable, span)?;
        let name = self.ir.body.variables[callable].name.clone();
        check_no_length_follows(signature, &name, span)?;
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
        if let Some(ordered) = self.with_ordered_body(written) {
            return self.callback(&ordered, slot, span);
        }
        let Some(ty) = &slot.ty else {
            return Err(error(span, "nothing says what C type this callback has").help(CAST_CALLBACK).into());
        };
        let signature = ty.callback().ok_or_else(|| {
            let mismatch = self.mismatch(span, "a callback", slot);
            if ty.is_pointer() { mismatch.help(CAST_CALLBACK) } else { mismatch }
        })?;
        if self.stage != Stage::Before && !self.is_ordered() {
            return Err(error(span, "a callback belongs in the arguments of the C function that `return` calls")
                .help("move it there, or make the body `do { … }`, which can have many calls")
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
        let (loops, depth) = (self.loops_outlasted(written), self.ir.depth);
        self.ir.depth = depth.map(|depth| depth - loops);
        let lowered = match &written.value.kind {
            Syntax::Do(block) => self
                .nested(|this| this.ordered_callback(written, block, signature, span))
                .map(|callback| (callback, None)),
            _ => self.callable_callback(written, signature, span),
        };
        self.ir.depth = depth;
        let (mut callback, nullable) = lowered?;
        if signature.convention != Convention::C || types().any(types::needs_shim) {
            let access = Access::Shim(Shim::Adapter { lanes: callback.lanes(), convention: signature.convention });
            let (name, result) = (format!("callback {}", span.first.index()), signature.result.clone());
            let parameters = signature.parameters.iter().map(|parameter| parameter.ty.clone()).collect();
            callback.adapter = Some(self.items.intern(Extern { name, span, parameters, result, access }));
        }
        let is_lent = !callback.is_stored();
        let id = self.ir.body.callbacks.push(callback);
        match self.ordered.as_mut().and_then(|body| body.prologues.iter_mut().rev().nth(loops)) {
            Some(prologue) => prologue.extend(is_lent.then_some(Step::Lend(id))),
            None => self.ir.call_site_uses += usize::from(is_lent),
        }
        let pointer = Expr::new(ty.clone(), ExprKind::Callback(id));
        Ok(nullable.into_iter().fold(pointer, |pointer, callable| unless_null(callable, pointer)))
    }

    /// `callback(…) as …`, and its callable if that may be null.
    fn callable_callback(
        &mut self,
        written: &syntax::Callback,
        signature: &Signature,
        span: Span,
    ) -> Checked<(Callback, Option<VariableId>)> {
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
        self.check_is_argument(callable, name.span)?;
        self.check_reach(callable, &name.text, name.span)?;
        self.ir.mark_read(callable);
        let callback = self.unordered(|this| {
            let mut callback = this.callback_head(written, Some((name, callable)), signature, span)?;
            this.ir.region = Region::Invocation;
            let result = this.result_variable(written, callable, callback.kept.is_some());
            let (arguments, spreads) = this.arguments_of_callable(arguments)?;
            let value = this.returned_value(written, result, &signature.result)?;
            callback.steps = vec![Step::Invoke { callable: None, arguments, spreads, result }, Step::Return(value)];
            Checked::Ok(this.with_keeper(callback))
        })?;
        Ok((callback, self.ir.body.variables[callable].hint.nullable.then_some(callable)))
    }

    /// Only an argument has been resolved for C to call.
    pub fn check_is_argument(&self, callable: VariableId, span: Span) -> Checked<()> {
        if matches!(self.ir.body.variables[callable].source, Source::Argument(_)) {
            return Ok(());
        }
        let help = "call it from `callback(…) do { … }`";
        Err(error(span, "C can only be given a callable that is an argument, and is never assigned").help(help).into())
    }

    /// All of a callback but its steps. Afterwards the names in sight are those that these have.
    pub fn callback_head(
        &mut self,
        written: &syntax::Callback,
        callable: Option<(&Name, VariableId)>,
        signature: &Signature,
        span: Span,
    ) -> Checked<Callback> {
        let (names, stands_alone) =
            (self.parameter_names(written, signature, span)?, self.stands_alone(written, signature));
        let parameters: Vec<_> =
            signature.parameters.iter().map(|parameter| (self.ir.local(), parameter.ty.clone())).collect();
        let barrier =
            Barrier { scopes: self.names.scopes.len(), variables: self.ir.body.variables.next_idx(), is_else: false };
        let values = parameters.iter().map(|(local, ty)| Some(Expr::local(ty, *local)));
        self.names.scopes.push(Scope::Values(names.into_iter().zip(values).collect()));
        let lent_in = self.ir.depth.map_or(Region::Call, Region::of_pass);
        let kept = match (callable, &written.via) {
            (Some((name, _)), _) => self.kept(written, name, barrier, span)?,
            (None, Some(via)) => match self.token_owner(written, via) {
                Some(owner) => Some(self.user_data(via, owner, barrier)?),
                None if stands_alone && self.keeps_value() => None,
                None => {
                    let help = "pass `token($handle)` or `keep($fn, $owner)` as C's user data, or leave out `via`";
                    let message = "`via` says where a token or a kept callable comes back, but there is none";
                    return Err(error(via.span, message).help(help).into());
                }
            },
            (None, None) => None,
        };
        let stands_alone = stands_alone && kept.is_none();
        let fallback = self.beyond(Barrier { is_else: true, ..barrier }, |this| {
            this.fallback(written.fallback.as_ref(), &signature.result, span)
        })?;
        self.stage = Stage::Callback;
        self.names.barrier = (kept.is_some() || stands_alone).then_some(barrier).or(self.names.barrier);
        let (callable, steps, instead) = (callable.map(|(_, callable)| callable), Vec::new(), Vec::new());
        Ok(Callback {
            callable,
            parameters,
            kept,
            stands_alone,
            lent_in,
            steps,
            fallback,
            instead,
            adapter: None,
            shortcut: None,
        })
    }

    /// Lowers a part that runs without the call.
    fn beyond<T>(&mut self, barrier: Barrier, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.unordered(|this| {
            (this.stage, this.ir.region, this.names.barrier) = (Stage::Callback, Region::Invocation, Some(barrier));
            lower(this)
        })
    }

    /// What C gets a pointer to belongs to the owner, which must then be at hand.
    pub fn with_keeper(&self, mut callback: Callback) -> Callback {
        let has_pointers = Node::Block(&callback.steps).exprs().any(|part| matches!(part.kind, ExprKind::Provide(..)));
        let keeper =
            callback.kept.as_ref().map(|(_, keeper)| *keeper).filter(|&keeper| has_pointers || self.ir.is_read(keeper));
        callback.steps.splice(..0, keeper.map(Step::Bind));
        callback
    }

    /// With whether the last is a list of more.
    pub fn arguments_of_callable(&mut self, written: &[syntax::Expr]) -> Checked<(Values, bool)> {
        let (mut arguments, mut spreads) = (Values::default(), false);
        for (position, argument) in (1..).zip(written) {
            let Syntax::Ellipsis(list) = &argument.kind else {
                self.add_value(&mut arguments, argument, Want::anything)?;
                continue;
            };
            let list = list.as_deref().filter(|list| position == written.len() && self.is_php(list));
            let list = list.ok_or_else(|| error(argument.span, "only an array that comes last can be spread"))?;
            self.add_value(&mut arguments, list, |out| {
                Want::typed(out, Hint::or_null(PhpType::Array), "what is spread")
            })?;
            spreads = true;
        }
        Ok((arguments, spreads))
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
    fn kept(
        &mut self,
        written: &syntax::Callback,
        callable: &Name,
        barrier: Barrier,
        span: Span,
    ) -> Checked<Option<(Expr, VariableId)>> {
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
        self.user_data(via, owner, barrier).map(Some)
    }

    /// Its `via`, and the variable that `owner` is inside it.
    fn user_data(&mut self, via: &syntax::Expr, owner: VariableId, barrier: Barrier) -> Checked<(Expr, VariableId)> {
        let data = self.beyond(barrier, |this| this.value(via, &Slot::of(&types::void_pointer())))?;
        self.ir.claim(&data, via.span, ClaimKind::NeedsNoPhp(Outside::Via));
        let Variable { name, hint, .. } = self.ir.body.variables[owner].clone();
        let keeper = self.ir.variable(&name, hint, Source::Keeper, 0);
        self.names.variables.push((name, keeper));
        Ok((data.or_null(), keeper))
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

/// Such a string need not end in a NUL. But the name is only a hint: a `size` may as well be a file's.
fn check_no_length_follows(signature: &Signature, callable: &str, span: Span) -> Checked<()> {
    let mut pairs = signature.parameters.windows(2);
    let Some(at) = pairs.position(|pair| pair[0].ty.is_c_string() && pair[1].is_length()) else { return Ok(()) };
    let named = signature.parameters.iter().zip(1..);
    let names: Vec<_> =
        named.map(|(own, position)| own.plain_name().map_or(format!("arg{position}"), String::from)).collect();
    let (text, length) = (&names[at], &names[at + 1]);
    let written = |pair: String| {
        let arguments = [&names[..at], &[pair], &names[at + 2..]].concat();
        format!("`callback({}) as ${callable}({})`", names.join(", "), arguments.join(", "))
    };
    let message = format!(
        "the callback's `{text}` is followed by `{length}`, which may be its length, so it does not convert by itself"
    );
    Err(error(span, message)
        .help(format!("if `{length}` counts its bytes, write {}", written(format!("to_string({text}, {length})"))))
        .help(format!("if `{text}` ends in a NUL, write {}", written(format!("to_string({text}), {length}"))))
        .into())
}
