//! The libraries to link, and which symbols they have.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex::Regex;

use crate::process::{cc, stdout_of};

/// How GNU ld, lld and Apple's ld name a missing symbol.
const UNDEFINED: &str = r#"undefined (?:reference to [`']|symbol: )([\w$.]+)|"_([\w$.]+)", referenced"#;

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

    pub fn compiler_flags(&self) -> Result<Vec<String>> {
        self.pkg_config("--cflags")
    }

    /// A header often declares more than its library was built with, and PHP refuses to load an extension that needs it.
    pub fn missing_symbols<'a>(&self, symbols: &HashSet<&'a str>) -> Result<BTreeSet<&'a str>> {
        let (folder, undefined) = (tempfile::tempdir()?, Regex::new(UNDEFINED)?);
        let (source, output) = (folder.path().join("probe.c"), folder.path().join("probe.so"));
        let mut command = cc();
        command.args(["-shared", "-fPIC", "-fno-builtin", "-w", "-o"]).args([&output, &source]);
        command.args((!cfg!(target_os = "macos")).then_some("-Wl,--no-undefined"));
        command.args(self.names.iter().map(|name| if name.contains('/') { name.clone() } else { format!("-l{name}") }));
        command.args(self.pkg_config("--libs")?).arg("-lm");

        // Some linkers name only the first few.
        let mut missing = BTreeSet::new();
        loop {
            let remaining = symbols.iter().filter(|symbol| !missing.contains(*symbol));
            let reference = |symbol| format!("void {symbol}(void); void (*psi_{symbol})(void) = {symbol};\n");
            fs::write(&source, remaining.map(reference).collect::<String>())?;
            let linked = command.output().context("could not run `cc`\nhelp: try `cargo psi doctor`")?;
            if linked.status.success() {
                return Ok(missing);
            }
            let (complaint, known) = (String::from_utf8_lossy(&linked.stderr), missing.len());
            missing
                .extend(undefined.captures_iter(&complaint).filter_map(|found| symbols.get(found.extract::<1>().1[0])));
            ensure!(
                missing.len() > known,
                "could not link the library\n{}\nhelp: for libz.so write `--lib z`; LIBRARY_PATH adds folders to search",
                complaint.trim()
            );
        }
    }

    fn pkg_config(&self, option: &str) -> Result<Vec<String>> {
        if self.packages.is_empty() {
            return Ok(Vec::new());
        }
        let flags = stdout_of(Command::new("pkg-config").arg(option).args(&self.packages))?;
        shlex::split(&flags).with_context(|| format!("pkg-config printed an unclosed quote: {flags}"))
    }
}
