//! Whether a body makes memory whose bounds lengths are checked against. Most make none, and need not look for any.

use crate::ir::*;

pub fn has_any(body: &Body) -> bool {
    body.nodes().any(|node| {
        let Node::Expr(Expr { kind: ExprKind::Provide(id, provision), .. }) = node else { return false };
        let Memory { is_writable, storage, .. } = body.memory[*id];
        match provision {
            Provision::Calloc { .. } | Provision::Buffer(..) => true,
            Provision::Text(_) => is_writable && storage == Storage::Bounded,
            Provision::Temporary(_) | Provision::Variable(..) | Provision::List { .. } | Provision::Wide(..) => {
                storage == Storage::Bounded
            }
            Provision::Literal(_)
            | Provision::Handle(..)
            | Provision::State(_)
            | Provision::Token(_)
            | Provision::Kept { .. }
            | Provision::Opaque(_)
            | Provision::Callable { .. }
            | Provision::Rest { .. } => false,
        }
    })
}
