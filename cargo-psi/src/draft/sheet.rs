//! What the drafter has noted of each function, gathered so that each thing is said once.

use std::collections::{BTreeMap, BTreeSet};

use super::context::Context;
use super::text::{question, rules};

type Functions<'a> = BTreeSet<&'a str>;

#[derive(Default)]
pub struct Sheet<'a> {
    facts: BTreeMap<String, Functions<'a>>,
    /// By the question, and then by the fact that is proposed, if any.
    doubts: BTreeMap<&'static str, BTreeMap<Option<String>, Functions<'a>>>,
    /// Whole `type` items.
    pub types: BTreeSet<String>,
}

impl<'a> Sheet<'a> {
    pub fn state(&mut self, function: &'a str, fact: impl Into<String>) {
        self.facts.entry(fact.into()).or_default().insert(function);
    }

    /// The function is skipped until the question is answered.
    pub fn doubt(&mut self, function: &'a str, question: &'static str, proposal: Option<&str>) {
        self.doubts.entry(question).or_default().entry(proposal.map(String::from)).or_default().insert(function);
    }

    pub fn facts(&self, context: &Context<'_>) -> Vec<String> {
        if context.wanted.is_empty() {
            return Vec::new();
        }
        let mut by_functions = BTreeMap::<_, Vec<_>>::new();
        self.facts.iter().for_each(|(fact, functions)| by_functions.entry(functions).or_default().push(fact.clone()));
        let everything = rules(&context.everything(), &["lent strings, handles;".into()]);
        let others = by_functions.iter().map(|(functions, facts)| rules(&context.patterns_for(functions), facts));
        vec![self.types.iter().cloned().collect(), [everything].into_iter().chain(others).collect()]
    }

    pub fn doubts(&self, context: &Context<'_>) -> Vec<String> {
        let answer = |(proposal, functions): (&Option<String>, &Functions<'_>)| {
            let proposal = proposal.iter().map(|fact| format!("// {fact}"));
            rules(
                &context.patterns_for(functions),
                &proposal.chain(["skip \"not yet answered\";".into()]).collect::<Vec<_>>(),
            )
        };
        let paragraph = |(text, answers): (&&str, &BTreeMap<_, _>)| {
            question(&format!("{text} Then remove the `skip`.")) + &answers.iter().map(answer).collect::<String>()
        };
        self.doubts.iter().map(paragraph).collect()
    }
}
