//! Running other programs.

use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

/// What a command prints. If it fails, the error holds its own words.
pub fn stdout_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("could not run `{program}`"))?;
    ensure!(output.status.success(), "`{program}` failed ({})\n{}", output.status, everything_printed(&output));
    Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn everything_printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).trim().to_owned()
}

/// The cargo that started this tool.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}
