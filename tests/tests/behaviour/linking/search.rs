//! The ways to name a library, and where the loader then looks for it.

use std::os::unix::fs::symlink;

use psi_tests::{Crate, FLAVOUR, Php, Verdict, assert_contains, tests_folder, workspace};

use super::project::{Project, needed_libraries};
use crate::FIXTURE;

#[test]
fn libraries_are_found_by_path_by_library_path_and_by_pkg_config() {
    let project = Project(Crate::from_folder("linking", tests_folder("crates/linking")));
    project.shared("by path/libby_path.so", "int by_path(void) { return 1; }", &[]);
    project.archive("archive/libarchived.a", "int archived(void) { return 2; }", "-fPIC");
    project.shared("search/libsearched.so", "int searched(void) { return 3; }", &[]);
    project.shared("package/lib/libpackaged.so", "int packaged(int value) { return value; }", &[]);
    project.0.write("package/include/packaged.h", "int packaged(int value);");
    let flags = "Cflags: -I${pcfiledir}/package/include -DFROM_CFLAGS=4\nLibs: -L${pcfiledir}/package/lib -lpackaged";
    project.package("packaged", flags);

    assert_contains(&project.cargo().env_remove("LIBRARY_PATH").fails(), "searched");
    let script =
        r"echo linked\by_path(), linked\archived(), linked\searched(), linked\packaged(), linked\variadic(12345);";
    assert_eq!(project.gives(script), "12345");

    let needed = needed_libraries(&project.0.extension().library);
    assert_contains(&needed, "[libsearched.so]");
    assert!(!needed.contains("libffi"), "written variadic arguments are a direct call, but it needs {needed}");
}

#[test]
fn rest_arguments_need_libffi() {
    assert_contains(&needed_libraries(&FIXTURE.library), "libffi");
}

#[test]
fn a_packages_rpath_counts_and_so_does_its_prefix() {
    let project = Project::new("rpath");
    for (path, answer) in [("built/libmoved.so", 1), ("run/libmoved.so.3", 2), ("prefix/libkept.so.3", 3)] {
        let name = if answer < 3 { "moved" } else { "kept" };
        let soname = format!("-Wl,-soname,lib{name}.so.3");
        project.shared(path, &format!("int {name}(void) {{ return {answer}; }}"), &[&soname]);
    }
    _ = symlink("libkept.so.3", project.at("prefix/libkept.so"));
    project.package("moved", "Libs: -L${pcfiledir}/built -Wl,-rpath,${pcfiledir}/run -lmoved");
    project.package("kept", "Libs: -L${pcfiledir}/prefix -lkept");
    project.block(
        r#"lib pkg "moved"; lib pkg "kept"; int moved(void), kept(void);
        function both(): int => 10 * moved() + kept();"#,
    );
    assert_eq!(project.gives("echo both();"), "23");

    // That is how to leave it to the loader.
    project.cargo().env("LIBRARY_PATH", project.at("prefix")).succeeds();
    assert_contains(&needed_libraries(&project.0.extension().library), "[libkept.so.3]");
}

/// As /usr/local/lib, which GNU's linker knows and rustc's does not. Here it is a folder that only `CC` adds.
#[test]
fn a_folder_that_only_the_c_linker_searches_counts() {
    let project = Project::new("local");
    project.shared("local/liblocal.so", "int local(void) { return 6; }", &["-Wl,-soname,liblocal.so"]);
    project.block(r#"lib "local"; int local(void); function local(): int => local();"#);
    let compiler = FLAVOUR.cc().get_program().to_str().unwrap().to_owned();
    let script = format!("#!/bin/sh\nexec '{compiler}' \"$@\" '-Wl,-L{}'\n", project.at("local").display());
    project.0.write("cc.sh", script);
    // A variable would rebuild the dependencies too.
    let variable = FLAVOUR.target.as_ref().map_or("CC".into(), |target| format!("CC_{target}"));
    project.0.write("build.rs", format!(r#"fn main() {{ println!("cargo::rustc-env={variable}=sh cc.sh"); }}"#));
    project.cargo().succeeds();
    assert_contains(&needed_libraries(&project.0.extension().library), "[liblocal.so]");
    assert_eq!(project.php().env("LD_LIBRARY_PATH", project.at("local")).run("echo local();"), "6");
}

#[test]
fn a_build_scripts_folder_comes_first() {
    let project = Project::new("script");
    project.archive("made/libz.a", "const char *zlibVersion(void) { return \"made\"; }", "-fPIC");
    let line = format!("cargo::rustc-link-search=native={}", project.at("made").display());
    project.0.write("build.rs", format!("fn main() {{ println!({line:?}); }}"));
    project.block(r#"lib "z"; const char *zlibVersion(void); function version(): string => zlibVersion();"#);
    assert_eq!(project.gives("echo version();"), "made");
}

#[test]
fn the_blocks_of_a_dependency_need_no_mention() {
    let user = Crate::new("link_dependent");
    let psi = format!("php-psi = {{ path = {:?} }}", workspace().join("psi-core"));
    user.write("part/Cargo.toml", format!("[package]\nname = \"a-part\"\nedition = \"2024\"\n[dependencies]\n{psi}"));
    user.write("part/src/lib.rs", "psi::psi! { int abs(int); function part::abs(int $n): int => abs($n); }");
    user.also_depend_on("a-part = { path = \"part\" }").write("src/lib.rs", "#![deny(warnings)]\npsi::module!();");
    assert_eq!(Php::with(&user.build()).run(r"echo part\abs(-8);"), "8");
}
