//! What of the run time can be tested with musl, for which there is no PHP here.

use std::process::Command;

use psi_tests::{Verdict, tests_folder, workspace};

#[test]
fn callbacks_may_use_the_main_threads_stack_as_far_as_it_can_grow() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("stack");
    let mut cc = Command::new("musl-gcc");
    cc.args(["-D_GNU_SOURCE", "-I"]).arg(workspace().join("psi-core/src/zend"));
    cc.arg(tests_folder("robustness/stack.c")).arg("-o").arg(&program).succeeds();
    assert_eq!(Command::new("sh").args(["-c", "ulimit -s 8192 && exec \"$0\""]).arg(program).succeeds(), "6");
}
