//! One module for each subcommand.

pub mod doctor;
pub mod install;
pub mod new;
pub mod package;
pub mod run;
pub mod stubs;
pub mod test;
