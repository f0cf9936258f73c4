//! PHP source that describes a block to editors and static analysers.

use crate::model::Block;

pub fn render(block: &Block) -> String {
    block.functions.iter().map(|function| format!("// {}\n", function.signature.name.text)).collect()
}
