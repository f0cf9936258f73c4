//! Whether C may get the string in a slot without asking the slot, which must then keep it as if it had been asked.

use std::collections::HashSet;

use crate::ir::*;

pub fn mark(body: &mut Body) {
    let identity = |variable: VariableId| body.variables[variable].identity();
    let given = body.nodes().filter_map(Node::as_expr).filter_map(|expr| {
        if let ExprKind::Provide(_, Provision::Text(text)) = &expr.kind { Some(identity(text.variable)) } else { None }
    });
    let given: HashSet<_> = given.collect();
    // A private function, or its caller, may pass it on.
    let is_part = body
        .nodes()
        .any(|node| matches!(node, Node::Step(Step::Private(_) | Step::Pass(Pass { kind: PassKind::Private, .. }))));
    let is_given = |step: &Step| {
        let Step::Write(_, Output::Variable { variable, .. }) = step else { return false };
        is_part || given.contains(&identity(*variable))
    };
    let shared = body.nodes().filter_map(Node::as_step).filter_map(|step| {
        let Step::Produce(variable, values) = step else { return None };
        Node::Block(&values.steps).steps().any(is_given).then_some(*variable)
    });
    let shared: HashSet<_> = shared.collect();
    for routine in body.routines_mut() {
        routine.walk(&mut |node| {
            if let NodeMut::Step(Step::Slot(_, SlotUse::Assign { value, is_shared })) = node {
                *is_shared = shared.contains(value);
            }
        });
    }
}
