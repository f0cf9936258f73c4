use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use psi_clang::glob_matches;
use psi_compiler::survey::{Entry, Fate};

use crate::extension::{Profile, Selection};
use crate::php::Php;

/// Print the impls that `bind` writes, to paste and edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  cargo psi expand 'git_commit_*'")]
pub struct Expand {
    /// Only those whose name in C or in PHP matches
    #[arg(default_value = "*")]
    pattern: String,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    profile: Profile,
}

impl Expand {
    pub fn execute(self) -> Result<()> {
        let survey = self.selection.find()?.survey(&Php::find()?, self.profile)?;
        let pattern = self.pattern.replace('\\', "::");
        let matches = |entry: &&Entry| {
            [&entry.c_name, &entry.php_name].iter().any(|name| glob_matches(&pattern, &name.replace('\\', "::")))
        };
        let bound = survey.entries.iter().filter(matches).filter_map(|entry| {
            let Fate::Bound(code) = &entry.fate else { return None };
            Some((entry.php_name.split_once("::").map(|(class, _)| class), code))
        });
        let mut bound: Vec<_> = bound.collect();
        ensure!(
            !bound.is_empty(),
            "no bound function matches `{}`\nhelp: `cargo psi report` says why one is not bound",
            self.pattern
        );
        bound.sort_by_key(|(class, _)| *class);
        let paragraphs = bound.chunk_by(|one, other| one.0 == other.0).map(|group| {
            let heading =
                group[0].0.map(|class| format!("// In class {}:\n\n", class.replace('\\', "::"))).unwrap_or_default();
            heading + &group.iter().map(|(_, code)| format!("{code}\n")).collect::<Vec<_>>().join("\n")
        });
        // A reader such as `head` may leave early.
        _ = stdout().write_all(paragraphs.collect::<Vec<_>>().join("\n").as_bytes());
        Ok(())
    }
}
