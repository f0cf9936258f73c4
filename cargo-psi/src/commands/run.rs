use std::ffi::OsString;
use std::os::unix::process::CommandExt;

use anyhow::{Context, Result};

use crate::extension::{Profile, Selection};
use crate::php::Php;

/// Build the extension, and run PHP with it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo psi run -- -r 'echo xx\\XXH32(\"abc\", 0);'")]
pub struct Run {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    profile: Profile,
    /// Arguments for PHP. Put `--` before any that starts with a dash
    #[arg(value_name = "PHP_ARGS", trailing_var_arg = true)]
    arguments: Vec<OsString>,
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let (extension, php) = (self.selection.find()?, Php::find()?);
        let library = extension.build(&php, self.profile)?;
        let loading = php.arguments_to_load(&extension.name, &library)?;
        // PHP takes this process over, so that signals and the exit status are its own.
        let error = php.command().args(loading).args(self.arguments).exec();
        Err(error).with_context(|| format!("could not run {}", php.binary.display()))
    }
}
