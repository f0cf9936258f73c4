//! Putting the statements in their order.

use super::head::Head;
use super::lets;
use crate::expand::ordered::{Action, Ordered};
use crate::items::Items;
use crate::syntax::{Impl, StatementKind};

/// `None` if it is not clear what the impl calls, without which nothing has a type.
pub fn order(definition: &Impl, items: &mut Items<'_>) -> Option<Ordered> {
    if let Some(block) = definition.ordered() {
        return Some(Ordered::of(block.clone()));
    }
    let errors_before = items.sink.errors.len();
    let mut ordered = Ordered { lets: lets::gather(&definition.statements, &mut items.sink), ..Ordered::default() };
    let head = Head::find(definition, &ordered, items);
    let head = items.report(head)?;
    lets::report_unused(&ordered, definition, &head, &mut items.sink);
    lets::assign_slots(&mut ordered, definition, &head, items);

    let (mut requirements, mut frees, mut checks, mut sets) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for statement in &definition.statements {
        match statement.kind.clone() {
            StatementKind::Let { .. } | StatementKind::Return { .. } | StatementKind::Do(_) => {}
            StatementKind::PreAssert(condition) => requirements.push(Action::Require(condition)),
            StatementKind::Free(pointers) => frees.extend(pointers.into_iter().map(Action::Defer)),
            StatementKind::PostAssert(condition) => checks.push(Action::Ensure(condition)),
            StatementKind::Throw { throw, condition } => checks.push(Action::Throw { throw, condition }),
            StatementKind::Set { variable, result } => sets.push(Action::Set { variable, result }),
        }
    }
    let Head { callee, arguments, value, conversion, span, is_binary } = head;
    let call = match callee {
        Some(callee) => Action::Call { callee, arguments, span, is_binary },
        None => Action::Compute(value),
    };

    ordered.actions.extend(ordered.lets.indices().map(Action::Let));
    ordered.actions.extend(requirements);
    ordered.actions.push(call);
    // What is deferred last runs first.
    ordered.actions.extend(frees.into_iter().rev());
    ordered.actions.extend(checks);
    ordered.actions.push(Action::Result { conversion, span });
    ordered.actions.extend(sets);
    ordered.has_errors = items.sink.errors.len() > errors_before;
    Some(ordered)
}
