//! `include ext_psi`: bindings in ext-psi's dialect, and that its leniencies reach nothing else.

use std::sync::LazyLock;

use psi_tests::{Crate, Extension, Php, Verdict, assert_contains, tests_folder};

/// The extension, and what cargo said while it built it.
static BINDINGS: LazyLock<(Extension, String)> = LazyLock::new(|| {
    let bindings = Crate::from_folder("ext_psi", tests_folder("ext_psi/bindings"));
    (bindings.extension(), bindings.cargo("build").succeeds())
});

fn run_phpt(topic: &str) {
    Php::with(&BINDINGS.0).run_phpt_in_every_mode(tests_folder("ext_psi/phpt").join(topic));
}

#[test]
fn posix() {
    run_phpt("posix");
}

#[test]
fn libraries() {
    run_phpt("libraries");
}

#[test]
fn leniencies() {
    run_phpt("lenient");
}

#[test]
fn each_file_by_itself() {
    run_phpt("apart");
}

#[test]
fn what_is_left_out_is_a_warning() {
    for warning in [
        "`lenient\\undeclared` is left out, because this platform has no `declared_nowhere`",
        "`lenient\\unlinked` is left out, because this platform has no `declared_but_in_no_library`",
        "that_no_platform_has",
        "so the header's declaration is used",
        "`psi_warns_that_the_header_wins`: redefinition of 'timespec'",
    ] {
        assert_contains(&BINDINGS.1, warning);
    }
}

/// Each file, and a part of the error that a plain `include` of it is.
const ONLY_IN_THE_DIALECT: [(&str, &str); 7] = [
    ("function a() : int { return to_int(lacking); }", "no C function named `lacking`"),
    ("extern int level; function b() : int { return to_int(level_get); }", "no C function named `level_get`"),
    ("static function c() : int { return to_int(rand); }", "only a class's functions can be `static`"),
    ("function d() : int { let t = static calloc(1, 8); return time(t) as to_int(time); }", "`static` memory"),
    ("function e(int $t) : string { let t = intval($t); return ctime(t) as to_string(ctime); }", "to pass its address"),
    ("function f(string &$s) : int { return to_int(rand); set $s = to_int(rand); }", "the type of `$s` is `string`"),
    (
        "function g() : array { let n = 1; return div(n, n) as to_array(div, to_int(quot), to_int(half)); }",
        "has no field `half`",
    ),
];

#[test]
fn the_same_text_is_refused_outside_the_dialect() {
    let text = ONLY_IN_THE_DIALECT.map(|(text, _)| text).join("\n");
    let text = format!("#include <stdlib.h>\n#include <time.h>\n{text}\n");
    let both = Crate::new("ext_psi_refusals");
    both.write("old.psi", &text).write("plain.psi", &text);
    both.write("layout.psi", "struct sized::(8, 8);\n");
    both.write("macro.psi", "#define DECLARE(name) int int name(void)\nDECLARE(first);\nextern DECLARE(second);\n");
    for (file, size) in [("one.psi", 1), ("other.psi", 2)] {
        both.write(
            file,
            format!("#define SIZE {size}\n#define ROOM (SIZE + 1)\nstruct text {{ char bytes[ROOM]; }};\n"),
        );
    }
    both.write(
        "src/lib.rs",
        r#"psi::psi! {
            include ext_psi "old.psi";
            include "plain.psi";
            include ext_psi "layout.psi";
            include ext_psi "macro.psi", "one.psi", "other.psi";
        }
        psi::module!();"#,
    );
    let printed = both.cargo("build").fails();
    let errors: Vec<&str> =
        printed.split("\nerror").skip(1).map(|rest| rest.split("\nwarning").next().unwrap()).collect();
    let about =
        |file: &str| errors.iter().copied().filter(|error| error.contains(&format!("{file}:"))).collect::<String>();

    ONLY_IN_THE_DIALECT.iter().for_each(|(_, error)| assert_contains(&about("plain.psi"), error));
    assert_contains(&about("layout.psi"), "explicit layout");
    assert_eq!(about("macro.psi").matches("cannot combine").count(), 2, "{printed}");
    assert_contains(&about("other.psi"), "redefinition of `text`");
    assert_eq!(about("old.psi"), "");
}
