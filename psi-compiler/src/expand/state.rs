//! What a body's names mean once the block's slots and private functions are known.

use std::borrow::Cow;
use std::mem;

use crate::items::Items;
use crate::syntax::{Block, Call, Expr, ExprKind, Impl, InstructionKind, Statement, StatementKind, ToC};

/// `=> result;` becomes `do { return result; }` where it needs that. `is_constructor` says that it always does.
pub fn resolved<'i>(definition: &'i Impl, is_constructor: bool, items: &Items<'_>) -> Cow<'i, Impl> {
    let exprs = || definition.statements.iter().flat_map(Statement::descendants);
    let mut definition = Cow::Borrowed(definition);
    if !items.block.slots.is_empty() || exprs().any(|expr| is_hidden_builtin(expr, items)) {
        let mut own: Vec<_> =
            definition.signature.parameters.iter().map(|parameter| parameter.name.text.clone()).collect();
        own.extend(definition.ordered().into_iter().flat_map(loop_variables));
        let exprs = definition.to_mut().statements.iter_mut().flat_map(Statement::exprs_mut);
        exprs.for_each(|expr| resolve(expr, &own, items));
    }
    if let [Statement { kind: StatementKind::Return { value, result: None }, span }] = &definition.statements[..]
        && (is_constructor || needs_order(value, items))
    {
        let kind = StatementKind::Do(Block::returning(value.clone(), *span));
        definition.to_mut().statements = vec![Statement { kind, span: *span }];
    }
    definition
}

/// The same for the body of a `free`, or a part of a `type`, which may have one `$variable`.
pub fn resolved_block(block: &Block, variable: &str, items: &Items<'_>) -> Block {
    let (mut block, mut own) = (block.clone(), loop_variables(block));
    own.push(variable.into());
    block.exprs_mut().into_iter().for_each(|expr| resolve(expr, &own, items));
    block
}

fn loop_variables(block: &Block) -> Vec<String> {
    let names = block.all_instructions().into_iter().flat_map(|instruction| match &instruction.kind {
        InstructionKind::Foreach { key, value, .. } => key.iter().chain([value]).collect(),
        _ => Vec::new(),
    });
    names.map(|name| name.text.clone()).collect()
}

/// A private function hides a built-in that gives way, as a C name does.
fn is_hidden_builtin(expr: &Expr, items: &Items<'_>) -> bool {
    expr.is_builtin() && items.is_private_call(expr)
}

/// `own` has the `$names` that hide the request's slots.
fn resolve(expr: &mut Expr, own: &[String], items: &Items<'_>) {
    let is_slot = |name: &String| !own.contains(name) && items.block.slots.iter().any(|slot| slot.name == *name);
    let (mut inner, is_private) = (own.to_vec(), is_hidden_builtin(expr, items));
    // The variables of its rules are an array's keys.
    let plain_operands = expr.as_to_c().and_then(|(builtin, _)| match builtin {
        ToC::Arrval => Some(1),
        ToC::Overlay => Some(2),
        _ => None,
    });
    match &mut expr.kind {
        ExprKind::Variable(name) if is_slot(name) => expr.kind = ExprKind::RequestSlot(mem::take(name)),
        ExprKind::Invoke(name, arguments) if is_slot(&name.text) => {
            let slot = Expr { kind: ExprKind::RequestSlot(name.text.clone()), span: name.span };
            expr.kind = ExprKind::Indirect(Box::new(slot), mem::take(arguments));
        }
        ExprKind::Call(call) if is_private => call.builtin = None,
        ExprKind::Callback(callback) => inner.extend(callback.then.iter().map(|(name, _)| name.text.clone())),
        ExprKind::Do(block) => inner.extend(loop_variables(block)),
        _ => {}
    }
    let operands = expr.operands_mut().into_iter().take(plain_operands.unwrap_or(usize::MAX));
    operands.for_each(|operand| resolve(operand, &inner, items));
}

fn outside_callbacks(expr: &Expr) -> impl Iterator<Item = &Expr> {
    let mut stack = vec![expr];
    std::iter::from_fn(move || {
        stack.pop().inspect(|expr| {
            stack.extend(expr.operands().into_iter().filter(|part| !matches!(part.kind, ExprKind::Callback(_))))
        })
    })
}

/// Whether a parameter has a `type` whose `from` only an ordered body can hold.
fn converts_in_order(call: &Call, items: &Items<'_>) -> bool {
    let parameters = items.facts.functions.get(&call.name.text).into_iter().flat_map(|own| &own.signature.parameters);
    let mut conversions = parameters.filter_map(|parameter| items.conversion_for(&parameter.ty));
    conversions.any(|applied| applied.conversion.written.from.as_ref().is_some_and(|(_, from)| from.needs_order()))
}

/// Only a call to C can leave slots and `new` to its arguments.
fn needs_order(value: &Expr, items: &Items<'_>) -> bool {
    let is_slot =
        |name: &str| items.block.classes.iter().flat_map(|class| &class.members.slots).any(|slot| slot.name == name);
    let has_state = |expr: &Expr| match &expr.kind {
        ExprKind::RequestSlot(_) | ExprKind::New(..) => true,
        ExprKind::Field(base, name) => base.as_variable().is_some() && is_slot(&name.text),
        _ => false,
    };
    match value.as_call() {
        _ if outside_callbacks(value).any(Expr::transfers_bytes) => true,
        Some(call) if converts_in_order(call, items) => true,
        Some(call) if call.has_name_of(ToC::Strlen) || call.has_name_of(ToC::Count) => {
            value.descendants().any(has_state) || (value.is(ToC::Count) && !items.is_callable(&call.name.text))
        }
        Some(call) if call.builtin.is_none() || items.is_callable(&call.name.text) => false,
        _ => {
            use ToC::{Boolval, Floatval, Forked, Give, Intval, Is, Keep, Release, StreamFd, Take};
            let is_no_decl = matches!(
                value.as_to_c(),
                Some((Take | Give | Keep | Release | Forked | Intval | Floatval | Boolval | Is(_) | StreamFd, _))
            );
            is_no_decl || value.descendants().any(has_state)
        }
    }
}
