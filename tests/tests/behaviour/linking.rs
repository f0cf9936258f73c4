//! The ways to name a library, and what an extension then needs at run time.

use std::env;
use std::path::Path;
use std::process::Command;

use psi_tests::{Crate, FLAVOUR, Php, Verdict, assert_contains, tests_folder};

use crate::FIXTURE;

fn needed_libraries(library: &Path) -> String {
    let section = Command::new("readelf").arg("--dynamic").arg(library).succeeds();
    section.lines().filter(|line| line.contains("(NEEDED)")).collect()
}

#[test]
fn libraries_are_found_by_path_by_library_path_and_by_pkg_config() {
    let user = Crate::from_folder("linking", tests_folder("crates/linking"));
    let at = |path: &str| user.folder.join(path);
    let compile = |library: &str, code: &str| {
        user.write("native.c", code);
        FLAVOUR.compile(&at(library), [at("native.c")]);
    };
    compile("by path/libby_path.so", "int by_path(void) { return 1; }");
    compile("search/libsearched.so", "int searched(void) { return 3; }");
    compile("package/lib/libpackaged.so", "int packaged(int value) { return value; }");

    user.write("archive/archived.c", "int archived(void) { return 2; }");
    Command::new("cc").args(["-c", "-fPIC", "archived.c"]).current_dir(at("archive")).succeeds();
    Command::new("ar").args(["rcs", "libarchived.a", "archived.o"]).current_dir(at("archive")).succeeds();

    user.write("package/include/packaged.h", "int packaged(int value);");
    let flags = "Cflags: -I${pcfiledir}/include -DFROM_CFLAGS=4\nLibs: -L${pcfiledir}/lib -lpackaged";
    user.write("package/packaged.pc", format!("Name: packaged\nDescription: A library\nVersion: 1\n{flags}\n"));

    let build = || {
        let mut cargo = user.cargo("build");
        cargo.env("PKG_CONFIG_PATH", at("package"));
        cargo
    };
    assert_contains(&build().fails(), "searched");
    build().env("LIBRARY_PATH", at("search")).succeeds();

    // As with any program, only a library that was named by its path is found without help.
    let search_path = env::join_paths([at("search"), at("package/lib")]).unwrap();
    let script =
        r"echo linked\by_path(), linked\archived(), linked\searched(), linked\packaged(), linked\variadic(12345);";
    assert_eq!(Php::with(&user.extension()).env("LD_LIBRARY_PATH", search_path).run(script), "12345");

    let needed = needed_libraries(&user.extension().library);
    assert_contains(&needed, "libsearched.so");
    assert!(!needed.contains("libffi"), "written variadic arguments are a direct call, but it needs {needed}");
}

#[test]
fn rest_arguments_need_libffi() {
    assert_contains(&needed_libraries(&FIXTURE.library), "libffi");
}
