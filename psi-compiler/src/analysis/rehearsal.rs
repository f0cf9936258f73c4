//! A copy of some steps that makes their conversions, and nothing else.

use std::mem::discriminant;

use super::effects::Effects;
use super::slices::{Missing, pruned};
use crate::ir::*;
use crate::syntax::{Arithmetic, BinaryOp, Logic};

/// The variable that this node converts, if that can run script code.
pub fn converted(node: Node<'_>, body: &Body) -> Option<VariableId> {
    let variable = match node {
        Node::Expr(Expr { kind: ExprKind::Read(variable, _), .. }) => *variable,
        Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Text(text) | Provision::Wide(text, _)), .. })
        | Node::Step(Step::Store(_, Stored::Chars(text, _))) => text.variable,
        Node::Step(Step::Write(_, Output::Variable { variable, .. }) | Step::Fetch { array: variable, .. }) => {
            *variable
        }
        Node::Step(Step::Open(array, _)) => body.arrays[*array].variable,
        Node::Block(_) | Node::Step(_) | Node::Expr(_) => return None,
    };
    Effects::own(node, body).contains(Effects::RUNS_PHP).then_some(variable)
}

/// Conversions that only C's answer decides on are left out. The run time watches those instead.
pub fn rehearse(steps: &[Step], body: &Body) -> Vec<Step> {
    Rehearsal { body, missing: Missing::default(), has_skipped_guard: false }.part(Node::Block(steps))
}

struct Rehearsal<'a> {
    body: &'a Body,
    missing: Missing,
    /// A `pre_assert` that only C can answer may be what keeps later arithmetic from failing.
    has_skipped_guard: bool,
}

impl Rehearsal<'_> {
    fn part(&mut self, node: Node<'_>) -> Vec<Step> {
        let mut steps = Vec::new();
        self.visit(node, &mut steps);
        let converts =
            |node: Node<'_>| converted(node, self.body).is_some() || matches!(node, Node::Step(Step::Throw(_)));
        if !Node::Block(&steps).descendants().any(converts) {
            return Vec::new();
        }
        pruned(steps, |step| !matches!(step, Step::Let(..)) || Node::Step(step).descendants().any(converts))
    }

    /// Whether PHP's values alone decide it.
    fn is_at_hand(&self, value: &Expr) -> bool {
        let is_c = Effects::of(Node::Expr(value), self.body).intersects(Effects::LOOKS_AT_C | Effects::MEETS_NULL);
        let is_pointer =
            |expr: &Expr| matches!(expr.kind, ExprKind::Provide(..) | ExprKind::Callback(_) | ExprKind::Sequence(..));
        let divides = |expr: &Expr| {
            matches!(expr.kind, ExprKind::Binary(BinaryOp::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder), _))
        };
        let may_be_guarded = self.has_skipped_guard && Node::Expr(value).exprs().any(divides);
        let is_later = |expr: &Expr| {
            let ExprKind::Read(variable, _) = expr.kind else { return false };
            self.body.variables[variable].holder != Holder::Call
        };
        !is_c
            && !Node::Expr(value).exprs().any(is_later)
            && !may_be_guarded
            && !Node::Expr(value).exprs().any(is_pointer)
            && !self.missing.is_needed_by(value)
    }

    fn visit(&mut self, node: Node<'_>, steps: &mut Vec<Step>) {
        const NOTHING: Node<'_> = Node::Block(&[]);
        match node {
            // What a step has made or found is not there yet, and what goes to PHP is converted as it is written.
            Node::Step(
                Step::Open(array, _) | Step::Unpack { array, .. } | Step::Loop(Iteration::Elements { array, .. }, _),
            ) if self.body.variables[self.body.arrays[*array].variable].holder != Holder::Call => {}
            Node::Step(Step::Fetch { .. } | Step::Write(_, Output::Variable { .. })) => {}
            Node::Step(step @ Step::Let(_, value)) if self.is_at_hand(value) => steps.push(step.clone()),
            Node::Step(step @ (Step::Open(..) | Step::Unpack { .. } | Step::Throw(Throw::Precondition(_)))) => {
                steps.push(step.clone())
            }
            Node::Step(Step::If { condition: Expr { kind: ExprKind::Not(required), .. }, then, .. })
                if matches!(then[..], [Step::Throw(Throw::Precondition(_))]) && !self.is_at_hand(required) =>
            {
                self.guard(required, then, steps)
            }
            Node::Step(Step::If { condition, then, otherwise }) => {
                self.choice(condition, [Node::Block(then), Node::Block(otherwise)], steps)
            }
            Node::Expr(Expr { kind: ExprKind::Conditional(parts), .. }) => {
                self.choice(&parts[0], [Node::Expr(&parts[1]), Node::Expr(&parts[2])], steps)
            }
            Node::Expr(Expr { kind: ExprKind::Binary(BinaryOp::Logic(logic), parts), .. }) => match logic {
                Logic::And => self.choice(&parts[0], [Node::Expr(&parts[1]), NOTHING], steps),
                Logic::Or => self.choice(&parts[0], [NOTHING, Node::Expr(&parts[1])], steps),
            },
            Node::Step(Step::Loop(Iteration::Elements { array, element, slots, .. }, body)) => {
                slots.iter().for_each(|slots| self.missing.add(slots.current));
                let iteration =
                    Iteration::Elements { array: *array, element: *element, slots: None, has_plain_ints: None };
                steps.extend(
                    Some(self.part(Node::Block(body)))
                        .filter(|body| !body.is_empty())
                        .map(|body| Step::Loop(iteration, body)),
                );
            }
            Node::Block(_) | Node::Step(_) | Node::Expr(_) => {
                node.as_step().into_iter().flat_map(Step::defined).for_each(|local| self.missing.add(local));
                node.each_child(&mut |child| self.visit(child, steps));
                let read = if let Node::Expr(Expr { kind: ExprKind::Read(_, read), .. }) = node {
                    read.clone()
                } else {
                    Read::Length
                };
                let variable =
                    converted(node, self.body).filter(|&variable| self.body.variables[variable].holder == Holder::Call);
                steps.extend(variable.map(|variable| Step::Evaluate(Expr::read(variable, read))));
            }
        }
    }

    /// The parts of a `pre_assert` that need no C can still refuse a value before it converts.
    fn guard(&mut self, required: &Expr, refusal: &[Step], steps: &mut Vec<Step>) {
        if let ExprKind::Binary(BinaryOp::Logic(Logic::And), parts) = &required.kind {
            return parts.iter().for_each(|part| self.guard(part, refusal, steps));
        }
        if self.is_at_hand(required) {
            return steps.push(Step::only_if(required.clone().negated(), refusal.to_vec()));
        }
        self.visit(Node::Expr(required), steps);
        self.has_skipped_guard = true;
    }

    fn choice(&mut self, condition: &Expr, branches: [Node<'_>; 2], steps: &mut Vec<Step>) {
        let is_at_hand = self.is_at_hand(condition);
        if !is_at_hand {
            self.visit(Node::Expr(condition), steps);
        }
        let [then, otherwise] = branches.map(|branch| self.part(branch));
        if is_at_hand {
            steps.push(Step::If { condition: condition.clone(), then, otherwise });
            return;
        }
        // Whichever way C decides, these are needed.
        let read = |step: &Step| {
            if let Step::Evaluate(Expr { kind: ExprKind::Read(id, read), .. }) = step {
                Some((*id, discriminant(read)))
            } else {
                None
            }
        };
        steps.extend(
            then.into_iter()
                .filter(|step| read(step).is_some() && otherwise.iter().any(|other| read(other) == read(step))),
        );
    }
}
