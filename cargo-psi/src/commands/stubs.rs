use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::extension::{Profile, Selection};
use crate::php::Php;
use crate::{report, stub_file};

/// Write NAME.stub.php, for editors and PHPStan
#[derive(clap::Args)]
pub struct Stubs {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    profile: Profile,
    /// Where to write it [default: beside Cargo.toml]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Stubs {
    pub fn execute(self) -> Result<()> {
        let extension = self.selection.find()?;
        let text = stub_file::of_library(&extension.build(&Php::find()?, self.profile)?)?
            .with_context(|| format!("`{}` has no `psi!` block and no `#[psi_impl]` function", extension.name))?;
        let path = self.output.unwrap_or_else(|| extension.folder().join(format!("{}.stub.php", extension.name)));
        fs::write(&path, text).with_context(|| format!("could not write {}", path.display()))?;
        report::status("Wrote", path.display());
        Ok(())
    }
}
