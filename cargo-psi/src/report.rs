//! Messages on standard error, in cargo's style.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};

use clap::builder::styling::{AnsiColor, Style};

pub fn status(verb: &str, message: impl Display) {
    write(AnsiColor::Green, &format!("{verb:>12}"), message);
}

pub fn warning(message: impl Display) {
    write(AnsiColor::Yellow, "warning:", message);
}

pub fn error(message: impl Display) {
    write(AnsiColor::Red, "error:", message);
}

fn write(color: AnsiColor, label: &str, message: impl Display) {
    let is_colorful = stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let style = if is_colorful { color.on_default().bold() } else { Style::new() };
    _ = writeln!(stderr(), "{style}{label}{style:#} {message}");
}
