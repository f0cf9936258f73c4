//! Running the C compiler and the linker.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use psi_clang::literal::quote;
use tempfile::TempDir;

use super::shared_object::{SharedObject, Symbol};
use crate::base::Target;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// `-lname`.
    Name(String),
    File(PathBuf),
}

impl Link {
    fn argument(&self) -> OsString {
        match self {
            Link::Name(name) => format!("-l{name}").into(),
            Link::File(path) => path.into(),
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import {
    pub name: String,
    pub version: Option<String>,
}

pub enum Failure {
    NoCompiler(String),
    Complaint(String),
}

impl From<Failure> for String {
    fn from(failure: Failure) -> String {
        let (Failure::NoCompiler(text) | Failure::Complaint(text)) = failure;
        text
    }
}

/// What Rust's standard library links anyway.
pub const SYSTEM: [&str; 6] = ["m", "pthread", "dl", "rt", "util", "c"];

pub struct Workshop<'a> {
    pub target: &'a Target,
    folder: TempDir,
    /// The compiled shims, which every probe includes.
    shims: Option<PathBuf>,
}

impl<'a> Workshop<'a> {
    pub fn new(target: &'a Target) -> Result<Self, String> {
        let folder = tempfile::tempdir().map_err(|cause| format!("could not make a temporary folder: {cause}"))?;
        Ok(Workshop { target, folder, shims: None })
    }

    /// What assembly puts before each C name.
    pub fn symbol_prefix(&self) -> &'static str {
        if self.target.is_apple() { "_" } else { "" }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &str) -> Result<PathBuf, String> {
        let path = self.path(name);
        fs::write(&path, text).map(|()| path).map_err(|cause| format!("could not write a temporary file: {cause}"))
    }

    /// The assembly for this C text.
    pub fn compile(&mut self, source: &str, arguments: &[String]) -> Result<String, String> {
        let (source, output) = (self.write("shims.c", source)?, self.path("shims.s"));
        let mut command = self.target.cc();
        command.args(["-S", "-std=gnu17", "-O2", "-g0", "-w", "-fPIC", "-fvisibility=hidden", "-fno-lto"]);
        command.args(["-fno-strict-aliasing", "-ffunction-sections", "-fdata-sections"]);
        // The note that it would add would speak for all of the Rust code around it.
        command.args((self.target.architecture() == "x86_64").then_some("-fcf-protection=none"));
        // `__FILE__` would put this folder into the extension.
        command.arg(format!("-fmacro-prefix-map={}/=", self.folder.path().display()));
        self.run(command.args(arguments).arg(source).arg("-o").arg(&output))?;
        let assembly = fs::read(&output).map_err(|cause| format!("could not read the C compiler's output: {cause}"))?;
        self.shims = Some(output);
        Ok(String::from_utf8_lossy(&assembly).into())
    }

    /// The files that the linker opens for it: the library, and if that is a linker script, those that it names.
    pub fn trace(&self, link: &Link, folders: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
        let mut command = self.target.cc();
        command.args(["-shared", "-Wl,-t", "-o"]).arg(self.path("trace.so")).arg(link.argument());
        if !self.target.is_apple() {
            // A cross compiler ignores LIBRARY_PATH.
            let library_path = self.target.library_path.iter().filter(|_| self.target.is_foreign());
            let folders = folders.iter().chain(&self.target.folders).chain(library_path);
            command.arg("-nostdlib").args(folders.map(|folder| format!("-L{}", folder.display())));
        }
        // Older linkers write `-lz (/lib/libz.so)`.
        let file = |line: &str| {
            PathBuf::from(line.strip_suffix(')').and_then(|line| line.split_once(" (")).map_or(line, |(_, path)| path))
        };
        Ok(self
            .run(&mut command)?
            .lines()
            .map(file)
            .filter(|path| path.is_file())
            .filter_map(|path| std::path::absolute(path).ok())
            .collect())
    }

    /// A command that links a library which needs these symbols and, like an extension, exports none of its libraries'.
    fn probe(&self, symbols: &BTreeSet<&str>, links: &[Link]) -> Result<Command, String> {
        let mut source = String::from("int psi_probe;\n");
        for (index, symbol) in symbols.iter().enumerate() {
            let label = quote(format!("{}{symbol}", self.symbol_prefix()).as_bytes());
            _ = writeln!(source, "extern char s{index} __asm__({label}); void *psi_probe{index} = &s{index};");
        }
        let mut command = self.target.cc();
        command.args(["-shared", "-fPIC", "-w", "-o"]).arg(self.path("probe.so"));
        command.arg(self.write("references.c", &source)?).args(&self.shims).args(links.iter().map(Link::argument));
        if !self.target.is_apple() {
            let exports = self.write("exports", "{ global: psi_probe*; local: *; };")?;
            command.args(["-Xlinker", "--version-script", "-Xlinker"]).arg(exports);
            command.args(SYSTEM.map(|name| format!("-l{name}")));
        }
        Ok(command)
    }

    /// What the shims, the `symbols` and the archives need, and nothing defines. Fails if they do not link for another reason.
    pub fn undefined(&self, symbols: &BTreeSet<&str>, links: &[Link]) -> Result<BTreeSet<String>, String> {
        let mut command = self.probe(symbols, links)?;
        let Err(complaint) =
            self.run(command.args((!self.target.is_apple()).then_some("-Wl,--no-undefined"))).map_err(String::from)
        else {
            return Ok(BTreeSet::new());
        };
        let symbols: BTreeSet<String> = complaint.lines().filter_map(undefined_symbol).map(String::from).collect();
        if symbols.is_empty() { Err(complaint) } else { Ok(symbols) }
    }

    /// What the loader would have to find for these `symbols` alone, which may be shims.
    pub fn imports(&self, symbols: &BTreeSet<&str>, links: &[Link]) -> Result<BTreeSet<Import>, String> {
        self.run(self.probe(symbols, links)?.arg("-Wl,--gc-sections"))?;
        let probe = SharedObject::read(&self.path("probe.so")).ok_or("could not read the linker's output")?;
        Ok(probe.imports.into_iter().map(|Symbol { name, version, .. }| Import { name, version }).collect())
    }

    pub fn assemble_library(&self, assembly: &str, versions: &str, soname: &Path, output: &Path) -> Result<(), String> {
        let mut command = self.target.cc();
        command.args(["-shared", "-nostdlib", "-Xlinker", "-soname", "-Xlinker"]).arg(soname);
        if !versions.is_empty() {
            command.args(["-Xlinker", "--version-script", "-Xlinker"]).arg(self.write("versions", versions)?);
        }
        self.run(command.arg(self.write("library.s", assembly)?).arg("-o").arg(output))?;
        Ok(())
    }

    /// The file of this name in the folders that the C compiler gives any linker. GNU's has more of its own.
    pub fn find_file(&self, name: &str) -> Option<PathBuf> {
        let answer = self.run(self.target.cc().arg(format!("-print-file-name={name}"))).ok()?;
        Some(PathBuf::from(answer.trim_end())).filter(|path| path.is_absolute())
    }

    fn run(&self, command: &mut Command) -> Result<String, Failure> {
        let output = command.output().map_err(|cause| {
            let program = command.get_program().display();
            Failure::NoCompiler(format!(
                "could not run the C compiler `{program}`: {cause}\nhelp: install one, or set CC"
            ))
        })?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into());
        }
        let folder = format!("{}/", self.folder.path().display());
        Err(Failure::Complaint(String::from_utf8_lossy(&output.stderr).trim().replace(&folder, "")))
    }
}

/// As GNU's, LLVM's and Apple's linkers word it.
fn undefined_symbol(line: &str) -> Option<&str> {
    let after = |marker| line.split_once(marker).map(|(_, rest)| rest);
    let apple = || line.trim().strip_suffix("\", referenced from:")?.strip_prefix("\"_");
    let symbol = after("undefined reference to ").or(after("undefined symbol: ")).or_else(apple)?;
    Some(symbol.trim().trim_matches(['`', '\''])).filter(|_| !line.contains("more undefined references"))
}

#[cfg(test)]
mod tests {
    use super::{Target, Workshop};

    #[test]
    fn complaints_name_no_temporary_folder() {
        let target = Target::default();
        let complaint = Workshop::new(&target).unwrap().compile("int wrong = ;", &[]).unwrap_err();
        assert!(complaint.starts_with("shims.c:1:"), "{complaint}");
    }
}
