//! A private function or a loop that can put nothing into its pass has no need of one, and uses the enclosing one.

use super::effects::Effects;
use crate::ir::*;

pub fn mark(body: &mut Body, purpose: Purpose) {
    body.edit_steps(|steps, body| {
        NodeMut::Block(steps).walk(&mut |node| {
            let NodeMut::Step(Step::Pass(pass)) = node else { return };
            let can_share =
                pass.kind == PassKind::Loop || (pass.kind == PassKind::Private && purpose != Purpose::Check);
            pass.is_hollow = can_share
                && !pass.is_shielded
                && Node::Block(&pass.steps).descendants().all(|node| holds_nothing(node, body));
        });
    });
}

#[expect(clippy::wildcard_enum_match_arm, reason = "what is not named here keeps its pass")]
fn holds_nothing(node: Node<'_>, body: &Body) -> bool {
    match node {
        Node::Block(_) => true,
        Node::Step(step) => match step {
            Step::Bind(id) => {
                !matches!(body.variables[*id].hint.ty, PhpType::Callable | PhpType::Object | PhpType::Class(_))
            }
            Step::Pass(inner) => inner.kind == PassKind::Loop && !inner.is_shielded,
            Step::Call(site) => site.takes.is_empty() && site.reserves.is_empty() && site.adopts.is_empty(),
            Step::Private(call) => call.reserves.is_empty(),
            Step::Store(_, stored) => matches!(stored, Stored::Value(..) | Stored::Copy(..) | Stored::Zeroes(_)),
            Step::Change { appends, .. } => !appends,
            Step::Produce(id, values) => is_uncounted(&body.variables[*id], values),
            // Only a scalar can become another by its type's check.
            Step::Write(_, Output::Variable { check, .. }) => {
                check.as_ref().is_none_or(|check| check.ty == PhpType::Array || check.ty.is_handle())
            }
            Step::Write(_, output) => !matches!(output, Output::Handle(_) | Output::Unmade(_) | Output::New(..)),
            Step::Declare(..)
            | Step::Let(..)
            | Step::Evaluate(_)
            | Step::If { .. }
            | Step::Block(_)
            | Step::Follow { .. }
            | Step::Jump(_)
            | Step::Throw(_)
            | Step::Pending(_)
            | Step::Yield(_)
            | Step::Append { .. }
            | Step::Loop(Iteration::Items(..), _) => true,
            _ => false,
        },
        Node::Expr(expr) => match &expr.kind {
            ExprKind::Read(id, Read::Length) => body.variables[*id].is_string_argument(),
            ExprKind::Read(..) => Effects::own(node, body) == Effects::READS_PHP,
            ExprKind::Provide(id, provision) => needs_no_scope(provision, body.memory[*id], body),
            ExprKind::Transfer { .. } | ExprKind::Callback(_) => false,
            _ => true,
        },
    }
}

#[expect(clippy::wildcard_enum_match_arm, reason = "what is not named here keeps its pass")]
fn needs_no_scope(provision: &Provision, memory: Memory, body: &Body) -> bool {
    match provision {
        Provision::Literal(_) => true,
        Provision::Temporary(_) | Provision::Variable(..) => matches!(memory.storage, Storage::Stack | Storage::Static),
        Provision::Handle(id, None) | Provision::State(id) => body.variables[*id].is_steady_handle(),
        Provision::Text(text) => {
            body.variables[text.variable].is_string_argument()
                && !(memory.is_writable || text.is_kept || memory.storage == Storage::Lasting)
        }
        _ => false,
    }
}

fn is_uncounted(variable: &Variable, values: &Values) -> bool {
    [PhpType::Bool, PhpType::Int, PhpType::Float].iter().any(|ty| variable.has_type(ty))
        || matches!(values.steps[..], [Step::Write(_, Output::Constant(_))])
        || matches!(&values.steps[..], [Step::Private(call)] if call.is_void)
}
