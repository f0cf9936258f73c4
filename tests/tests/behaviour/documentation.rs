//! The examples in the manual and in the rustdoc, which cannot link as doctests.
//!
//! Each `rust` block is built and loaded. If the next block is `php` it is run, and if the one after that is `text` it is
//! the output. `rust,ignore` opts out. A page's blocks are modules of one crate, so their PHP names must differ.

use std::fs;
use std::path::{Path, PathBuf};

use psi_tests::{Crate, Php, workspace};

struct Block {
    /// The file and the line, for messages.
    origin: String,
    language: String,
    text: String,
}

struct Example<'a> {
    rust: &'a Block,
    php: Option<&'a Block>,
    output: Option<&'a Block>,
}

/// The fenced blocks among the lines that `markdown` finds in a file.
fn blocks(file: &Path, markdown: impl Fn(&str) -> Option<&str>) -> Vec<Block> {
    let (source, name) = (fs::read_to_string(file).unwrap(), file.strip_prefix(workspace()).unwrap().display());
    let mut lines = source.lines().zip(1..).filter_map(|(line, number)| Some((markdown(line)?, number)));
    let mut blocks = Vec::new();
    while let Some((line, number)) = lines.next() {
        let Some((indent, language)) = line.split_once("```").filter(|(indent, _)| indent.trim().is_empty()) else {
            continue;
        };
        let body = lines.by_ref().map(|(line, _)| line).take_while(|line| line.trim() != "```");
        let text = body.flat_map(|line| [line.strip_prefix(indent).unwrap_or(line), "\n"]).collect();
        blocks.push(Block { origin: format!("{name}:{number}"), language: language.into(), text });
    }
    blocks
}

fn examples<'a>(blocks: &'a [Block], language: &str) -> Vec<Example<'a>> {
    let at = |index: usize, language: &str| blocks.get(index).filter(|block| block.language == language);
    let example = |index| {
        let php = at(index + 1, "php");
        Some(Example { rust: at(index, language)?, php, output: php.and(at(index + 2, "text")) })
    };
    (0..blocks.len()).filter_map(example).collect()
}

fn check_page(name: &str, examples: Vec<Example>) {
    let (with_own_module, plain): (Vec<_>, _) =
        examples.into_iter().partition(|example| example.rust.text.contains("#[php_module]"));
    for (index, example) in with_own_module.into_iter().enumerate() {
        let user = Crate::new(&format!("{name}_{index}"));
        user.also_depend_on("ext-php-rs = \"0.16\"").write("src/lib.rs", &example.rust.text);
        check(&user, &[example]);
    }
    if !plain.is_empty() {
        let module = |(index, example): (usize, &Example)| {
            let Block { origin, text, .. } = example.rust;
            format!("// {origin}\nmod example_{index} {{\n{}}}\n", text.replace("psi::module!();", ""))
        };
        let user = Crate::new(name);
        user.write("src/lib.rs", plain.iter().enumerate().map(module).collect::<String>() + "psi::module!();\n");
        check(&user, &plain);
    }
}

fn check(user: &Crate, examples: &[Example]) {
    let php = Php::with(&user.build()).ini("display_startup_errors=1");
    assert_eq!(php.run(&format!("var_export(extension_loaded('{}'));", user.name)), "true", "{}", user.name);
    for example in examples {
        let Some(script) = example.php else { continue };
        let printed = php.run(script.text.trim_start_matches("<?php"));
        match example.output {
            Some(output) => assert_eq!(printed, output.text.trim(), "{}", script.origin),
            None => assert!(!printed.contains(" on line "), "{} has warnings:\n{printed}", script.origin),
        }
    }
}

fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files(&path, ending) } else { vec![path] }).collect();
    found.retain(|path| path.extension().is_some_and(|extension| extension == ending));
    found.sort();
    found
}

#[test]
fn readme() {
    let blocks = blocks(&workspace().join("README.md"), |line| Some(line));
    let examples = examples(&blocks, "rust");
    assert!(!examples.is_empty(), "the README has no example");
    check_page("readme", examples);
}

#[test]
fn manual() {
    let mut count = 0;
    // The tutorial is a session in a shell, which cargo-psi's tests follow.
    for page in files(&workspace().join("docs"), "md").iter().filter(|page| !page.ends_with("tutorial.md")) {
        let blocks = blocks(page, |line| Some(line));
        let examples = examples(&blocks, "rust");
        count += examples.len();
        check_page(&format!("manual_{}", page.file_stem().unwrap().display()).replace('-', "_"), examples);
    }
    assert!(count > 0, "the manual has no example");
}

#[test]
fn rustdoc() {
    fn doc_comment(line: &str) -> Option<&str> {
        ["///", "//!"].iter().find_map(|marker| line.trim_start().strip_prefix(marker))
    }
    let sources = ["psi-core/src", "psi-macros/src"].map(|folder| files(&workspace().join(folder), "rs")).concat();
    let blocks: Vec<Block> = sources.iter().flat_map(|file| blocks(file, doc_comment)).collect();
    let examples = examples(&blocks, "ignore");
    assert!(!examples.is_empty(), "the rustdoc has no example");
    check_page("rustdoc", examples);
}
