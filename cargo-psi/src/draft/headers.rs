//! Reading headers, and telling a library's own from those that it merely uses.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use psi_clang::{Facts, Request};
use regex::bytes::Regex;

pub struct Header {
    /// Absolute for a file at hand, and otherwise as it is found on the include path.
    path: PathBuf,
    /// What follows `#include` in the `.psi` file.
    pub in_binding: String,
}

impl Header {
    /// `folder` is where the `.psi` file will be.
    pub fn new(argument: &str, folder: &Path) -> Result<Self> {
        if !Path::new(argument).is_file() {
            return Ok(Header { path: argument.into(), in_binding: format!("<{}>", includable(argument.as_ref())?) });
        }
        let path = fs::canonicalize(argument)?;
        // A relative path still holds when the project moves.
        let written = pathdiff::diff_paths(&path, folder).filter(|_| Path::new(argument).is_relative());
        let in_binding = format!("\"{}\"", includable(written.as_ref().unwrap_or(&path))?);
        Ok(Header { path, in_binding })
    }
}

/// `#include` has no escapes.
fn includable(path: &Path) -> Result<&str> {
    let is_plain = |text: &&str| !text.contains(|c: char| c.is_control() || "\"<>\\".contains(c));
    path.to_str().filter(is_plain).with_context(|| format!("C cannot include a file named {path:?}"))
}

/// The standard headers for the types that PHP's FFI knows by itself, which a header written for it does not include.
const STANDARD: [(&str, &str); 5] = [
    (r"u?int(\d+|ptr)_t", "stdint.h"),
    ("size_t|ptrdiff_t", "stddef.h"),
    ("ssize_t|off_t", "sys/types.h"),
    ("bool", "stdbool.h"),
    ("va_list", "stdarg.h"),
];

/// Gives the binding's `#include` lines too.
pub fn read(headers: &[Header], arguments: Vec<String>) -> Result<(Facts, String)> {
    let own: String = headers
        .iter()
        .map(|header| Ok(format!("#include <{}>\n", includable(&header.path)?)))
        .collect::<Result<_>>()?;
    let mut request = Request { arguments, patterns: vec!["*".into()], wants_comments: true, ..Default::default() };
    let text = headers.iter().filter_map(|header| fs::read(&header.path).ok()).collect::<Vec<_>>().concat();
    let text = Regex::new(r"(?s-u)/\*.*?\*/|//[^\n]*").expect("it is valid").replace_all(&text, b" ");
    let mut standard = String::new();
    loop {
        request.source = format!("{standard}{own}");
        let facts = psi_clang::read_in_this_process(&request).map_err(|error| anyhow!(error))?;
        // Clang has no complaint about `f(size_t)`, which it takes for an old-style parameter's name.
        let is_missed = |(types, header): &&(&str, &str)| {
            let used = Regex::new(&format!(r"\b({types})\b")).expect("it is valid");
            let is_unknown =
                |name: regex::bytes::Match<'_>| !facts.names.contains_key(&*String::from_utf8_lossy(name.as_bytes()));
            !standard.contains(header) && used.find_iter(&text).any(is_unknown)
        };
        let missed: String =
            STANDARD.iter().filter(is_missed).map(|(_, header)| format!("#include <{header}>\n")).collect();
        if !missed.is_empty() {
            standard += &missed;
            continue;
        }
        let Some(error) = facts.diagnostics.first() else {
            return Ok((
                facts,
                headers.iter().fold(standard, |lines, header| lines + "#include " + &header.in_binding + "\n"),
            ));
        };
        ensure!(
            !error.message.ends_with("file not found"),
            "{}\nhelp: install the library's development package, use --pkg, or add the header's folder to CPATH",
            error.message
        );
        let place = error.in_header.as_deref().unwrap_or("the header");
        bail!("{place}: {}\nhelp: if it needs another header first, give --header for each, in order", error.message);
    }
}

/// The named headers, and those they include from beside themselves or from the library's folder: `sodium/core.h` for
/// `sodium.h`, and `curl/easy.h` for `curl/curl.h`, but not `stdio.h`.
pub fn belonging_to_library(headers: &[Header], facts: &Facts) -> Vec<PathBuf> {
    let include = Regex::new(r#"(?m)^[ \t]*#[ \t]*include[ \t]*(["<])([^">\n]+)"#).expect("it is valid");
    let on_include_path = |name: &Path| {
        facts.headers.iter().filter(|path| path.ends_with(name)).min_by_key(|path| path.components().count())
    };
    let by_real_path = |wanted: &Path| {
        let wanted = fs::canonicalize(wanted).ok()?;
        facts.headers.iter().find(|path| fs::canonicalize(path).is_ok_and(|path| path == wanted))
    };

    let mut own: Vec<PathBuf> = Vec::new();
    for Header { path: named, .. } in headers {
        let family = named.with_extension("");
        let family = if named.is_absolute() { family.file_name() } else { family.iter().next() };
        let mut next = own.len();
        let root = if named.is_absolute() { by_real_path(named) } else { on_include_path(named) };
        own.extend(root.filter(|root| !own.contains(root)).cloned());
        while let Some(file) = own.get(next).cloned() {
            next += 1;
            for found in include.captures_iter(&fs::read(&file).unwrap_or_default()) {
                let name = PathBuf::from(&*String::from_utf8_lossy(&found[2]));
                let is_kin = match name.iter().next() {
                    // glibc keeps parts of a header in `bits`, and unrelated headers in `sys`.
                    Some(folder) if folder == "bits" => Some(&file) == root,
                    folder => folder == family && folder.is_some_and(|folder| folder != "sys"),
                };
                let beside = (&found[1] == b"\"").then(|| by_real_path(&file.with_file_name("").join(&name))).flatten();
                let header = beside.or_else(|| on_include_path(&name).filter(|_| is_kin));
                own.extend(header.filter(|header| !own.contains(header)).cloned());
            }
        }
    }
    own
}
