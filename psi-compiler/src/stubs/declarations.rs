//! The PHP source for a block.

use std::collections::BTreeMap;

use super::functions::function;
use super::text::{doc_comment, indented, split};
use super::{classes, tags};
use crate::ir::{Block, Constant, Literal, Signature};
use crate::syntax::Name;
use crate::syntax::reserved::is_keyword_or_value;

/// Braced namespaces, so that the texts of several blocks can be joined into one file.
pub fn render(block: &Block) -> String {
    let constants = block.constants.iter().map(|item| (0, &item.name, constant(item)));
    let enums = block.enums.iter().map(|item| (0, &item.name, classes::enumeration(item)));
    let exceptions = block
        .exceptions
        .iter()
        .map(|item| (block.lineage(&item.name.text).count() - 1, &item.name, classes::exception(item)));
    let classes = block
        .classes
        .iter_enumerated()
        .map(|(id, item)| (block.ancestry(id).count() - 1, &item.name, classes::class(item, block)));
    let functions =
        block.functions.iter().map(|item| (0, &item.signature.name, function(&item.signature, &tags::of(item, block))));
    in_namespaces(constants.chain(enums).chain(exceptions).chain(classes).chain(functions))
}

/// One that has no body to infer its tags from.
pub fn render_function(signature: &Signature, tags: &[String]) -> String {
    in_namespaces([(0, &signature.name, function(signature, tags))])
}

/// Each with its number of ancestors, since PHP must have read those first.
fn in_namespaces<'a>(declarations: impl IntoIterator<Item = (usize, &'a Name, String)>) -> String {
    let mut namespaces: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for (generation, name, declaration) in declarations {
        namespaces.entry((generation, split(&name.text).0)).or_default().push(declaration);
    }
    let namespace = |((_, name), declarations): ((usize, &str), Vec<String>)| {
        format!("{} {{\n{}}}\n", format!("namespace {name}").trim_end(), indented(&declarations))
    };
    namespaces.into_iter().map(namespace).collect::<Vec<_>>().join("\n")
}

fn constant(Constant { docs, name, value, .. }: &Constant) -> String {
    let short = split(&name.text).1;
    let declaration = match is_keyword_or_value(short) {
        true => format!("\\define({}, {value});", Literal::String(name.text.clone().into())),
        false => format!("const {short} = {value};"),
    };
    doc_comment(docs, &[]) + &declaration
}
