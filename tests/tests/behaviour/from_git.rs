//! A crate outside the checkout, which gets php-psi from a git URL.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use psi_tests::{Crate, FLAVOUR, Php, Verdict, assert_contains, tests_folder, workspace};

/// A repository with the working tree as its one commit. The same files give the same commit, which cargo builds once.
fn snapshot() -> PathBuf {
    let repository = FLAVOUR.folder.join("snapshot.git");
    Command::new("git").args(["init", "--bare", "--initial-branch=main"]).arg(&repository).succeeds();
    let git = |arguments: &[&str]| {
        let mut git = Command::new("git");
        git.arg("--git-dir").arg(&repository).args(["--work-tree", "."]).args(arguments).current_dir(workspace());
        for role in ["AUTHOR", "COMMITTER"] {
            let identity = [("NAME", "psi"), ("EMAIL", "psi@example.org"), ("DATE", "2000-01-01T00:00:00Z")];
            git.envs(identity.map(|(field, value)| (format!("GIT_{role}_{field}"), value)));
        }
        git.env_remove("GIT_INDEX_FILE").succeeds()
    };
    // Cargo searches every manifest in a repository, so they are all there.
    git(&["add", "--all", "--", "psi-*", ":(glob)**/Cargo.toml"]);
    let commit = git(&["commit-tree", "--no-gpg-sign", "-m", "Snapshot", &git(&["write-tree"])]);
    git(&["update-ref", "HEAD", &commit]);
    repository
}

#[test]
fn it_builds_and_passes_cargo_test_and_cargo_clippy() {
    let outside = tempfile::tempdir().unwrap();
    let user = Crate::at("from_git", outside.path().into());
    user.depend_on(&format!("php-psi = {{ git = \"file://{}\" }}", snapshot().display()));
    user.write("src/lib.rs", fs::read(tests_folder("crates/from_git/src/lib.rs")).unwrap());

    assert_eq!(Php::with(&user.build()).run(r"echo outside\abs(-4), outside\distance(7, 2);"), "45");
    assert_contains(&user.cargo("test").succeeds(), "test distance_is_symmetric ... ok");
    user.cargo("clippy").args(["--all-targets", "--", "-D", "warnings"]).succeeds();
}
