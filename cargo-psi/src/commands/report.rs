use std::io::{Write, stdout};

use anyhow::Result;
use psi_compiler::survey::{Entry, Remedy, Survey};

use crate::coverage::{Coverage, Standing, by_gap};
use crate::extension::{Profile, Selection};
use crate::patterns::{patterns_for, quoted};
use crate::php::Php;

const WIDTH: usize = 116;

/// List what `bind` has bound, and the facts that the other functions lack
#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    profile: Profile,
}

impl Report {
    pub fn execute(self) -> Result<()> {
        let survey = self.selection.find()?.survey(&Php::find()?, self.profile)?;
        // A reader such as `head` may leave early.
        _ = stdout().write_all(text(&survey).as_bytes());
        Ok(())
    }
}

fn text(survey: &Survey) -> String {
    let groups = Coverage::of(survey).by_standing();
    let mut text = String::new();
    for (standing, entries) in &groups {
        let heading = match standing {
            Standing::Callable => "Bound".into(),
            Standing::Written => "Called by written impls".into(),
            Standing::Frees => "Called by a `free`".into(),
            Standing::Stranded(class) => format!("Bound, but cannot be called, since nothing makes a `{class}`"),
            Standing::Skipped(None) => "Skipped".into(),
            Standing::Skipped(Some(reason)) => format!("Skipped: {reason}"),
            Standing::Lacking => "In no linked library".into(),
            Standing::Unbound => {
                text += &unbound(entries, survey);
                continue;
            }
        };
        text += &group(&heading, &entries.iter().map(|entry| entry.c_name.as_str()).collect::<Vec<_>>(), None);
    }
    let count = |wanted: fn(&Standing<'_>) -> bool| -> usize {
        groups.iter().filter(|(standing, _)| wanted(standing)).map(|(_, entries)| entries.len()).sum()
    };
    let (bound, written, frees) = (
        count(|own| *own == Standing::Callable),
        count(|own| *own == Standing::Written),
        count(|own| *own == Standing::Frees),
    );
    let (callable, all) = (bound + written + frees, survey.entries.len());
    format!(
        "{text}{callable} of {all} functions are callable ({}%): {bound} bound, {written} by written impls, {frees} by a `free`.\n",
        callable * 100 / all
    )
}

fn unbound(entries: &[&Entry], survey: &Survey) -> String {
    let groups = by_gap(entries.iter().copied()).into_iter().map(|(gap, functions)| {
        let remedy = match &gap.remedy {
            Remedy::Facts(facts) => {
                let patterns = patterns_for(&functions.iter().copied().collect(), &survey.declared);
                format!("rules {} {{ {facts} }}", quoted(&patterns))
            }
            Remedy::Item(item) => item.clone(),
            Remedy::Impl => "an impl for each that you need".into(),
        };
        group(&format!("Not bound: {}", gap.problem), &functions, Some(&remedy))
    });
    groups.collect()
}

fn group(heading: &str, functions: &[&str], remedy: Option<&str>) -> String {
    let options = textwrap::Options::new(WIDTH).initial_indent("    ").subsequent_indent("    ").break_words(false);
    let remedy = remedy.map(|remedy| format!("  add: {remedy}\n")).unwrap_or_default();
    format!("{heading} ({})\n{}\n{remedy}\n", functions.len(), textwrap::fill(&functions.join(" "), options))
}
