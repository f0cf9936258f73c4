//! Both ends of the pipe to the child process.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, Command, Stdio};

use crate::facts::{Facts, Request};
use crate::read::read_in_this_process;

const FLAG: &str = "--psi-clang-helper";
const CHOICE: &str = "LIBCLANG_PATH";

#[derive(Clone, Debug)]
pub struct Helper {
    /// An executable whose `main` begins with [`serve_if_asked`].
    pub program: PathBuf,
    /// What [`search_for_libclang`] once found. The search takes longer than most requests.
    pub libclang: Option<PathBuf>,
}

/// The libclang that is used while LIBCLANG_PATH is not set. This loads it, so never call it inside rustc.
pub fn search_for_libclang() -> Option<PathBuf> {
    let library = std::env::var_os(CHOICE).is_none().then(clang_sys::load_manually)?;
    Some(library.ok()?.path().into())
}

impl Helper {
    /// Fails only if Clang cannot be run. Mistakes in the C text are among the facts.
    pub fn ask(&self, request: &Request) -> Result<Facts, String> {
        let failed = |error: &dyn std::fmt::Display| format!("could not run libclang: {error}");
        let request = serde_json::to_vec(request).map_err(|error| failed(&error))?;
        let libclang = self.libclang.iter().filter(|path| path.is_file() && std::env::var_os(CHOICE).is_none());
        let mut child = Command::new(&self.program)
            .arg(FLAG)
            .envs(libclang.map(|path| (CHOICE, path)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| failed(&format!("{}: {error}", self.program.display())))?;
        // A child that dies early breaks the pipe, and its status says more than this error would.
        _ = child.stdin.take().map(|mut pipe| pipe.write_all(&request));
        let output = child.wait_with_output().map_err(|error| failed(&error))?;
        if !output.status.success() {
            return Err(failed(&format!("{}\n{}", output.status, String::from_utf8_lossy(&output.stderr))));
        }
        serde_json::from_slice(&output.stdout).map_err(|error| failed(&error))?
    }
}

/// If [`Helper::ask`] started this process, answers it and exits.
pub fn serve_if_asked() {
    if std::env::args_os().nth(1).is_none_or(|argument| argument != FLAG) {
        return;
    }
    let serve = || -> io::Result<()> {
        let request = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
        let mut output = io::stdout().lock();
        output.write_all(&serde_json::to_vec(&read_in_this_process(&request))?)?;
        output.flush()
    };
    process::exit(serve().map_or_else(
        |error| {
            eprintln!("{error}");
            1
        },
        |()| 0,
    ));
}
