//! How much of a library a script can reach, and what would help most.

use std::collections::{BTreeMap, BTreeSet};

use psi_compiler::survey::{Entry, Fate, Gap, Routine, Survey};

pub struct Coverage<'s> {
    survey: &'s Survey,
    /// The classes that a script can get a handle of.
    obtainable: BTreeSet<&'s str>,
}

/// What has become of a function.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing<'s> {
    Callable,
    /// It is not bound, but an impl that a script can call calls it.
    Written,
    Frees,
    /// It is bound, and nothing makes a handle of this class.
    Stranded(&'s str),
    Unbound,
    Skipped(Option<&'s str>),
    Lacking,
}

impl<'s> Coverage<'s> {
    pub fn of(survey: &'s Survey) -> Self {
        let mut coverage = Coverage { survey, obtainable: BTreeSet::new() };
        loop {
            let made = survey.routines.iter().filter(|routine| coverage.lacked_by(routine).is_none());
            let parents = survey.parents.iter().filter(|(child, _)| coverage.obtainable.contains(child.as_str()));
            let all = made.flat_map(|routine| &routine.makes).chain(parents.map(|(_, parent)| parent));
            let all: BTreeSet<_> = all.map(String::as_str).collect();
            if all == coverage.obtainable {
                return coverage;
            }
            coverage.obtainable = all;
        }
    }

    fn lacked_by(&self, routine: &'s Routine) -> Option<&'s str> {
        routine.needs.iter().map(String::as_str).find(|class| !self.obtainable.contains(class))
    }

    pub fn standing(&self, entry: &'s Entry) -> Standing<'s> {
        let mut routines = self.survey.routines.iter();
        let is_bound = |routine: &Routine| {
            self.survey.entries.iter().any(|own| own.php_name == routine.name && matches!(own.fate, Fate::Bound(_)))
        };
        let calls_it =
            |own: &Routine| own.calls.contains(&entry.c_name) && self.lacked_by(own).is_none() && !is_bound(own);
        match &entry.fate {
            Fate::Frees => Standing::Frees,
            Fate::Lacking => Standing::Lacking,
            Fate::Skipped(_) | Fate::Unbound(_) | Fate::Replaced if routines.clone().any(calls_it) => Standing::Written,
            Fate::Skipped(reason) => Standing::Skipped(reason.as_deref()),
            Fate::Unbound(_) => Standing::Unbound,
            Fate::Bound(_) | Fate::Replaced => {
                let own = routines.find(|routine| routine.name.eq_ignore_ascii_case(&entry.php_name));
                match (own.and_then(|routine| self.lacked_by(routine)), &entry.fate) {
                    (Some(class), _) => Standing::Stranded(class),
                    (None, Fate::Replaced) => Standing::Written,
                    (None, _) => Standing::Callable,
                }
            }
        }
    }

    pub fn by_standing(&self) -> BTreeMap<Standing<'s>, Vec<&'s Entry>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        self.survey.entries.iter().for_each(|entry| groups.entry(self.standing(entry)).or_default().push(entry));
        groups
    }
}

/// The functions that each gap keeps unbound, the most first. A function can have several.
pub fn by_gap<'s>(entries: impl IntoIterator<Item = &'s Entry>) -> Vec<(&'s Gap, Vec<&'s str>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        let gaps = if let Fate::Unbound(gaps) = &entry.fate { &gaps[..] } else { &[] };
        gaps.iter().for_each(|gap| groups.entry(gap).or_default().push(entry.c_name.as_str()));
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, functions)| std::cmp::Reverse(functions.len()));
    groups
}
