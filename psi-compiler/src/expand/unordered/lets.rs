//! `let` and `temp`, which may stand anywhere, and take their types from where they are used.

use index_vec::IndexVec;

use super::head::Head;
use crate::base::{Sink, error};
use crate::expand::ordered::{Let, LetId, Ordered};
use crate::items::{Items, Slot};
use crate::syntax::{Expr, ExprKind, Impl, Statement, StatementKind, ToC};

pub fn gather(statements: &[Statement], sink: &mut Sink) -> IndexVec<LetId, Let> {
    let mut lets = IndexVec::<LetId, Let>::new();
    for statement in statements {
        let StatementKind::Let { name, value, is_temp } = &statement.kind else { continue };
        if lets.iter().any(|other| other.name.text == name.text) {
            sink.errors
                .push(error(name.span, format!("`{}` is defined twice", name.text)).help("remove one of the `let`s"));
        } else {
            lets.push(Let { name: name.clone(), value: value.clone(), is_temp: *is_temp, slot: Slot::default() });
        }
    }
    lets
}

pub fn report_unused(ordered: &Ordered, definition: &Impl, head: &Head, sink: &mut Sink) {
    let exprs = || definition.statements.iter().flat_map(Statement::descendants).chain(&head.arguments);
    let uses = |expr: &Expr, name: &str| {
        let is_called = expr.as_call().is_some_and(|call| call.name.text == name && call.builtin.is_none());
        expr.as_name() == Some(name)
            || (is_called && head.callee.as_ref().is_none_or(|callee| callee.name.text != name))
    };
    let note = head.callee.as_ref().and_then(|callee| callee.parameters.first()?.note.as_ref());
    for Let { name, .. } in ordered.lets.iter().filter(|unused| exprs().all(|expr| !uses(expr, &unused.name.text))) {
        let unused = error(name.span, format!("`{}` is unused: nothing passes it to C or reads it", name.text));
        let unused = note.into_iter().fold(unused, |unused, note| unused.note(note));
        sink.errors.push(unused.help("pass it to the C function, or remove it"));
    }
}

/// Gives each let the first parameter that it is passed for. In a call within an expression, only a value that has no
/// type of its own needs one.
pub fn assign_slots(ordered: &mut Ordered, definition: &Impl, head: &Head, items: &Items<'_>) {
    for (slot, argument) in head.callee.iter().flat_map(|callee| &callee.parameters).zip(&head.arguments) {
        if let Some(definition) = without_slot(ordered, argument) {
            definition.slot = slot.clone();
        }
    }
    let is_computed = |value: &Expr| {
        !value.is(ToC::Calloc)
            && value.as_call().is_some_and(|call| items.is_callable(&call.name.text.to_ascii_lowercase()))
    };
    for expr in definition.statements.iter().flat_map(Statement::descendants) {
        let ExprKind::Call(call) = &expr.kind else { continue };
        let Ok(callee) = items.callee(&call.name) else { continue };
        for (slot, argument) in callee.parameters.iter().zip(&call.arguments) {
            let is_pointer = slot.ty.as_ref().is_some_and(|ty| !ty.is_number());
            if let Some(definition) =
                without_slot(ordered, argument).filter(|found| is_pointer && !is_computed(&found.value))
            {
                definition.slot = slot.clone();
            }
        }
    }
}

fn without_slot<'o>(ordered: &'o mut Ordered, argument: &Expr) -> Option<&'o mut Let> {
    let id = ordered.find_let(argument.as_name()?)?;
    Some(&mut ordered.lets[id]).filter(|definition| !definition.is_temp && definition.slot.note.is_none())
}
