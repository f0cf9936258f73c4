//! A folder to work in, with a PHP configuration of its own.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::{env, fs};

pub const TOOL: &str = env!("CARGO_BIN_EXE_cargo-psi");

/// Spelled as `./configure` will spell them, since any change makes cargo rebuild ext-php-rs.
pub static PHP_CONFIG: LazyLock<PathBuf> =
    LazyLock::new(|| which::which(env::var_os("PHP_CONFIG").unwrap_or("php-config".into())).unwrap());
pub static PHP: LazyLock<String> = LazyLock::new(|| Command::new(&*PHP_CONFIG).arg("--php-binary").succeeds().stdout);

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn fixture(name: &str) -> PathBuf {
    workspace().join("cargo-psi/tests/fixtures").join(name)
}

pub struct Sandbox {
    pub root: PathBuf,
    /// The crates share a target folder, where cargo would make them take turns anyway.
    _turn: MutexGuard<'static, ()>,
}

impl Sandbox {
    /// It stays after the test, for inspection.
    pub fn new(name: &str) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli").join(name);
        let sandbox = Sandbox { root, _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) };
        _ = fs::remove_dir_all(&sandbox.root);
        for folder in ["php/extensions", "php/cli/conf.d"] {
            fs::create_dir_all(sandbox.path(folder)).unwrap();
        }
        sandbox.write("php/cli/php.ini", format!("extension_dir=\"{}\"\n", sandbox.path("php/extensions").display()));
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub fn append(&self, path: &str, text: &str) {
        self.write(path, self.read(path) + text);
    }

    pub fn command(&self, program: impl AsRef<OsStr>, folder: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path(folder)).env("PHP", &*PHP).env("PHP_CONFIG", &*PHP_CONFIG);
        command.env("PHPRC", self.path("php/cli/php.ini")).env("PHP_INI_SCAN_DIR", self.path("php/cli/conf.d"));
        command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cli-target"));
        command
    }

    /// `cargo psi` with these words, split as a shell would.
    pub fn psi(&self, folder: &str, words: &str) -> Command {
        let mut command = self.command(TOOL, folder);
        command.arg("psi").args(shlex::split(words).unwrap());
        command
    }

    pub fn php(&self, code: &str) -> Command {
        let mut command = self.command(&*PHP, ".");
        command.args(["-d", "display_startup_errors=1", "-r", code]);
        command
    }

    /// Makes a crate, and returns what the tool said.
    pub fn create(&self, name: &str, options: &str) -> String {
        let report = self.psi(".", &format!("new {name} {options}")).succeeds().stderr;
        self.pin_versions(name);
        report
    }

    /// Makes a crate with an example's sources, and returns its name.
    pub fn copy_example(&self, example: &str) -> String {
        let name = format!("psi_{example}");
        self.create(&name, "");
        for file in fs::read_dir(workspace().join("examples").join(example).join("src")).unwrap().map(Result::unwrap) {
            self.write(&format!("{name}/src/{}", file.file_name().display()), fs::read(file.path()).unwrap());
        }
        name
    }

    pub fn pin_versions(&self, folder: &str) {
        fs::copy(workspace().join("Cargo.lock"), self.path(folder).join("Cargo.lock")).unwrap();
    }

    /// Every file under a folder, and every link's target.
    pub fn snapshot(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", entry.file_name().display());
            match fs::read_link(entry.path()) {
                Ok(target) => _ = files.insert(name, target.into_os_string().into_encoded_bytes()),
                Err(_) if entry.path().is_dir() => files.extend(self.snapshot(&name)),
                Err(_) => _ = files.insert(name, fs::read(entry.path()).unwrap()),
            }
        }
        files
    }
}

/// Both are trimmed.
pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

pub trait Verdict {
    fn ends(&mut self, is_success: bool) -> Printed;

    #[track_caller]
    fn succeeds(&mut self) -> Printed {
        self.ends(true)
    }

    #[track_caller]
    fn fails_with(&mut self, message: &str) -> Printed {
        let printed = self.ends(false);
        assert_contains(&printed.stderr, message);
        printed
    }
}

impl Verdict for Command {
    #[track_caller]
    fn ends(&mut self, is_success: bool) -> Printed {
        let output = self.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).trim().to_owned());
        assert!(output.status.success() == is_success, "{self:?}\n{}\n{stdout}\n{stderr}", output.status);
        Printed { stdout, stderr }
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
