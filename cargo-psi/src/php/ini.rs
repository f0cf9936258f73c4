//! PHP's configuration syntax.

use std::path::Path;

use anyhow::{Context, Result};

/// The setting that loads a library, for a file or for `-d`.
pub fn extension_setting(library: &Path) -> Result<String> {
    let path = library.to_str().with_context(|| format!("the path {} is not UTF-8", library.display()))?;
    Ok(format!("extension=\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$")))
}

/// Whether a line loads the extension `name`, by that name or by the path of its library.
pub fn loads(line: &[u8], name: &str) -> bool {
    let line = String::from_utf8_lossy(line);
    let Some((key, value)) = line.split_once('=') else { return false };
    let value = value.trim_start();
    let path = match value.strip_prefix(['"', '\'']) {
        Some(quoted) => quoted.rsplit_once(&value[..1]).map_or(quoted, |(path, _)| path),
        None => value.split(';').next().unwrap_or_default().trim_end(),
    };
    let stem = Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    key.trim().eq_ignore_ascii_case("extension") && (stem == name || stem.strip_prefix("lib") == Some(name))
}

/// A file's text without the lines that load the extension `name`.
pub fn without_extension(text: &[u8], name: &str) -> Vec<u8> {
    text.split_inclusive(|&byte| byte == b'\n').filter(|line| !loads(line, name)).flatten().copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recognizes_the_lines_that_load_an_extension() {
        for line in ["extension=xx", " extension = xx.so ; why\r\n", "extension=\"/a;b/libxx.so\"", "extension='xx'"] {
            assert!(loads(line.as_bytes(), "xx"), "{line}");
        }
        for line in [";extension=xx", "extension=xxhash", "extension_dir=xx", "extension=/xx/other.so", "xx"] {
            assert!(!loads(line.as_bytes(), "xx"), "{line}");
        }
    }
}
