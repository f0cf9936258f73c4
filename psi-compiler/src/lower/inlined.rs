//! Text that stands in a `check` or a `type`, and is lowered in the body that it applies to.

use std::mem;
use std::sync::LazyLock;

use psi_clang::Type;

use super::lowering::Lowering;
use super::names::Scope;
use super::ordered::names_in_memory;
use crate::expand::Ordered;
use crate::ir::*;
use crate::items::{Checked, Stop};
use crate::syntax::{self, Block, Declarator, InstructionKind, Name};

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
        let openings = self.reopen(&variables);
        let scopes = mem::replace(&mut self.names.scopes, scopes);
        let variables = mem::replace(&mut self.names.variables, variables);
        let locals = mem::take(&mut self.names.locals);
        let decl = self.names.decl.take();
        let barrier = self.names.barrier.take();
        let written = mem::replace(&mut self.written, &NOTHING);
        let lowered = lower(self);
        self.written = written;
        let names = &mut self.names;
        (names.scopes, names.variables, names.locals) = (scopes, variables, locals);
        (names.decl, names.barrier) = (decl, barrier);
        if let Some(body) = &mut self.ordered {
            body.openings = openings;
        }
        lowered
    }

    /// Makes each open pass count these variables in place of the body's. Gives the openings as they were.
    fn reopen(&mut self, variables: &[(String, VariableId)]) -> Vec<[usize; 2]> {
        let Some(body) = &mut self.ordered else { return Vec::new() };
        let outer = body.openings.clone();
        for [_, count] in &mut body.openings {
            let older = || self.names.locals.iter().chain(&self.names.variables[..*count]);
            *count = variables.iter().take_while(|(_, own)| older().any(|(_, other)| other == own)).count();
        }
        outer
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
        let (name, local) = match kind {
            InstructionKind::Evaluate(expr) => return self.effect(expr).map(|own| steps.extend(own)),
            InstructionKind::Block(block) => return self.inlined_block(block).map(|own| steps.extend(own)),
            InstructionKind::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                let then = self.inlined_block(then)?;
                let otherwise = otherwise.as_ref().map_or(Ok(Vec::new()), |block| self.inlined_block(block))?;
                steps.push(Step::If { condition, then, otherwise });
                return Ok(());
            }
            InstructionKind::Declare(Declarator { ty, name }, value) => {
                let ty = self.type_for(ty, value.as_ref())?;
                (name, self.temporary_local(name, &ty, value.as_ref(), steps)?)
            }
            InstructionKind::Let(name, written) => {
                let value = self.operand(written)?;
                match needs_address(&name.text) {
                    true => (name, self.temporary_local(name, &types::of_let(&value.ty), Some(written), steps)?),
                    false => (name, self.ir.define(value, steps)),
                }
            }
            _ => return Err(Stop::Silent),
        };
        self.names.scopes.push(Scope::Values(vec![(name.text.clone(), Some(local))]));
        Ok(())
    }

    /// Without a pass, a local's memory is a temporary.
    fn temporary_local(
        &mut self,
        name: &Name,
        ty: &Type,
        value: Option<&syntax::Expr>,
        steps: &mut Vec<Step>,
    ) -> Checked<Expr> {
        let layout = self.items.layout(ty, name.span)?;
        let (address, own) = self.ir.temporary(&Type::pointer_to(ty.clone()), layout);
        steps.extend(own);
        self.local_at(address, ty, value, steps)
    }
}
