//! This executable doubles as the child process that loads libclang, so it keeps a copy of itself for the macros.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    psi_clang::serve_if_asked();

    let helper = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?).join("psi-clang-helper");
    // An editor's rust-analyzer may be running the old copy, which cannot be overwritten but can be unlinked.
    _ = fs::remove_file(&helper);
    fs::copy(env::current_exe()?, &helper)?;
    println!("cargo::rustc-env=PSI_CLANG_HELPER={}", helper.display());
    let libclang = psi_clang::search_for_libclang().unwrap_or_default();
    println!("cargo::rustc-env=PSI_LIBCLANG={}", libclang.display());
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
