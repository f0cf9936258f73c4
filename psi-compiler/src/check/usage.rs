//! What can be told of an impl from its syntax alone.

use std::collections::HashSet;

use crate::syntax::{Expr, ExprKind, Statement, StatementKind};

pub(super) fn all_exprs(statements: &[Statement]) -> impl Iterator<Item = &Expr> {
    statements.iter().flat_map(Statement::exprs).flat_map(Expr::descendants)
}

/// The variable in `strlen($x)`.
fn measured(expr: &Expr) -> Option<&str> {
    match expr.as_call()? {
        (name, [argument]) if name == "strlen" => argument.as_variable(),
        _ => None,
    }
}

fn is_scratch(expr: &Expr) -> bool {
    expr.as_call().is_some_and(|(name, _)| name == "calloc" || name == "buffer")
}

/// The variables whose length reaches C through `arguments`. One that only sizes scratch memory does not count.
pub(super) fn measured_variables<'s>(arguments: Vec<&'s Expr>, statements: &'s [Statement]) -> HashSet<String> {
    let definition = |wanted: &str| {
        statements.iter().find_map(|statement| match &statement.kind {
            StatementKind::Let { name, value, .. } if name.text == wanted => Some(value),
            _ => None,
        })
    };
    let sizes: Vec<&Expr> = all_exprs(statements).filter(|expr| is_scratch(expr)).flat_map(Expr::operands).collect();
    let is_size = |expr: &Expr| {
        sizes
            .iter()
            .flat_map(|size| size.descendants())
            .any(|part| part.as_name().is_some() && part.as_name() == expr.as_name())
    };

    let (mut found, mut visited, mut work) = (HashSet::new(), HashSet::new(), arguments);
    while let Some(expr) = work.pop() {
        found.extend(measured(expr).map(String::from));
        match expr.as_name().and_then(|name| Some((name, definition(name)?))) {
            Some((_, value)) if is_size(expr) && measured(value).is_none() => {}
            Some((name, value)) if visited.insert(name) => work.push(value),
            None if !is_scratch(expr) => work.extend(expr.operands()),
            _ => {}
        }
    }
    found
}

/// The `$variables` of an `arrval` rule that are keys of its own array, rather than of a nested one.
pub(super) fn keys_of(rule: &Expr) -> Vec<&Expr> {
    match (&rule.unqualified().kind, rule.as_call()) {
        (ExprKind::Variable(_), _) => vec![rule],
        (_, Some((name, [array, ..]))) if name == "arrval" => keys_of(array),
        _ => rule.operands().into_iter().flat_map(keys_of).collect(),
    }
}

/// The variables that are only out-parameters: the `$x` of each `&$x`.
pub(super) fn out_variable(expr: &Expr) -> Option<&Expr> {
    match &expr.unqualified().kind {
        ExprKind::Unary("&", operand) if matches!(operand.kind, ExprKind::Variable(_)) => Some(operand),
        _ => None,
    }
}
