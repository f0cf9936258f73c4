//! Runs `.phpt` files, the test format of PHP itself.
//!
//! ```no_run
//! use cargo_psi::phpt;
//!
//! let runner = phpt::Runner::new("php")
//!     .args(["-d", "extension=/xx/target/release/libxx.so"])
//!     .wrapper(["valgrind", "-q", "--error-exitcode=99"])
//!     .failing_exit_code(99)
//!     .env("USE_ZEND_ALLOC", "0");
//! let summary = runner.run_all(&phpt::find("tests".as_ref())?);
//! assert!(summary.failed.is_empty() && summary.skipped.is_empty());
//! # anyhow::Ok(())
//! ```

mod case;
mod expectation;
mod runner;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub use runner::{Outcome, Runner};

#[derive(Debug, Default)]
pub struct Summary {
    pub passed: usize,
    pub skipped: Vec<PathBuf>,
    pub failed: Vec<PathBuf>,
}

/// The file itself, or every `.phpt` file under a folder in name order. To find none is an error.
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    if path.is_file() {
        files.push(path.to_owned());
    } else {
        search(path, &mut files).with_context(|| format!("could not look for .phpt files in {}", path.display()))?;
    }
    ensure!(!files.is_empty(), "there are no .phpt files in {}", path.display());
    files.sort();
    Ok(files)
}

fn search(folder: &Path, files: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            search(&entry.path(), files)?;
        } else if entry.path().extension().is_some_and(|extension| extension == "phpt") {
            files.push(entry.path());
        }
    }
    Ok(())
}

impl Runner {
    /// Runs the files in turn, and prints each outcome as it comes.
    pub fn run_all(&self, files: &[PathBuf]) -> Summary {
        let here = std::env::current_dir().unwrap_or_default();
        let mut summary = Summary::default();
        for file in files {
            let name = file.strip_prefix(&here).unwrap_or(file).display();
            match self.run(file) {
                Outcome::Passed => {
                    println!("PASS {name}");
                    summary.passed += 1;
                }
                Outcome::Skipped(reason) => {
                    println!("SKIP {name}: {reason}");
                    summary.skipped.push(file.clone());
                }
                Outcome::Failed(explanation) => {
                    println!("FAIL {name}: {}\n", explanation.trim_end());
                    summary.failed.push(file.clone());
                }
            }
        }
        println!("{} passed, {} failed, {} skipped", summary.passed, summary.failed.len(), summary.skipped.len());
        summary
    }
}
