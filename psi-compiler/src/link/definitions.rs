//! What a library expects its program to have: a definition in the block's own C, or another library.

use std::collections::BTreeSet;

use super::assembly::local_name;
use super::input::Input;
use super::shared_object::{SharedObject, SymbolKind};
use crate::base::{Diagnostic, error};
use crate::syntax::Library;

/// Those that are not `static`, without the shims.
pub fn in_assembly(assembly: &str, fingerprint: u64) -> BTreeSet<&str> {
    let name = |line| {
        let (directive, operands) = str::trim(line).split_once([' ', '\t'])?;
        [".globl", ".global"].contains(&directive).then(|| operands.split_whitespace().next())?
    };
    let is_defined = |name: &&str| assembly.contains(&format!("\n{name}:"));
    assembly
        .lines()
        .filter_map(name)
        .filter(|name| !name.contains(&format!("{fingerprint:016x}")))
        .filter(is_defined)
        .collect()
}

/// Assembly that gives them back their own names, for archives. Several blocks may have the same definition.
pub fn aliases(names: &BTreeSet<&str>, fingerprint: u64) -> String {
    let alias = |name: &&str| {
        let own = local_name(name, fingerprint);
        format!(".ifndef {name}\n.weak {name}\n.hidden {name}\n.set {name}, {own}\n.endif\n")
    };
    names.iter().map(alias).collect()
}

/// rustc lets an extension export nothing of C's, so a shared library cannot have them.
pub fn out_of_reach(names: &BTreeSet<&str>, library: &Library, input: &Input) -> Option<Diagnostic> {
    let imports = &(!names.is_empty()).then(|| input.shared_object())??.imports;
    let wanted =
        imports.iter().find(|own| !own.is_weak && own.version.is_none() && names.contains(own.name.as_str()))?;
    let message = format!("this shared library needs `{}` from its program, and cannot see a block's", wanted.name);
    Some(error(library.name.span, message).help("link its archive, the `.a` file, instead"))
}

/// One symbol for each shared library that another one uses without saying that it needs it.
pub fn between_libraries<'a>(inputs: impl ExactSizeIterator<Item = &'a Input>) -> BTreeSet<String> {
    let libraries: Vec<_> =
        if inputs.len() > 1 { inputs.filter_map(Input::shared_object).collect() } else { Vec::new() };
    let anchor = |provider: &SharedObject| {
        let is_silent =
            |user: &&SharedObject| provider.soname.as_ref().is_none_or(|soname| !user.needed.contains(soname));
        let imports = libraries.iter().copied().filter(is_silent).flat_map(|user| &user.imports);
        let wanted: BTreeSet<_> =
            imports.filter(|own| !own.is_weak && own.version.is_none()).map(|own| &own.name).collect();
        let used =
            provider.exports.iter().find(|own| own.kind != SymbolKind::ThreadLocal && wanted.contains(&own.name));
        used.map(|own| own.name.clone())
    };
    libraries.iter().copied().filter_map(anchor).collect()
}
