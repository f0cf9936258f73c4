//! PHP with extensions loaded, and none of the machine's ini files.

use std::ffi::OsString;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use cargo_psi::phpt::{self, Outcome};

use crate::command::Verdict;
use crate::engine::Engine;
use crate::flavour::FLAVOUR;
use crate::folders::tests_folder;
use crate::phpt_filter;
use crate::skip::announce_skip;
use crate::user_crate::Extension;

const WRAPPER_FOUND_AN_ERROR: i32 = 99;

#[derive(Clone)]
pub struct Php {
    /// Without the wrapper and the binary.
    pub arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
}

impl Php {
    pub fn bare() -> Php {
        let php = Php { arguments: vec!["-n".into()], variables: Vec::new() };
        php.env("LD_LIBRARY_PATH", FLAVOUR.search_path("LD_LIBRARY_PATH"))
    }

    pub fn with(extension: &Extension) -> Php {
        Php::bare().load(&extension.library)
    }

    pub fn load(self, library: &Path) -> Php {
        self.ini(&format!("extension=\"{}\"", library.display()))
    }

    pub fn ini(mut self, setting: &str) -> Php {
        self.arguments.extend(["-d".into(), setting.into()]);
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Php {
        self.variables.push((name.into(), value.into()));
        self
    }

    pub fn engine(self, engine: Engine) -> Php {
        engine.settings().into_iter().fold(self, Php::ini)
    }

    /// Makes every call go through the normal handler.
    pub fn without_frameless_calls(self) -> Php {
        static FRAMED: LazyLock<PathBuf> = LazyLock::new(|| {
            let (library, source) = (FLAVOUR.libraries().join("framed.so"), tests_folder("src/framed.c"));
            let options = FLAVOUR.php_includes().into_iter().chain(["-D_GNU_SOURCE".into()]);
            FLAVOUR.compile(&library, options.map(OsString::from).chain([source.into()]));
            library
        });
        self.load(&FRAMED)
    }

    /// Each chosen engine, with frameless calls and without where PHP has them. Each comes with its name.
    pub fn in_every_mode(&self) -> Vec<(String, Php)> {
        let mut modes = Vec::new();
        for engine in Engine::chosen() {
            let php = self.clone().engine(engine);
            if FLAVOUR.has_frameless_calls() {
                modes.push((format!("{engine:?} without frameless calls"), php.clone().without_frameless_calls()));
            }
            modes.push((format!("{engine:?}"), php));
        }
        modes
    }

    /// PHP under the wrapper, ready for more arguments.
    pub fn command(&self) -> Command {
        let mut words = FLAVOUR.wrapper.iter().map(OsString::from).chain([FLAVOUR.php.clone()]);
        let mut command = Command::new(words.next().expect("PHP is among them"));
        command.args(words).args(&self.arguments).envs(self.variables.iter().cloned());
        command
    }

    /// Runs code that must end well, and returns all that it printed, trimmed.
    #[track_caller]
    pub fn run(&self, code: &str) -> String {
        // Opcache takes only files.
        let mut script = tempfile::Builder::new().suffix(".php").tempfile_in(&FLAVOUR.folder).unwrap();
        write!(script, "<?php {code}").unwrap();
        self.command().arg(script.path()).succeeds()
    }

    /// Runs a `.phpt` file, or all under a folder.
    #[track_caller]
    pub fn run_phpt(&self, path: impl AsRef<Path>) {
        let failures = self.phpt_failures(path.as_ref());
        assert!(failures.is_empty(), "\n{failures}");
    }

    /// Stops after the first mode that has failures.
    #[track_caller]
    pub fn run_phpt_in_every_mode(&self, path: impl AsRef<Path>) {
        for (mode, php) in self.in_every_mode() {
            let failures = php.phpt_failures(path.as_ref());
            assert!(failures.is_empty(), "in the mode {mode}:\n{failures}");
        }
    }

    fn phpt_failures(&self, path: &Path) -> String {
        let runner = self.runner();
        let mut failures = String::new();
        for file in &phpt_filter::chosen_files(path) {
            match runner.run(file) {
                Outcome::Passed => {}
                Outcome::Skipped(reason) => announce_skip(&format!("{}: {reason}", file.display())),
                Outcome::Failed(explanation) => failures += &format!("FAIL {}: {explanation}\n", file.display()),
            }
        }
        failures
    }

    pub fn runner(&self) -> phpt::Runner {
        let minutes = if FLAVOUR.wrapper.is_empty() { 2 } else { 20 };
        let runner = phpt::Runner::new(&FLAVOUR.php)
            .args(&self.arguments)
            .wrapper(&FLAVOUR.wrapper)
            .failing_exit_code(WRAPPER_FOUND_AN_ERROR)
            .timeout(Duration::from_secs(60 * minutes));
        self.variables.iter().fold(runner, |runner, (name, value)| runner.env(name, value))
    }
}
