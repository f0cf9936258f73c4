use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{PHP, Sandbox, Verdict, assert_contains};

#[test]
fn a_machine_that_builds_psi_is_healthy() {
    let report = Sandbox::new("healthy").psi(".", "doctor").succeeds().stdout;
    for subject in ["Rust", "PHP", "PHP headers", "libclang", "linker"] {
        assert_contains(&report, &format!("ok       {subject}: "));
    }
}

#[test]
fn each_missing_part_is_named_with_its_package() {
    let sandbox = Sandbox::new("bare");
    let mut doctor = sandbox.psi(".", "doctor");
    doctor.env_remove("PHP").env_remove("PHP_CONFIG").env("PATH", &sandbox.root).env("LIBCLANG_PATH", &sandbox.root);
    let report = doctor.fails_with("PHP, PHP headers, libclang, linker").stdout;
    for package in ["php-cli", "php-dev", "libclang-dev", "build-essential"] {
        assert_contains(&report, &format!("to install it: apt install {package}"));
    }
}

#[test]
fn headers_of_another_php_are_a_problem() {
    let sandbox = Sandbox::new("mismatch");
    sandbox.write("main/php.h", "");
    sandbox.write("php-config", "#!/bin/sh\ncase $1 in --vernum) echo 70433;; --version) echo 7.4.33;; *) pwd;; esac");
    fs::set_permissions(sandbox.path("php-config"), Permissions::from_mode(0o755)).unwrap();
    let report = sandbox.psi(".", "doctor").env("PHP_CONFIG", sandbox.path("php-config")).fails_with("PHP headers");
    assert_contains(&report.stdout, "is for PHP 7.4.33, but");
}

#[test]
fn a_php_that_is_too_new_is_a_problem() {
    let sandbox = Sandbox::new("too_new");
    let newer = r#"sed -E 's/"version":"[^"]*","version_id":[0-9]+/"version":"8.6.0","version_id":80600/'"#;
    sandbox.write("newer", format!("#!/bin/sh\n'{}' \"$@\" | {newer}", *PHP));
    fs::set_permissions(sandbox.path("newer"), Permissions::from_mode(0o755)).unwrap();
    let report = sandbox.psi(".", "doctor").env("PHP", sandbox.path("newer")).fails_with("PHP");
    assert_contains(&report.stdout, "8.6.0 is newer than 8.5");
}
