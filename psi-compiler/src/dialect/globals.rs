//! Finding an impl's decl, which for a C global `x` may be `x_get()` or `x_set(x)`.

use psi_clang::{Facts, Type};

use crate::syntax::{Expr, ExprKind, Impl, Name, StatementKind};

/// The global that a decl of this name would access, and whether it sets it.
pub fn accessed(decl: &str) -> Option<(&str, bool)> {
    decl.strip_suffix("_get").map(|name| (name, false)).or(decl.strip_suffix("_set").map(|name| (name, true)))
}

/// The lets that are passed to C, each with its parameter's type.
type Arguments = Vec<(String, Type)>;

/// The decl's name, if it is a function, and its arguments. `Err` has the name of a decl that does not exist.
pub fn find_decl(definition: &mut Impl, facts: &Facts) -> Result<(Option<String>, Arguments), String> {
    let lets: Vec<String> = definition
        .statements
        .iter()
        .filter_map(|statement| match &statement.kind {
            StatementKind::Let { name, .. } => Some(name.text.clone()),
            _ => None,
        })
        .collect();
    let head = definition.statements.iter_mut().find_map(|statement| match &mut statement.kind {
        StatementKind::Return { value, result } => Some((value, result)),
        _ => None,
    });
    let Some((value, result)) = head else { return Ok((None, Vec::new())) };
    let (decl, written) = match &value.kind {
        ExprKind::Call(name, arguments) if result.is_some() || !value.is_result() => {
            (name.clone(), Some(arguments.clone()))
        }
        _ => match value
            .descendants()
            .find_map(|expr| Some((expr.as_name().filter(|name| !lets.iter().any(|other| other == name))?, expr.span)))
        {
            Some((name, span)) => (Name::new(name, span), None),
            None => return Ok((None, Vec::new())),
        },
    };

    if let Some(function) = facts.functions.get(&decl.text) {
        let passed = |(index, parameter): (usize, &psi_clang::Parameter)| {
            let by_name = || {
                lets.iter()
                    .map(String::as_str)
                    .find(|name| Some(name.trim_start_matches('_')) == parameter.plain_name())
            };
            let name = written.as_ref().map_or_else(by_name, |written| written.get(index)?.as_name())?;
            Some((name.into(), parameter.ty.clone()))
        };
        return Ok((Some(decl.text), function.signature.parameters.iter().enumerate().filter_map(passed).collect()));
    }
    if facts.macros.contains_key(&decl.text) || (written.is_none() && facts.values.contains_key(&decl.text)) {
        return Ok((None, Vec::new()));
    }
    let (global, sets) = accessed(&decl.text).unwrap_or((&decl.text, false));
    let Some(variable) = facts.values.get(global) else { return Err(decl.text) };

    // The let has the global's name too, and would hide it.
    let argument = written
        .as_ref()
        .and_then(|written| written.first()?.as_name())
        .or(lets.first().map(String::as_str))
        .filter(|_| sets)
        .map(String::from);
    let (place, renamed) = (Name::new(global, decl.span).to_expr(), format!("new {global}"));
    *result = result.take().or(Some(value.clone()).filter(Expr::is_result));
    *value = Name::new(&decl.text, decl.span).to_expr();
    for statement in &mut definition.statements {
        let exprs: Vec<&mut Expr> = match &mut statement.kind {
            StatementKind::Let { name, .. } if Some(&name.text) == argument.as_ref() => {
                name.text.clone_from(&renamed);
                continue;
            }
            StatementKind::Return { value, result } => {
                if sets {
                    value.kind = ExprKind::Assign(Box::new([place.clone(), Name::new(&renamed, decl.span).to_expr()]));
                }
                [value].into_iter().chain(result).collect()
            }
            StatementKind::Set { result: one, .. } | StatementKind::PreAssert(one) | StatementKind::PostAssert(one) => {
                argument.iter().for_each(|argument| rename(one, argument, &renamed));
                vec![one]
            }
            _ => continue,
        };
        exprs.into_iter().for_each(|expr| rename(expr, &decl.text, global));
    }
    Ok((None, argument.map(|_| (renamed, variable.ty.clone())).into_iter().collect()))
}

fn rename(expr: &mut Expr, from: &str, to: &str) {
    match &mut expr.kind {
        ExprKind::Name(name) if name == from => *name = to.into(),
        _ => expr.operands_mut().into_iter().for_each(|operand| rename(operand, from, to)),
    }
}
