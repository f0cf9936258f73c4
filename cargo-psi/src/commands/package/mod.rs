use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Package as CargoPackage;
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::extension::{Extension, Profile, Selection};
use crate::php::{Description, Php};
use crate::report;

/// Make the crate installable with PIE: composer.json, config.m4 and a prebuilt archive
#[derive(clap::Args)]
pub struct Package {
    #[command(flatten)]
    selection: Selection,
}

impl Package {
    pub fn execute(self) -> Result<()> {
        let (extension, php) = (self.selection.find()?, Php::find()?);
        let (name, folder) = (&extension.name, extension.folder());
        check_existing_composer_json(&folder.join("composer.json"))?;
        let library = extension.build(&php, Profile::default())?;
        php.arguments_to_load(name, &library)?;

        let fill = |template: &str| template.replace("@name@", name).replace("@NAME@", &name.to_uppercase());
        write_once(&folder.join("composer.json"), &format!("{:#}\n", composer_json(&extension)))?;
        write_once(&folder.join("config.m4"), &fill(include_str!("../../templates/config.m4")))?;
        write_once(&folder.join("Makefile.frag"), &fill(include_str!("../../templates/Makefile.frag")))?;

        let archive = folder.join("dist").join(archive_name(&extension, &php.describe()?)?);
        write_archive(&archive, name, &library).with_context(|| format!("could not write {}", archive.display()))?;
        report::status("Packaged", archive.display());
        warn_of_local_dependencies(&extension);
        Ok(())
    }
}

fn check_existing_composer_json(path: &Path) -> Result<()> {
    let Ok(text) = fs::read(path) else { return Ok(()) };
    let json: Value = serde_json::from_slice(&text).with_context(|| format!("{} is not JSON", path.display()))?;
    ensure!(
        json["type"] == "php-ext",
        "{} is not of type `php-ext`\nhelp: PIE needs a package of its own; move that file away",
        path.display()
    );
    Ok(())
}

/// Once written, these files are the user's to edit.
fn write_once(path: &Path, text: &str) -> Result<()> {
    let is_new = !path.exists();
    if is_new {
        fs::write(path, text).with_context(|| format!("could not write {}", path.display()))?;
    }
    report::status(if is_new { "Wrote" } else { "Kept" }, path.display());
    Ok(())
}

fn composer_json(Extension { name, package }: &Extension) -> Value {
    let mut json = json!({
        "name": composer_name(package),
        "description": package.description.clone().unwrap_or_else(|| format!("The {name} extension for PHP")),
        "type": "php-ext",
        "require": { "php": ">=8.1" },
        "php-ext": {
            "extension-name": name,
            "download-url-method": ["pre-packaged-binary", "composer-default"],
            "os-families-exclude": ["windows"],
        },
    });
    if let Some(license) = &package.license {
        // Composer wants a compound expression in parentheses.
        json["license"] = if license.contains(' ') { format!("({license})") } else { license.clone() }.into();
    }
    json
}

/// The vendor is the owner in the repository's URL, or else the package again.
fn composer_name(package: &CargoPackage) -> String {
    let owner = package.repository.as_deref().and_then(|url| url.split('/').nth(3));
    format!("{}/{}", owner.unwrap_or(&package.name), package.name).to_lowercase()
}

/// The name by which PIE looks for a binary among a release's assets.
fn archive_name(extension: &Extension, php: &Description) -> Result<String> {
    let (major, minor) = (php.version_id / 10000, php.version_id / 100 % 100);
    let architecture = match std::env::consts::ARCH {
        "aarch64" => "arm64",
        known @ ("x86" | "x86_64") => known,
        other => bail!("PIE has no prebuilt archives for {other}; it will build the extension from source"),
    };
    let system = match std::env::consts::OS {
        "linux" if cfg!(target_env = "musl") => "linux-musl",
        "linux" => "linux-glibc",
        "macos" => "darwin-bsdlibc",
        other => bail!("PIE has no prebuilt archives for {other}; it will build the extension from source"),
    };
    let debug = if php.is_debug { "-debug" } else { "" };
    let threads = if php.is_thread_safe { "zts" } else { "nts" };
    let (name, version) = (&extension.name, &extension.package.version);
    Ok(format!("php_{name}-{version}_php{major}.{minor}-{architecture}-{system}{debug}-{threads}.zip").to_lowercase())
}

fn write_archive(path: &Path, name: &str, library: &Path) -> Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(format!("{name}.so"), SimpleFileOptions::default().unix_permissions(0o644))?;
    archive.write_all(&fs::read(library)?)?;
    fs::create_dir_all(path.parent().expect("it is in `dist`"))?;
    Ok(fs::write(path, archive.finish()?.into_inner())?)
}

fn warn_of_local_dependencies(extension: &Extension) {
    for dependency in &extension.package.dependencies {
        let is_outside = dependency.path.as_ref().is_some_and(|path| !path.starts_with(extension.folder()));
        if is_outside || dependency.source.as_ref().is_some_and(|source| source.repr.starts_with("git+file:")) {
            report::warning(format_args!(
                "`{}` comes from a folder on this machine, so elsewhere only the prebuilt archive will install",
                dependency.name
            ));
        }
    }
}
