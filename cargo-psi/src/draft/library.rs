//! The libraries to link.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use psi_clang::{Constant, Facts};
use psi_compiler::Libraries;

pub struct Library {
    /// Names, or absolute paths.
    names: Vec<String>,
    /// For pkg-config.
    packages: Vec<String>,
}

impl Library {
    pub fn new(names: &[String], packages: &[String]) -> Result<Self> {
        let resolve = |name: &String| match name.contains('/') {
            true => Ok(fs::canonicalize(name).with_context(|| format!("could not find {name}"))?.display().to_string()),
            false => Ok(name.clone()),
        };
        let library = Library { names: names.iter().map(resolve).collect::<Result<_>>()?, packages: packages.into() };
        for name in library.names.iter().chain(packages) {
            let is_plain = !name.contains(|c: char| c.is_control() || "\"\\".contains(c));
            ensure!(is_plain && !name.is_empty() && !name.starts_with('-'), "{name:?} is not a library's name");
        }
        Ok(library)
    }

    pub fn directives(&self) -> String {
        let names = self.names.iter().map(|name| format!("lib \"{name}\";\n"));
        names.chain(self.packages.iter().map(|package| format!("lib pkg \"{package}\";\n"))).collect()
    }

    pub fn linked(&self) -> Result<Libraries> {
        Libraries::new(&self.names, &self.packages).map_err(|cause| anyhow!(cause))
    }

    /// Where none is given, a header for PHP's FFI names its own.
    pub fn or_named_by(self, facts: &Facts) -> Result<Self> {
        let named = facts.values.get("FFI_LIB").filter(|_| self.names.is_empty() && self.packages.is_empty());
        let Some((Some(Constant::String(name)), Some(header))) = named.map(|value| (&value.constant, &value.header))
        else {
            return Ok(self);
        };
        let name = String::from_utf8_lossy(name);
        let beside = Some(header.with_file_name("").join(&*name)).filter(|path| path.is_file());
        let short = name.strip_prefix("lib").and_then(|name| name.strip_suffix(".so")).filter(|_| !name.contains('/'));
        Library::new(&[beside.map_or(short.unwrap_or(&name).into(), |path| path.display().to_string())], &[])
    }
}
