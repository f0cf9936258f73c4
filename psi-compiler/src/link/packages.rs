//! `lib pkg`. Clang needs a package's flags before it can say whether an `#if` hides the package.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use super::cc::Link;
use crate::base::{Diagnostic, Sources, error};
use crate::syntax::Name;
use crate::syntax::load::{Piece, package_names};

/// Each package's flags, or the help for getting it.
#[derive(Clone, Default)]
pub struct Packages(BTreeMap<String, Result<Vec<String>, &'static str>>);

fn ask(name: &str) -> Result<Vec<String>, &'static str> {
    let program = std::env::var_os("PKG_CONFIG").unwrap_or("pkg-config".into());
    let output = Command::new(program).args(["--cflags", "--libs", "--", name]).output();
    let output = output.map_err(|_| "install pkg-config, or name the library with a plain `lib`")?;
    let flags = shlex::bytes::split(&output.stdout).filter(|_| output.status.success());
    let flags =
        flags.ok_or("install its development package, or add the folder of its `.pc` file to PKG_CONFIG_PATH")?;
    Ok(flags.iter().map(|flag| String::from_utf8_lossy(flag).into()).collect())
}

impl Packages {
    pub fn find(pieces: &[Piece], sources: &Sources) -> Packages {
        Packages::named(package_names(pieces, sources))
    }

    pub fn named(names: impl Iterator<Item = String>) -> Packages {
        Packages(names.map(|name| (name.clone(), ask(&name))).collect())
    }

    pub fn lacks_any_of(&self, pieces: &[Piece], sources: &Sources) -> bool {
        package_names(pieces, sources).any(|name| self.0.get(&name).is_some_and(Result::is_err))
    }

    pub fn compiler_flags(&self) -> Vec<String> {
        let mut kept = Vec::new();
        let mut flags = self.0.values().flatten().flatten();
        while let Some(flag) = flags.next() {
            if ["-I", "-D", "-isystem", "-include"].contains(&flag.as_str()) {
                kept.extend([flag].into_iter().chain(flags.next()).cloned());
            } else if ["-I", "-D", "-U", "-isystem", "-pthread"].iter().any(|start| flag.starts_with(start)) {
                kept.push(flag.clone());
            }
        }
        kept
    }

    pub fn links(&self, package: &Name) -> Result<Vec<Link>, Diagnostic> {
        let flags = self.0.get(&package.text).cloned().unwrap_or_else(|| ask(&package.text));
        let flags = flags.map_err(|help| {
            error(package.span, format!("pkg-config cannot find the package `{}`", package.text)).help(help)
        })?;
        // A macro cannot give rustc a search path, so a library in one is linked as a file.
        let folders: Vec<&Path> = flags.iter().filter_map(|flag| flag.strip_prefix("-L")).map(Path::new).collect();
        let locate = |name: &str| {
            let mut files =
                folders.iter().flat_map(|folder| ["so", "a"].map(|ending| folder.join(format!("lib{name}.{ending}"))));
            files.find(|file| file.is_file()).map_or(Link::Name(name.into()), Link::File)
        };
        let is_file = |flag: &str| flag.starts_with('/') && (flag.ends_with(".a") || flag.ends_with(".so"));
        let link =
            |flag: &String| flag.strip_prefix("-l").map(locate).or(is_file(flag).then(|| Link::File(flag.into())));
        Ok(flags.iter().filter_map(link).collect())
    }
}
