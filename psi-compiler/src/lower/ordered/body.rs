//! Whole ordered bodies: of an impl, a private function or a callback.

use std::collections::HashSet;
use std::mem;

use psi_clang::Type;

use crate::base::{Kind, Span, error};
use crate::ir::*;
use crate::items::{Checked, Private};
use crate::lower::lowering::Lowering;
use crate::lower::names::Scope;
use crate::lower::state::{Exit, OrderedBody};
use crate::syntax::{self, Block, ExprKind as Syntax, InstructionKind, Name, ToC, UnaryOp};

/// The name that a variable or a call of one has.
fn php_name(expr: &syntax::Expr) -> Option<&str> {
    if let Syntax::Invoke(name, _) = &expr.kind { Some(&name.text) } else { expr.as_variable() }
}

fn addressed(expr: &syntax::Expr) -> Option<&syntax::Expr> {
    if let Syntax::Unary(UnaryOp::Address, operand) = &expr.kind { Some(operand) } else { None }
}

pub fn names_in_memory(block: &Block) -> HashSet<String> {
    let changed = block.descendants().filter_map(|expr| expr.target().or(addressed(expr))?.as_name());
    let callbacks = block.descendants().filter(|expr| matches!(expr.kind, Syntax::Callback(_)));
    let captured = callbacks
        .flat_map(syntax::Expr::descendants)
        .filter_map(|expr| expr.as_name().or_else(|| Some(&expr.as_call()?.name.text)));
    changed.chain(captured).map(String::from).collect()
}

impl Lowering<'_, '_> {
    pub fn impl_body(&mut self, block: &Block) -> Step {
        let yields = block
            .all_instructions()
            .into_iter()
            .find(|instruction| matches!(instruction.kind, InstructionKind::Yield { .. }));
        let is_generator = self.signature.result.ty == PhpType::Iterator;
        let (kind, exit) = match self.signature.purpose {
            _ if is_generator => (PassKind::Generator, Exit::Generator),
            Purpose::Free => (PassKind::Free, Exit::Function),
            _ => (PassKind::Impl, Exit::Function),
        };
        self.attempt(|this| this.check_constructor(block));
        if kind == PassKind::Free {
            self.check_free(block);
        }
        self.attempt(|this| this.check_generator(is_generator, yields.is_some()));
        self.attempt(|this| this.check_rest(block));
        self.ordered_body(block, kind, exit, |this| {
            let mut steps = this.adopt_arguments(block, false);
            steps.extend(this.unmade_result(block));
            steps.extend(is_generator.then_some(Step::Yield(None)));
            steps
        })
    }

    fn check_generator(&self, is_generator: bool, yields: bool) -> Checked<()> {
        let name = &self.signature.name;
        if is_generator && !yields {
            let help = "add a `yield`, or change the return type";
            return Err(error(name.span, format!("`{}` returns an `Iterator`, but has no `yield`", name.text))
                .help(help)
                .into());
        }
        match self.signature.parameters.iter().find(|parameter| is_generator && parameter.passing == Passing::Out) {
            Some(parameter) => Err(error(parameter.name.span, "a generator's argument cannot be by reference")
                .help("`yield` the value instead")
                .into()),
            None => Ok(()),
        }
    }

    fn check_rest(&self, block: &Block) -> Checked<()> {
        let Some(rest) = self.signature.parameters.iter().find(|parameter| parameter.passing == Passing::Variadic)
        else {
            return Ok(());
        };
        let is_variadic = |call: &syntax::Call| self.items.callee(&call.name).is_ok_and(|callee| callee.is_variadic);
        if block
            .descendants()
            .any(|expr| expr.as_variable() == Some(&rest.name.text) || expr.as_call().is_some_and(is_variadic))
        {
            return Ok(());
        }
        let unused = error(rest.name.span, format!("`...${}` is unused", rest.name.text));
        Err(unused.help("read it as an array, or pass it to a variadic C function").into())
    }

    pub fn private_body(&mut self, block: &Block, private: &Private) {
        for (variable, parameter) in self.ir.body.variables.iter_mut().zip(&self.signature.parameters) {
            (variable.argument, variable.path) = (0, format!("${}", parameter.name.text));
        }
        self.ir.body.parameters = private.c_parameters.iter().map(|(.., ty)| (self.ir.local(), ty.clone())).collect();
        let pass = self.ordered_body(block, PassKind::Private, Exit::Function, |this| {
            let names = private.c_parameters.iter().map(|(_, name, _)| name.clone());
            let mut steps = this.adopt_parameters(names.zip(this.ir.body.parameters.clone()).collect());
            steps.extend(this.adopt_arguments(block, true));
            steps
        });
        self.ir.body.steps.push(pass);
    }

    pub fn ordered_callback(
        &mut self,
        written: &syntax::Callback,
        block: &Block,
        signature: &psi_clang::Signature,
        span: Span,
    ) -> Checked<Callback> {
        let callable = self.kept_callable(written, block);
        let mut callback =
            self.callback_head(written, callable.as_ref().map(|(name, callable)| (name, *callable)), signature, span)?;
        if let Some((name, callable)) = callable {
            let kept = self.ir.variable(&name.text, self.ir.body.variables[callable].hint.clone(), Source::Kept, 0);
            self.names.variables.push((name.text, kept));
        }
        let Some(Scope::Values(values)) = self.names.scopes.last() else { return Ok(callback) };
        let names: Vec<_> = values.iter().map(|(name, _)| Name::new(name, span)).collect();
        let parameters =
            names.into_iter().zip(callback.parameters.clone()).filter(|(name, _)| !name.text.is_empty()).collect();
        let exit = Exit::Callback(signature.result.clone(), callback.region_of_results());
        let (locals, assigned) = (self.names.locals.len(), self.names.assigned.len());
        callback.steps =
            vec![self.ordered_body(block, PassKind::Callback, exit, |this| this.adopt_parameters(parameters))];
        self.names.locals.truncate(locals);
        self.names.assigned.truncate(assigned);
        Ok(self.with_keeper(callback))
    }

    /// The callable that the impl keeps for this callback: the one that it uses, or else any, if it has a `via` that no `token` explains.
    fn kept_callable(&self, written: &syntax::Callback, block: &Block) -> Option<(Name, VariableId)> {
        let kept = self.written.descendants().filter_map(|expr| {
            let (ToC::Keep, [kept, _]) = expr.as_to_c()? else { return None };
            let variable = self.find_variable(kept.as_variable()?, kept.span).ok()?;
            (self.ir.body.variables[variable].hint.ty == PhpType::Callable)
                .then_some((Name::new(kept.as_variable()?, kept.span), variable))
        });
        let kept: Vec<_> = kept.collect();
        let used = kept.iter().find(|(name, _)| block.descendants().any(|expr| php_name(expr) == Some(&name.text)));
        used.or(kept.first().filter(|_| written.via.is_some() && self.tokens().next().is_none())).cloned()
    }

    /// `begin` gives the steps that come before the block's own.
    fn ordered_body(
        &mut self,
        block: &Block,
        kind: PassKind,
        exit: Exit,
        begin: impl FnOnce(&mut Self) -> Vec<Step>,
    ) -> Step {
        let needs_value = match &exit {
            Exit::Function => (self.signature.result.ty != PhpType::Void).then(|| self.signature.result.to_string()),
            Exit::Generator => None,
            Exit::Callback(ty, _) => (!ty.is_void()).then(|| ty.to_string()),
        };
        let (in_memory, assigned) = (names_in_memory(block), self.assigned_names(block));
        let (prologues, openings, context, has_break, after_call) = Default::default();
        let body = OrderedBody {
            end: block.end,
            exit,
            prologues,
            openings,
            in_memory,
            assigned,
            context,
            has_break,
            after_call,
        };
        let outer = self.ordered.replace(body);
        let keeps_errno = self.needs_errno(block, kind);
        let mut pass = self.pass(kind, |this| {
            let mut steps = begin(this);
            let (own, goes_on) = this.block(block);
            if let Some(ty) = needs_value.filter(|_| goes_on) {
                let missing =
                    error(block.end, format!("a path gets here without a `return`, but the result is `{ty}`"));
                this.attempt(|_| Checked::<()>::Err(missing.help("end each path with `return` or `throw`").into()));
            }
            steps.extend(own);
            steps
        });
        pass.keeps_errno = keeps_errno;
        self.ordered = outer;
        Step::Pass(pass)
    }

    /// A private function and its callers share C's `errno`, whichever of them reads it.
    fn needs_errno(&self, block: &Block, kind: PassKind) -> bool {
        let is_private = |expr| self.items.is_private_call(expr);
        let is_mentioned =
            || self.items.sources.tokens.iter().any(|token| token.kind == Kind::Word && token.text == "errno");
        let conventions = &self.items.conventions;
        let checks = conventions.checks.iter().flat_map(|check| check.written.body.descendants());
        let parts = conventions.conversions.iter().flat_map(|conversion| conversion.written.parts());
        let mut exprs = block.descendants().chain(checks).chain(parts.flat_map(syntax::Part::descendants));
        exprs.any(|expr| expr.as_name() == Some("errno"))
            || ((kind == PassKind::Private || block.descendants().any(is_private)) && is_mentioned())
    }

    pub fn pass(&mut self, kind: PassKind, lower: impl FnOnce(&mut Self) -> Vec<Step>) -> Pass {
        let depth = if matches!(kind, PassKind::Impl | PassKind::Generator | PassKind::Private | PassKind::Free) {
            0
        } else {
            self.ir.depth.unwrap_or(0) + 1
        };
        let outer = self.ir.depth.replace(depth);
        let opening = [self.names.scopes.len(), self.names.variables.len()];
        self.body().openings.push(opening);
        self.body().prologues.push(Vec::new());
        let own = self.in_region(Region::of_pass(depth), lower);
        let mut steps = self.body().prologues.pop().unwrap_or_default();
        self.body().openings.pop();
        // A callback may use any of the locals, even those that are first assigned after it.
        steps.sort_by_key(|step| matches!(step, Step::Lend(_)));
        steps.extend(own);
        self.ir.depth = outer;
        Pass { kind, depth, steps, is_shielded: false, is_hollow: false, keeps_errno: false }
    }

    /// How many of the innermost loops a callback uses nothing of. It outlasts those, as C may call it after them.
    pub fn loops_outlasted(&self, callback: &syntax::Callback) -> usize {
        let Some(body) = &self.ordered else { return 0 };
        let then = callback.then.iter().map(|(_, then)| then);
        let parts: Vec<_> = then.chain([&callback.value]).flat_map(syntax::Expr::descendants).collect();
        let is_used = |&[scopes, variables]: &[usize; 2]| {
            parts.iter().any(|part| {
                let c_name = part.as_name().or_else(|| Some(&part.as_call()?.name.text));
                c_name.and_then(|name| self.names.scope_of(name, self.names.scopes.len())) >= Some(scopes)
                    || self.names.variables[variables..].iter().any(|(name, _)| php_name(part) == Some(name))
            })
        };
        body.openings.iter().skip(1).rev().take_while(|opening| !is_used(opening)).count()
    }

    pub fn body(&mut self) -> &mut OrderedBody {
        self.ordered.as_mut().expect("only an ordered body has instructions")
    }

    /// Gives the parameters that need one an address.
    fn adopt_parameters(&mut self, parameters: Vec<(Name, (LocalId, Type))>) -> Vec<Step> {
        let mut steps = Vec::new();
        self.names.scopes.push(Scope::Values(Vec::new()));
        for (name, (local, ty)) in parameters {
            self.declaring(&name, |this| this.local_with(&name, Expr::local(&ty, local), &mut steps));
        }
        steps
    }

    /// The `$names` that a block assigns, in its callbacks too.
    fn assigned_names(&self, block: &Block) -> HashSet<String> {
        let is_array = |name: &str| {
            let parameter = self.signature.parameters.iter().find(|parameter| parameter.name.text == name);
            name != "this"
                && parameter.is_none_or(|parameter| !parameter.ty.ty.is_handle() && parameter.ty.ty != PhpType::String)
        };
        let targets = block.descendants().filter_map(syntax::Expr::target);
        let mut names: HashSet<_> = targets
            .filter_map(|target| {
                target.as_variable().or(target.without_keys().as_variable().filter(|name| is_array(name)))
            })
            .map(String::from)
            .collect();
        for call in block.descendants().filter_map(syntax::Expr::as_call) {
            let Some(Some(private)) = self.items.privates.get(&call.name.text) else { continue };
            let php = call
                .arguments
                .iter()
                .enumerate()
                .filter(|(index, _)| private.c_parameters.iter().all(|(position, ..)| position != index));
            let references =
                php.zip(&private.signature.parameters).filter(|(_, parameter)| parameter.passing == Passing::Out);
            names.extend(references.filter_map(|((_, argument), _)| argument.as_variable()).map(String::from));
        }
        names
    }

    /// Makes locals of the arguments that are by reference or assigned.
    fn adopt_arguments(&mut self, block: &Block, is_private: bool) -> Vec<Step> {
        let mut assigned = mem::take(&mut self.body().assigned);
        for instruction in block.all_instructions() {
            let InstructionKind::Foreach { key, value, .. } = &instruction.kind else { continue };
            let is_argument =
                |name: &&Name| self.signature.parameters.iter().any(|parameter| parameter.name.text == name.text);
            assigned.extend(key.iter().chain([value]).filter(is_argument).map(|name| name.text.clone()));
        }
        self.ir.body.variables.iter_mut().for_each(|variable| variable.memo = Some(Remembered::InPass(0)));
        let mut steps = Vec::new();
        for (index, parameter) in self.signature.parameters.clone().into_iter().enumerate() {
            let argument = VariableId::new(index);
            match parameter.passing {
                Passing::Variadic => self.ir.body.variables[argument].hint = Hint::of(PhpType::Array),
                Passing::Out if is_private => {
                    let variable = &mut self.ir.body.variables[argument];
                    (variable.source, variable.holder) = (Source::Local(argument), Holder::Local);
                    variable.rule = if variable.adapts() { Rule::Weak } else { Rule::Cast };
                    continue;
                }
                Passing::Out | Passing::InOut => steps.push(self.adopt_reference(argument, &parameter)),
                Passing::Value => {}
            }
            if parameter.passing != Passing::Out && assigned.contains(&parameter.name.text) {
                self.adopt_value(argument);
            }
        }
        self.body().assigned = assigned;
        steps
    }
}
