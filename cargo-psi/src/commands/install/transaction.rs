//! Changes to files that are undone unless committed.
//!
//! A file is replaced by renaming, never rewritten: a running PHP has the old library mapped into memory.

use std::collections::BTreeMap;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tempfile::TempDir;

use crate::report;

const NEEDS_ROOT: &str = "\nhelp: it takes more rights: `sudo -E env \"PATH=$PATH\" cargo psi …`";

#[derive(Default)]
pub struct Transaction {
    /// For each changed path, a folder beside it that holds its original, if it had one.
    originals: BTreeMap<PathBuf, TempDir>,
}

impl Transaction {
    pub fn write(&mut self, path: &Path, contents: &[u8]) -> Result<()> {
        self.change(path, |scratch| {
            let new = scratch.join("new");
            fs::write(&new, contents)?;
            match fs::metadata(path) {
                Ok(old) => {
                    fs::set_permissions(&new, old.permissions())?;
                    // Only root may give a file away, and only root has a need to.
                    _ = chown(&new, Some(old.uid()), Some(old.gid()));
                }
                // Whatever the umask, the web server's user must be able to read it.
                Err(_) => fs::set_permissions(&new, Permissions::from_mode(0o644))?,
            }
            fs::rename(new, path)
        })
    }

    pub fn link(&mut self, path: &Path, target: &Path) -> Result<()> {
        // A file here holds the user's settings.
        anyhow::ensure!(path.is_symlink() || !path.exists(), "{} is in the way of a link", path.display());
        self.change(path, |scratch| {
            symlink(target, scratch.join("new"))?;
            fs::rename(scratch.join("new"), path)
        })
    }

    pub fn remove(&mut self, path: &Path) -> Result<()> {
        if is_present(path) { self.change(path, |_| fs::remove_file(path)) } else { Ok(()) }
    }

    pub fn is_empty(&self) -> bool {
        self.originals.is_empty()
    }

    pub fn commit(mut self) {
        for path in std::mem::take(&mut self.originals).into_keys() {
            report::status(if is_present(&path) { "Wrote" } else { "Removed" }, path.display());
        }
    }

    fn change(&mut self, path: &Path, change: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
        self.set_original_aside(path).and_then(change).map_err(|error| {
            let help = if error.kind() == io::ErrorKind::PermissionDenied { NEEDS_ROOT } else { "" };
            anyhow!("could not change {}: {error}{help}", path.display())
        })
    }

    fn set_original_aside(&mut self, path: &Path) -> io::Result<&Path> {
        if !self.originals.contains_key(path) {
            let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
            fs::create_dir_all(folder)?;
            let scratch = tempfile::Builder::new().prefix(".psi-").tempdir_in(folder)?;
            match fs::read_link(path) {
                Ok(target) => symlink(target, scratch.path().join("original"))?,
                Err(_) if path.exists() => fs::hard_link(path, scratch.path().join("original"))?,
                Err(_) => {}
            }
            self.originals.insert(path.to_owned(), scratch);
        }
        Ok(self.originals[path].path())
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        for (path, scratch) in std::mem::take(&mut self.originals) {
            let original = scratch.path().join("original");
            let undone = match (is_present(&original), is_present(&path)) {
                (true, _) => fs::rename(&original, &path),
                (false, true) => fs::remove_file(&path),
                (false, false) => Ok(()),
            };
            if let Err(error) = undone {
                let kept = scratch.keep();
                report::warning(format_args!("could not restore {} from {}: {error}", path.display(), kept.display()));
            }
        }
    }
}

/// Unlike `exists`, true of a dangling link.
fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
