//! A macro cannot give the linker an rpath. So the extension is linked against a library with the same symbols and
//! versions as the real one, whose soname is the name or the path that the loader is to look for.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::cc::Workshop;
use super::shared_object::{SharedObject, Symbol, SymbolKind};

/// Each library has its own.
const LINKERS_OWN: [&str; 5] = ["_init", "_fini", "_edata", "_end", "__bss_start"];

/// Whether it can stand in assembly and in a version script without being read as more than a name.
fn is_plain(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.$".contains(c))
}

/// Only `--default-symver` makes others, from a soname. Such a library has one version, so it need not be asked for.
fn can_name_a_version(name: &str) -> bool {
    is_plain(name) && name.is_ascii() && !name.starts_with(|first: char| first.is_ascii_digit())
}

pub fn build(workshop: &Workshop, real: &SharedObject, soname: &Path, scratch: &Path) -> Result<PathBuf, String> {
    let (mut assembly, mut versions) = (String::new(), BTreeMap::<&str, String>::new());
    for Symbol { name, version, kind, .. } in &real.exports {
        if !is_plain(name) || LINKERS_OWN.contains(&name.as_str()) {
            continue;
        }
        let (section, kind) = match kind {
            SymbolKind::Function => (".text", "function"),
            SymbolKind::Variable => (".data", "object"),
            SymbolKind::ThreadLocal => (".section .tbss,\"awT\",%nobits", "tls_object"),
        };
        _ = writeln!(assembly, "{section}\n.globl \"{name}\"\n.type \"{name}\",%{kind}\n\"{name}\":\n.zero 8");
        if let Some(version) = version.as_deref().filter(|version| can_name_a_version(version)) {
            _ = write!(versions.entry(version).or_default(), "\"{name}\";");
        }
    }
    assembly += ".section .note.GNU-stack,\"\",%progbits\n";
    let script: String = versions.iter().map(|(version, names)| format!("{version} {{ {names} }};\n")).collect();

    let (mut hasher, cc) = (DefaultHasher::new(), workshop.target.cc());
    (soname, &assembly, &script, cc.get_program(), cc.get_args().collect::<Vec<_>>()).hash(&mut hasher);
    let path = scratch.join(format!("stand-in-{:016x}.so", hasher.finish()));
    if !path.exists() {
        // Another rustc may be about to link with it, so it appears whole or not at all.
        let unwritten = |cause| format!("could not write {}: {cause}", path.display());
        let folder = tempfile::tempdir_in(scratch).map_err(unwritten)?;
        let partial = folder.path().join("stand-in.so");
        workshop.assemble_library(&assembly, &script, soname, &partial)?;
        fs::rename(partial, &path).map_err(unwritten)?;
    }
    Ok(path)
}
