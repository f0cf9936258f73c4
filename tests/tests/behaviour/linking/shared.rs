//! Which symbols of a shared library are called.

use std::path::Path;

use psi_tests::{FLAVOUR, Php, Verdict, announce_skip};

use super::project::Project;

fn preloading(php: Php, library: &Path) -> Php {
    match FLAVOUR.target {
        Some(_) => php.env("QEMU_SET_ENV", format!("LD_PRELOAD={}", library.display())),
        None => php.env("LD_PRELOAD", library),
    }
}

#[test]
fn a_library_named_by_its_path_keeps_its_versions_and_its_kinds_of_symbol() {
    let project = Project::new("versions");
    let code = r#"
        int old(void) { return 1; } __asm__(".symver old, ver@V1");
        int new(void) { return 2; } __asm__(".symver new, ver@@V2");
        int plain = 3; _Thread_local int per_thread = 4;"#;
    let versions = project.versions("V1 { global: ver; }; V2 { global: ver; plain; } V1;");
    project.shared("vendor/libver.so", code, &[&versions, "-Wl,-soname,libver.so.1"]);
    project.block(
        r#"lib "vendor/libver.so"; int ver(void); extern int plain; extern _Thread_local int per_thread;
        _Thread_local int own = 5;
        function all(): string do { return format("{}{}{}{}", ver(), plain, per_thread++, own++); }"#,
    );
    assert_eq!(project.gives("echo all(), ' ', all();"), "2345 2356");

    project.block("lib \"vendor/libver.so\";\nextern int per_thread; function one(): int => per_thread;");
    project.is_refused("disagree on whether `per_thread` is thread-local");
}

/// PHP exports these names itself, so every flavour has them before the extension.
#[test]
fn its_own_libraries_win_over_what_php_has_loaded() {
    let project = Project::new("shadowed");
    let code = r#"
        const char *get_zend_version(void) { return "vendored"; }
        const char *from_within(void) { return get_zend_version(); }
        const char *(*by_pointer)(void) = get_zend_version;
        int zend_printf = 7;"#;
    project.shared("vendor/libshadowed.so", code, &["-O0", "-Wl,-z,lazy"]);
    project.shared("search/libnamed.so", "long zend_memory_usage(void) { return 8; }", &[]);
    let later = "long zend_atol(void) { return 9; } long later(void) { return zend_atol(); }";
    project.shared("vendor/liblater.so", later, &["-O0", "-Wl,-z,now"]);
    project.block(
        r#"lib "vendor/libshadowed.so"; lib "named"; lib "vendor/liblater.so";
        const char *get_zend_version(void), *from_within(void); extern const char *(*by_pointer)(void);
        extern int zend_printf; long zend_memory_usage(void), later(void);
        function texts(): array => [get_zend_version(), from_within(), by_pointer()];
        function numbers(): array => [zend_printf, zend_memory_usage()];
        optional function later(): int => later();"#,
    );
    let script =
        "echo implode(' ', [...texts(), ...numbers(), later()]), memory_get_usage() === 8 ? ' and PHP too' : '';";
    assert_eq!(project.gives(script), "vendored vendored vendored 7 8 9");
}

#[test]
fn a_preloaded_function_of_libc_is_left_as_php_has_it() {
    let project = Project::new("preloaded");
    project.shared("libpreloaded.so", "int getppid(void) { return -5; }", &[]);
    project.block("int getppid(void); function parent_id(): int => getppid();").cargo().succeeds();
    let is_preloaded = preloading(project.php(), &project.at("libpreloaded.so")).run("echo parent_id();") == "-5";
    // Before 8.5, PHP has an extension prefer all that it links to.
    assert_eq!(is_preloaded, FLAVOUR.version >= (8, 5));
}

#[test]
fn a_shared_library_cannot_call_the_block() {
    let project = Project::new("calls_back");
    project.shared("vendor/libasks.so", "int hook(void); int ask(void) { return hook(); }", &[]);
    project
        .block("lib \"vendor/libasks.so\";\nint hook(void) { return 1; } int ask(void); function ask(): int => ask();");
    project.is_refused("needs `hook` from its program");
}

#[test]
fn each_extension_gets_a_library_that_they_share_and_its_own_versions() {
    let [first, second] = ["first", "second"].map(Project::new);
    let own = "const char *get_zend_version(void) { return \"own\"; } int who(void) { return 1; }";
    first.shared("search/libcommon.so", own, &[&first.versions("OLD { global: *; };"), "-Wl,-soname,libcommon.so"]);
    first.shared("search/libnew.so", "int who(void) { return 2; }", &[&first.versions("NEW { global: *; };")]);
    let search = format!("-L{}", first.at("search").display());
    first.shared("search/libuser.so", "int who(void); int asks(void) { return who(); }", &[&search, "-lnew"]);
    let declared = "const char *get_zend_version(void); int who(void), asks(void);";
    first.block(&format!(
        r#"lib "common"; lib "user"; {declared} function one(): array => [get_zend_version(), who(), asks()];"#
    ));
    first.cargo().succeeds();
    second.block(&format!(r#"lib "common"; {declared} function two(): string => get_zend_version();"#));
    second.cargo().env("LIBRARY_PATH", first.at("search")).succeeds();
    let php = first.php().load(&second.0.extension().library);
    assert_eq!(preloading(php, &first.at("search/libnew.so")).run("echo implode(one()), two();"), "own12own");
}

#[test]
fn a_library_with_an_allocator_does_not_take_over_in_mid_run() {
    let project = Project::new("allocator");
    let code = "#include <stdlib.h>
        int version(void) { return 1; } void free(void *memory) { abort(); }";
    project.shared("vendor/liballocator.so", code, &["-fno-builtin"]);
    project.block(r#"lib "vendor/liballocator.so"; int version(void); function version(): int => version();"#);
    project.cargo().succeeds();
    if FLAVOUR.version < (8, 5) {
        return announce_skip("this PHP gives an extension all of its libraries' symbols from the start");
    }
    assert_eq!(project.php().run("echo version();"), "1");
}

#[test]
fn a_library_may_use_another_without_saying_so() {
    let project = Project::new("underlinked");
    project.shared("search/libinner.so", "int inner(void) { return 4; }", &[]);
    // No version script can spell the version that this makes.
    let flags = ["-Wl,--default-symver,-soname,libouter-1.0.so.0"];
    project.shared("vendor/libouter.so", "int inner(void); int outer(void) { return inner() + 1; }", &flags);
    project.block(r#"lib "vendor/libouter.so"; lib "inner"; int outer(void); function outer(): int => outer();"#);
    assert_eq!(project.gives("echo outer();"), "5");
}
