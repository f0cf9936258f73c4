//! Which parameters the text of a private function takes or gives, so that its callers can check that beforehand.

use crate::ir::Transfer;
use crate::syntax::{self, InstructionKind, Item, ToC};

/// By their positions among PHP's parameters.
pub fn of(function: &syntax::Private, items: &[Item]) -> Vec<(usize, Transfer)> {
    let names = function.definition.signature.parameters.iter().map(|parameter| parameter.name.text.as_str());
    names
        .enumerate()
        .filter_map(|(index, name)| Some((index, transfer(function, name, items, &mut Vec::new())?)))
        .collect()
}

/// `seen` has the functions and parameters that have been asked about, which ends a recursion.
fn transfer<'a>(
    function: &'a syntax::Private,
    parameter: &'a str,
    items: &'a [Item],
    seen: &mut Vec<(&'a str, &'a str)>,
) -> Option<Transfer> {
    let (definition, own) = (&function.definition, (function.definition.signature.name.text.as_str(), parameter));
    if seen.contains(&own) {
        return None;
    }
    seen.push(own);
    let is_it = |expr: &syntax::Expr| expr.as_variable() == Some(parameter);
    let instructions = definition.ordered().into_iter().flat_map(|block| block.all_instructions());
    let stated = instructions.into_iter().find_map(|instruction| {
        let InstructionKind::Evaluate(statement) = &instruction.kind else { return None };
        match statement.as_to_c()? {
            (ToC::Take, [handle]) if is_it(handle) => Some(Transfer::Take),
            (ToC::Give, [handle, _]) if is_it(handle) => Some(Transfer::Give),
            _ => None,
        }
    });
    let exprs = definition.statements.iter().flat_map(syntax::Statement::exprs).flat_map(syntax::Expr::descendants);
    let passed_on = |call: &'a syntax::Call| {
        let callee = items.iter().find_map(|item| match item {
            Item::Private(other) if other.definition.signature.name.text == call.name.text => Some(other),
            _ => None,
        })?;
        let is_for_php = |(position, _): &(usize, _)| callee.c_parameters.iter().all(|(own, _)| own != position);
        let arguments = call.arguments.iter().enumerate().filter(is_for_php).map(|(_, argument)| argument);
        let mut passed = arguments.zip(&callee.definition.signature.parameters).filter(|(argument, _)| is_it(argument));
        passed.find_map(|(_, parameter)| transfer(callee, &parameter.name.text, items, seen))
    };
    stated.or_else(|| exprs.filter_map(syntax::Expr::as_call).find_map(passed_on))
}
