//! Where a new crate gets `php-psi` from.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

#[derive(Debug, PartialEq)]
pub enum Source {
    Registry,
    Git { url: String, revision: Option<String> },
    Path(PathBuf),
}

impl Source {
    pub fn from_argument(argument: &str) -> Result<Self> {
        if argument.contains("://") {
            return Ok(Source::Git { url: argument.into(), revision: None });
        }
        Self::in_folder(argument.as_ref()).with_context(|| {
            format!("{argument} is neither a checkout of psi nor a git URL such as `https://…` or `ssh://git@…`")
        })
    }

    /// Wherever this tool came from, so that the two are of one version.
    pub fn of_this_tool() -> Self {
        let checkout = || Self::in_folder(Path::new(env!("CARGO_MANIFEST_DIR")).parent()?);
        installed_package_id()
            .as_deref()
            .and_then(Self::from_git_package_id)
            .or_else(checkout)
            .unwrap_or(Self::Registry)
    }

    /// The right-hand side of the dependency in Cargo.toml.
    pub fn requirement(&self) -> String {
        // A JSON string is a TOML string.
        let quote = |text: &str| Value::from(text).to_string();
        match self {
            Source::Registry => quote(env!("CARGO_PKG_VERSION")),
            Source::Git { url, revision: None } => format!("{{ git = {} }}", quote(url)),
            Source::Git { url, revision: Some(rev) } => format!("{{ git = {}, rev = {} }}", quote(url), quote(rev)),
            Source::Path(path) => format!("{{ path = {} }}", quote(&path.to_string_lossy())),
        }
    }

    /// Takes a checkout, or the package's own folder.
    fn in_folder(folder: &Path) -> Option<Self> {
        let is_package = |folder: &PathBuf| {
            let manifest = fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == "name = \"php-psi\"")
        };
        let package = [folder.join("psi-core"), folder.to_owned()].into_iter().find(is_package)?;
        fs::canonicalize(package).ok().map(Source::Path)
    }

    /// Reads `cargo-psi 0.1.0 (git+URL?branch=main#COMMIT)`.
    fn from_git_package_id(id: &str) -> Option<Self> {
        let (address, revision) = id.split_once("(git+")?.1.strip_suffix(')')?.rsplit_once('#')?;
        Some(Source::Git { url: address.split('?').next()?.into(), revision: Some(revision.into()) })
    }
}

/// `cargo install` keeps a record above its `bin` folder.
fn installed_package_id() -> Option<String> {
    let record = std::env::current_exe().ok()?.parent()?.with_file_name(".crates2.json");
    let record: Value = serde_json::from_slice(&fs::read(record).ok()?).ok()?;
    record["installs"].as_object()?.keys().find(|id| id.starts_with("cargo-psi ")).cloned()
}
