//! Valid code builds without a warning and works, whatever surrounds the macros.

use std::fs;

use psi_tests::{Crate, Php, Verdict, tests_folder};

fn passes(name: &str, edition: &str) {
    let source = tests_folder("crates").join(name);
    let user = Crate::from_folder(&format!("{name}_{edition}"), &source);
    let manifest = fs::read_to_string(user.folder.join("Cargo.toml")).unwrap();
    user.write("Cargo.toml", manifest.replace("edition = \"2024\"", &format!("edition = \"{edition}\"")));
    // Unlike `cargo clippy`, this builds too, and reuses the dependencies of the other tests' builds.
    user.cargo("build").env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").succeeds();
    Php::with(&user.extension()).run_phpt(user.folder.join(format!("{name}.phpt")));
}

#[test]
fn a_strict_crate_of_edition_2021() {
    passes("strict", "2021");
}

#[test]
fn a_strict_crate_of_edition_2024() {
    passes("strict", "2024");
}

#[test]
fn imports_in_edition_2021() {
    passes("imports", "2021");
}

#[test]
fn imports_in_edition_2024() {
    passes("imports", "2024");
}
