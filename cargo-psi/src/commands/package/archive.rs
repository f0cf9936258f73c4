//! The prebuilt extension, as PIE wants it.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::{Result, bail};
use psi_compiler::Target;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::extension::Extension;
use crate::php::Description;

/// The one by which PIE looks for it among a release's assets.
pub fn name(extension: &Extension, php: &Description, target: &Target) -> Result<String> {
    let (major, minor) = (php.version_id / 10000, php.version_id / 100 % 100);
    let architecture = match target.architecture() {
        "aarch64" => "arm64",
        "x86_64" => "x86_64",
        other => bail!("psi does not build for {other}\nhelp: a target starts with x86_64 or aarch64"),
    };
    let system = match target {
        _ if target.is_apple() => "darwin-bsdlibc",
        _ if !target.is_linux() => bail!("PIE has prebuilt archives of this kind only for Linux and macOS"),
        _ if target.is_musl() => "linux-musl",
        _ => "linux-glibc",
    };
    let debug = if php.is_debug { "-debug" } else { "" };
    let threads = if php.is_thread_safe { "zts" } else { "nts" };
    let (name, version) = (&extension.name, &extension.package.version);
    Ok(format!("php_{name}-{version}_php{major}.{minor}-{architecture}-{system}{debug}-{threads}.zip").to_lowercase())
}

pub fn write(path: &Path, name: &str, library: &Path) -> Result<()> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(format!("{name}.so"), SimpleFileOptions::default().unix_permissions(0o644))?;
    archive.write_all(&fs::read(library)?)?;
    fs::create_dir_all(path.parent().expect("it is in `dist`"))?;
    Ok(fs::write(path, archive.finish()?.into_inner())?)
}
