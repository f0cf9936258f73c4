//! What a PHP says about itself.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::process::stdout_of;

#[derive(Deserialize)]
pub struct Description {
    /// In lower case.
    extensions: Vec<String>,
    pub ini_file: Option<PathBuf>,
    pub scanned_files: Vec<PathBuf>,
}

impl Description {
    pub fn of(php: &mut Command) -> Result<Self> {
        let output = stdout_of(php.args(["-r", include_str!("describe.php")]))?;
        let answer = output.lines().find_map(|line| line.strip_prefix("psi-description:"));
        let answer = answer.with_context(|| format!("`{}` is not PHP's command line", php.get_program().display()))?;
        Ok(serde_json::from_str(answer)?)
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(&name.to_lowercase())
    }
}
