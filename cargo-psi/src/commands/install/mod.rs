mod layout;
mod transaction;

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use self::layout::Layout;
use self::transaction::Transaction;
use crate::extension::{Profile, Selection};
use crate::php::{Description, Php};
use crate::{embedded, report};

/// Build the extension, copy it into PHP and enable it
#[derive(clap::Args)]
pub struct Install {
    #[command(flatten)]
    selection: Selection,
}

/// Disable the extension and remove it from PHP
#[derive(clap::Args)]
pub struct Uninstall {
    #[command(flatten)]
    selection: Selection,
}

impl Install {
    pub fn execute(self) -> Result<()> {
        let (extension, php) = (self.selection.find()?, Php::find()?);
        let name = &extension.name;
        let before = php.describe()?;
        let layout = Layout::new(name, &before)?;
        refuse_foreign(&layout.library)?;

        let built = extension.build(&php, Profile::default())?;
        php.arguments_to_load(name, &built)?;

        let mut transaction = Transaction::default();
        transaction.write(&layout.library, &fs::read(built)?)?;
        layout.enable(&mut transaction)?;
        let after = php.describe()?;
        let is_content = after.complaints.lines().all(|line| before.complaints.contains(line));
        ensure!(
            after.has_extension(name) && is_content,
            "PHP did not load the installed copy, so nothing was changed\n{}",
            after.complaints
        );
        transaction.commit();

        let alone = Description::of(php.command().env_remove("LD_LIBRARY_PATH"));
        if alone.is_ok_and(|alone| !alone.has_extension(name)) {
            report::warning("it loads only with this LD_LIBRARY_PATH, which a web server may lack");
        }
        report::status("Installed", format_args!("{name} for PHP {}; restart PHP-FPM or Apache", after.version));
        Ok(())
    }
}

impl Uninstall {
    pub fn execute(self) -> Result<()> {
        let (extension, php) = (self.selection.find()?, Php::find()?);
        let name = &extension.name;
        let description = php.describe()?;
        let layout = Layout::new(name, &description)?;
        refuse_foreign(&layout.library)?;

        let mut transaction = Transaction::default();
        layout.disable(&mut transaction)?;
        transaction.remove(&layout.library)?;
        ensure!(!transaction.is_empty(), "`{name}` is not installed in {}", php.binary.display());
        php.describe()?;
        transaction.commit();
        report::status("Uninstalled", format_args!("{name} from PHP {}", description.version));
        Ok(())
    }
}

/// A crate named `curl` must not touch PHP's own curl.so.
fn refuse_foreign(library: &Path) -> Result<()> {
    ensure!(
        !library.exists() || !embedded::stubs(library)?.is_empty(),
        "{} was not built with psi, so it is left alone\nhelp: give the crate another name",
        library.display()
    );
    Ok(())
}
