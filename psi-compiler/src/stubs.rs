//! PHP source that describes a block to editors and static analysers.

use crate::model::Block;

pub fn render(block: &Block) -> String {
    let classes = block.classes.iter().map(|class| &class.docs).chain(block.exceptions.iter().map(|class| &class.docs));
    let docs = classes.chain(block.constants.iter().map(|constant| &constant.docs));
    docs.flat_map(|docs| docs.lines()).map(|line| format!("// {}\n", line.replace("?>", "? >"))).collect()
}
