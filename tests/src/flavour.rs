//! The PHP under test, and the folder in which everything is built for it.

use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use crate::command::Verdict;

pub static FLAVOUR: LazyLock<Flavour> = LazyLock::new(Flavour::from_environment);

pub struct Flavour {
    pub php: OsString,
    pub php_config: OsString,
    /// Major and minor.
    pub version: (u32, u32),
    pub is_thread_safe: bool,
    pub is_debug: bool,
    /// From `PSI_TEST_WRAP`.
    pub wrapper: Vec<String>,
    /// From `PSI_TEST_TARGET`.
    pub target: Option<String>,
    /// It stays after the tests, for inspection and to make the next run quick.
    pub folder: PathBuf,
}

impl Flavour {
    fn from_environment() -> Flavour {
        let php = env::var_os("PHP").unwrap_or("php".into());
        let question = "echo PHP_MAJOR_VERSION, ' ', PHP_MINOR_VERSION, ' ', (int) PHP_ZTS, ' ', (int) PHP_DEBUG;";
        let answer = Command::new(&php).args(["-n", "-r", question]).succeeds();
        let numbers: Vec<u32> = answer.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [major, minor, zts, debug] = numbers[..] else { panic!("{} said: {answer}", php.display()) };

        let mut hasher = DefaultHasher::new();
        ["PHP", "PHP_CONFIG", "LIBCLANG_PATH"].map(env::var_os).hash(&mut hasher);
        let folder = target_tmpdir().join(format!("php-{major}.{minor}-{:08x}", hasher.finish() as u32));
        fs::create_dir_all(folder.join("lib")).unwrap();

        Flavour {
            php,
            php_config: env::var_os("PHP_CONFIG").unwrap_or("php-config".into()),
            version: (major, minor),
            is_thread_safe: zts != 0,
            is_debug: debug != 0,
            wrapper: env::var("PSI_TEST_WRAP").unwrap_or_default().split_whitespace().map(String::from).collect(),
            target: env::var("PSI_TEST_TARGET").ok(),
            folder,
        }
    }

    pub fn has_frameless_calls(&self) -> bool {
        self.version >= (8, 4)
    }

    /// Where the tests' C libraries are.
    pub fn libraries(&self) -> PathBuf {
        self.folder.join("lib")
    }

    /// The value of a search path variable, with [`Flavour::libraries`] in front.
    pub fn search_path(&self, variable: &str) -> OsString {
        let inherited = env::var_os(variable).unwrap_or_default();
        let inherited = env::split_paths(&inherited).filter(|path| !path.as_os_str().is_empty());
        env::join_paths([self.libraries()].into_iter().chain(inherited)).unwrap()
    }

    /// The compiler options that find PHP's headers.
    pub fn php_includes(&self) -> Vec<String> {
        Command::new(&self.php_config).arg("--includes").succeeds().split_whitespace().map(String::from).collect()
    }

    /// The C compiler for the PHP under test.
    pub fn cc(&self) -> Command {
        let variable = self.target.as_ref().map_or("CC".into(), |target| format!("CC_{}", target.replace('-', "_")));
        Command::new(env::var_os(variable).unwrap_or("cc".into()))
    }

    /// The cargo that builds for it.
    pub fn cargo(&self) -> Command {
        let rust = env::var_os("PSI_TEST_RUST").map(|prefix| Path::new(&prefix).join("bin"));
        let mut cargo = Command::new(rust.as_ref().map_or(env!("CARGO").into(), |bin| bin.join("cargo")));
        if let Some(bin) = rust {
            let inherited = env::var_os("PATH").unwrap_or_default();
            cargo.env("PATH", env::join_paths([bin].into_iter().chain(env::split_paths(&inherited))).unwrap());
        }
        cargo.envs(self.target.iter().map(|target| ("CARGO_BUILD_TARGET", target)));
        cargo
    }

    /// Compiles C to a shared library, which appears at once, since another test may be loading the old one.
    pub fn compile(&self, library: &Path, arguments: impl IntoIterator<Item: AsRef<OsStr>>) {
        let draft = tempfile::NamedTempFile::new_in(&self.folder).unwrap().into_temp_path();
        let mut cc = self.cc();
        cc.args(["-O1", "-g", "-shared", "-fPIC", "-pthread", "-o"]).arg(&draft).args(arguments).arg("-lm").succeeds();
        fs::create_dir_all(library.parent().unwrap()).unwrap();
        draft.persist(library).unwrap();
    }
}

/// Cargo tells `CARGO_TARGET_TMPDIR` to tests, but not to their libraries. A test runs from `target/PROFILE/deps`.
fn target_tmpdir() -> PathBuf {
    env::current_exe().unwrap().ancestors().nth(3).expect("cargo runs the tests").join("tmp")
}
