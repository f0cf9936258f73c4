//! Whether a body makes memory whose bounds lengths are checked against. Most make none, and need not look for any.

use std::collections::HashSet;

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

/// The locals that size scratch memory.
pub struct Sizes(HashSet<LocalId>);

impl Sizes {
    pub fn of(body: &Body) -> Sizes {
        let provided = body.nodes().filter(|node| matches!(node, Node::Expr(Expr { kind: ExprKind::Provide(..), .. })));
        Sizes(provided.flat_map(Node::exprs).filter_map(Expr::as_local).collect())
    }

    /// With `let size = 2 * strlen($x)`, C learns how large the scratch memory is, and not the string.
    pub fn is_only_a_size(&self, local: LocalId, value: &Expr) -> bool {
        self.0.contains(&local) && !matches!(value.unconverted().kind, ExprKind::Read(..))
    }
}
