//! Each example's own `.phpt` tests.

use std::fs;
use std::path::Path;

use psi_tests::{Crate, Extension, FLAVOUR, Php, Verdict, announce_skip, assert_contains, tests_folder, workspace};

fn build(example: &Path) -> Extension {
    let manifest = fs::read_to_string(example.join("Cargo.toml")).unwrap();
    // The last name is the library's, if it has one of its own.
    let name = manifest.lines().filter_map(|line| line.strip_prefix("name = ")).next_back().unwrap();
    // As a user's crate, it shares the build of psi with the other tests.
    Crate::from_folder(name.trim_matches('"'), example).build()
}

#[test]
fn every_example_passes_its_tests() {
    let folders = fs::read_dir(workspace().join("examples")).unwrap().map(|entry| entry.unwrap().path());
    let examples: Vec<_> = folders.filter(|folder| folder.is_dir()).collect();
    assert!(!examples.is_empty(), "there are no examples");
    for example in examples {
        let extension = build(&example);
        Php::with(&extension).run_phpt_in_every_mode(example.join("tests"));
    }
}

#[test]
fn no_function_that_rules_have_bound_crashes() {
    let can_fork = Php::bare().run("echo function_exists('pcntl_fork');") == "1";
    if !can_fork || !FLAVOUR.wrapper.is_empty() {
        return announce_skip("this PHP cannot fork, or is too slow for thousands of calls");
    }
    for name in ["cairo", "git", "lmdb"] {
        let (extension, folder) = (build(&workspace().join("examples").join(name)), tempfile::tempdir().unwrap());
        let php = Php::with(&extension).env("HOME", folder.path()).env("XDG_CONFIG_HOME", folder.path());
        let printed =
            php.command().arg(tests_folder("sweep").join(format!("{name}.php"))).arg(folder.path()).succeeds();
        assert_contains(&printed, " functions, 0 crashes");
    }
}

#[test]
fn streams_written_in_rust_pass_the_same_test() {
    let extension = Crate::from_folder("zlib_in_rust", tests_folder("crates/zlib_in_rust")).build();
    Php::with(&extension).run_phpt(workspace().join("examples/zlib/tests/streams.phpt"));
}

#[test]
fn idn_written_with_unordered_bodies_passes_the_same_tests() {
    let extension = Crate::from_folder("idn_unordered", tests_folder("crates/idn_unordered")).build();
    Php::with(&extension).run_phpt(workspace().join("examples/idn/tests"));
}

#[test]
fn sqlite_written_with_glue_passes_the_same_tests() {
    let extension = Crate::from_folder("sqlite_with_glue", tests_folder("crates/sqlite_with_glue")).build();
    // It has neither the constructor nor `query`.
    for test in ["errors", "exec", "functions", "lifetimes", "values"] {
        Php::with(&extension).run_phpt(workspace().join(format!("examples/sqlite/tests/{test}.phpt")));
    }
}

#[test]
fn yaml_written_with_a_defer_for_each_event_passes_the_same_tests() {
    let extension = Crate::from_folder("yaml_with_defers", tests_folder("crates/yaml_with_defers")).build();
    Php::with(&extension).run_phpt(workspace().join("examples/yaml/tests"));
}
