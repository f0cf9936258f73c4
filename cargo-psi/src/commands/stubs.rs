use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use crate::extension::{Profile, Selection};
use crate::php::Php;
use crate::{embedded, report, stub_file};

const HEADING: &str = "<?php\n\n// For editors and static analysers. `cargo psi stubs` rewrites this file.\n";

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
        let blocks = embedded::stubs(&extension.build(&Php::find()?, self.profile)?)?;
        ensure!(!blocks.is_empty(), "`{}` has no `psi!` block and no `#[psi_impl]` function", extension.name);

        let text = stub_file::blocks_in_order(&blocks)
            .iter()
            .fold(HEADING.to_owned(), |text, block| text + "\n" + block + "\n");
        let path = self.output.unwrap_or_else(|| extension.folder().join(format!("{}.stub.php", extension.name)));
        fs::write(&path, text).with_context(|| format!("could not write {}", path.display()))?;
        report::status("Wrote", path.display());
        Ok(())
    }
}
