//! Which of a block's externs each part of it can reach.

use std::collections::BTreeSet;

use crate::ir::*;

#[derive(Default)]
pub struct Usage {
    pub externs: BTreeSet<ExternId>,
    /// Those that it makes handles of, and so may have to free.
    classes: BTreeSet<ClassId>,
}

impl Usage {
    pub fn of(function: &Function, block: &Block) -> Usage {
        let mut usage = Usage::default();
        usage.add_body(&function.body, block);
        usage
    }

    /// That of all but the `optional` functions, which have these usages.
    pub fn of_the_rest<'a>(block: &Block, optional: impl Iterator<Item = &'a Usage>) -> Usage {
        let mut usage = Usage::default();
        let methods = block.classes.iter().flat_map(Class::methods_and_hooks);
        let bodies =
            block.functions.iter().chain(methods).filter(|own| !own.signature.is_optional).map(|own| &own.body);
        bodies.chain(&block.startup).chain(&block.shutdown).for_each(|body| usage.add_body(body, block));
        let made_optionally: BTreeSet<ClassId> = optional.flat_map(|usage| &usage.classes).copied().collect();
        for (id, class) in block.classes.iter_enumerated() {
            if class.constructor.is_some() || !made_optionally.contains(&id) {
                usage.add_class(id, block);
            }
        }
        for import in &block.imports {
            if let ImportKind::Function(id, _) = import.kind {
                usage.externs.insert(id);
            }
        }
        usage
    }

    fn add_body(&mut self, body: &Body, block: &Block) {
        for node in block.nodes_reached(body) {
            match node {
                Node::Expr(Expr { kind: ExprKind::Call(id, _) | ExprKind::Address(id), .. }) => {
                    _ = self.externs.insert(*id)
                }
                Node::Step(Step::Write(
                    _,
                    Output::Handle(NewHandle { class: Some(class), .. }) | Output::Unmade(class),
                )) => class.id.into_iter().for_each(|id| self.add_class(id, block)),
                _ => {}
            }
        }
    }

    fn add_class(&mut self, id: ClassId, block: &Block) {
        let class = &block.classes[id];
        match &class.free {
            _ if !self.classes.insert(id) => {}
            Free::Nothing => {}
            Free::Function(function) => _ = self.externs.insert(*function),
            Free::Body(free) => free.iter().for_each(|free| self.add_body(&free.body, block)),
            Free::Inherited => {
                class.parent.iter().filter_map(|parent| parent.id).for_each(|id| self.add_class(id, block))
            }
        }
    }
}
