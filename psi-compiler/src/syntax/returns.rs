//! A `from` is lowered in its caller, which a `return` must not leave. So that assigns `value`, and skips the rest.

use std::mem;

use super::operator::UnaryOp;
use super::rules::Conversion;
use super::tree::{Block, Declarator, Expr, ExprKind, Instruction, InstructionKind, Name};
use crate::base::{Diagnostic, Span, error};

/// The local that says whether a `return` has run. No name can be written with brackets.
const FLAG: &str = "(has returned)";

pub fn assign_returned(block: &mut Block) -> Result<(), Diagnostic> {
    let mut has_flag = false;
    rewrite(block, false, &mut has_flag)?;
    if has_flag {
        let span = block.end;
        let flag = Declarator { ty: Name::new("int", span), name: Name::new(FLAG, span) };
        let kind = InstructionKind::Declare(flag, Some(Expr::int(0, span)));
        block.instructions.insert(0, Instruction { kind, span });
    }
    Ok(())
}

/// If the block `is_followed` by anything, a `return` raises the flag to skip that.
fn rewrite(block: &mut Block, is_followed: bool, has_flag: &mut bool) -> Result<(), Diagnostic> {
    let Some(at) = block.instructions.iter().position(has_return) else { return Ok(()) };
    let mut rest = Block { instructions: block.instructions.split_off(at + 1), end: block.end };
    let instruction = &mut block.instructions[at];
    if always_leaves(instruction) {
        rest.instructions.clear();
    } else if !rest.instructions.is_empty()
        && let Some(branch) = only_way_past(instruction, rest.end)
    {
        append(branch, mem::take(&mut rest.instructions));
    }

    let (span, has_rest) = (instruction.span, !rest.instructions.is_empty());
    let branches = match &mut instruction.kind {
        InstructionKind::Return(value) => {
            let result = value.take().map(|value| assignment(Conversion::RESULT, value, span));
            let flag = is_followed.then(|| assignment(FLAG, Expr::int(1, span), span));
            block.instructions.splice(at.., result.into_iter().chain(flag));
            return Ok(());
        }
        InstructionKind::If { then, otherwise, .. } => [then].into_iter().chain(otherwise).collect(),
        InstructionKind::Block(inner) => vec![inner],
        _ => return Err(error(span, "a `from` cannot `return` from within this").help("assign `value`, and `break`")),
    };
    for branch in branches {
        rewrite(branch, is_followed || has_rest, has_flag)?;
    }
    if has_rest {
        *has_flag = true;
        rewrite(&mut rest, is_followed, has_flag)?;
        let condition = Expr { kind: ExprKind::Unary(UnaryOp::Not, Box::new(Name::new(FLAG, span).to_expr())), span };
        let kind = InstructionKind::If { condition, then: rest, otherwise: None };
        block.instructions.push(Instruction { kind, span });
    }
    Ok(())
}

fn has_return(instruction: &Instruction) -> bool {
    matches!(instruction.kind, InstructionKind::Return(_))
        || instruction.blocks().into_iter().flat_map(|block| &block.instructions).any(has_return)
}

fn always_leaves(instruction: &Instruction) -> bool {
    match &instruction.kind {
        InstructionKind::Return(_) | InstructionKind::Evaluate(Expr { kind: ExprKind::Throw(_), .. }) => true,
        InstructionKind::Block(inner) => has_no_end(inner),
        InstructionKind::If { then, otherwise: Some(otherwise), .. } => has_no_end(then) && has_no_end(otherwise),
        _ => false,
    }
}

fn has_no_end(block: &Block) -> bool {
    block.instructions.iter().any(always_leaves)
}

/// The branch of an `if` whose other one always leaves. What follows can move there, and so needs no flag.
fn only_way_past(instruction: &mut Instruction, end: Span) -> Option<&mut Block> {
    let InstructionKind::If { then, otherwise, .. } = &mut instruction.kind else { return None };
    if has_no_end(then) {
        return Some(otherwise.get_or_insert(Block { instructions: Vec::new(), end }));
    }
    otherwise.as_ref().is_some_and(has_no_end).then_some(then)
}

/// The branch's own locals and cleanups end before `rest`.
fn append(branch: &mut Block, rest: Vec<Instruction>) {
    use InstructionKind::{Declare, Defer, Let};
    if branch.instructions.iter().any(|own| matches!(own.kind, Declare(..) | Let(..) | Defer { .. })) {
        let own = Block { instructions: mem::take(&mut branch.instructions), end: branch.end };
        branch.instructions.push(Instruction { span: own.end, kind: InstructionKind::Block(own) });
    }
    branch.instructions.extend(rest);
}

fn assignment(target: &str, value: Expr, span: Span) -> Instruction {
    let assign = Expr { kind: ExprKind::Assign(Box::new([Name::new(target, span).to_expr(), value])), span };
    Instruction { kind: InstructionKind::Evaluate(assign), span }
}
