//! Running the system's C compiler and linker.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use psi_clang::literal::quote;
use tempfile::TempDir;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// `-lname`.
    Name(String),
    File(PathBuf),
}

const IS_APPLE: bool = cfg!(target_vendor = "apple");

pub struct Workshop {
    folder: TempDir,
    /// What refers to the symbols that the extension needs.
    inputs: Vec<PathBuf>,
}

impl Workshop {
    pub fn new() -> Result<Workshop, String> {
        let folder = tempfile::tempdir().map_err(|cause| format!("could not make a temporary folder: {cause}"))?;
        Ok(Workshop { folder, inputs: Vec::new() })
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf, String> {
        let path = self.folder.path().join(name);
        fs::write(&path, text).map(|()| path).map_err(|cause| format!("could not write a temporary file: {cause}"))
    }

    /// The assembly for this C text.
    pub fn compile(&mut self, source: &str, arguments: &[String]) -> Result<String, String> {
        let (source, output) = (self.write("shims.c", source)?, self.folder.path().join("shims.s"));
        let mut command = cc();
        command.args([
            "-S",
            "-std=gnu17",
            "-O2",
            "-g0",
            "-w",
            "-fPIC",
            "-fvisibility=hidden",
            "-fno-lto",
            "-fno-strict-aliasing",
        ]);
        // The note that it would add would speak for all of the Rust code around it.
        command.args(cfg!(target_arch = "x86_64").then_some("-fcf-protection=none"));
        run(command.args(arguments).arg(source).arg("-o").arg(&output))?;
        let assembly = fs::read(&output).map_err(|cause| format!("could not read the C compiler's output: {cause}"))?;
        self.inputs.push(output);
        Ok(String::from_utf8_lossy(&assembly).into())
    }

    pub fn refer_to<'a>(&mut self, symbols: impl Iterator<Item = &'a str>) -> Result<(), String> {
        let mut source = String::from("int psi_probe;\n");
        for (index, symbol) in symbols.collect::<BTreeSet<_>>().into_iter().enumerate() {
            _ = writeln!(source, "extern char s{index} __asm__({}); void *psi_{index} = &s{index};", label(symbol));
        }
        self.inputs.push(self.write("references.c", &source)?);
        Ok(())
    }

    /// The symbols that these libraries leave undefined. Fails if the libraries themselves cannot be linked.
    pub fn undefined(&self, links: &[Link], with_system: bool) -> Result<BTreeSet<String>, String> {
        let mut command = cc();
        command.args(["-shared", "-fPIC", "-w"]).args(&self.inputs).arg("-o").arg(self.folder.path().join("probe.so"));
        command.args((!IS_APPLE).then_some("-Wl,--no-undefined")).args(links.iter().map(|link| match link {
            Link::Name(name) => OsString::from(format!("-l{name}")),
            Link::File(path) => path.into(),
        }));
        // What Rust's standard library links anyway.
        let system: &[&str] = if IS_APPLE { &[] } else { &["-lm", "-lpthread", "-ldl", "-lrt", "-lutil"] };
        let Err(complaint) = run(command.args(if with_system { system } else { &["-nostdlib"] })) else {
            return Ok(BTreeSet::new());
        };
        let symbols: BTreeSet<String> = complaint.lines().filter_map(undefined_symbol).map(String::from).collect();
        if symbols.is_empty() { Err(complaint) } else { Ok(symbols) }
    }

    /// Builds a library that defines `symbols` and has this soname.
    pub fn stand_in(&self, symbols: &BTreeSet<String>, soname: &Path, output: &Path) -> Result<(), String> {
        let define = |(index, symbol): (usize, &String)| {
            format!("void s{index}(void) __asm__({}); void s{index}(void) {{}}\n", label(symbol))
        };
        let source = self.write("stand_in.c", &symbols.iter().enumerate().map(define).collect::<String>())?;
        // Another rustc may be linking with it, so it appears whole or not at all.
        let partial = output.with_extension(std::process::id().to_string());
        let mut command = cc();
        command.args(["-shared", "-fPIC", "-nostdlib", "-w", "-Xlinker", "-soname", "-Xlinker"]).arg(soname);
        run(command.arg(source).arg("-o").arg(&partial))?;
        fs::rename(partial, output).map_err(|cause| format!("could not write {}: {cause}", output.display()))
    }
}

/// Where the linker would find a library of this file name.
pub fn find_file(name: &str) -> Option<PathBuf> {
    let output = cc().arg(format!("-print-file-name={name}")).output().ok()?;
    Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim_end())).filter(|path| path.is_absolute())
}

fn label(symbol: &str) -> String {
    quote(format!("{}{symbol}", if IS_APPLE { "_" } else { "" }).as_bytes())
}

/// As GNU's, LLVM's and Apple's linkers word it.
fn undefined_symbol(line: &str) -> Option<&str> {
    let after = |marker| line.split_once(marker).map(|(_, rest)| rest);
    let apple = || line.trim().strip_suffix("\", referenced from:")?.strip_prefix("\"_");
    let symbol = after("undefined reference to ").or(after("undefined symbol: ")).or_else(apple)?;
    Some(symbol.trim().trim_matches(['`', '\''])).filter(|_| !line.contains("more undefined references"))
}

fn cc() -> Command {
    let words = std::env::var("CC").ok().and_then(|cc| shlex::split(&cc)).unwrap_or_default();
    let mut command = Command::new(words.first().map_or("cc", String::as_str));
    command.args(words.iter().skip(1)).env("LC_ALL", "C");
    command
}

fn run(command: &mut Command) -> Result<(), String> {
    let output = command.output().map_err(|cause| {
        format!(
            "could not run the C compiler `{}`: {cause}\nhelp: install one, or set CC",
            command.get_program().display()
        )
    })?;
    if output.status.success() { Ok(()) } else { Err(String::from_utf8_lossy(&output.stderr).trim().into()) }
}
