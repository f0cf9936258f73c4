//! The side that talks to libclang.

mod declarations;
mod diagnostics;
mod probes;
mod types;

use std::process::Command;
use std::sync::{Mutex, PoisonError};

use clang::{Clang, Index, TranslationUnit, Unsaved};

use crate::{Facts, Request};

const MAIN_FILE: &str = "/psi.c";

const INSTALL_LIBCLANG: &str = "help: install it (Debian and Ubuntu: `apt install libclang-dev`, Fedora: `dnf install \
    clang-devel`), or set LIBCLANG_PATH to the folder that holds it";

/// Loads libclang here. Never call this inside rustc.
pub fn read_in_this_process(request: &Request) -> Result<Facts, String> {
    // The `clang` crate allows one instance at a time.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);

    let clang = Clang::new().map_err(|error| format!("could not load libclang: {error}\n{INSTALL_LIBCLANG}"))?;
    let index = Index::new(&clang, false, false);
    let parser = Parser::new(&index, &request.arguments)?;
    let mut facts = Facts::default();

    let mut macros = Vec::new();
    if !request.names.is_empty() || !request.patterns.is_empty() || request.probes.is_empty() {
        let unit = parser.parse(&request.source, true)?;
        let entities = unit.get_entity().get_children();
        diagnostics::read(&unit, &entities, &mut facts);
        macros = declarations::read(&entities, request, &mut facts);
    }
    probes::read(&parser, request, macros, &mut facts)?;
    Ok(facts)
}

struct Parser<'c> {
    index: &'c Index<'c>,
    arguments: Vec<String>,
}

impl<'c> Parser<'c> {
    fn new(index: &'c Index<'c>, extra: &[String]) -> Result<Self, String> {
        let fixed = ["-xc", "-std=gnu17", "-fno-builtin", "-ferror-limit=0", "-Werror=implicit-int"];
        let arguments = fixed.into_iter().map(String::from).chain(extra.iter().cloned()).collect();
        let mut parser = Parser { index, arguments };
        if !parser.parse("#include <stddef.h>\n#include <stdio.h>", false)?.get_diagnostics().is_empty() {
            parser.arguments.extend(compiler_headers().into_iter().flat_map(|folder| ["-isystem".into(), folder]));
        }
        Ok(parser)
    }

    fn parse(&self, source: &str, with_macros: bool) -> Result<TranslationUnit<'c>, String> {
        (self.index.parser(MAIN_FILE))
            .arguments(&self.arguments)
            .unsaved(&[Unsaved::new(MAIN_FILE, source.replace('\0', " "))])
            .detailed_preprocessing_record(with_macros)
            .keep_going(true)
            .parse()
            .map_err(|error| format!("libclang could not read the C text: {error}"))
    }
}

/// Where `stddef.h` and its like are, for a libclang that was installed without them.
fn compiler_headers() -> Vec<String> {
    if let Some(folders) = clang_sys::support::Clang::find(None, &[]).and_then(|clang| clang.c_search_paths) {
        return folders.iter().map(|folder| folder.display().to_string()).collect();
    }
    let output = Command::new("cc").arg("-print-file-name=include").output();
    output.iter().map(|output| String::from_utf8_lossy(&output.stdout).trim().to_owned()).collect()
}
