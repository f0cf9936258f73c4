//! No modules import each other, so that each can be understood after those it uses.
//!
//! A path leads to the last module that it names. Re-exports are not followed: `use super::Frame` imports the parent,
//! and `use super::frame::Frame` the sibling.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use petgraph::algo::astar;
use petgraph::graphmap::DiGraphMap;
use psi_tests::workspace;
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use walkdir::WalkDir;

/// The names that lead from the crate's root to a module.
type Module = Vec<String>;

/// Gathers where the paths in one file lead.
struct Reader<'a> {
    files: &'a BTreeMap<Module, syn::File>,
    /// Deeper than the file while in an inline module.
    scope: Module,
    imported: BTreeSet<&'a [String]>,
    test_modules: Vec<Module>,
}

impl Reader<'_> {
    fn follow(&mut self, path: &[String]) {
        let mut target = self.scope.clone();
        for name in path {
            match name.as_str() {
                "crate" => target.clear(),
                "super" => _ = target.pop(),
                "self" => {}
                _ => target.push(name.clone()),
            }
        }
        // A path into another crate names no child, and so ends at this very file.
        let file = (0..=target.len()).rev().find_map(|length| self.files.get_key_value(&target[..length]));
        self.imported.extend(file.map(|(module, _)| module.as_slice()));
    }

    fn follow_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.follow_tree(&with(&path.ident), &path.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.follow_tree(prefix, tree)),
            syn::UseTree::Name(leaf) => self.follow(&with(&leaf.ident)),
            syn::UseTree::Rename(leaf) => self.follow(&with(&leaf.ident)),
            syn::UseTree::Glob(_) => self.follow(prefix),
        }
    }
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.scope.push(item.ident.to_string());
        let mut lists = item.attrs.iter().filter_map(|attribute| attribute.meta.require_list().ok());
        if lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test") {
            self.test_modules.push(self.scope.clone());
        } else {
            visit::visit_item_mod(self, item);
        }
        self.scope.pop();
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        if item.leading_colon.is_none() {
            self.follow_tree(&[], &item.tree);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.leading_colon.is_none() {
            // The last name is a value or a type, even if a module has the same one.
            let names: Vec<_> = path.segments.iter().map(|segment| segment.ident.to_string()).collect();
            self.follow(&names[..names.len() - 1]);
        }
        visit::visit_path(self, path);
    }

    /// Looks into `format!`, `vec!` and their like. What `quote!` holds is another crate's code.
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        if !call.path.segments.iter().any(|segment| segment.ident.to_string().contains("quote")) {
            let arguments = call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated);
            arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        }
    }

    /// `pub(in crate::call)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn parse_files(source: &Path) -> BTreeMap<Module, syn::File> {
    let paths = WalkDir::new(source).into_iter().map(|entry| entry.unwrap().into_path());
    let parse = |path: &Path| {
        let stem = path.strip_prefix(source).unwrap().with_extension("");
        let module = stem.iter().filter(|&name| name != "mod" && stem != Path::new("lib"));
        let file = syn::parse_file(&fs::read_to_string(path).unwrap());
        let file = file.unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (module.map(|name| name.display().to_string()).collect(), file)
    };
    let is_code = |path: &Path| path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs");
    paths.filter(|path| is_code(path)).map(|path| parse(&path)).collect()
}

/// The shortest cycle through each import that is part of one.
fn cycles_in(graph: &DiGraphMap<&[String], ()>) -> BTreeSet<String> {
    let cycle_through = |(from, to, _)| {
        let (_, mut cycle) = astar(graph, to, |module| module == from, |_| 1, |_| 0)?;
        let first = (0..cycle.len()).min_by_key(|&index| cycle[index])?;
        cycle.rotate_left(first);
        cycle.push(cycle[0]);
        let names = cycle.iter().map(|module| if module.is_empty() { "crate".into() } else { module.join("::") });
        Some(names.collect::<Vec<_>>().join(" -> "))
    };
    graph.all_edges().filter_map(cycle_through).collect()
}

/// Those between files, and then those between siblings with all that is under them.
fn cycles(source: &Path) -> Vec<String> {
    let files = parse_files(source);
    let (mut by_file, mut by_folder, mut test_modules) = (DiGraphMap::new(), DiGraphMap::new(), Vec::new());
    // Parents come first, so a test module is known before its file is reached.
    for (from, file) in &files {
        if test_modules.iter().any(|module: &Module| from.starts_with(module)) {
            continue;
        }
        let mut reader =
            Reader { files: &files, scope: from.clone(), imported: BTreeSet::new(), test_modules: Vec::new() };
        reader.visit_file(file);
        test_modules.extend(reader.test_modules);
        for to in reader.imported.into_iter().filter(|to| to != from) {
            by_file.add_edge(&from[..], to, ());
            if let Some(fork) = from.iter().zip(to).position(|(ours, theirs)| ours != theirs) {
                by_folder.add_edge(&from[..=fork], &to[..=fork], ());
            }
        }
    }
    let (by_file, by_folder) = (cycles_in(&by_file), cycles_in(&by_folder));
    let folders = by_folder.difference(&by_file).map(|cycle| format!("folders: {cycle}"));
    by_file.iter().map(|cycle| format!("files: {cycle}")).chain(folders).collect()
}

macro_rules! crates {
    ($($test:ident: $folder:literal,)*) => {$(
        #[test]
        fn $test() {
            let cycles = cycles(&workspace().join($folder).join("src"));
            assert!(cycles.is_empty(), "modules of {} import each other:\n{}", $folder, cycles.join("\n"));
        }
    )*};
}

crates! {
    psi_clang_has_no_cycle: "psi-clang",
    psi_compiler_has_no_cycle: "psi-compiler",
    psi_macros_has_no_cycle: "psi-macros",
    psi_core_has_no_cycle: "psi-core",
    cargo_psi_has_no_cycle: "cargo-psi",
    psi_tests_has_no_cycle: "tests",
}

#[test]
fn cycles_are_found() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("c")).unwrap();
    for (path, code) in [
        ("lib.rs", "mod a; mod b; mod c; pub use a::A;"),
        ("a.rs", "pub struct A; fn f() { assert!(crate::A.ok()) }"),
        ("b.rs", "use crate::c::{self, d::D}; #[cfg(test)] mod tests { use crate::b::*; use crate::c::e; }"),
        ("c/mod.rs", "pub mod d; pub mod e; use d::D;"),
        ("c/d.rs", "pub(super) struct D; mod inline { use super::*; }"),
        ("c/e.rs", "fn f(_: super::super::b::B) {}"),
    ] {
        fs::write(source.path().join(path), code).unwrap();
    }
    assert_eq!(cycles(source.path()), ["files: crate -> a -> crate", "folders: b -> c -> b"]);
}
