//! Running other programs.

use std::process::{Command, Output};

use anyhow::{Context, Result, ensure};

/// What a command prints. If it fails, the error holds its own words.
pub fn output_of(command: &mut Command) -> Result<Output> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("could not run `{program}`"))?;
    ensure!(output.status.success(), "`{program}` failed ({})\n{}", output.status, everything_printed(&output));
    Ok(output)
}

pub fn stdout_of(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8_lossy(&output_of(command)?.stdout).trim().to_owned())
}

fn everything_printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr[..]].concat()).trim().to_owned()
}

/// The cargo that started this tool.
pub fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// The C compiler, which is also Rust's linker.
pub fn cc() -> Command {
    let mut command = Command::new("cc");
    // Its messages are read by a program.
    command.env("LC_ALL", "C");
    command
}
