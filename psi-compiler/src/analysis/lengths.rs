//! Whose lengths C gets. A string that comes with its length may hold NULs, and a struct must come with none.

use std::collections::{HashMap, HashSet};

use super::pairs;
use super::scratch::Sizes;
use super::targets::PointsTo;
use crate::base::{Diagnostic, error};
use crate::ir::*;

pub fn analyse(body: &mut Body, points_to: &PointsTo) -> Vec<Diagnostic> {
    let has_ordered = body.is_ordered() || body.callbacks.iter().any(Callback::is_ordered);
    let (unpaired, read) = match has_ordered {
        true => (pairs::unpaired(body, points_to), body.nodes().filter_map(length_read).collect()),
        false => Default::default(),
    };
    let given = measured(body);
    let [given, read] = [given, read].map(|variables: Vec<_>| {
        let identities: HashSet<_> = variables.into_iter().map(|id| body.variables[id].identity()).collect();
        body.variables
            .indices()
            .filter(|&id| identities.contains(&body.variables[id].identity()))
            .collect::<HashSet<_>>()
    });
    for routine in body.routines_mut() {
        let is_ordered = matches!(&routine, NodeMut::Block(steps) if matches!(steps.last(), Some(Step::Pass(_))));
        routine.walk(&mut |node| {
            let (text, is_measured) = match node {
                NodeMut::Expr(Expr { kind: ExprKind::Provide(memory, Provision::Text(text)), .. }) if is_ordered => {
                    let is_measured = read.contains(&text.variable) && !unpaired.contains(memory);
                    (text, is_measured)
                }
                NodeMut::Expr(Expr { kind: ExprKind::Provide(_, Provision::Text(text)), .. })
                | NodeMut::Step(Step::Store(_, Stored::Chars(text, _))) => {
                    let is_measured = given.contains(&text.variable);
                    (text, is_measured)
                }
                NodeMut::Block(_) | NodeMut::Step(_) | NodeMut::Expr(_) => return,
            };
            if is_measured {
                (text.refuses_nul, text.least_without_length) = (false, 0);
            }
        });
    }
    counted_struct(body).into_iter().collect()
}

fn length_read(node: Node<'_>) -> Option<VariableId> {
    if let ExprKind::Read(variable, Read::Length) = node.as_expr()?.kind { Some(variable) } else { None }
}

/// The variables whose `strlen` reaches C. One that only sizes scratch memory does not count.
fn measured(body: &Body) -> Vec<VariableId> {
    let mut definitions = HashMap::new();
    let (mut work, sizes) = (Vec::new(), Sizes::of(body));
    for node in body.nodes() {
        if let Node::Step(Step::Let(local, value)) = node {
            definitions.insert(*local, value);
        } else if let Node::Step(Step::Store(_, Stored::Value(value, _))) = node {
            work.push(value);
        } else if let Some(arguments) = node.c_arguments() {
            work.extend(arguments);
        }
    }

    let mut found = Vec::new();
    while let Some(expr) = work.pop() {
        if let ExprKind::Read(variable, Read::Length) = expr.kind {
            found.push(variable);
        } else if let ExprKind::Local(local) = expr.kind {
            work.extend(definitions.remove(&local).filter(|value| !sizes.is_only_a_size(local, value)));
        } else if !matches!(expr.kind, ExprKind::Provide(..)) {
            work.extend(Node::Expr(expr).children().into_iter().filter_map(Node::as_expr));
        }
    }
    found
}

fn counted_struct(body: &Body) -> Option<Diagnostic> {
    let exprs = || body.nodes().filter_map(Node::as_expr);
    let behind_pointers = exprs().filter_map(|expr| {
        if let ExprKind::Sequence(steps, _) = &expr.kind { expr.ty.is_pointer().then_some(steps) } else { None }
    });
    let unpacked = |step: &Step| {
        if let Step::Unpack { array, .. } = step {
            Some(body.variables[body.arrays[*array].variable].identity())
        } else {
            None
        }
    };
    let structs: HashSet<_> = behind_pointers.filter_map(|steps| steps.iter().find_map(unpacked)).collect();
    exprs().find_map(|expr| {
        let ExprKind::Read(id, Read::Count { span, .. }) = expr.kind else { return None };
        let name = &Some(&body.variables[id]).filter(|variable| structs.contains(&variable.identity()))?.name;
        let message = format!(
            "`${name}` becomes a single struct, so `count(${name})` would count its keys, and C would read past it"
        );
        Some(error(span, message).help(format!("for a list of structs, pass `arrval(${name}, arrval(${name}))`")))
    })
}
