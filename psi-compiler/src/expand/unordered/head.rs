//! The `return`, which names an impl's decl in one of several ways.

use crate::base::{Diagnostic, Span, error, nearest};
use crate::expand::ordered::Ordered;
use crate::items::{Callee, Checked, Items, Stop};
use crate::syntax::{Expr, ExprKind, Impl, Name, Qualifier, StatementKind};

/// An impl's `return`, in one form.
pub struct Head {
    /// `None` if it only reads or assigns.
    pub callee: Option<Callee>,
    pub arguments: Vec<Expr>,
    /// What to evaluate if there is no callee.
    pub value: Option<Expr>,
    pub conversion: Option<Expr>,
    pub span: Span,
    pub is_binary: bool,
}

impl Head {
    pub fn find(definition: &Impl, ordered: &Ordered, items: &mut Items<'_>) -> Checked<Head> {
        let (value, conversion) = only_return(definition, items)?;
        let mut head = Head {
            callee: None,
            arguments: Vec::new(),
            value: None,
            conversion: conversion.cloned(),
            span: value.span,
            is_binary: value.has(Qualifier::Binary),
        };
        match &value.unqualified().kind {
            _ if conversion.is_none() && is_result(value, definition, items) => {
                head.find_within(value.clone(), ordered, items)?
            }
            ExprKind::Variable(_) if conversion.is_none() => head.conversion = Some(value.clone()),
            ExprKind::Call(call) if items.privates.contains_key(&call.name.text) => {
                let help = "leave out `as`, or make the body `do { … }`";
                return Err(error(value.span, "a private function gives a PHP value, which `as` cannot convert")
                    .help(help)
                    .into());
            }
            ExprKind::Call(call) if !is_pointer(&call.name.text, ordered, items) => {
                head.callee = Some(items.callee(&call.name)?.checked_if(call.is_checked));
                head.arguments.clone_from(&call.arguments);
            }
            ExprKind::Name(name) if items.is_callable(name) && ordered.find_let(name).is_none() => {
                head.call_by_name(&Name::new(name, value.span), ordered, items)?;
            }
            _ => head.value = Some(value.clone()),
        }
        if let Some(callee) = &head.callee {
            callee.check_argument_count(head.arguments.len(), head.span)?;
        }
        Ok(head)
    }

    /// `return to_int(f);`, `return to_int(f(a));`, or no call at all.
    fn find_within(&mut self, conversion: Expr, ordered: &Ordered, items: &mut Items<'_>) -> Checked<()> {
        let mut operand = self.conversion.insert(conversion);
        let is_subject = |expr: &Expr| match expr.kind {
            ExprKind::Name(_) | ExprKind::Conditional(_) => true,
            ExprKind::Call(_) => !expr.is_result() && !items.is_private_call(expr),
            _ => false,
        };
        while !is_subject(operand) && !operand.operands().is_empty() {
            operand = operand.operands_mut().remove(0);
        }
        let span = operand.span;
        let is_from_c = |name: &str| ordered.find_let(name).is_none();
        let decl = match operand.kind.clone() {
            ExprKind::Call(call)
                if is_subject(operand) && call.builtin.is_none() && !is_pointer(&call.name.text, ordered, items) =>
            {
                operand.kind = ExprKind::Name(call.name.text.clone());
                self.callee = Some(items.callee(&call.name)?.checked_if(call.is_checked));
                self.arguments = call.arguments;
                self.span = span;
                return Ok(());
            }
            ExprKind::Name(name)
                if is_from_c(&name)
                    && !name.contains('\\')
                    && !items.facts.values.contains_key(&name)
                    && items.php_constant(&name).is_none() =>
            {
                Some(Name::new(name, span))
            }
            // In `to_string(buffer, read)`, the decl is not the first name.
            _ => self.conversion.iter().flat_map(Expr::descendants).find_map(|expr| {
                let name = expr.as_name().filter(|name| items.is_callable(name) && is_from_c(name))?;
                Some(Name::new(name, expr.span))
            }),
        };
        decl.map_or(Ok(()), |decl| self.call_by_name(&decl, ordered, items))
    }

    /// Passes the lets that are named as the decl's parameters.
    fn call_by_name(&mut self, decl: &Name, ordered: &Ordered, items: &mut Items<'_>) -> Checked<()> {
        let callee = items.callee(decl)?;
        let mut missing = Vec::new();
        for (index, slot) in callee.parameters.iter().enumerate() {
            let Some(wanted) = &slot.name else {
                let message = format!("parameter {} of `{}` has no name for a `let` to match", index + 1, decl.text);
                let help = format!("pass the arguments by position: `return {}(…) as …;`", decl.text);
                return Err(error(decl.span, message).note(callee.describe()).help(help).into());
            };
            match ordered.lets.iter().find(|definition| definition.name.text.trim_start_matches('_') == wanted) {
                Some(definition) => self.arguments.push(Name::new(&definition.name.text, decl.span).to_expr()),
                None => missing.push(no_let(wanted, &callee, ordered)),
            }
        }
        if !missing.is_empty() {
            items.sink.errors.extend(missing);
            return Err(Stop::Silent);
        }
        self.callee = Some(callee);
        Ok(())
    }
}

/// Whether it is PHP's value that the `return` describes, and not C's.
fn is_result(value: &Expr, definition: &Impl, items: &Items<'_>) -> bool {
    let is_array = |name: &str| {
        let parameter = definition.signature.parameters.iter().find(|parameter| parameter.name.text == name);
        parameter.is_some_and(|parameter| ["array", "mixed"].contains(&parameter.ty.name.text.to_lowercase().as_str()))
    };
    value.is_result()
        || matches!(value.kind, ExprKind::Match(_) | ExprKind::Coalesce(_) | ExprKind::Throw(_))
        || items.is_private_call(value.without_keys())
        || value.without_keys().as_variable().is_some_and(is_array)
        || value.branches().into_iter().any(|branch| is_result(branch, definition, items))
}

/// Whether a call of this name goes through a let or a variable.
fn is_pointer(name: &str, ordered: &Ordered, items: &Items<'_>) -> bool {
    let is_global = items.facts.values.get(name).is_some_and(|value| value.ty.callback().is_some());
    !items.is_callable(name) && (is_global || ordered.find_let(name).is_some())
}

/// The two sides of `return value as conversion`.
fn only_return<'d>(definition: &'d Impl, items: &mut Items<'_>) -> Checked<(&'d Expr, Option<&'d Expr>)> {
    let mut returns = definition.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Return { value, result } => Some((statement.span, value, result.as_ref())),
        _ => None,
    });
    let Name { text: name, span } = &definition.signature.name;
    let missing = error(*span, format!("`{name}` has no `return`"));
    let (_, value, conversion) =
        returns.next().ok_or_else(|| missing.help("it names the C function to call, as in `return f(a, b);`"))?;
    for (span, ..) in returns {
        let again = error(span, "an impl has exactly one `return`");
        items.sink.errors.push(again.help("to fail instead of returning, use `throw … if …;`"));
    }
    Ok((value, conversion))
}

fn no_let(wanted: &str, callee: &Callee, ordered: &Ordered) -> Diagnostic {
    let is_parameter =
        |name: &str| callee.parameters.iter().any(|slot| slot.name.as_deref() == Some(name.trim_start_matches('_')));
    let strays = ordered.lets.iter().map(|definition| &definition.name.text).filter(|name| !is_parameter(name));
    let stray = nearest(wanted, strays).and_then(|stray| ordered.find_let(&stray)).map(|id| &ordered.lets[id].name);
    let message = format!("the parameter `{wanted}` of `{}` has no `let`", callee.name.text);
    let help = stray.map_or(format!("add `let {wanted} = …;`"), |stray| {
        format!("did you mean `{wanted}` instead of `{}`?", stray.text)
    });
    error(stray.unwrap_or(&callee.name).span, message).note(callee.describe()).help(help)
}
