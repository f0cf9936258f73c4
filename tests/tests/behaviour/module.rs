//! The extension as a whole: `psi::module!`, and `psi::register` in a module of the user's own.

use psi_tests::{Crate, Php, Verdict, assert_contains, tests_folder};

use crate::FIXTURE;

#[test]
fn php_ri_shows_the_name_and_the_version() {
    let information = Php::with(&FIXTURE).command().args(["--ri", "fixture"]).succeeds();
    assert!(information.starts_with("fixture\n"), "{information}");
    assert_contains(&information, &format!("Version => {}", Crate::VERSION));
}

#[test]
fn php_re_shows_the_true_signatures() {
    let reflection = Php::with(&FIXTURE).command().args(["--re", "fixture"]).succeeds();
    let reflection = reflection.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        &format!("fixture version {} ]", Crate::VERSION),
        r"int constants\OCTAL ] { 420 }",
        r"Function [ <internal:fixture> function rust\scaled ] { - Parameters [2] {",
        r"Parameter #0 [ <required> float $value ] Parameter #1 [ <optional> bool $negate = false ] } - Return [ float ]",
        r"function types\or_false ] { - Parameters [1] { Parameter #0 [ <required> ?string $text ] } - Return [ string|false ]",
        r"Class [ <internal:fixture> final class library\Shelf ]",
        r"Method [ <internal:fixture> static public method open ]",
        r"class errors\Child extends errors\Plain",
    ] {
        assert_contains(&reflection, part);
    }
}

#[test]
fn register_keeps_the_hooks_that_are_set_before_it_and_after_it() {
    let own = Crate::from_folder("own_module", tests_folder("crates/own_module"));
    let extension = own.also_depend_on("ext-php-rs = \"0.16\"").build();
    for hooks in ["before", "after"] {
        let script =
            r#"echo from_ext_php_rs(1), ' ', own\abs(-2), ' ', own\from_rust(3), ' ', own\FOUR, ' ', FIVE, "\n";"#;
        let printed = Php::with(&extension).env("HOOKS", hooks).run(script);
        let mut lines: Vec<&str> = printed.lines().collect();
        assert_eq!(lines.len(), 8, "{hooks}:\n{printed}");
        // Nothing is promised about the order of the user's hook and ours.
        lines[..2].sort();
        lines[6..].sort();
        let request = ["request startup", "1 2 3 4 5", "request shutdown", "after the request"];
        assert_eq!(
            lines,
            [&["psi startup", "startup"][..], &request, &["psi shutdown", "shutdown"]].concat(),
            "{hooks}"
        );
    }
}
