//! Which symbols of a shared library are called.

use psi_tests::{FLAVOUR, Verdict};

use super::project::Project;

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
    let variable = if FLAVOUR.target.is_some() { "QEMU_SET_ENV" } else { "LD_PRELOAD" };
    let setting = format!(
        "{}{}",
        if FLAVOUR.target.is_some() { "LD_PRELOAD=" } else { "" },
        project.at("libpreloaded.so").display()
    );
    let is_preloaded = project.php().env(variable, setting).run("echo parent_id();") == "-5";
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
