//! The side that talks to libclang.

mod declarations;
mod diagnostics;
mod parser;
mod probes;
mod types;

use std::sync::{Mutex, PoisonError};

use clang::{Clang, Index};

use self::parser::Parser;
use crate::facts::{Facts, Request};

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
