mod archive;
mod composer;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use psi_compiler::Target;

use crate::extension::{Extension, Platform, Profile, Selection};
use crate::needs::Needs;
use crate::php::Php;
use crate::user_files::write_once;
use crate::{report, stub_file};

/// The first to install prebuilt archives, and to read a list of ways to download.
const OLDEST_PIE: &str = "1.4";

/// Make the crate installable with PIE: composer.json, config.m4, stubs and a prebuilt archive
#[derive(clap::Args)]
pub struct Package {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    platform: Platform,
}

impl Package {
    pub fn execute(self) -> Result<()> {
        let (extension, php) = (self.selection.find()?, Php::find()?);
        let (name, folder) = (&extension.name, extension.folder());
        let (target, description) = (Target::named(self.platform.target.as_deref()), php.describe()?);
        let archive = folder.join("dist").join(archive::name(&extension, &description, &target)?);
        let package_name = composer::package_name(&extension)?;

        let library = extension.build_for(&php, Profile::default(), &self.platform)?;
        let needs = Needs::of(&library)?;
        needs.iter().try_for_each(Needs::refuse_local_paths)?;
        if target.is_foreign() && (target.is_musl() || description.machine.as_deref() != Some(target.architecture())) {
            report::warning(format_args!(
                "the extension was built with this PHP's headers, and could not be tried in it\n\
                 help: set PHP and PHP_CONFIG to the target's, if this machine can run that"
            ));
        } else {
            php.arguments_to_load(name, &library)?;
        }

        let fill = |template: &str| template.replace("@name@", name).replace("@NAME@", &name.to_uppercase());
        write_once(&folder.join("composer.json"), &composer::for_extension(&extension, &package_name))?;
        write_once(&folder.join("config.m4"), &fill(include_str!("../../../templates/config.m4")))?;
        write_once(&folder.join("Makefile.frag"), &fill(include_str!("../../../templates/Makefile.frag")))?;
        write_stubs(&extension, &package_name, &library)?;

        archive::write(&archive, name, &library).with_context(|| format!("could not write {}", archive.display()))?;
        report::status("Packaged", archive.display());
        needs.iter().for_each(|needs| report::status("Needs", needs));
        report::status("Install", format_args!("with PIE {OLDEST_PIE} or later: pie install {package_name}"));
        warn_of_local_dependencies(&extension);
        Ok(())
    }
}

/// Composer does not install a package of PIE's, so the stubs are one of their own.
fn write_stubs(extension: &Extension, package_name: &str, library: &Path) -> Result<()> {
    let Some(text) = stub_file::of_library(library)? else { return Ok(()) };
    let (folder, file) = (extension.folder().join("stubs"), format!("{}.stub.php", extension.name));
    write_once(&folder.join("composer.json"), &composer::for_stubs(extension, package_name))?;
    write_once(&folder.join("extension.neon"), &format!("parameters:\n    scanFiles:\n        - {file}\n"))?;
    let path = folder.join(file);
    fs::write(&path, text).with_context(|| format!("could not write {}", path.display()))?;
    report::status("Wrote", path.display());
    Ok(())
}

fn warn_of_local_dependencies(extension: &Extension) {
    for dependency in &extension.package.dependencies {
        if extension.is_local(dependency) {
            report::warning(format_args!(
                "`{}` comes from a folder on this machine, so elsewhere only the prebuilt archive will install",
                dependency.name
            ));
        }
    }
}
