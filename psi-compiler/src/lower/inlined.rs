//! Text that stands in a `check` or a `type`, and is lowered in the body that it applies to.

use std::mem;
use std::sync::LazyLock;

use super::fold::load;
use super::lowering::Lowering;
use super::names::Scope;
use super::ordered::names_in_memory;
use crate::expand::Ordered;
use crate::ir::*;
use crate::items::{Checked, Stop};
use crate::syntax::{Block, InstructionKind};

impl Lowering<'_, '_> {
    /// `lower` sees these names and C's own, and none of the body's.
    pub fn inlined<T>(
        &mut self,
        values: Vec<(String, Expr)>,
        variables: Vec<(String, VariableId)>,
        lower: impl FnOnce(&mut Self) -> T,
    ) -> T {
        static NOTHING: LazyLock<Ordered> = LazyLock::new(Ordered::default);
        // The number of scopes says how long a local lasts, so it stays.
        let mut scopes: Vec<_> = self.names.scopes.iter().map(|_| Scope::Values(Vec::new())).collect();
        scopes.push(Scope::Values(values.into_iter().map(|(name, value)| (name, Some(value))).collect()));
        let names = &mut self.names;
        let outer = (
            mem::replace(&mut names.scopes, scopes),
            mem::replace(&mut names.variables, variables),
            mem::take(&mut names.locals),
            names.decl.take(),
            names.barrier.take(),
            mem::replace(&mut self.written, &NOTHING),
        );
        let lowered = lower(self);
        let names = &mut self.names;
        (names.scopes, names.variables, names.locals, names.decl, names.barrier, self.written) = outer;
        lowered
    }

    /// Outside an ordered body, the block has nothing that needs one.
    pub fn inlined_block(&mut self, block: &Block) -> Checked<Vec<Step>> {
        if self.is_ordered() {
            self.body().in_memory.extend(names_in_memory(block));
            return Ok(vec![Step::Block(self.block(block).0)]);
        }
        let (in_memory, mut steps) = (names_in_memory(block), Vec::new());
        self.nested(|this| {
            for instruction in &block.instructions {
                this.straight_instruction(&instruction.kind, &|name| in_memory.contains(name), &mut steps)?;
            }
            Ok(vec![Step::Block(steps)])
        })
    }

    fn straight_instruction(
        &mut self,
        kind: &InstructionKind,
        needs_address: &dyn Fn(&str) -> bool,
        steps: &mut Vec<Step>,
    ) -> Checked<()> {
        let (name, ty, value) = match kind {
            InstructionKind::Evaluate(expr) => return self.effect(expr).map(|own| steps.extend(own)),
            InstructionKind::Block(block) => return self.inlined_block(block).map(|own| steps.extend(own)),
            InstructionKind::If { condition, then, otherwise } => {
                let (condition, then) = (self.condition(condition)?, self.inlined_block(then)?);
                let otherwise = otherwise.as_ref().map_or(Ok(Vec::new()), |block| self.inlined_block(block))?;
                steps.push(Step::If { condition, then, otherwise });
                return Ok(());
            }
            InstructionKind::Declare(declarator, value) => {
                (&declarator.name, self.type_for(&declarator.ty, value.as_ref())?, value.as_ref())
            }
            InstructionKind::Let(name, written) => {
                let value = self.operand(written)?;
                if !needs_address(&name.text) {
                    let value = self.ir.define(value, steps);
                    self.names.scopes.push(Scope::Values(vec![(name.text.clone(), Some(value))]));
                    return Ok(());
                }
                (
                    name,
                    if types::is_exact(&value.ty) { types::int64() } else { types::decayed(&value.ty) },
                    Some(written),
                )
            }
            _ => return Err(Stop::Silent),
        };
        let layout = self.items.layout(&ty, name.span)?;
        let (address, own) = self.ir.temporary(&psi_clang::Type::pointer_to(ty.clone()), layout);
        steps.extend(own);
        steps.extend(value.map(|value| self.fill(&address, value, &ty, None)).transpose()?.into_iter().flatten());
        self.names.scopes.push(Scope::Values(vec![(name.text.clone(), Some(load(address, &ty)))]));
        Ok(())
    }
}
