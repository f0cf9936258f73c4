//! Any bytes as a `.psi` file, through every stage but the linker. Errors are fine; a panic or a hang is a bug.

#![no_main]

mod canned;
mod mutate;

use std::sync::LazyLock;

use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().expect("a temporary folder"));

libfuzzer_sys::fuzz_target!(init: canned::prepare(), |bytes: &[u8]| {
    let path = FOLDER.path().join("input.psi");
    std::fs::write(&path, bytes).expect("a writable temporary folder");
    let as_ext_psi = bytes.len().is_multiple_of(4);
    psi_compiler::check_file(&path, as_ext_psi, &|request| Ok(canned::answer(request)));
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = str::from_utf8(&bytes[..size]).ok().filter(|_| random.u8(..4) > 0);
    match text.and_then(|text| mutate::mutated(text, &mut random)).filter(|new| new.len() <= most) {
        Some(new) => {
            bytes[..new.len()].copy_from_slice(new.as_bytes());
            new.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(bytes, size, most),
    }
});
