//! One file from the stubs of all blocks. A block cannot know which of its classes another extends.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::Result;

use crate::embedded;

const HEADING: &str = "<?php\n\n// For editors and static analysers. `cargo psi stubs` rewrites this file.\n";
const FINAL: &str = "    final class ";

/// `None` if the built extension has no blocks.
pub fn of_library(library: &Path) -> Result<Option<String>> {
    let blocks = embedded::stubs(library)?;
    let text = blocks_in_order(&blocks).iter().fold(HEADING.to_owned(), |text, block| text + "\n" + block + "\n");
    Ok((!blocks.is_empty()).then_some(text))
}

/// The lines of a block, each with the class that it declares, in lower case.
fn lines_and_classes(block: &str) -> impl Iterator<Item = (&str, Option<String>)> {
    let mut prefix = String::new();
    block.lines().map(move |line| {
        if let Some(name) = line.strip_prefix("namespace").and_then(|rest| rest.strip_suffix('{')).map(str::trim) {
            prefix = if name.is_empty() { String::new() } else { format!("{name}\\") };
        }
        let name = line.strip_prefix(FINAL).or(line.strip_prefix("    class ")).and_then(|rest| rest.split(' ').next());
        // A reserved word is declared with an underscore after it.
        (line, name.map(|name| format!("{prefix}{}", name.trim_end_matches('_')).to_lowercase()))
    })
}

fn parents(block: &str) -> impl Iterator<Item = String> {
    let declarations = lines_and_classes(block).filter(|(_, class)| class.is_some());
    declarations.filter_map(|(line, _)| {
        Some(line.split_once(" extends \\")?.1.split(' ').next()?.trim_end_matches('_').to_lowercase())
    })
}

/// PHP must have read a parent before its child, and refuses a child of a `final` class.
fn blocks_in_order(blocks: &BTreeSet<String>) -> Vec<String> {
    let extended: HashSet<_> = blocks.iter().flat_map(|block| parents(block)).collect();
    let mut waiting: Vec<_> = blocks.iter().map(|block| block.trim()).filter(|block| !block.is_empty()).collect();
    let mut ordered = Vec::new();
    while !waiting.is_empty() {
        let is_ready = |block: &&str| {
            let others = waiting.iter().filter(|other| *other != block).flat_map(|other| lines_and_classes(other));
            let needed: HashSet<_> = parents(block).collect();
            needed.is_empty() || !others.filter_map(|(_, class)| class).any(|class| needed.contains(&class))
        };
        let block = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        ordered.push(opened(block, &extended));
    }
    ordered
}

/// Makes the `extended` classes final only to static analysers.
fn opened(block: &str, extended: &HashSet<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (line, class) in lines_and_classes(block) {
        let Some(rest) = line.strip_prefix(FINAL).filter(|_| class.is_some_and(|class| extended.contains(&class)))
        else {
            lines.push(line.into());
            continue;
        };
        let comment = match lines.pop_if(|last| last.ends_with("*/")) {
            Some(last) if last.contains("/**") => {
                let text = last.trim().trim_start_matches("/**").trim_end_matches("*/").trim();
                format!("    /**\n     * {text}\n     * @final\n     */")
            }
            Some(last) => format!("     * @final\n{last}"),
            None => "    /** @final */".into(),
        };
        lines.extend([comment, format!("    class {rest}")]);
    }
    lines.join("\n")
}
