//! Building and searching syntax.

use crate::base::Span;
use crate::syntax::{Builtin, Call, Expr, ExprKind, Impl, Name, Qualifier, Statement, StatementKind, ToC, UnaryOp};

pub fn int(value: u64, span: Span) -> Expr {
    Expr { kind: ExprKind::Int { value: value.into(), unsigned_bits: None }, span }
}

pub fn call(builtin: ToC, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr::builtin(Builtin::ToC(builtin), arguments, span)
}

pub fn unary(operator: UnaryOp, operand: Expr) -> Expr {
    Expr { span: operand.span, kind: ExprKind::Unary(operator, Box::new(operand)) }
}

pub fn assign(name: &str, value: Expr) -> Expr {
    Expr { span: value.span, kind: ExprKind::Assign(Box::new([Name::new(name, value.span).to_expr(), value])) }
}

pub fn qualify(expr: &mut Expr, qualifier: Qualifier) {
    *expr = expr.clone().qualified(qualifier);
}

pub fn without_address(expr: &Expr) -> &Expr {
    if let ExprKind::Unary(UnaryOp::Address, inner) = &expr.kind { without_address(inner) } else { expr }
}

pub fn builtin(expr: &Expr) -> Option<ToC> {
    expr.as_to_c().map(|(builtin, _)| builtin)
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
    definition.statements.iter().flat_map(Statement::descendants).any(|expr| match &expr.kind {
        ExprKind::Name(name) | ExprKind::Call(Call { name: Name { text: name, .. }, .. }) => name == wanted,
        _ => false,
    })
}

/// Renames a C name in every expression, and its let if it has one.
pub fn rename(definition: &mut Impl, from: &str, to: &str) {
    for statement in &mut definition.statements {
        if let StatementKind::Let { name, .. } = &mut statement.kind
            && name.text == from
        {
            name.text = to.into();
        }
        statement.exprs_mut().into_iter().for_each(|expr| rename_within(expr, from, to));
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
