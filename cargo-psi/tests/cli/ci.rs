use std::io::Write;

use crate::sandbox::{Sandbox, Verdict, assert_contains};

const WORKFLOW: &str = "shipped/.github/workflows/psi.yml";

#[test]
fn the_workflow_is_valid_and_is_then_the_users() {
    let sandbox = Sandbox::new("ci");
    sandbox.create("shipped", "--psi https://example.com/psi.git");
    let manifest = sandbox.read("shipped/Cargo.toml").replace(".git\"", ".git\", tag = \"v1\"");
    sandbox.write("shipped/Cargo.toml", manifest);
    sandbox.psi("shipped", "ci --apt '${{ secrets.KEY }}'").fails_with("cannot stand in a workflow");
    assert!(!sandbox.path(WORKFLOW).exists());

    sandbox.psi("shipped", "ci --apt libzstd-dev --apk zstd-dev --apk zstd-static --static").succeeds();
    let workflow = sandbox.read(WORKFLOW);
    for setting in ["libzstd-dev", "zstd-dev zstd-static", "--static", "--git https://example.com/psi.git --tag v1"] {
        assert_contains(&workflow, &format!(": \"{setting}\"\n"));
    }
    match std::env::var_os("PSI_TEST_ACTIONLINT") {
        Some(actionlint) => _ = sandbox.command(actionlint, ".").arg(WORKFLOW).succeeds(),
        None => _ = writeln!(std::io::stderr(), "skipped: the workflow is not linted without PSI_TEST_ACTIONLINT"),
    }

    sandbox.write(WORKFLOW, "edited");
    sandbox.write(".git/HEAD", "");
    assert_contains(&sandbox.psi("shipped", "ci").succeeds().stderr, "only at the root of a repository");
    assert_eq!(sandbox.read(WORKFLOW), "edited");
}
