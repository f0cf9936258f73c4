//! Libraries whose code becomes part of the extension.

use psi_tests::{Verdict, assert_contains};

use super::project::{Project, needed_libraries};

#[test]
fn an_archive_gets_what_the_block_defines() {
    let project = Project::new("hooks");
    let code = "int hook(void); extern int setting; __attribute__((weak)) int usual(void) { return 0; }
        int ask(void) { return 100 * hook() + 10 * setting + usual(); }";
    project.archive("libasks.a", code, "-fPIC");
    let declared = "lib \"./libasks.a\";\nint ask(void); function ask(): int => ask();";
    project
        .block(&format!("{declared} int hook(void) {{ return 1; }} int setting = 2; int usual(void) {{ return 3; }}"));
    assert_eq!(project.gives("echo ask();"), "123");

    project.block(&format!("{declared} int setting;")).is_refused("the symbol `hook`, which an archive needs");
}

#[test]
fn an_object_file_is_linked_in_too() {
    let project = Project::new("object");
    project.archive("libunused.a", "int seven(void) { return 7; }", "-fPIC");
    project.block(r#"lib "./member.o"; int seven(void); function seven(): int => seven();"#);
    assert_eq!(project.gives("echo seven();"), "7");
}

#[test]
fn a_changed_archive_on_library_path_is_linked_anew() {
    let project = Project::new("changed");
    project.block(r#"lib "changing"; int answer(void); function answer(): int => answer();"#);
    for answer in ["1", "2"] {
        project.archive("search/libchanging.a", &format!("int answer(void) {{ return {answer}; }}"), "-fPIC");
        assert_eq!(project.gives("echo answer();"), answer);
    }
}

#[test]
fn a_package_with_only_an_archive_brings_its_private_libraries() {
    let project = Project::new("private");
    project.archive("lib/libouter.a", "int inner(void); int outer(void) { return inner() + 1; }", "-fPIC");
    project.archive("lib/libinner.a", "int inner(void) { return 4; }", "-fPIC");
    project.package("outer", "Libs: -L${pcfiledir}/lib -louter\nLibs.private: -linner -lnot_needed");
    project.block(r#"lib pkg "outer"; int outer(void); function outer(): int => outer();"#);
    assert_eq!(project.gives("echo outer();"), "5");
}

#[test]
fn an_archive_that_no_shared_library_can_hold_is_refused() {
    let project = Project::new("fixed");
    project.archive("libfixed.a", "extern char **environ; int first(void) { return **environ; }", "-fno-pic");
    project.block("lib \"./libfixed.a\";\nint first(void); function first(): int => first();");
    project.is_refused("compile the archive with -fPIC");
}

#[test]
fn a_static_build_takes_the_archives_of_a_library_and_of_what_that_needs() {
    let project = Project::new("static");
    let [inner, outer] = ["int inner(void) { return 4; }", "int inner(void); int outer(void) { return inner() + 1; }"];
    project.shared("search/libinner.so", inner, &[]);
    project.shared("search/libouter.so", outer, &[&format!("-L{}", project.at("search").display()), "-linner"]);
    project.archive("search/libouter.a", outer, "-fPIC");
    _ = std::fs::remove_file(project.at("search/libinner.a"));
    project.block(r#"lib "outer"; lib "m"; int outer(void); function outer(): int => outer();"#);
    assert_contains(&project.cargo().env("PSI_STATIC", "1").fails(), "a static build needs `libinner.a`");

    project.archive("search/libinner.a", inner, "-fPIC");
    project.cargo().env("PSI_STATIC", "1").succeeds();
    let needed = needed_libraries(&project.0.extension().library);
    assert!(!["outer", "inner", "gcc_s"].iter().any(|name| needed.contains(name)), "{needed}");
    assert_eq!(project.php().env("LD_LIBRARY_PATH", "").run("echo outer();"), "5");
}
