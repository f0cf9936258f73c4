//! Any bytes as a `.psi` file, through every stage but the linker. Errors are fine; a panic or a hang is a bug.

#![no_main]

mod canned;

use std::sync::LazyLock;

use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("a temporary folder"));

libfuzzer_sys::fuzz_target!(init: canned::prepare(), |bytes: &[u8]| {
    let path = FOLDER.path().join("input.psi");
    std::fs::write(&path, bytes).expect("a writable temporary folder");
    for as_ext_psi in [false, true] {
        psi_compiler::check_file(&path, as_ext_psi, &|request| Ok(canned::answer(request)));
    }
});
