//! The compiler's errors for a file's contents, without rustc and the linker.

pub fn check(contents: impl AsRef<[u8]>) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input.psi");
    std::fs::write(&path, contents).unwrap();
    psi_compiler::check_file(&path, false, &psi_clang::read_in_this_process)
}
