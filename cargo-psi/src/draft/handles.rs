//! Opaque pointer types, each of which becomes a class.

use psi_clang::{Facts, Function, Kind, Type};

use super::binding::comment;
use super::words::{PREPARING, RELEASING};
use crate::php::is_reserved_class_name;

pub struct Handles<'a> {
    all: Vec<Handle<'a>>,
}

pub struct Handle<'a> {
    /// The same for every spelling of the type.
    key: &'a str,
    /// With its namespace.
    pub class: String,
    c_type: String,
    /// The functions that look like its destructor.
    releasers: Vec<&'a str>,
    /// Those that look as if they must come first.
    pub preparers: Vec<&'a str>,
}

impl<'a> Handles<'a> {
    pub fn find(namespace: &str, facts: &Facts, functions: &[(&'a str, &'a Function)]) -> Self {
        let is_returned = |ty: &Type| functions.iter().any(|(_, function)| key(&function.signature.result) == key(ty));
        let is_opaque = |ty: &Type| match ty.pointee().map(|pointee| &pointee.kind) {
            // A struct may be visible and still private, as zlib's `gzFile` is.
            Some(Kind::Record(record)) if facts.records[record].layout.is_some() => {
                !ty.aliases.is_empty() && is_returned(ty)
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
            let mut class = format!("{namespace}\\{name}{}", if is_reserved_class_name(name) { "_" } else { "" });
            while handles.all.iter().any(|handle| handle.class.eq_ignore_ascii_case(&class)) {
                class.push('_');
            }

            let takers = functions.iter().filter(|(_, function)| {
                function.signature.parameters.first().is_some_and(|first| self::key(&first.ty) == Some(key))
            });
            let lone_takers = takers.clone().filter(|(_, function)| function.signature.parameters.len() == 1);
            let releasers = lone_takers.map(|(name, _)| *name).filter(|name| RELEASING.is_hidden_in(name)).collect();
            let preparers = takers.map(|(name, _)| *name).filter(|name| PREPARING.is_in(name)).collect();
            handles.all.push(Handle { key, class, c_type, releasers, preparers });
        }
        handles
    }

    pub fn of(&self, ty: &Type) -> Option<&Handle<'a>> {
        self.all.iter().find(|handle| Some(handle.key) == key(ty))
    }

    /// The classes that these functions mention.
    pub fn draft(&self, functions: &[(&str, &Function)]) -> Vec<String> {
        let mentioned: Vec<_> = functions.iter().flat_map(|(_, function)| types(function)).filter_map(key).collect();
        self.all.iter().filter(|handle| mentioned.contains(&handle.key)).map(Handle::draft).collect()
    }
}

impl Handle<'_> {
    fn draft(&self) -> String {
        let question = "TODO: Does the caller own these, and which function frees one? Until you say, none is freed.";
        let candidates = if self.releasers.is_empty() { &["FREE"] } else { &self.releasers[..] };
        let frees: String = candidates.iter().map(|name| format!("    // free {name};\n")).collect();
        format!("class {} for {} {{\n{}{frees}}}\n", self.class, self.c_type, comment("    //", question))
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
