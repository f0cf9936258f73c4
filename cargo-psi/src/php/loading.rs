//! Starting PHP with a freshly built extension.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::describe::Description;
use super::ini;
use super::installation::Php;

impl Php {
    /// The arguments that add `library` to the user's configuration, in place of any installed copy.
    /// Fails, in PHP's own words, unless PHP starts and stops with `library` loaded.
    pub fn arguments_to_load(&self, name: &str, library: &Path) -> Result<Vec<OsString>> {
        let arguments = self.unchecked_arguments(name, library)?;
        let failure = || format!("{} cannot load {}", self.binary.display(), library.display());
        let description = Description::of(self.command().args(&arguments)).with_context(failure)?;
        ensure!(description.has_extension(name), "{} as `{name}`\n{}", failure(), description.complaints);
        Ok(arguments)
    }

    fn unchecked_arguments(&self, name: &str, library: &Path) -> Result<Vec<OsString>> {
        let mut arguments = Vec::new();
        let description = self.describe()?;
        if description.has_extension(name) {
            self.refuse_built_in(name)?;
            // PHP keeps the first extension of a name, which would be the installed one.
            arguments = vec!["-n".into(), "-c".into(), configuration_without(name, &description, library)?.into()];
        }
        arguments.extend(["-d".into(), ini::extension_setting(library)?.into()]);
        Ok(arguments)
    }

    fn refuse_built_in(&self, name: &str) -> Result<()> {
        ensure!(
            !Description::of(self.command().arg("-n"))?.has_extension(name),
            "{} has a built-in extension named `{name}`\nhelp: give the crate another name",
            self.binary.display()
        );
        Ok(())
    }
}

/// Joins PHP's ini files into one beside the library, since it must outlive this process.
fn configuration_without(name: &str, description: &Description, library: &Path) -> Result<PathBuf> {
    let mut joined = Vec::new();
    for file in description.ini_file.iter().chain(&description.scanned_files) {
        let text = fs::read(file).with_context(|| format!("could not read {}", file.display()))?;
        joined.extend(ini::without_extension(&text, name));
        joined.push(b'\n');
    }
    let path = library.with_extension("ini");
    // Private, as ini files may hold passwords, and renamed into place, as another PHP may be starting.
    let draft = tempfile::NamedTempFile::new_in(library.parent().context("the library has no folder")?)?;
    fs::write(&draft, joined)?;
    draft.persist(&path)?;
    Ok(path)
}
