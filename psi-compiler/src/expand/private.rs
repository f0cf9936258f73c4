//! A private function's body, which is always ordered.

use crate::base::{Diagnostic, error};
use crate::syntax::{Block, Impl, Statement, StatementKind};

/// `=> result` is short for `do { return result; }`.
pub fn private_body(definition: &Impl) -> Result<Block, Diagnostic> {
    match &definition.statements[..] {
        [Statement { kind: StatementKind::Do(block), .. }] => Ok(block.clone()),
        [Statement { kind: StatementKind::Return { value, result: None }, span }] => {
            Ok(Block::returning(value.clone(), *span))
        }
        _ => {
            let unordered = error(definition.signature.name.span, "a private function has an ordered body");
            Err(unordered.help("write `do { … }`, or `=> result;` without `as`"))
        }
    }
}
