//! What a PHP says about itself.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::process::output_of;

#[derive(Deserialize)]
pub struct Description {
    pub version: String,
    pub version_id: u32,
    /// Its processor, unless `disable_functions` hides that.
    pub machine: Option<String>,
    pub is_thread_safe: bool,
    pub is_debug: bool,
    pub extension_dir: PathBuf,
    /// In lower case.
    extensions: Vec<String>,
    pub ini_file: Option<PathBuf>,
    /// Where PHP looks for php.ini.
    pub ini_dir: PathBuf,
    /// Where it looks for more ini files.
    pub scan_dirs: Vec<PathBuf>,
    pub scanned_files: Vec<PathBuf>,
    /// What it printed while starting.
    #[serde(skip)]
    pub complaints: String,
}

impl Description {
    pub fn of(php: &mut Command) -> Result<Self> {
        let program = php.get_program().display().to_string();
        php.args(["-d", "display_startup_errors=1", "-d", "display_errors=stderr", "-d", "log_errors=0"]);
        let output = output_of(php.args(["-r", include_str!("describe.php")]))?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let answer = stdout.lines().find_map(|line| line.strip_prefix("psi-description:"));
        let answer = answer.with_context(|| format!("`{program}` is not PHP's command line"))?;
        let complaints = String::from_utf8_lossy(&output.stderr).trim().to_owned();
        Ok(Description { complaints, ..serde_json::from_str(answer)? })
    }

    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(&name.to_lowercase())
    }
}
