//! Files that are written once, and are then the user's to edit.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::report;

pub fn write_once(path: &Path, text: &str) -> Result<()> {
    let is_new = !path.exists();
    if is_new {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
        written.with_context(|| format!("could not write {}", path.display()))?;
    }
    report::status(if is_new { "Wrote" } else { "Kept" }, path.display());
    Ok(())
}
