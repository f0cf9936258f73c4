//! The stubs that each macro invocation leaves in the built library.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use memchr::{memchr, memmem};

const MARKER: &[u8] = b"\0psi-stub\0";

/// Sorted, since the linker's order may change from build to build.
pub fn stubs(library: &Path) -> Result<BTreeSet<String>> {
    let bytes = fs::read(library).with_context(|| format!("could not read {}", library.display()))?;
    let texts = memmem::find_iter(&bytes, MARKER).filter_map(|start| {
        let rest = &bytes[start + MARKER.len()..];
        str::from_utf8(&rest[..memchr(0, rest)?]).ok()
    });
    Ok(texts.map(String::from).collect())
}
