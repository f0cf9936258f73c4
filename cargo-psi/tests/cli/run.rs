use crate::sandbox::{Sandbox, Verdict, assert_contains};

#[test]
fn a_new_crate_runs_and_tests_at_once() {
    let sandbox = Sandbox::new("plain");
    sandbox.create("plain", "");
    let output = sandbox.psi("plain/src", "run -- -r 'echo plain\\hypot(5, 12); exit(7);'").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!((&output.stdout[..], output.status.code()), (&b"13"[..], Some(7)), "{errors}");
    assert_contains(&sandbox.psi("plain", "test").succeeds().stdout, "1 passed, 0 failed, 0 skipped");

    let longer = format!("{}:{}", sandbox.path("vendor/bin").display(), std::env::var("PATH").unwrap());
    let progress = sandbox.psi("plain", "run -- -v").env("PATH", longer).succeeds().stderr;
    assert!(!progress.contains("Compiling"), "{progress}");

    sandbox.write("prepended.php", "prepended");
    let prepend = format!("auto_prepend_file=\"{}\"", sandbox.path("prepended.php").display());
    let settings = [&prepend, "open_basedir=/nowhere", "error_prepend_string=<b>", "xdebug.mode=develop"];
    sandbox.write("php/cli/conf.d/site.ini", settings.join("\n"));
    let script = "<?php echo get_cfg_var('xdebug.mode') ?: 'off', getenv('XDEBUG_MODE'), $nothing;";
    sandbox.write("site.phpt", format!("--TEST--\nSite\n--FILE--\n{script}\n--EXPECTF--\noff\nWarning: Undefined %s"));
    sandbox.psi("plain", "test ../site.phpt").env("XDEBUG_MODE", "develop").succeeds();
    sandbox.write("php/cli/conf.d/site.ini", "");

    sandbox.write("plain/tests/more/wrong.phpt", "--TEST--\nWrong\n--FILE--\none\n--EXPECT--\ntwo");
    sandbox.write("plain/tests/skip.phpt", "--TEST--\nSkip\n--SKIPIF--\nskip why\n--FILE--\n--EXPECT--");
    let report = sandbox.psi("plain", "test").fails_with("1 of 3 tests failed").stdout;
    assert_contains(&report, "FAIL tests/more/wrong.phpt: Wrong\n--- expected\n+++ actual\n@@ -1 +1 @@\n-two\n+one");
    assert_contains(&report, "SKIP tests/skip.phpt: why");
    sandbox.psi(".", "test --manifest-path plain/Cargo.toml plain/tests/plain.phpt").succeeds();

    sandbox.append("plain/plain.psi", "function plain\\f(): int => absent();");
    sandbox.psi("plain", "run -- -v").fails_with("could not build `plain`");
}

#[test]
fn a_workspace_member_is_found_from_its_folder_or_by_name() {
    let sandbox = Sandbox::new("workspace");
    sandbox.write("Cargo.toml", "[workspace]\nresolver = \"3\"\nmembers = [\"member\", \"helper\"]\n");
    sandbox.write("helper/Cargo.toml", "[package]\nname = \"helper\"\nedition = \"2024\"\n");
    sandbox.write("helper/src/lib.rs", "");
    sandbox.create("member", "");
    sandbox.pin_versions(".");

    for (folder, options) in [("member", ""), (".", "--package member")] {
        let words = format!("run {options} -- -r 'echo member\\hypot(3, 4);'");
        assert_eq!(sandbox.psi(folder, &words).succeeds().stdout, "5");
    }
    sandbox.psi(".", "run").fails_with("choose an extension with --package: member");
    sandbox.psi(".", "run -p absent").fails_with("no package `absent`");
    sandbox.psi("helper", "run").fails_with("`helper` is not a PHP extension");
    sandbox.psi("member", "run").env("PHP", "/absent").fails_with("PHP is set to `/absent`");
    sandbox.psi(".", "run").current_dir("/").fails_with("there is no Cargo.toml");
}
