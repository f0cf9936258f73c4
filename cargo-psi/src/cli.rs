//! The command line.

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{self, ci, doctor, expand, install, new, package, run, stubs, test};
use crate::report;

const CHOOSING_PHP: &str = "The PHP on PATH is used, unless the variables PHP and PHP_CONFIG name another.";

#[derive(Parser)]
#[command(name = "cargo", bin_name = "cargo")]
enum Cargo {
    /// From a C header to an installed, typed PHP extension
    #[command(subcommand, version, display_name = "cargo-psi", after_help = CHOOSING_PHP)]
    Psi(Command),
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Report(commands::report::Report),
    Expand(expand::Expand),
    Run(run::Run),
    Test(test::Test),
    Stubs(stubs::Stubs),
    Install(install::Install),
    Uninstall(install::Uninstall),
    Package(package::Package),
    Ci(ci::Ci),
    Doctor(doctor::Doctor),
}

pub fn main() -> ExitCode {
    let Cargo::Psi(command) = Cargo::parse();
    let result = match command {
        Command::New(command) => command.execute(),
        Command::Report(command) => command.execute(),
        Command::Expand(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Test(command) => command.execute(),
        Command::Stubs(command) => command.execute(),
        Command::Install(command) => command.execute(),
        Command::Uninstall(command) => command.execute(),
        Command::Package(command) => command.execute(),
        Command::Ci(command) => command.execute(),
        Command::Doctor(command) => command.execute(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::error(format_args!("{error:#}"));
            ExitCode::FAILURE
        }
    }
}
