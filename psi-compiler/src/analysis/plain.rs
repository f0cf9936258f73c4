//! An ordered body that only checks, calls and converts needs no pass. Without one, it costs what the short form does.

use std::mem;

use super::effects::Effects;
use crate::ir::*;

pub fn simplify(body: &mut Body, block: &Block) {
    let mut steps = mem::take(&mut body.steps);
    if let [Step::Pass(pass @ Pass { kind: PassKind::Impl, .. })] = &mut steps[..] {
        drop_first_checkpoints(NodeMut::Block(&mut pass.steps), body, &mut false);
        if is_plain(pass, body, block) {
            steps = unwrapped(mem::take(&mut pass.steps));
            body.variables.iter_mut().for_each(|variable| variable.memo = None);
        }
    }
    body.steps = steps;
}

/// No failure can be waiting until C or script code `has_run`.
fn drop_first_checkpoints(node: NodeMut<'_>, body: &Body, has_run: &mut bool) {
    let runs = |effects: Effects| effects.intersects(Effects::CALLS_C | Effects::RUNS_PHP);
    match node {
        _ if *has_run => {}
        NodeMut::Block(steps) => steps.retain_mut(|step| {
            let is_needless = !*has_run && matches!(step, Step::Pending(_));
            drop_first_checkpoints(NodeMut::Step(step), body, has_run);
            !is_needless
        }),
        // What is within these runs later, or more than once.
        NodeMut::Step(step @ (Step::Pass(_) | Step::Loop(..) | Step::Defer { .. })) => {
            *has_run = runs(Effects::of(Node::Step(step), body))
        }
        NodeMut::Step(step) => {
            NodeMut::Step(step).each_child(&mut |child| drop_first_checkpoints(child, body, has_run));
            *has_run |= runs(Effects::own(Node::Step(step), body));
        }
        NodeMut::Expr(expr) => {
            NodeMut::Expr(expr).each_child(&mut |child| drop_first_checkpoints(child, body, has_run));
            *has_run |= runs(Effects::own(Node::Expr(expr), body));
        }
    }
}

fn is_plain(pass: &Pass, body: &Body, block: &Block) -> bool {
    // A private function looks for the bounds of scratch memory in its caller's pass, whose end also sees to the slots.
    let may_call_private =
        block.slots.is_empty() && block.classes.iter().all(|class| class.members.slots.is_empty()) && !body.has_scratch;
    let is_pinned = |variable: VariableId| body.variables[variable].is_steady_handle();
    let mut nodes = Node::Block(&pass.steps).descendants();
    let is_plain = |node: Node<'_>| match node {
        Node::Block(_) => true,
        Node::Step(Step::Private(call)) => may_call_private && call.reserves.is_empty() && call.transfers.is_empty(),
        _ if Effects::own(node, body).contains(Effects::RUNS_PHP) => false,
        Node::Step(Step::Call(site)) => site.takes.is_empty() && site.reserves.is_empty(),
        Node::Step(Step::Store(_, stored)) => !matches!(stored, Stored::Lent(..)),
        Node::Step(step) => matches!(
            step,
            Step::Bind(_)
                | Step::Let(..)
                | Step::Evaluate(_)
                | Step::If { .. }
                | Step::Block(_)
                | Step::Follow { .. }
                | Step::Jump(_)
                | Step::Throw(_)
                | Step::Pending(_)
                | Step::Produce(..)
                | Step::Write(..)
                | Step::Append { .. }
                | Step::Loop(Iteration::Items(..), _)
        ),
        Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(id, _) | Provision::State(id)), .. }) => {
            is_pinned(*id)
        }
        Node::Expr(Expr { kind: ExprKind::Read(id, Read::IsInherited), .. }) => is_pinned(*id),
        Node::Expr(_) => true,
    };
    body.callbacks.is_empty() && !pass.keeps_errno && !pass.is_shielded && nodes.all(is_plain)
}

/// Each way out gets the checkpoint that the end of the pass was.
fn unwrapped(mut steps: Vec<Step>) -> Vec<Step> {
    steps.pop_if(|last| matches!(last, Step::Jump(_)));
    NodeMut::Block(&mut steps).walk(&mut |node| {
        if let NodeMut::Block(steps) = node
            && let Some(jump) = steps.iter().position(|step| matches!(step, Step::Jump(_)))
        {
            steps.insert(jump, Step::checkpoint());
        }
    });
    // A last call then has the shape that becomes a jump to C.
    if let Some(Step::Evaluate(Expr { kind: ExprKind::Sequence(own, value), .. })) = steps.last_mut()
        && value.as_local().is_some()
    {
        let own = mem::take(own);
        steps.splice(steps.len() - 1.., own);
    }
    steps.push(Step::checkpoint());
    steps
}
