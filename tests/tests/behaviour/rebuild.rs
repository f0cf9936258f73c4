//! Editing what a block reads rebuilds the extension, and leaves nothing stale.

use psi_tests::{Crate, Engine, Php, Verdict, assert_contains};

#[test]
fn an_edited_psi_file_or_header_is_noticed() {
    let user = Crate::new("edited");
    user.write("src/lib.rs", "psi::psi! {\n#include \"outer.h\"\ninclude \"psi\";\n}\npsi::module!();");
    user.write("outer.h", "#include \"inner.h\"").write("inner.h", "#define FROM_HEADER 1");
    let constants = |value: &str| format!("const A = FROM_HEADER; const B = {value};");
    user.write("psi/constants.psi", constants("1"));
    let values = || Php::with(&user.build()).run("echo A, B;");
    assert_eq!(values(), "11");

    let unchanged = user.cargo("build").succeeds();
    assert!(!unchanged.contains("Compiling edited"), "{unchanged}");

    user.write("inner.h", "#define FROM_HEADER 2");
    assert_eq!(values(), "21");

    user.write("psi/constants.psi", constants("NO_SUCH_MACRO"));
    assert_contains(&user.cargo("build").fails(), "NO_SUCH_MACRO");

    user.write("psi/constants.psi", constants("3"));
    assert_eq!(values(), "23");
}

/// A cached script holds the numbers of frameless handlers, and the results of folded calls.
#[test]
fn opcache_files_do_not_outlive_a_changed_extension() {
    if !Engine::Opcache.is_chosen() {
        return;
    }
    let (user, cache) = (Crate::new("cached"), tempfile::tempdir().unwrap());
    user.write("script.php", r"<?php echo cached\abs(-$argc), cached\scaled(1);");
    let run = |first_function: &str, factor: u8| {
        let functions = format!(
            "{first_function}
            function cached::abs(int $n): int => abs($n);
            pure function cached::scaled(int $n): int => abs($n * {factor});"
        );
        user.write("src/lib.rs", format!("psi::psi! {{ int abs(int); {functions} }} psi::module!();"));
        let php = Php::with(&user.build()).engine(Engine::Opcache).ini("opcache.file_cache_only=1");
        let php = php.ini(&format!("opcache.file_cache=\"{}\"", cache.path().display()));
        php.command().arg(user.folder.join("script.php")).succeeds()
    };
    assert_eq!(run("", 2), "12");
    assert_ne!(cache.path().read_dir().unwrap().count(), 0, "nothing was cached");
    assert_eq!(run("", 3), "13");
    assert_eq!(run("function cached::a_new_one(int $n): int => abs(9 + $n * 0);", 3), "13");
}
