//! Running programs, with all they printed in the failure message.

use std::process::Command;

pub trait Verdict {
    /// Returns standard output, then standard error, trimmed.
    fn ends(&mut self, is_success: bool) -> String;

    #[track_caller]
    fn succeeds(&mut self) -> String {
        self.ends(true)
    }

    #[track_caller]
    fn fails(&mut self) -> String {
        self.ends(false)
    }
}

impl Verdict for Command {
    #[track_caller]
    fn ends(&mut self, is_success: bool) -> String {
        let output = self.output().unwrap_or_else(|error| panic!("could not run {self:?}: {error}"));
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).trim().to_owned();
        let is_crash = output.status.code().is_none();
        assert!(output.status.success() == is_success && !is_crash, "{self:?}\n{}\n{printed}", output.status);
        printed
    }
}

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}
