//! What is known of one unit's C.

use std::collections::HashSet;

use psi_clang::{Facts, Request};

use crate::base::Ask;

pub struct C {
    pub facts: Facts,
    pub request: Request,
    /// The names that declarations with errors should have declared, whose absence is no news.
    pub poisoned: HashSet<String>,
    /// Whether so much is missing that checking impls would only add noise.
    pub is_broken: bool,
}

impl C {
    /// Adds the answers to `probes`.
    pub fn probe(&mut self, probes: Vec<String>, ask: Ask<'_>) -> Result<(), String> {
        if probes.is_empty() {
            return Ok(());
        }
        let Request { source, arguments, .. } = self.request.clone();
        let answer = ask(&Request { source, arguments, probes, ..Request::default() })?;
        self.facts.probes.extend(answer.probes);
        self.facts.records.extend(answer.records);
        self.facts.enums.extend(answer.enums);
        Ok(())
    }
}
