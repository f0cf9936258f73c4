//! `optional function`. The loader must not know of what such a function alone calls, so each of those symbols becomes
//! a jump through a slot, which the run time fills.
//!
//! Weak references would not do: the loader insists on their versions, and the linker drops a library that has no others.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use psi_clang::Category;

use super::assembly::local_name;
use super::cc::{Import, Link, SYSTEM, Workshop};
use super::input::Input;
use super::shared_object::SharedObject;
use super::shim;
use super::usage::Usage;
use crate::base::Span;
use crate::ir::{Access, Block, ExternId, Signature};

/// These must be the ones that the libraries use, which a preloaded allocator may have replaced.
const ALLOCATOR: [&str; 11] = [
    "malloc",
    "calloc",
    "realloc",
    "reallocarray",
    "free",
    "aligned_alloc",
    "memalign",
    "posix_memalign",
    "valloc",
    "pvalloc",
    "malloc_usable_size",
];

#[derive(Default)]
pub struct Optional {
    pub symbols: Vec<Import>,
    /// Where to look for them, in order.
    pub libraries: Vec<String>,
    /// What each function needs of them, by the place of its name.
    needs: Vec<(Span, BTreeSet<Import>)>,
}

/// What working it out takes.
pub struct Survey<'a> {
    pub block: &'a Block,
    pub names: &'a BTreeMap<String, Category>,
    pub workshop: &'a Workshop<'a>,
    pub inputs: &'a [&'a Input],
    pub fingerprint: u64,
}

impl Survey<'_> {
    pub fn run(&self) -> Result<Optional, String> {
        let functions = self.block.all_functions().filter(|function| function.signature.is_optional);
        let usages: Vec<_> = functions.map(|own| (own.signature.name.span, Usage::of(own, self.block))).collect();
        if usages.is_empty() {
            return Ok(Optional::default());
        }
        if !self.workshop.target.is_linux() || !["x86_64", "aarch64"].contains(&self.workshop.target.architecture()) {
            return Err("`optional function` needs Linux on x86-64 or ARM64".into());
        }
        let required = Usage::of_the_rest(self.block, usages.iter().map(|(_, usage)| usage)).externs;
        let others = &usages.iter().flat_map(|(_, usage)| &usage.externs).copied().collect() - &required;
        let needs = self.functions_behind(&others, &self.imports(required)?)?;
        let of_all = |usage: &Usage| usage.externs.iter().filter_map(|id| needs.get(id)).flatten().cloned().collect();
        Ok(Optional {
            symbols: needs.values().flatten().cloned().collect::<BTreeSet<_>>().into_iter().collect(),
            libraries: self.libraries(),
            needs: usages.iter().map(|(span, usage)| (*span, of_all(usage))).collect(),
        })
    }

    /// For each extern, the functions of shared libraries that it needs, without those that are `required` anyway.
    fn functions_behind(
        &self,
        externs: &BTreeSet<ExternId>,
        required: &BTreeSet<Import>,
    ) -> Result<BTreeMap<ExternId, BTreeSet<Import>>, String> {
        let direct = self.imports(externs.iter().copied().filter(|&id| self.block.externs[id].symbol().is_some()))?;
        let behind = |&id: &ExternId| {
            let item = &self.block.externs[id];
            let functions = match &item.access {
                Access::Address { .. } if item.result.callback().is_none() => BTreeSet::new(),
                Access::Direct { symbol, .. } | Access::Address { symbol } => {
                    direct.iter().filter(|import| import.name == *symbol).cloned().collect()
                }
                Access::Indirect => BTreeSet::new(),
                Access::Shim(_) => self
                    .imports([id])?
                    .into_iter()
                    .filter(|import| self.names.get(&import.name) == Some(&Category::Function))
                    .collect(),
            };
            let is_needed_anyway =
                |import: &Import| required.contains(import) || ALLOCATOR.contains(&import.name.as_str());
            Ok((id, functions.into_iter().filter(|import| !is_needed_anyway(import)).collect()))
        };
        externs.iter().map(behind).collect()
    }

    fn imports(&self, externs: impl IntoIterator<Item = ExternId>) -> Result<BTreeSet<Import>, String> {
        let label = |id: ExternId| {
            let item = &self.block.externs[id];
            let shim = matches!(item.access, Access::Shim(_)).then(|| shim::symbol(self.fingerprint, id));
            item.symbol().map(String::from).or(shim)
        };
        let labels: Vec<_> = externs.into_iter().filter_map(label).collect();
        let links: Vec<_> = self.inputs.iter().map(|input| input.link.clone()).collect();
        self.workshop.imports(&labels.iter().map(String::as_str).collect(), &links)
    }

    fn libraries(&self) -> Vec<String> {
        let soname = |file: &std::path::PathBuf| {
            let soname = SharedObject::read(file)?.soname;
            soname.or_else(|| Some(file.file_name()?.to_string_lossy().into()))
        };
        let own = self.inputs.iter().flat_map(|input| {
            match input.load_as.as_ref().filter(|_| input.shared_object().is_some()) {
                Some(path) => vec![path.to_string_lossy().into()],
                None => input.files.iter().filter_map(soname).collect(),
            }
        });
        // Each trace starts with the library itself, or with a script and then the library.
        let system = SYSTEM
            .iter()
            .filter_map(|name| self.workshop.trace(&Link::Name((*name).into()), &[]).ok()?.iter().find_map(soname));
        own.chain(system).collect()
    }
}

impl Optional {
    pub fn slot_label(index: usize, fingerprint: u64) -> String {
        format!("psi_{fingerprint:016x}_optional{index}")
    }

    /// What generated Rust links to in place of a library's symbol.
    pub fn label_of(&self, symbol: &str, fingerprint: u64) -> String {
        if self.symbols.iter().any(|own| own.name == symbol) { local_name(symbol, fingerprint) } else { symbol.into() }
    }

    /// Positions among the symbols.
    pub fn needed_by(&self, function: &Signature) -> impl Iterator<Item = usize> {
        let needs = self.needs.iter().filter(|(span, _)| function.is_optional && *span == function.name.span);
        needs.flat_map(|(_, symbols)| symbols).filter_map(|symbol| self.symbols.binary_search(symbol).ok())
    }

    /// The name of the first function that needs it.
    pub fn user_of(&self, symbol: &str) -> Option<Span> {
        self.needs.iter().find(|(_, symbols)| symbols.iter().any(|own| own.name == symbol)).map(|(span, _)| *span)
    }

    /// Defines each symbol, and its slot, which is an `OptionalSymbol` of the run time. Until that is filled, a call
    /// returns at once: another block may have made a handle whose `free` is missing.
    pub fn assembly(&self, architecture: &str, fingerprint: u64) -> String {
        let mut assembly = String::new();
        for (index, Import { name: symbol, .. }) in self.symbols.iter().enumerate() {
            let slot = Optional::slot_label(index, fingerprint);
            let jump = match architecture {
                "aarch64" => format!("adrp x16, {slot}\n\tldr x16, [x16, :lo12:{slot}]\n\tbr x16"),
                _ => format!("jmp *{slot}(%rip)"),
            };
            _ = write!(
                assembly,
                "\t.text\n\t.p2align 2\n\t.globl {symbol}\n\t.hidden {symbol}\n\t.type {symbol}, @function\n\
                 {symbol}:\n\t{jump}\n.Lmissing{index}:\n\tret\n\
                 \t.data\n\t.p2align 3\n\t.globl {slot}\n\t.hidden {slot}\n{slot}:\n\t.quad .Lmissing{index}, 0\n"
            );
        }
        assembly
    }
}

#[test]
fn the_run_time_knows_the_same_allocator() {
    let source = include_str!("../../../psi-core/src/module/own_libraries.c");
    let (list, _) = source.split_once("bool is_allocator(").unwrap().1.split_once("};").unwrap();
    assert_eq!(list.split('"').skip(1).step_by(2).collect::<Vec<_>>(), ALLOCATOR);
}
