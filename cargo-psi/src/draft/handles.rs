//! Opaque pointer types, each of which becomes a class.

use std::collections::BTreeSet;

use psi_clang::{Facts, Function, Kind, Type};
use psi_compiler::reserved::{is_keyword, is_type};

use super::text::comment;
use super::words::{DESTROYING, PREPARING, is_releasing};

pub struct Handles<'a> {
    all: Vec<Handle<'a>>,
}

pub struct Handle<'a> {
    /// The same for every spelling of the type.
    key: &'a str,
    /// With its namespace.
    pub class: String,
    c_type: String,
    /// The functions that look like its destructor, the likeliest first.
    releasers: Vec<&'a str>,
    /// Whether a function looks as if it must come first.
    pub needs_preparing: bool,
}

impl<'a> Handles<'a> {
    pub fn find(namespace: &str, facts: &Facts, functions: &[(&'a str, &'a Function)]) -> Self {
        let is_returned = |ty: &Type| functions.iter().any(|(_, function)| key(&function.signature.result) == key(ty));
        let frees = |(name, function): &(&str, &Function), ty: &Type| {
            let takes_it = matches!(&function.signature.parameters[..], [only] if key(&only.ty) == key(ty));
            takes_it && is_releasing(name) && !function.signature.result.is_pointer()
        };
        let is_given = |ty: &Type| {
            let mut parameters = functions.iter().flat_map(|(_, function)| &function.signature.parameters);
            is_returned(ty) || parameters.any(|parameter| parameter.ty.pointee().is_some_and(|to| key(to) == key(ty)))
        };
        let is_opaque = |ty: &Type| match ty.pointee().map(|pointee| &pointee.kind) {
            // A struct may be visible and still private, as zlib's `gzFile` is.
            Some(Kind::Record(record)) if facts.records[record].layout.is_some() => {
                (!ty.aliases.is_empty() && is_returned(ty))
                    || (is_given(ty) && functions.iter().any(|own| frees(own, ty)))
            }
            _ => true,
        };

        let mut handles = Handles { all: Vec::new() };
        for ty in functions.iter().flat_map(|(_, function)| types(function)).filter(|ty| is_opaque(ty)) {
            let (Some(key), None) = (key(ty), handles.of(ty)) else { continue };
            let (name, c_type) = match (ty.aliases.first(), ty.pointee().and_then(|pointee| pointee.aliases.first())) {
                (Some(pointer), _) => (pointer.as_str(), pointer.clone()),
                (None, Some(pointee)) => (pointee.as_str(), format!("{pointee} *")),
                (None, None) => (key.rsplit(' ').next().unwrap_or(key), format!("{key} *")),
            };
            let mut class = format!("{namespace}\\{name}{}", if is_keyword(name) || is_type(name) { "_" } else { "" });
            while handles.all.iter().any(|handle| handle.class.eq_ignore_ascii_case(&class)) {
                class.push('_');
            }

            let takers = functions.iter().filter(|(_, function)| {
                function.signature.parameters.first().is_some_and(|first| self::key(&first.ty) == Some(key))
            });
            let mut releasers: Vec<_> = functions.iter().filter(|own| frees(own, ty)).map(|(name, _)| *name).collect();
            releasers.sort_by_key(|name| (DESTROYING.rank(name).unwrap_or(usize::MAX), name.len()));
            let needs_preparing = takers.into_iter().any(|(name, _)| PREPARING.is_in(name));
            handles.all.push(Handle { key, class, c_type, releasers, needs_preparing });
        }
        handles
    }

    pub fn of(&self, ty: &Type) -> Option<&Handle<'a>> {
        self.all.iter().find(|handle| Some(handle.key) == key(ty))
    }

    /// The classes that these functions mention.
    pub fn draft(&self, names: &BTreeSet<&str>, functions: &[(&str, &Function)]) -> Vec<String> {
        let mentioned: Vec<_> = functions.iter().flat_map(|(_, function)| types(function)).filter_map(key).collect();
        self.all.iter().filter(|handle| mentioned.contains(&handle.key)).map(|handle| handle.draft(names)).collect()
    }
}

impl Handle<'_> {
    fn draft(&self, functions: &BTreeSet<&str>) -> String {
        let question = "TODO: Does the caller own these, and which function frees one? Until you say, none is freed.";
        let free = self.releasers.first().unwrap_or(&"FUNCTION");
        let prefix = format!(
            "{}_",
            self.c_type.trim_start_matches("struct ").trim_end_matches([' ', '*']).trim_end_matches("_t")
        )
        .to_lowercase();
        let methods = functions.iter().filter(|name| name.starts_with(&prefix)).count();
        let bind = if methods > 1 {
            format!("    // For methods in place of functions:\n    // bind \"{prefix}*\";\n")
        } else {
            String::new()
        };
        format!(
            "class {} for {} {{\n{}    // free {free};\n{bind}}}\n",
            self.class,
            self.c_type,
            comment("    //", question)
        )
    }
}

/// A function's result and parameters, and what its out-parameters point to.
fn types(function: &Function) -> impl Iterator<Item = &Type> {
    let parameters = function.signature.parameters.iter().map(|parameter| &parameter.ty);
    parameters.flat_map(|ty| [Some(ty), ty.pointee()]).flatten().chain([&function.signature.result])
}

/// A pointer to a named struct, or to a typedef of `void`, as curl's `CURL` is.
fn key(ty: &Type) -> Option<&str> {
    let pointee = ty.pointee()?;
    match &pointee.kind {
        Kind::Record(record) => Some(record.as_str()).filter(|record| !record.contains('(')),
        Kind::Void => pointee.aliases.last().map(String::as_str).filter(|name| !name.to_lowercase().contains("void")),
        _ => None,
    }
}
