//! Looking up names and `$variables`.

use std::fmt::Display;

use psi_clang::{Category, Constant, Kind, Type};

use super::fold::load;
use super::lowering::{Lowering, Stage};
use super::names::{Decl, Scope};
use crate::base::{Span, error, is_word_part, list, nearest};
use crate::ir::{Expr, ExprKind, Literal, Passing, Source, VariableId, types};
use crate::items::{Checked, Stop};
use crate::syntax::{self, Name};

impl Lowering<'_, '_> {
    /// The current list element, fields from the inside out, lets, the decl's result, and then C's names.
    pub fn name(&mut self, name: &str, span: Span) -> Checked<Expr> {
        for (position, scope) in self.names.scopes.iter().enumerate().rev() {
            let found = match scope {
                Scope::Element { name: element, value, .. } => (element == name).then(|| value.clone()),
                Scope::Fields { address, record, .. } => self.field_at(address.clone(), record, name),
                Scope::Values(all) => match all.iter().find(|(other, _)| other == name) {
                    Some((_, value)) => Some(value.clone().ok_or(Stop::Silent)?),
                    None => None,
                },
            };
            match found {
                Some(_) if self.names.barrier.is_some_and(|barrier| position < barrier.scopes) => {
                    return Err(self.out_of_reach(name, span));
                }
                Some(found) => return Ok(found),
                None => {}
            }
        }
        if let Some(id) = self.written.find_let(name) {
            return if self.names.barrier.is_some() {
                Err(self.out_of_reach(name, span))
            } else {
                self.let_value(id, span)
            };
        }
        if name == "errno" && self.is_ordered() {
            return Ok(load(Expr::new(Type::pointer_to(types::int()), ExprKind::Errno), &types::int()));
        }
        match (&self.names.decl, self.stage) {
            (Some(Decl { name: decl, result }), Stage::After) if decl == name => {
                return result.clone().ok_or(Stop::Silent);
            }
            (Some(decl), _) if decl.name == name => {
                let help = "`let`, `temp` and `pre_assert` run before the call; `post_assert` and `throw` run after it";
                return Err(error(span, format!("the result of `{name}` is not known before the call"))
                    .help(help)
                    .into());
            }
            (Some(_), Stage::After) if name == "errno" => return self.errno(),
            _ => {}
        }
        self.global(&Name::new(name, span))
    }

    fn out_of_reach(&self, name: &str, span: Span) -> Stop {
        if self.names.barrier.is_some_and(|barrier| barrier.is_else) {
            let gone = error(span, format!("C may need the `else` value after the call, when `{name}` is gone"));
            return gone.help("use the callback's own parameters, such as its user data").into();
        }
        let gone = error(span, format!("a kept callback outlives the call, and with it `{name}`"));
        gone.help("put the value in a slot or in C state, or capture it in the PHP closure").into()
    }

    fn global(&mut self, name: &Name) -> Checked<Expr> {
        let facts = self.items.facts;
        if let Some(function) = facts.functions.get(&name.text) {
            let ty = Type::new(&name.text, Kind::Function(Box::new(function.signature.clone())));
            return Ok(self.items.address_of(name, &ty, function.symbol.as_ref()));
        }
        if let Some(value) = facts.values.get(&name.text) {
            let Some(Constant::String(bytes)) = &value.constant else { return Ok(self.items.c_value(name, value)) };
            return Ok(self.ir.literal(bytes));
        }
        match self.items.php_constant(&name.text) {
            Some(Literal::Int(value)) => return Ok(Expr::int(value)),
            Some(Literal::Bool(value)) => return Ok(Expr::new(types::boolean(), ExprKind::Int(value.into()))),
            Some(Literal::Float(value)) => return Ok(Expr::new(types::double(), ExprKind::Float(value))),
            Some(Literal::String(bytes)) => return Ok(self.ir.literal(&bytes)),
            Some(Literal::Case(case)) => return Ok(Expr::case(case)),
            Some(Literal::Null | Literal::EmptyArray) | None => {}
        }
        if let Some(case) = self.items.other_case(name) {
            return case.map(Expr::case);
        }
        Err(self.items.unknown(&name.text, || {
            let Name { text: name, span } = name;
            if self.find_variable(name, *span).is_ok() {
                return error(*span, format!("unknown C value `{name}`")).help(format!("did you mean `${name}`?"));
            }
            if let Some(Scope::Fields { record, .. }) = self.names.scopes.last() {
                return self.unknown_field(record, name, *span);
            }
            if self.items.privates.contains_key(name) {
                return error(*span, format!("`{name}` is a private function, which C cannot be given"))
                    .help(format!("call it from a callback: `callback(…) do {{ return {name}(…); }}`"));
            }
            if facts.names.contains_key(name) {
                return error(*span, format!("`{name}` is a type or a macro that has no value"));
            }
            let scoped = self.names.scopes.iter().flat_map(|scope| match scope {
                Scope::Values(all) => all.iter().map(|(name, _)| name.as_str()).collect(),
                _ => Vec::new(),
            });
            let own = scoped.chain(self.written.lets.iter().map(|definition| definition.name.text.as_str()));
            let all = [Category::Function, Category::Variable, Category::Enumerator, Category::Macro];
            let nearest = nearest(name, own).or_else(|| nearest(name, self.items.names_of(&all)));
            let help = nearest
                .map_or("define it with `let`, or `#include` the header that declares it".into(), |nearest| {
                    format!("did you mean `{nearest}`?")
                });
            error(*span, format!("unknown C value `{name}`")).help(help)
        }))
    }

    pub fn find_variable(&self, name: &str, span: Span) -> Checked<VariableId> {
        let all = || self.names.locals.iter().chain(&self.names.variables);
        if let Some((_, variable)) = all().rev().find(|(other, _)| other == name) {
            return Ok(*variable);
        }
        if self.items.is_broken_member(name) {
            return Err(Stop::Silent);
        }
        let names: Vec<String> =
            all().filter(|(name, _)| name.chars().all(is_word_part)).map(|(name, _)| format!("${name}")).collect();
        let unknown = error(span, format!("unknown variable `${name}`"));
        Err(match name {
            syntax::Expr::RETURNED => error(span, "there is no handle for `return` to stand for here")
                .help("it is an owner in an ordered body that returns one of this block's classes for a pointer"),
            "this" => unknown.help("only a method that is not `static` has `$this`"),
            _ if self.ordered.as_ref().is_some_and(|body| body.assigned.contains(name)) => {
                if self.has_failed {
                    return Err(Stop::Silent);
                }
                unknown.help(format!("give it a value before this, as in `${name} = 0;` or `${name} = [];`"))
            }
            _ if self.names.has_local(name) => unknown.help(format!("`{name}` is C's: write it without the `$`")),
            _ if names.is_empty() => unknown.help("add it to the function's arguments"),
            _ => {
                unknown.suggest(&format!("${name}"), &names, format!("the variables here are {}", list(&names, "and")))
            }
        }
        .into())
    }

    /// The PHP value that `expr` is, if it is one: a `$variable`, or the call in a callback.
    pub fn as_variable(&mut self, expr: &syntax::Expr) -> Checked<Option<VariableId>> {
        let (id, name) = match &expr.unqualified().kind {
            syntax::ExprKind::Variable(name) => (self.find_variable(name, expr.span)?, name),
            syntax::ExprKind::Invoke(name, _) if !self.is_ordered() => {
                let help = "write `callback(…) as intval($fn(…))` for a function pointer, or make the body `do { … }`";
                let outside = || {
                    error(expr.span, format!("`${}` can only be called in a `callback` or an ordered body", name.text))
                        .help(help)
                };
                return Ok(Some(self.names.returned.ok_or_else(outside)?));
            }
            _ => return Ok(None),
        };
        self.check_reach(id, name, expr.span)?;
        match self.ir.body.variables[id].source {
            Source::Local(local) => self.note_read(local),
            Source::Reference(index) => self.signature.parameters[index].passing = Passing::InOut,
            Source::Argument(index)
                if self.signature.parameters[index].passing == Passing::Variadic && !self.is_ordered() =>
            {
                let help = "leave it out: it is passed after the written arguments";
                return Err(error(expr.span, format!("`...${name}` cannot be used by name")).help(help).into());
            }
            Source::Argument(_)
            | Source::Initial(_)
            | Source::This
            | Source::Keeper
            | Source::Element
            | Source::Produced
            | Source::Kept => {}
        }
        self.ir.mark_read(id);
        Ok(Some(id))
    }

    pub fn check_reach(&self, variable: VariableId, name: &str, span: Span) -> Checked<()> {
        match self.names.barrier.is_some_and(|barrier| variable < barrier.variables) {
            true => Err(self.out_of_reach(&format!("${name}"), span)),
            false => Ok(()),
        }
    }

    /// The operand of a conversion such as `intval`.
    pub fn variable(&mut self, function: impl Display, expr: &syntax::Expr) -> Checked<VariableId> {
        self.as_variable(expr)?.ok_or_else(|| {
            let wrong = error(expr.span, format!("`{function}` takes a `$variable`"));
            match expr.as_name().filter(|name| self.names.variables.iter().any(|(variable, _)| variable == name)) {
                Some(name) => wrong.help(format!("did you mean `${name}`?")),
                None => wrong.help("a C value needs no conversion: pass it as it is"),
            }
            .into()
        })
    }

    /// Such as `` `int $n` ``.
    pub fn describe(&self, variable: VariableId) -> String {
        let variable = &self.ir.body.variables[variable];
        match (variable.source == Source::Element, variable.name.as_str()) {
            (true, "") => "the callable's result".into(),
            (true, text) if !text.chars().all(is_word_part) => format!("`{text}`"),
            (false, text) if !text.chars().all(is_word_part) => {
                format!("`{text}`, which is of type `{}`", variable.hint)
            }
            (true, name) => format!("`${name}`"),
            (false, name) => format!("`{} ${name}`", variable.hint),
        }
    }
}
