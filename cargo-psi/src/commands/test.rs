use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::extension::{Profile, Selection};
use crate::php::Php;
use crate::{phpt, report};

/// Build the extension, and run its .phpt tests
#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    profile: Profile,
    /// .phpt files, or folders to search [default: the crate's tests folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Test {
    pub fn execute(mut self) -> Result<()> {
        let (extension, php) = (self.selection.find()?, Php::find()?);
        if self.paths.is_empty() {
            self.paths.push(extension.folder().join("tests"));
        }
        let mut files = Vec::new();
        for path in &self.paths {
            files.extend(phpt::find(path)?);
        }

        let library = extension.build(&php, self.profile)?;
        let runner = phpt::Runner::new(&php.binary).args(php.arguments_to_load(&extension.name, &library)?);
        report::status("Testing", format_args!("{} with {}", extension.name, php.binary.display()));
        let summary = runner.run_all(&files);
        ensure!(summary.failed.is_empty(), "{} of {} tests failed", summary.failed.len(), files.len());
        Ok(())
    }
}
