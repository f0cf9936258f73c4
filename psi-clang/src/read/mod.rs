//! The side that talks to libclang.

mod declarations;
mod diagnostics;
mod parser;
mod probes;
mod types;

use std::sync::LazyLock;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use clang::{Clang, Index};

use self::parser::Parser;
use crate::facts::{Facts, Request};

const INSTALL_LIBCLANG: &str = "help: install it (Debian and Ubuntu: `apt install libclang-dev`, Fedora: `dnf install \
    clang-devel`), or set LIBCLANG_PATH to the folder that holds it";

/// As much as a main thread has.
const STACK_SIZE: usize = 8 << 20;

type Job = (Request, Sender<Result<Facts, String>>);

/// Loads libclang here. Never call this inside rustc.
pub fn read_in_this_process(request: &Request) -> Result<Facts, String> {
    // Loading takes longer than most requests, and the `clang` crate allows one instance, which stays on its thread.
    static READER: LazyLock<Sender<Job>> = LazyLock::new(|| {
        let (sender, jobs) = channel();
        _ = thread::Builder::new().stack_size(STACK_SIZE).spawn(|| serve(jobs));
        sender
    });
    let (reply, answer) = channel();
    _ = READER.send((request.clone(), reply));
    answer.recv().map_err(|_| "the thread that runs libclang has failed")?
}

fn serve(jobs: Receiver<Job>) {
    let clang = Clang::new().map_err(|error| format!("could not load libclang: {error}\n{INSTALL_LIBCLANG}"));
    let index = clang.as_ref().map(|clang| Index::new(clang, false, false));
    let parser = index.as_ref().map_err(|&error| error.clone()).and_then(Parser::new);
    for (request, reply) in jobs {
        _ = reply.send(parser.clone().and_then(|parser| read(&parser.with_arguments(&request.arguments), &request)));
    }
}

fn read(parser: &Parser<'_>, request: &Request) -> Result<Facts, String> {
    let mut facts = Facts::default();

    let mut macros = Vec::new();
    if !request.names.is_empty() || !request.patterns.is_empty() || request.probes.is_empty() {
        let unit = parser.parse(&request.source, true)?;
        let entities = unit.get_entity().get_children();
        diagnostics::read(&unit, &entities, &mut facts);
        macros = declarations::read(&entities, request, &mut facts);
    }
    probes::read(parser, request, macros, declarations::describe, &mut facts)?;
    Ok(facts)
}
