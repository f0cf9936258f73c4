//! `defer` and `undo`, and what giving a pointer to a handle does to them.

use crate::base::error;
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::{self, load};
use crate::lower::lowering::Lowering;
use crate::lower::state::{Cleanup, Context};
use crate::syntax::{self, Block, ExprKind as Syntax, InstructionKind};

/// The struct or array that this is a part of.
fn whole_of(place: &syntax::Expr) -> Option<&syntax::Expr> {
    match &place.kind {
        Syntax::Field(whole, _) => Some(whole),
        Syntax::Index(parts) => Some(&parts[0]),
        _ => None,
    }
}

fn root_of(place: &syntax::Expr) -> Option<&str> {
    whole_of(place).map_or_else(|| place.without_stars().as_name(), root_of)
}

impl Lowering<'_, '_> {
    pub fn defer(&mut self, block: &Block, is_undo: bool) -> Step {
        let context = Context { cleanup: Some(if is_undo { "undo" } else { "defer" }), is_in_loop: false };
        let outer = std::mem::replace(&mut self.body().context, context);
        let mut cleanup = self.block(block).0;
        self.body().context = outer;
        let cancelled = is_undo.then(|| self.flag(block.end));
        if let Some(cancelled) = &cancelled {
            let (has_failed, is_cancelled) =
                (Expr::new(types::boolean(), ExprKind::HasFailed), load(cancelled.clone(), &types::boolean()));
            let is_due = fold::and(has_failed, is_cancelled.negated());
            cleanup = vec![Step::only_if(is_due, cleanup)];
        }
        self.names.cleanups.push(Cleanup { block: block.clone(), scopes: self.names.scopes.len(), cancelled });
        Step::defer(cleanup)
    }

    /// `write`, and if that gives `pointer` to a handle that owns it, the steps that cancel the `undo`s that name it.
    pub fn with_ownership(&mut self, write: Step, pointer: &syntax::Expr) -> Checked<Vec<Step>> {
        let own = if let Step::Follow { body, .. } = &write { body.first() } else { Some(&write) };
        let Some(Step::Write(out, Output::Handle(NewHandle { role: Role::Owner, class, .. }))) = own else {
            return Ok(vec![write]);
        };
        let mut steps = self.cancel_undos(pointer, class.as_ref())?;
        steps.extend((*out != OutId::RESULT && self.is_used_later(pointer.without_casts())).then_some(Step::Pin(*out)));
        steps.insert(0, write);
        Ok(steps)
    }

    /// Whether the text goes on with a local, whose pointer a script must then not free by way of its handle.
    fn is_used_later(&self, pointer: &syntax::Expr) -> bool {
        let is_later = |expr: &syntax::Expr| expr.span.first > pointer.span.first && expr.is_like(pointer);
        self.is_ordered() && pointer.as_name().is_some() && self.written.descendants().any(is_later)
    }

    pub fn cancel_undos(&mut self, pointer: &syntax::Expr, class: Option<&ClassRef>) -> Checked<Vec<Step>> {
        let pointer = pointer.without_casts();
        let Some(root) = root_of(pointer) else { return Ok(Vec::new()) };
        let free = class.and_then(|class| self.items.block.classes[class.id?].free.function());
        let free = free.map(|free| self.items.block.externs[free].name.clone());
        let scope = self.names.scope_of(root, self.names.scopes.len());
        let wholes = self.wholes_of(pointer);
        let mut steps = Vec::new();
        for cleanup in self.names.cleanups.iter().filter(|cleanup| self.names.scope_of(root, cleanup.scopes) == scope) {
            match &cleanup.cancelled {
                Some(cancelled) if names_any(&cleanup.block, pointer, &wholes) => steps.push(Self::raise(cancelled)),
                None if free.as_ref().is_some_and(|free| always_frees(&cleanup.block, free, pointer))
                    && !self.is_assigned(pointer) =>
                {
                    let twice = error(
                        pointer.span,
                        format!("a `defer` frees `{}`, and so would its handle", self.text(pointer.span)),
                    );
                    return Err(twice
                        .help("write `undo` for `defer`: that is cancelled once the pointer has a handle")
                        .into());
                }
                _ => {}
            }
        }
        Ok(steps)
    }

    /// The local structs and arrays that `place` lies in. What a pointer leads to is no part of that pointer.
    fn wholes_of<'p>(&mut self, place: &'p syntax::Expr) -> Vec<&'p syntax::Expr> {
        let wholes = std::iter::successors(whole_of(place), |part| whole_of(part));
        let is_plain = |whole: &syntax::Expr| whole.descendants().all(|part| part.as_call().is_none());
        wholes
            .take_while(|whole| {
                is_plain(whole) && self.operand(whole).is_ok_and(|whole| types::is_aggregate(&whole.ty))
            })
            .collect()
    }

    /// As it is by `p = NULL;`, which keeps a `defer` from freeing it.
    fn is_assigned(&self, place: &syntax::Expr) -> bool {
        self.written.descendants().any(|expr| matches!(&expr.kind, Syntax::Assign(parts) if parts[0].is_like(place) && matches!(parts[1].kind, Syntax::Null)))
    }
}

/// Whether the block uses `place`, or all of one of its `wholes`.
fn names_any(block: &Block, place: &syntax::Expr, wholes: &[&syntax::Expr]) -> bool {
    let is_taken_apart =
        |expr: &syntax::Expr| block.descendants().filter_map(whole_of).any(|whole| std::ptr::eq(whole, expr));
    block
        .descendants()
        .any(|expr| expr.is_like(place) || (wholes.iter().any(|whole| expr.is_like(whole)) && !is_taken_apart(expr)))
}

fn always_frees(block: &Block, free: &str, place: &syntax::Expr) -> bool {
    let frees = |call: &syntax::Call| {
        call.name.text == free && matches!(&call.arguments[..], [only] if only.without_casts().is_like(place))
    };
    block.instructions.iter().any(
        |instruction| matches!(&instruction.kind, InstructionKind::Evaluate(expr) if expr.as_call().is_some_and(frees)),
    )
}
