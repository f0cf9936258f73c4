use anyhow::{Result, ensure};

use crate::extension::{Extension, Selection};
use crate::report;
use crate::user_files::write_once;

/// Write a GitHub Actions workflow that tests the extension, and attaches its archives to each release
#[derive(clap::Args)]
pub struct Ci {
    #[command(flatten)]
    selection: Selection,
    /// A Debian package that the build needs, such as libzstd-dev
    #[arg(long, value_name = "PACKAGE")]
    apt: Vec<String>,
    /// An Alpine package that the build needs, such as zstd-dev
    #[arg(long, value_name = "PACKAGE")]
    apk: Vec<String>,
    /// Link the C libraries into the archives
    #[arg(long = "static")]
    is_static: bool,
}

impl Ci {
    pub fn execute(self) -> Result<()> {
        let extension = self.selection.find()?;
        let workflow = include_str!("../../templates/workflow.yml")
            .replace("@apt@", &words(&self.apt)?)
            .replace("@apk@", &words(&self.apk)?)
            .replace("@package@", if self.is_static { "--static" } else { "" })
            .replace("@name@", &extension.name)
            .replace("@tool@", &words(&source_of_tool(&extension))?);
        write_once(&extension.folder().join(".github/workflows/psi.yml"), &workflow)?;
        if let Some(root) = extension.folder().ancestors().find(|folder| folder.join(".git").exists())
            && root != extension.folder()
        {
            report::warning(format_args!(
                "GitHub and PIE look only at the root of a repository, which is {}\nhelp: give the crate a repository of its own",
                root.display()
            ));
        }
        if self.apt.is_empty() || self.apk.is_empty() {
            report::status("Next", "name the C library's packages in its APT_PACKAGES and APK_PACKAGES");
        }
        Ok(())
    }
}

/// They will stand in YAML, in GitHub's expressions and in a shell, and must be only words in each.
fn words(words: &[String]) -> Result<String> {
    for word in words {
        let is_plain = |character: char| character.is_ascii_alphanumeric() || "-+._=:/@~%".contains(character);
        ensure!(
            !word.is_empty() && word.chars().all(is_plain),
            "`{word}` cannot stand in a workflow as one plain word"
        );
    }
    Ok(words.join(" "))
}

/// The arguments with which `cargo install` gets this tool from where the crate gets php-psi.
fn source_of_tool(extension: &Extension) -> Vec<String> {
    let psi = extension.package.dependencies.iter().find(|dependency| dependency.name == "php-psi");
    let git = psi.and_then(|psi| psi.source.as_ref()?.repr.strip_prefix("git+"));
    if psi.is_some_and(|psi| extension.is_local(psi)) {
        report::warning("`php-psi` comes from a folder on this machine, which the workflow will not have");
    }
    let Some(url) = git else { return vec!["--version".into(), env!("CARGO_PKG_VERSION").into()] };
    let (url, reference) = url.split_once('?').unwrap_or((url, ""));
    let reference = reference.split_once('=').map(|(kind, name)| [format!("--{kind}"), name.into()]);
    ["--git".into(), url.into()].into_iter().chain(reference.into_iter().flatten()).collect()
}
