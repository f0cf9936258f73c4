//! Which PHP is meant, and where its programs are.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::describe::Description;
use crate::process::stdout_of;

pub struct Php {
    pub binary: PathBuf,
    /// Only building needs it.
    pub config: Option<PathBuf>,
    /// Whether a variable chose this PHP.
    is_chosen: bool,
}

impl Php {
    /// Follows `PHP` and `PHP_CONFIG`. One of them implies the other, so that headers and binary match.
    pub fn find() -> Result<Self> {
        let (binary, config) = (from_variable("PHP")?, from_variable("PHP_CONFIG")?);
        let is_chosen = binary.is_some() || config.is_some();
        let binary = match (binary, &config) {
            (Some(binary), _) => binary,
            (None, Some(config)) => stdout_of(Command::new(config).arg("--php-binary"))?.into(),
            (None, None) => which::which("php").ok().context(
                "there is no `php` on PATH\nhelp: install a PHP from 8.1 to 8.5, or set PHP to the path of its binary",
            )?,
        };
        let config = config.or_else(|| config_beside(&binary).filter(|_| is_chosen));
        Ok(Php { binary, config: config.or_else(|| which::which("php-config").ok()), is_chosen })
    }

    pub fn command(&self) -> Command {
        Command::new(&self.binary)
    }

    pub fn describe(&self) -> Result<Description> {
        Description::of(&mut self.command())
    }

    /// None for the PHP on PATH: a changed variable would rebuild what a plain `cargo build` has built.
    pub fn build_variables(&self) -> impl Iterator<Item = (&str, &Path)> {
        let config = self.config.as_deref().map(|config| ("PHP_CONFIG", config));
        [("PHP", self.binary.as_path())].into_iter().chain(config).filter(|_| self.is_chosen)
    }
}

fn from_variable(name: &str) -> Result<Option<PathBuf>> {
    let Some(value) = env::var_os(name).filter(|value| !value.is_empty()) else { return Ok(None) };
    let path = which::which(&value).ok();
    path.map(Some).with_context(|| format!("{name} is set to `{}`, which is not a program", value.display()))
}

/// `php8.3` has `php-config8.3` beside it.
fn config_beside(binary: &Path) -> Option<PathBuf> {
    let suffix = binary.file_name()?.to_str()?.strip_prefix("php")?;
    Some(binary.with_file_name(format!("php-config{suffix}"))).filter(|path| path.is_file())
}
