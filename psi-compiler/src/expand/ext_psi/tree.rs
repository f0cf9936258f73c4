//! Building and searching syntax.

use crate::base::Span;
use crate::syntax::{Expr, ExprKind, Impl, Name, Qualifier, Statement, StatementKind};

pub fn int(value: u64, span: Span) -> Expr {
    Expr { kind: ExprKind::Int { value: value.into(), unsigned_bits: None }, span }
}

pub fn variable(name: &str, span: Span) -> Expr {
    Expr { kind: ExprKind::Variable(name.into()), span }
}

pub fn call(name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr { kind: ExprKind::Call(Name::new(name, span), arguments), span }
}

pub fn unary(operator: &'static str, operand: Expr) -> Expr {
    Expr { span: operand.span, kind: ExprKind::Unary(operator, Box::new(operand)) }
}

pub fn assign(name: &str, value: Expr) -> Expr {
    Expr { span: value.span, kind: ExprKind::Assign(Box::new([Name::new(name, value.span).to_expr(), value])) }
}

pub fn qualify(expr: &mut Expr, qualifier: Qualifier) {
    *expr = expr.clone().qualified(qualifier);
}

pub fn without_address(expr: &Expr) -> &Expr {
    if let ExprKind::Unary("&", inner) = &expr.kind { without_address(inner) } else { expr }
}

/// The lower-case name of the function that this calls, or an empty one.
pub fn callee(expr: &Expr) -> String {
    expr.as_call().map(|(name, _)| name).unwrap_or_default()
}

/// A rule's `name =` or `*name =` or `$name =`, if it has one, and its value.
pub fn split_rule(rule: &Expr) -> (Option<&str>, &Expr) {
    match &rule.kind {
        ExprKind::Assign(parts) => (parts[0].without_stars().as_name().or(parts[0].as_variable()), &parts[1]),
        _ => (None, rule),
    }
}

/// The names of an impl's lets and temps.
pub fn lets(definition: &Impl) -> impl Iterator<Item = &str> {
    definition.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Let { name, .. } => Some(name.text.as_str()),
        _ => None,
    })
}

/// Whether any expression reads or calls this C name.
pub fn mentions(definition: &Impl, wanted: &str) -> bool {
    definition.statements.iter().flat_map(Statement::exprs).flat_map(Expr::descendants).any(|expr| match &expr.kind {
        ExprKind::Name(name) | ExprKind::Call(Name { text: name, .. }, _) => name == wanted,
        _ => false,
    })
}

/// Renames a C name in every expression, and its let if it has one.
pub fn rename(definition: &mut Impl, from: &str, to: &str) {
    for statement in &mut definition.statements {
        let exprs: Vec<&mut Expr> = match &mut statement.kind {
            StatementKind::Let { name, value, .. } => {
                if name.text == from {
                    name.text = to.into();
                }
                vec![value]
            }
            StatementKind::Set { result: one, .. } | StatementKind::PreAssert(one) | StatementKind::PostAssert(one) => {
                vec![one]
            }
            StatementKind::Return { value, result } => [value].into_iter().chain(result).collect(),
            StatementKind::Free(many) => many.iter_mut().collect(),
            StatementKind::Throw { message, code, condition, .. } => {
                [message, condition].into_iter().chain(code).collect()
            }
        };
        exprs.into_iter().for_each(|expr| rename_within(expr, from, to));
    }
}

fn rename_within(expr: &mut Expr, from: &str, to: &str) {
    match &mut expr.kind {
        ExprKind::Name(name) if name == from => *name = to.into(),
        _ => expr.operands_mut().into_iter().for_each(|operand| rename_within(operand, from, to)),
    }
}

pub fn remove_let(definition: &mut Impl, unwanted: &str) {
    let is_it = |kind: &StatementKind| matches!(kind, StatementKind::Let { name, .. } if name.text == unwanted);
    definition.statements.retain(|statement| !is_it(&statement.kind));
}

/// The two sides of `return value as result`.
pub fn return_mut(definition: &mut Impl) -> Option<(&mut Expr, &mut Option<Expr>)> {
    definition.statements.iter_mut().find_map(|statement| match &mut statement.kind {
        StatementKind::Return { value, result } => Some((value, result)),
        _ => None,
    })
}

pub fn set_return(definition: &mut Impl, new_value: Expr, new_result: Option<Expr>) {
    if let Some((value, result)) = return_mut(definition) {
        (*value, *result) = (new_value, new_result);
    }
}
