//! From the complaints of the C compiler and the linker to errors on the user's tokens.

use super::input::Input;
use super::{assembly, layouts, shim};
use crate::base::{Diagnostic, Span, error};
use crate::ir::{Access, Block, Extern, ExternId};
use crate::syntax::Library;

pub struct Blame<'a> {
    pub block: &'a Block,
    pub inputs: &'a [(Library, Input)],
    pub fingerprint: u64,
    /// What the platform's assembly puts before each C name.
    pub prefix: &'a str,
    /// For what nothing in particular has caused.
    pub otherwise: Span,
}

impl Blame<'_> {
    /// With the name that the C text knows it by.
    pub fn undefined_symbol(&self, missing: &str, shims: &str) -> (String, Diagnostic) {
        let externs = &self.block.externs;
        let user = externs.iter().find(|item| item.symbol() == Some(missing) || item.name == missing);
        let users = assembly::users(shims, missing, self.prefix);
        let archive = self.inputs.iter().find(|(_, input)| input.archives().next().is_some());
        if let Some((library, _)) = archive.filter(|_| user.is_none() && users.is_empty()) {
            let undefined = error(
                library.name.span,
                format!("no linked library has the symbol `{missing}`, which an archive needs"),
            );
            return (
                missing.into(),
                undefined.help("link its library with a `lib` after this one, or define it in this block"),
            );
        }
        let all_shims = || externs.iter_enumerated().filter(|(_, item)| matches!(item.access, Access::Shim(_)));
        let shim = all_shims().find(|(id, _)| users.contains(shim::symbol(self.fingerprint, *id).as_str()));
        // If none reaches it, a definition in the C text does, which any shim brings along.
        let user = user.or(shim.or_else(|| all_shims().next()).map(|(_, item)| item));
        let (name, span) = user.map_or((missing, self.otherwise), |item| (&item.name, item.span));
        let undefined = error(span, format!("no linked library has the symbol `{missing}`"));
        (name.into(), undefined.help("link its library with `lib \"name\";` in this block, or check the spelling"))
    }

    pub fn shim_failed(&self, complaint: &str) -> Diagnostic {
        if let Some(record) = layouts::disputed(complaint) {
            let message = format!("Clang and the C compiler disagree on the layout of `{record}`");
            let help = "look for a flag in CC, or an `#ifdef` in the header, that only one of them sees";
            return error(self.otherwise, message).help(help);
        }
        let is_blamed =
            |(id, _): &(ExternId, &Extern)| complaint.contains(&format!("{}'", shim::symbol(self.fingerprint, *id)));
        let blamed = self.block.externs.iter_enumerated().find(is_blamed).map(|(_, item)| item);
        match self.block.first_variadic() {
            Some(span) if complaint.contains("ffi.h") => needs_libffi(span),
            _ => {
                let line = complaint
                    .lines()
                    .find_map(|line| line.split_once("error: "))
                    .map_or(complaint, |(_, message)| message);
                error(blamed.map_or(self.otherwise, |item| item.span), "the C compiler could not compile this")
                    .note(line)
            }
        }
    }

    /// Each library could be found, but they do not link with the block.
    pub fn refused(&self, complaint: &str) -> Diagnostic {
        let is_named = |input: &Input| {
            input.files.iter().filter_map(|file| file.file_name()?.to_str()).any(|name| complaint.contains(name))
        };
        let span = self
            .inputs
            .iter()
            .find(|(_, input)| is_named(input))
            .map_or(self.otherwise, |(library, _)| library.name.span);
        let failure = error(span, "the linker cannot use this library with this block");
        if let Some((before, _)) = complaint.split_once(": TLS ") {
            let name = before.rsplit(' ').next().unwrap_or(before);
            return error(span, format!("the library and this block disagree on whether `{name}` is thread-local"))
                .help("declare it as the library does, with or without `_Thread_local`");
        }
        let failure = failure.note(
            complaint.lines().filter(|line| !line.starts_with("collect2")).take(3).collect::<Vec<_>>().join("\n"),
        );
        match complaint.contains("-fPIC") {
            true => failure.help("an extension is a shared library, so compile the archive with -fPIC"),
            false => failure,
        }
    }
}

pub fn needs_libffi(span: Span) -> Diagnostic {
    error(span, "passing `...$rest` to C needs libffi")
        .help("install its development package (Debian and Ubuntu: `libffi-dev`)")
}
