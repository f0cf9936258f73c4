//! Each example's own `.phpt` tests.

use std::fs;

use psi_tests::{Crate, Php, tests_folder, workspace};

#[test]
fn every_example_passes_its_tests() {
    let folders = fs::read_dir(workspace().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = folders.filter(|folder| folder.is_dir()).collect();
    assert!(!examples.is_empty(), "there are no examples");
    for example in examples {
        let manifest = fs::read_to_string(example.join("Cargo.toml")).unwrap();
        // The last name is the library's, if it has one of its own.
        let name = manifest.lines().filter_map(|line| line.strip_prefix("name = ")).next_back().unwrap();
        // As a user's crate, it shares the build of psi with the other tests.
        let extension = Crate::from_folder(name.trim_matches('"'), &example).build();
        Php::with(&extension).run_phpt_in_every_mode(example.join("tests"));
    }
}

#[test]
fn streams_written_in_rust_pass_the_same_test() {
    let extension = Crate::from_folder("zlib_in_rust", tests_folder("crates/zlib_in_rust")).build();
    Php::with(&extension).run_phpt(workspace().join("examples/zlib/tests/streams.phpt"));
}

#[test]
fn sqlite_written_with_glue_passes_the_same_tests() {
    let extension = Crate::from_folder("sqlite_with_glue", tests_folder("crates/sqlite_with_glue")).build();
    // It has neither the constructor nor `query`.
    for test in ["errors", "exec", "functions", "lifetimes", "values"] {
        Php::with(&extension).run_phpt(workspace().join(format!("examples/sqlite/tests/{test}.phpt")));
    }
}
