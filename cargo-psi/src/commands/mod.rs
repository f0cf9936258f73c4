//! One module for each subcommand.

pub mod ci;
pub mod doctor;
pub mod expand;
pub mod install;
pub mod new;
pub mod package;
pub mod report;
pub mod run;
pub mod stubs;
pub mod test;
