//! What each macro invocation leaves in the built library for this tool.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use memchr::{memchr, memmem};

pub fn stubs(library: &Path) -> Result<BTreeSet<String>> {
    texts_after(b"\0psi-stub\0", library)
}

/// Those in which it looks for the symbols of `optional` functions.
pub fn opened_libraries(library: &Path) -> Result<BTreeSet<String>> {
    texts_after(b"psi-opens:", library)
}

/// Sorted, since the linker's order may change from build to build.
fn texts_after(marker: &[u8], library: &Path) -> Result<BTreeSet<String>> {
    let bytes = fs::read(library).with_context(|| format!("could not read {}", library.display()))?;
    let texts = memmem::find_iter(&bytes, marker).filter_map(|start| {
        let rest = &bytes[start + marker.len()..];
        str::from_utf8(&rest[..memchr(0, rest)?]).ok()
    });
    Ok(texts.map(String::from).collect())
}
