//! A crate as a user writes it: a `cdylib` with one dependency, in a workspace of its own.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::Verdict;
use crate::flavour::FLAVOUR;
use crate::folders::workspace;

pub struct Crate {
    pub name: String,
    pub folder: PathBuf,
    /// Keeps other runs of the tests out of the folder.
    _lock: File,
}

/// A built extension.
#[derive(Clone)]
pub struct Extension {
    pub name: String,
    pub library: PathBuf,
}

impl Crate {
    pub const VERSION: &str = "1.2.3";

    /// A crate that still needs its `src/lib.rs`. What an earlier run wrote is still there.
    pub fn new(name: &str) -> Crate {
        Crate::at(name, FLAVOUR.folder.join("crates").join(name))
    }

    /// As [`Crate::new`], in a given folder.
    pub fn at(name: &str, folder: PathBuf) -> Crate {
        fs::create_dir_all(&folder).unwrap();
        let lock = File::create(FLAVOUR.folder.join(format!("{name}.lock"))).unwrap();
        lock.lock().unwrap();
        let new = Crate { name: name.into(), folder, _lock: lock };
        new.write("Cargo.lock", fs::read(workspace().join("Cargo.lock")).unwrap());
        new.also_depend_on("");
        new
    }

    /// A copy of a folder that has `src/lib.rs`, without any manifest of its own.
    pub fn from_folder(name: &str, source: impl AsRef<Path>) -> Crate {
        let new = Crate::new(name);
        let is_source =
            |path: &PathBuf| !["Cargo.toml", "Cargo.lock", "target"].iter().any(|top| path.starts_with(top));
        let [wanted, present] = [source.as_ref(), &new.folder]
            .map(|folder| files_under(folder, Path::new("")).into_iter().filter(is_source).collect::<BTreeSet<_>>());
        for stale in present.difference(&wanted) {
            fs::remove_file(new.folder.join(stale)).unwrap();
        }
        for path in wanted {
            new.write(&path, fs::read(source.as_ref().join(&path)).unwrap());
        }
        new
    }

    /// Leaves an unchanged file alone, so that cargo rebuilds only after a real edit.
    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Crate {
        let (path, contents) = (self.folder.join(path), contents.as_ref());
        if !fs::read(&path).is_ok_and(|old| old == contents) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, contents).unwrap();
        }
        self
    }

    /// Sets the lines of `[dependencies]` that follow php-psi's.
    pub fn also_depend_on(&self, lines: &str) -> &Crate {
        self.depend_on(&format!("php-psi = {{ path = {:?} }}\n{lines}", workspace().join("psi-core")))
    }

    /// Sets all the lines of `[dependencies]`.
    pub fn depend_on(&self, lines: &str) -> &Crate {
        let package = format!("name = \"{}\"\nversion = \"{}\"\nedition = \"2024\"", self.name, Crate::VERSION);
        let manifest = format!("[package]\n{package}\n\n[lib]\ncrate-type = [\"cdylib\"]\n\n[workspace]\n\n");
        self.write("Cargo.toml", format!("{manifest}[dependencies]\n{lines}\n"))
    }

    /// Compiles the crate's `NAME.c`, or the C in its folder `NAME`, to a `libNAME.so` that the linker and PHP find.
    /// All crates share these names.
    pub fn c_library(&self, source: &str) -> &Crate {
        let source = self.folder.join(source);
        let library = FLAVOUR.libraries().join(format!("lib{}.so", source.file_stem().unwrap().display()));
        let files = if source.is_dir() { files_under(&self.folder, &source) } else { vec![source] };
        FLAVOUR.compile(&library, files.iter().filter(|file| file.extension().is_some_and(|ending| ending == "c")));
        self
    }

    /// `cargo SUBCOMMAND --release`. One profile and one target folder mean one build of the dependencies.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut command = FLAVOUR.cargo();
        command.args([subcommand, "--release", "--color=never"]).current_dir(&self.folder);
        command.env("CARGO_TARGET_DIR", FLAVOUR.folder.join("target"));
        command.envs(["LIBRARY_PATH", "LD_LIBRARY_PATH"].map(|variable| (variable, FLAVOUR.search_path(variable))));
        command
    }

    #[track_caller]
    pub fn build(&self) -> Extension {
        self.cargo("build").succeeds();
        self.extension()
    }

    /// What the last build made.
    pub fn extension(&self) -> Extension {
        let file = format!("lib{}{}", self.name.replace('-', "_"), std::env::consts::DLL_SUFFIX);
        let platform = FLAVOUR.target.as_deref().unwrap_or_default();
        Extension {
            name: self.name.clone(),
            library: FLAVOUR.folder.join("target").join(platform).join("release").join(file),
        }
    }
}

/// The paths are relative to `root`. Hidden files, such as a running test's script, are left out.
fn files_under(root: &Path, folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(root.join(folder)).unwrap_or_else(|error| panic!("{}: {error}", root.display()));
    let names = entries.map(|entry| entry.unwrap().file_name()).filter(|name| name.as_encoded_bytes()[0] != b'.');
    let paths = names.map(|name| folder.join(name));
    paths.flat_map(|path| if root.join(&path).is_dir() { files_under(root, &path) } else { vec![path] }).collect()
}
