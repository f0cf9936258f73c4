//! What a shared library says of itself.

use std::fs;
use std::path::Path;

use object::read::elf::{Dyn, ElfFile64, Sym};
use object::{Endianness, SymbolIndex, elf};

#[derive(Default)]
pub struct SharedObject {
    pub soname: Option<String>,
    /// The libraries that the loader must find for it.
    pub needed: Vec<String>,
    /// Where it tells the loader to look for them.
    pub rpath: Vec<String>,
    /// Each in its default version, which is the one that a linker picks.
    pub exports: Vec<Symbol>,
    pub imports: Vec<Symbol>,
}

pub struct Symbol {
    pub name: String,
    pub version: Option<String>,
    pub kind: SymbolKind,
    pub is_weak: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SymbolKind {
    Function,
    Variable,
    ThreadLocal,
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

impl SharedObject {
    /// `None` for an archive, a linker script, or whatever else is not one in ELF's format.
    pub fn read(path: &Path) -> Option<SharedObject> {
        SharedObject::parse(&fs::read(path).ok()?).ok().flatten()
    }

    fn parse(data: &[u8]) -> object::Result<Option<SharedObject>> {
        let file = ElfFile64::<Endianness>::parse(data)?;
        let (endian, sections, table) = (file.endian(), file.elf_section_table(), file.elf_dynamic_symbol_table());
        if file.elf_header().e_type.get(endian) != elf::ET_DYN {
            return Ok(None);
        }
        let mut own = SharedObject::default();
        if let Some((entries, strings)) = sections.dynamic(endian, data)? {
            let strings = sections.strings(endian, data, strings)?;
            for entry in entries {
                match entry.tag32(endian) {
                    Some(elf::DT_SONAME) => own.soname = Some(text(entry.string(endian, strings)?)),
                    Some(elf::DT_NEEDED) => own.needed.push(text(entry.string(endian, strings)?)),
                    Some(elf::DT_RPATH | elf::DT_RUNPATH) => {
                        own.rpath.extend(text(entry.string(endian, strings)?).split(':').map(String::from))
                    }
                    _ => {}
                }
            }
        }
        let versions = sections.versions(endian, data)?.unwrap_or_default();
        for (index, entry) in table.iter().enumerate().filter(|(_, entry)| entry.st_bind() != elf::STB_LOCAL) {
            let version = versions.version_index(endian, SymbolIndex(index));
            let symbol = Symbol {
                name: text(table.symbol_name(endian, entry)?),
                version: versions.version(version)?.map(|version| text(version.name())),
                kind: match entry.st_type() {
                    elf::STT_OBJECT | elf::STT_COMMON => SymbolKind::Variable,
                    elf::STT_TLS => SymbolKind::ThreadLocal,
                    _ => SymbolKind::Function,
                },
                is_weak: entry.is_weak(),
            };
            match entry.st_shndx(endian) {
                elf::SHN_UNDEF => own.imports.push(symbol),
                // Each version has a symbol of its own name.
                elf::SHN_ABS if symbol.version.as_ref() == Some(&symbol.name) => {}
                _ if version.is_hidden() => {}
                _ => own.exports.push(symbol),
            }
        }
        Ok(Some(own))
    }
}
