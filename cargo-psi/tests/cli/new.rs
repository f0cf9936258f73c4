use std::fs;

use crate::sandbox::{Sandbox, TOOL, Verdict, assert_contains, workspace};

#[test]
fn bad_input_is_named_and_leaves_nothing_behind() {
    let sandbox = Sandbox::new("refusals");
    sandbox.write("taken/notes.txt", "mine");
    sandbox.write("broken.h", "\nunknown_t f(void);");
    let before = sandbox.snapshot(".");
    for (words, message) in [
        ("taken", "taken already exists"),
        ("My-Ext", "cannot name an extension"),
        ("list", "is reserved"),
        ("json", "PHP already has an extension named `json`"),
        ("nowhere/x", "could not find nowhere"),
        ("x --psi taken", "neither a checkout of psi nor a git URL"),
        ("x --lib z", "--header"),
        ("x --header absent.h", "'absent.h' file not found"),
        ("x --header broken.h", "broken.h:2: unknown type name 'unknown_t'"),
        ("x --header 'a>\nb'", "C cannot include"),
        ("x --header zlib.h", "name their library with --lib or --pkg"),
        ("x --header zlib.h --lib absent", "could not link the library"),
        ("x --header zlib.h --lib 'z\"; oops'", "is not a library's name"),
        ("x --header zlib.h --pkg absent", "pkg-config cannot find the package `absent`"),
        ("x --header zlib.h --lib z --match 'nothing*'", "that --match allows"),
    ] {
        sandbox.psi(".", &format!("new {words}")).fails_with(message);
        assert!(!sandbox.path("x").exists() && sandbox.snapshot(".") == before, "{words}");
    }
}

#[test]
fn php_psi_comes_from_where_the_user_says_or_the_tool_came_from() {
    let sandbox = Sandbox::new("sources");
    let checkout = format!("php-psi = {{ path = {:?} }}", workspace().join("psi-core").canonicalize().unwrap());
    sandbox.create("built", "");
    assert_contains(&sandbox.read("built/Cargo.toml"), &checkout);
    sandbox.psi(".", "new path --psi").arg(workspace()).succeeds();
    assert_contains(&sandbox.read("path/Cargo.toml"), &checkout);
    sandbox.create("url", "--psi https://example.com/psi.git");
    assert_contains(&sandbox.read("url/Cargo.toml"), r#"php-psi = { git = "https://example.com/psi.git" }"#);

    sandbox.write(".crates2.json", r#"{"installs": {"cargo-psi 0.1.0 (git+file:///psi?branch=main#abc123)": {}}}"#);
    fs::create_dir(sandbox.path("bin")).unwrap();
    fs::hard_link(TOOL, sandbox.path("bin/cargo-psi")).unwrap();
    sandbox.command(sandbox.path("bin/cargo-psi"), ".").args(["psi", "new", "installed"]).succeeds();
    assert_contains(&sandbox.read("installed/Cargo.toml"), r#"php-psi = { git = "file:///psi", rev = "abc123" }"#);
}

#[test]
fn match_narrows_functions_constants_and_classes() {
    let sandbox = Sandbox::new("match");
    let report = sandbox.create("narrow", "--header zlib.h --lib z --match crc32 --match Z_OK --match compress");
    assert_contains(&report, "Bound 1 function and 1 constant\n");
    assert_contains(&report, "Left 1 function ");
    let binding = sandbox.read("narrow/narrow.psi");
    assert_contains(&binding, "const narrow\\Z_OK = Z_OK;");
    assert!(!binding.contains("adler32") && !binding.contains("class"), "{binding}");
}
