//! What a built extension needs of the server that loads it.

use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};
use psi_compiler::{SharedObject, is_part_of_libc};

use crate::embedded;

pub struct Needs {
    libraries: Vec<String>,
    /// Without these it loads, and lacks `optional` functions.
    optional: Vec<String>,
    rpath: Vec<String>,
    glibc: Option<Vec<u32>>,
}

impl Needs {
    /// `None` unless it is ELF.
    pub fn of(library: &Path) -> Result<Option<Needs>> {
        let Some(SharedObject { needed, rpath, imports, .. }) = SharedObject::read(library) else { return Ok(None) };
        let versions = imports.iter().filter_map(|symbol| symbol.version.as_deref()?.strip_prefix("GLIBC_"));
        let glibc = versions.filter_map(|version| version.split('.').map(|part| part.parse().ok()).collect()).max();
        let opened = embedded::opened_libraries(library)?.into_iter();
        let optional = opened.filter(|name| !is_part_of_libc(name) && !needed.contains(name)).collect();
        let libraries = needed.into_iter().filter(|name| !is_part_of_libc(name)).collect();
        Ok(Some(Needs { libraries, optional, rpath, glibc }))
    }

    pub fn refuse_local_paths(&self) -> Result<()> {
        if let Some(path) = self.libraries.iter().chain(&self.optional).find(|name| name.contains('/')) {
            bail!(
                "the extension loads {path}, which is a path of this machine\n\
                 help: link that library in with --static, or put its folder on LIBRARY_PATH and name it without a path"
            );
        }
        if let Some(folder) = self.rpath.iter().find(|folder| !folder.starts_with('$')) {
            bail!(
                "the extension looks for libraries in {folder}, which is a folder of this machine\n\
                 help: remove the `-rpath` from the linker's arguments"
            );
        }
        Ok(())
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dotted = |version: &Vec<u32>| version.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
        let libc = self.glibc.as_ref().map_or("musl".into(), |version| format!("glibc {} or later", dotted(version)));
        let optional = self.optional.iter().map(|name| format!("{name} (optional)"));
        let all: Vec<_> = [libc].into_iter().chain(self.libraries.iter().cloned()).chain(optional).collect();
        formatter.write_str(&all.join(", "))
    }
}
