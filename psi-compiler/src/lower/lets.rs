//! `let` and `temp`. Each is lowered when it is first needed, which is also the order in which they run.

use psi_clang::Type;

use super::lowering::{Lowering, Stage};
use super::names::LetState;
use crate::base::{Span, error, limits};
use crate::expand::{Let, LetId};
use crate::ir::{Expr, ExprKind, Region, Step, Stored, types};
use crate::items::{Checked, Stop};

impl Lowering<'_, '_> {
    pub fn let_value(&mut self, id: LetId, used_at: Span) -> Checked<Expr> {
        let definition = &self.written.lets[id];
        match &self.names.lets[id] {
            LetState::Lowered(local) => return Ok(local.clone()),
            LetState::Failed => return Err(Stop::Silent),
            LetState::Lowering => {
                let help = "a `let` can use `$arguments` and other lets, but not its own value";
                return Err(error(used_at, format!("`{}` depends on itself", definition.name.text)).help(help).into());
            }
            LetState::Waiting => {}
        }
        if self.names.lets.iter().filter(|state| matches!(state, LetState::Lowering)).count() >= limits::NESTING {
            return Err(error(used_at, limits::too_deep()).into());
        }

        // Wherever it is first needed, a let sees only the arguments and the other lets.
        self.names.lets[id] = LetState::Lowering;
        let scopes = std::mem::take(&mut self.names.scopes);
        let (locals, cleanups) = (std::mem::take(&mut self.names.locals), std::mem::take(&mut self.names.cleanups));
        let depth = self.ir.depth.take();
        let inner =
            self.names.variables.split_off(self.signature.parameters.len() + usize::from(self.signature.has_this));
        let local = self.attempt(|this| {
            (this.stage, this.ir.region, this.names.returned) = (Stage::Before, Region::Call, None);
            this.unordered(|this| this.define_let(definition))
        });
        (self.names.locals, self.names.cleanups, self.ir.depth) = (locals, cleanups, depth);
        self.names.scopes = scopes;
        self.names.variables.extend(inner);
        self.names.lets[id] = local.clone().map_or(LetState::Failed, LetState::Lowered);
        local.ok_or(Stop::Silent)
    }

    fn define_let(&mut self, Let { value: written, is_temp, slot, .. }: &Let) -> Checked<Expr> {
        let mut value = self.value(written, slot)?;
        // `void *` says nothing, so a let for one keeps the type of `(int *) $list` or of `calloc(1, sizeof(T))`.
        if slot.ty.as_ref().and_then(Type::pointee).is_some_and(Type::is_void)
            && let ExprKind::Cast(inner) = &value.kind
            && inner.ty.is_pointer()
        {
            value = (**inner).clone();
        }
        if value.ty.is_void() {
            return Err(error(written.span, format!("`{}` has no value", self.text(written.span))).into());
        }
        if *is_temp && types::is_aggregate(&value.ty) {
            let layout = self.items.layout(&value.ty, written.span)?;
            let (copy, mut steps) = self.ir.temporary(&value.ty, layout);
            steps.push(Step::Store(copy.clone(), Stored::Copy(value, layout.size)));
            value = copy.after(steps);
        }
        Ok(self.ir.bind(value, self.sole_variable(written)))
    }
}
