mod source;

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use psi_compiler::reserved::is_keyword_or_value;

use self::source::Source;
use crate::draft::{self, Draft, Header, Library, Order};
use crate::php::Php;
use crate::process::{cargo, output_of};
use crate::report;

/// Crates that the generated code refers to.
const TAKEN_NAMES: [&str; 4] = ["psi", "php_psi", "std", "core"];

/// Write a new extension crate, with bindings drafted from C headers
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo psi new xx --header xxhash.h --lib xxhash")]
pub struct New {
    /// The folder to create. Its name is that of the extension and of its PHP namespace
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// A header to draft bindings from: a file, or a name as in `#include <H>`. May be repeated
    #[arg(long, value_name = "H")]
    header: Vec<String>,
    /// A library to link: `z` for libz, a soname such as `libz.so.1`, or a path. May be repeated
    #[arg(long, value_name = "L", requires = "header", conflicts_with = "pkg")]
    lib: Vec<String>,
    /// A library to find with pkg-config. May be repeated
    #[arg(long, value_name = "P", requires = "header")]
    pkg: Vec<String>,
    /// Draft only the functions and constants whose names match, as in 'XXH32*'. May be repeated
    #[arg(long = "match", value_name = "GLOB", requires = "header")]
    patterns: Vec<String>,
    /// Where php-psi comes from [default: where this tool came from]
    #[arg(long, value_name = "PATH_OR_GIT_URL")]
    psi: Option<String>,
}

impl New {
    pub fn execute(self) -> Result<()> {
        let name = self.folder.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        check_name(name)?;
        let parent = self.folder.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let parent = fs::canonicalize(parent).with_context(|| format!("could not find {}", parent.display()))?;
        let folder = parent.join(name);
        ensure!(folder.symlink_metadata().is_err(), "{} already exists", self.folder.display());

        let source = self.psi.as_deref().map_or_else(|| Ok(Source::of_this_tool()), Source::from_argument)?;
        fs::create_dir(&folder).with_context(|| format!("could not create {}", folder.display()))?;
        let draft = (!self.header.is_empty()).then(|| self.draft(name, &folder)).transpose();
        let draft = draft.and_then(|draft| write_crate(&folder, name, &source, draft.is_some()).map(|()| draft));
        let draft = draft.inspect_err(|_| _ = fs::remove_dir_all(&folder))?;

        let binding = self.folder.join(format!("{name}.psi"));
        if let Some(Draft { bound, left, questions, constants, classes }) = &draft {
            report::status(
                "Bound",
                format_args!("{} and {}", count(*bound, "function"), count(*constants, "constant")),
            );
            report::status("Left", format_args!("{} and {}", count(*left, "function"), count(*questions, "question")));
            if *classes > 0 {
                report::warning(format_args!("no handle is freed until you say how, for {}", count(*classes, "type")));
            }
        }
        report::status("Created", format_args!("{}; in its folder, try `cargo psi test`", binding.display()));
        Ok(())
    }

    fn draft(&self, namespace: &str, folder: &Path) -> Result<Draft> {
        report::status("Reading", self.header.join(", "));
        let headers: Vec<_> = self.header.iter().map(|header| Header::new(header, folder)).collect::<Result<_>>()?;
        let library = Library::new(&self.lib, &self.pkg)?;
        let path = &folder.join(format!("{namespace}.psi"));
        draft::draft(Order { namespace, headers: &headers, library, patterns: &self.patterns, path })
    }
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// It must suit cargo, PHP and autoconf alike.
fn check_name(name: &str) -> Result<()> {
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_'),
        "`{name}` cannot name an extension\nhelp: use lower-case letters, digits and `_`, and start with a letter"
    );
    ensure!(!is_keyword_or_value(name) && !TAKEN_NAMES.contains(&name), "the name `{name}` is reserved");
    // A crate can be written without PHP, and the first build will say that it is missing.
    let is_loaded = Php::find().and_then(|php| php.describe()).is_ok_and(|php| php.has_extension(name));
    ensure!(!is_loaded, "PHP already has an extension named `{name}`\nhelp: choose another, such as `lib{name}`");
    Ok(())
}

fn write_crate(folder: &Path, name: &str, source: &Source, has_draft: bool) -> Result<()> {
    let fill = |template: &str| template.replace("@name@", name);
    let test = if has_draft {
        include_str!("../../../templates/loads.phpt")
    } else {
        include_str!("../../../templates/sample.phpt")
    };
    let binding = format!("{name}.psi");
    let sample = (!has_draft).then(|| (binding.as_str(), fill(include_str!("../../../templates/sample.psi"))));
    let files = [
        ("Cargo.toml", fill(include_str!("../../../templates/manifest.toml")).replace("@psi@", &source.requirement())),
        (".cargo/config.toml", include_str!("../../../templates/cargo-config.toml").into()),
        (".gitignore", include_str!("../../../templates/gitignore").into()),
        ("src/lib.rs", fill(include_str!("../../../templates/lib.rs"))),
        (&format!("tests/{name}.phpt"), fill(test)),
    ];
    for (path, text) in files.into_iter().chain(sample) {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(&path, text).with_context(|| format!("could not write {}", path.display()))?;
    }

    // Below a workspace that does not list it, a crate builds only as a workspace of its own.
    if output_of(cargo().args(["locate-project", "--workspace"]).current_dir(folder)).is_err() {
        OpenOptions::new().append(true).open(folder.join("Cargo.toml"))?.write_all(b"\n[workspace]\n")?;
    }
    Ok(())
}
