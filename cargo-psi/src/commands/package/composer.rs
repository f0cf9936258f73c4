//! The manifests for PIE and for Composer.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::extension::Extension;

/// The one in composer.json. Before there is one, its vendor is the owner in the repository's URL, or else the crate again.
pub fn package_name(extension: &Extension) -> Result<String> {
    let (package, path) = (&extension.package, extension.folder().join("composer.json"));
    let owner = package.repository.as_deref().and_then(|url| url.split('/').nth(3));
    let usual = format!("{}/{}", owner.unwrap_or(&package.name), package.name).to_lowercase();
    let Ok(text) = fs::read(&path) else { return Ok(usual) };
    let json: Value = serde_json::from_slice(&text).with_context(|| format!("{} is not JSON", path.display()))?;
    ensure!(
        json["type"] == "php-ext",
        "{} is not of type `php-ext`\nhelp: PIE needs a package of its own; move that file away",
        path.display()
    );
    Ok(json["name"].as_str().map_or(usual, String::from))
}

pub fn for_extension(extension: &Extension, package_name: &str) -> String {
    let Extension { name, package, .. } = extension;
    let json = json!({
        "name": package_name,
        "description": package.description.clone().unwrap_or_else(|| format!("The {name} extension for PHP")),
        "type": "php-ext",
        "require": { "php": ">=8.1 <8.6" },
        "php-ext": {
            "extension-name": name,
            "download-url-method": ["pre-packaged-binary", "composer-default"],
            "os-families-exclude": ["windows"],
        },
    });
    with_license(json, extension)
}

pub fn for_stubs(extension: &Extension, package_name: &str) -> String {
    let json = json!({
        "name": format!("{package_name}-stubs"),
        "description": format!("The declarations of the {} extension, for editors and static analysers", extension.name),
        "type": "phpstan-extension",
        "extra": { "phpstan": { "includes": ["extension.neon"] } },
    });
    with_license(json, extension)
}

fn with_license(mut json: Value, extension: &Extension) -> String {
    if let Some(license) = &extension.package.license {
        // Composer wants a compound expression in parentheses.
        json["license"] = if license.contains(' ') { format!("({license})") } else { license.clone() }.into();
    }
    format!("{json:#}\n")
}
