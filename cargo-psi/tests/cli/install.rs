use std::fs;

use crate::sandbox::{Sandbox, Verdict};

const CALL: &str = "echo guest\\hypot(3, 4);";

fn with_crate() -> Sandbox {
    let sandbox = Sandbox::new("install");
    sandbox.create("guest", "");
    sandbox
}

#[test]
fn debians_layout_gets_one_file_and_a_link_for_each_sapi() {
    let sandbox = with_crate();
    sandbox.write("php/mods-available/other.ini", "precision=5\n");
    sandbox.write("php/fpm/conf.d/10-other.ini", "precision=6\n");
    let before = sandbox.snapshot("php");

    for _ in 0..2 {
        sandbox.psi("guest", "install").succeeds();
        let printed = sandbox.php(CALL).succeeds();
        assert_eq!((&*printed.stdout, &*printed.stderr), ("5", ""));
        assert_eq!(sandbox.read("php/mods-available/guest.ini"), "; priority=20\nextension=guest.so\n");
        for sapi in ["cli", "fpm"] {
            let target = fs::read_link(sandbox.path(&format!("php/{sapi}/conf.d/20-guest.ini"))).unwrap();
            assert_eq!(target, sandbox.path("php/mods-available/guest.ini"));
        }
    }
    sandbox.psi("guest", "uninstall").succeeds();
    assert_eq!(sandbox.snapshot("php"), before);
    sandbox.psi("guest", "uninstall").fails_with("`guest` is not installed");
}

#[test]
fn other_layouts_get_a_scanned_file_or_a_line_in_php_ini() {
    let sandbox = with_crate();
    let before = sandbox.snapshot("php");
    for (scan_dir, file) in
        [(sandbox.path("php/cli/conf.d"), "php/cli/conf.d/20-guest.ini"), ("".into(), "php/cli/php.ini")]
    {
        sandbox.psi("guest", "install").env("PHP_INI_SCAN_DIR", &scan_dir).succeeds();
        assert!(sandbox.read(file).starts_with("extension=guest.so\n"));
        assert_eq!(sandbox.php(CALL).env("PHP_INI_SCAN_DIR", &scan_dir).succeeds().stdout, "5");
        sandbox.psi("guest", "uninstall").env("PHP_INI_SCAN_DIR", &scan_dir).succeeds();
        assert_eq!(sandbox.snapshot("php"), before);
    }
}

#[test]
fn run_prefers_the_fresh_build_to_the_installed_one_and_keeps_other_settings() {
    let sandbox = with_crate();
    sandbox.write("php/cli/conf.d/20-guest.ini", "precision=3");
    sandbox.psi("guest", "install").succeeds();
    sandbox.append("guest/guest.psi", "const float guest\\E = M_E;");
    assert_eq!(sandbox.psi("guest", "run -- -r 'echo guest\\E;'").succeeds().stdout, "2.72");
    sandbox.psi("guest", "uninstall").succeeds();
    assert_eq!(sandbox.read("php/cli/conf.d/20-guest.ini"), "precision=3\n");
}

#[test]
fn a_failure_leaves_php_as_it_was() {
    let sandbox = with_crate();
    let fails_cleanly = |words, message| {
        let before = sandbox.snapshot("php");
        sandbox.psi("guest", words).fails_with(message);
        assert!(sandbox.snapshot("php") == before, "{words}: {message}");
    };

    sandbox.write("php/extensions/guest.so", "someone else's");
    fails_cleanly("install", "was not built with psi");
    fails_cleanly("uninstall", "was not built with psi");
    fs::remove_file(sandbox.path("php/extensions/guest.so")).unwrap();

    // This one fails halfway through an upgrade.
    sandbox.write("php/mods-available/other.ini", "");
    sandbox.psi("guest", "install").succeeds();
    sandbox.append("guest/guest.psi", "const int guest\\NEWER = 1;");
    sandbox.write("php/fpm/conf.d/20-guest.ini", "precision=3\n");
    fails_cleanly("install", "is in the way");

    sandbox.append("guest/guest.psi", "\n#include <stdlib.h>\nstartup exit(3);");
    fails_cleanly("install", "cannot load");
    assert_eq!(sandbox.php(CALL).succeeds().stdout, "5");
}
