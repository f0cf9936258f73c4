//! One source has one expansion, however often it is built.

use std::path::Path;

use psi_compiler::Environment;
use quote::quote;

/// Its probes take their values from the order in which they are asked.
const BINDING: &str = r#"
    #include "counts.h"
    const int c\ONE = NEXT + 100;
    const int c\TWO = NEXT + 200;
    const int c\THREE = NEXT + 300;
    const int c\FOUR = NEXT + 400;
    const int c\OWN = __COUNTER__ + __LINE__;
    static inline int twice(int n) { return 2 * n; }
    function c\twice(int $n = NEXT + 500): int { let n = intval($n); return twice(n) as to_int(twice); }
"#;

fn expansions(folder: &Path, input: &proc_macro2::TokenStream) -> Vec<String> {
    let unlinked = Environment::without_linker(folder, &psi_clang::read_in_this_process);
    let environment = Environment { scratch: Some(folder.into()), ..unlinked };
    let mut all: Vec<_> = (0..3).map(|_| psi_compiler::expand_psi(input.clone(), &environment).to_string()).collect();
    assert!(!all[0].contains("compile_error"), "{}", all[0]);
    all.dedup();
    all
}

#[test]
fn builds_expand_identically_in_each_dialect() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("counts.h"), "#define NEXT __COUNTER__\n").unwrap();
    std::fs::write(folder.path().join("binding.psi"), BINDING).unwrap();
    for input in [quote!(include "binding.psi";), quote!(include ext_psi "binding.psi";)] {
        assert_eq!(expansions(folder.path(), &input).len(), 1, "{input}");
    }
}

#[test]
fn every_kind_of_item_expands_identically() {
    let folder = tempfile::tempdir().unwrap();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/expansions")).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "psi") {
            let environment = Environment::without_linker(folder.path(), &psi_clang::read_in_this_process);
            let binding: proc_macro2::TokenStream = std::fs::read_to_string(&path).unwrap().parse().unwrap();
            let [first, second] = [(); 2].map(|()| psi_compiler::expand_psi(binding.clone(), &environment).to_string());
            assert!(first == second, "{} expands in two ways", path.display());
        }
    }
}

#[test]
fn the_fingerprint_of_a_pure_rust_function_covers_its_body() {
    let environment = psi_compiler::Environment::without_linker("", &psi_clang::read_in_this_process);
    let fingerprint = |body: &str| {
        let item = format!("fn one() -> i64 {{ {body} }}").parse().unwrap();
        let output = psi_compiler::expand_psi_impl("pure function one(): int".parse().unwrap(), item, &environment);
        output.to_string().split_once("fingerprint :").unwrap().1.split(',').next().unwrap().to_owned()
    };
    assert_eq!(fingerprint("1"), fingerprint("1"));
    assert_ne!(fingerprint("1"), fingerprint("2"));
}
