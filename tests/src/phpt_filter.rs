//! Picks `.phpt` files by `PSI_TEST_PHPT`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use cargo_psi::phpt;
use walkdir::WalkDir;

use crate::folders::workspace;

/// The `.phpt` files at `path` that are to run.
pub fn chosen_files(path: &Path) -> Vec<PathBuf> {
    let mut files = phpt::find(path).unwrap();
    let Some(word) = env::var_os("PSI_TEST_PHPT").filter(|word| !word.is_empty()) else { return files };
    let word = word.to_string_lossy();
    let matches = |file: &Path| file.to_string_lossy().contains(&*word);

    // It is usual for the word to match nothing at `path`, as it may be meant for another test.
    assert!(
        files_in_workspace().any(|file| matches(&file)),
        "PSI_TEST_PHPT={word} matches no .phpt file in {}",
        workspace().display()
    );
    files.retain(|file| matches(file));
    // Only `./dev` sees all the tests, and so can tell that none of them had a match.
    if let Some(receipt) = env::var_os("PSI_TEST_PHPT_RECEIPT").filter(|_| !files.is_empty()) {
        fs::write(receipt, "").unwrap();
    }
    files
}

fn files_in_workspace() -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(workspace()).min_depth(1).into_iter();
    let sources = entries.filter_entry(|entry| entry.file_name() != "target" && entry.file_name() != ".git");
    // Other tests' scripts come and go meanwhile, so an error is no failure.
    let paths = sources.flatten().map(|entry| entry.into_path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "phpt"))
}
