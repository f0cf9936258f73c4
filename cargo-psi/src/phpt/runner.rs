//! Running one test's scripts.

use std::ffi::OsString;
use std::fs;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use wait_timeout::ChildExt;

use super::case::Case;
use crate::php::Description;

/// These make a test's output the same under any php.ini.
const SETTINGS: &[&str] = &[
    "display_errors=1",
    "display_startup_errors=1",
    "error_reporting=E_ALL",
    "html_errors=0",
    "log_errors=0",
    "output_buffering=0",
    "output_handler=",
    "auto_prepend_file=",
    "auto_append_file=",
    "error_prepend_string=",
    "error_append_string=",
    "docref_root=",
    "ignore_repeated_errors=0",
    "open_basedir=",
    "disable_functions=",
    "xdebug.mode=off",
    "memory_limit=128M",
    "precision=14",
    "serialize_precision=-1",
    "date.timezone=UTC",
    "zend.assertions=1",
    "zend.exception_ignore_args=0",
    "zend.exception_string_param_max_len=15",
    "fatal_error_backtraces=0",
];

#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// With the reason.
    Skipped(String),
    /// With an explanation, usually a diff. A malformed test fails, too.
    Failed(String),
}

#[derive(Clone, Debug)]
pub struct Runner {
    wrapper: Vec<OsString>,
    php: OsString,
    arguments: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    timeout: Duration,
    failing_exit_code: Option<i32>,
}

impl Runner {
    pub fn new(php: impl Into<OsString>) -> Self {
        let (wrapper, arguments, env) = Default::default();
        Runner { wrapper, php: php.into(), arguments, env, timeout: Duration::from_secs(60), failing_exit_code: None }
    }

    /// Adds arguments for PHP. A test's `--INI--` overrides them. Paths must be absolute.
    pub fn args(mut self, arguments: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.arguments.extend(arguments.into_iter().map(Into::into));
        self
    }

    /// Runs PHP under another program, such as valgrind.
    pub fn wrapper(mut self, command: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.wrapper = command.into_iter().map(Into::into).collect();
        self
    }

    /// The status by which a wrapper reports an error. Others pass, since a test may call `exit`.
    pub fn failing_exit_code(mut self, code: i32) -> Self {
        self.failing_exit_code = Some(code);
        self
    }

    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    /// How long one script may take; a minute by default.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    pub fn run(&self, file: &Path) -> Outcome {
        self.try_run(file).unwrap_or_else(|error| Outcome::Failed(format!("{error:#}")))
    }

    fn try_run(&self, file: &Path) -> Result<Outcome> {
        let file = std::path::absolute(file)?;
        let folder = file.parent().context("a test must be a file")?;
        let mut case = Case::parse(&fs::read(&file)?, &folder.to_string_lossy())?;

        for name in std::mem::take(&mut case.extensions) {
            if !self.has_extension(&case, folder, &name)? {
                case.ini.push(format!("{}={name}", if name == "opcache" { "zend_extension" } else { "extension" }));
                if !self.has_extension(&case, folder, &name)? {
                    return Ok(Outcome::Skipped(format!("PHP lacks the extension `{name}`")));
                }
            }
        }
        if let Some(script) = &case.skip_if {
            let output = self.execute(&case, folder, script).context("in --SKIPIF--")?;
            let output = String::from_utf8_lossy(output.trim_ascii());
            match output.split_at_checked("skip".len()) {
                Some((word, reason)) if word.eq_ignore_ascii_case("skip") => {
                    return Ok(Outcome::Skipped(reason.trim_start_matches([' ', ':']).into()));
                }
                _ => ensure!(output.is_empty(), "--SKIPIF-- printed something other than `skip`:\n{output}"),
            }
        }

        let output = self.execute(&case, folder, &case.script);
        let cleaning = case.clean.as_ref().map(|script| self.execute(&case, folder, script));
        if let Some(difference) = case.expectation.difference(&output?) {
            return Ok(Outcome::Failed(format!("{}\n{difference}", case.title)));
        }
        let complaint = cleaning.transpose().context("in --CLEAN--")?.unwrap_or_default();
        ensure!(complaint.trim_ascii().is_empty(), "--CLEAN-- printed:\n{}", String::from_utf8_lossy(&complaint));
        Ok(Outcome::Passed)
    }

    fn has_extension(&self, case: &Case, folder: &Path, name: &str) -> Result<bool> {
        // Opcache goes by another name once it is loaded.
        let name = if name == "opcache" { "zend opcache" } else { name };
        Ok(Description::of(&mut self.command(&[], case, folder))?.has_extension(name))
    }

    fn command(&self, wrapper: &[OsString], case: &Case, folder: &Path) -> Command {
        let mut words = wrapper.iter().chain([&self.php]);
        let mut command = Command::new(words.next().expect("PHP is among them"));
        command.args(words).args(SETTINGS.iter().flat_map(|setting| ["-d", setting])).args(&self.arguments);
        command.args(case.ini.iter().flat_map(|setting| ["-d", setting]));
        // It would win over the setting.
        command.env_remove("XDEBUG_MODE");
        command.envs(self.env.iter().cloned()).envs(case.env.iter().cloned()).current_dir(folder);
        command
    }

    /// Returns standard output and standard error, interleaved.
    fn execute(&self, case: &Case, folder: &Path, script: &[u8]) -> Result<Vec<u8>> {
        // The script lies beside its test, so that `__DIR__` finds the fixtures.
        let mut file = tempfile::Builder::new().prefix(".phpt-").suffix(".php").tempfile_in(folder)?;
        file.write_all(script)?;
        // Files rather than pipes, which could fill up, or be held open by a grandchild.
        let (mut input, mut transcript) = (tempfile::tempfile()?, tempfile::tempfile()?);
        input.write_all(&case.stdin)?;
        input.rewind()?;

        let mut command = self.command(&self.wrapper, case, folder);
        command.arg("-f").arg(file.path()).arg("--").args(&case.arguments);
        command.stdin(input).stdout(transcript.try_clone()?).stderr(transcript.try_clone()?);
        let mut child =
            command.spawn().with_context(|| format!("could not run {}", command.get_program().display()))?;
        let status = child.wait_timeout(self.timeout)?;
        if status.is_none() {
            child.kill()?;
            child.wait()?;
        }

        let mut output = Vec::new();
        transcript.rewind()?;
        transcript.read_to_end(&mut output)?;
        let problem = match status {
            None => format!("PHP was stopped after {:?}", self.timeout),
            Some(status) if status.code().is_none() => format!("PHP crashed ({status})"),
            Some(status) if status.code() == self.failing_exit_code => format!("the wrapper found an error ({status})"),
            Some(_) => return Ok(output),
        };
        bail!("{problem}, having printed:\n{}", String::from_utf8_lossy(&output))
    }
}
