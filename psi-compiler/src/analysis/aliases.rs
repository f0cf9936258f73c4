//! Which variables may stand for the same PHP value, because one was assigned to another.

use crate::ir::*;

type Identity = (VariableId, String);

/// Each pair is a PHP local and a variable that it is given whole, wherever in the body that is.
pub struct Aliases<'a> {
    body: &'a Body,
    assignments: Vec<[Identity; 2]>,
}

impl<'a> Aliases<'a> {
    pub fn of(body: &'a Body) -> Self {
        let assigned = |step: &Step| {
            if let Step::Declare(local, Some(start)) = step {
                return vec![[*local, *start]];
            }
            let Step::Change { local, values, appends: false } = step else { return Vec::new() };
            let [only] = values.outs[..] else { return Vec::new() };
            written_to(only, &values.steps).map(|source| [*local, source]).collect()
        };
        let pairs = body.nodes().filter_map(Node::as_step).flat_map(assigned);
        Aliases { body, assignments: pairs.map(|pair| pair.map(|id| body.variables[id].identity())).collect() }
    }

    pub fn may_be_same(&self, one: VariableId, other: VariableId) -> bool {
        let sources = self.sources(one);
        self.sources(other).iter().any(|source| sources.contains(source))
    }

    /// Itself, and all that its value can come from.
    fn sources(&self, variable: VariableId) -> Vec<Identity> {
        let mut sources = vec![self.body.variables[variable].identity()];
        while let Some([_, source]) =
            self.assignments.iter().find(|[local, source]| sources.contains(local) && !sources.contains(source))
        {
            sources.push(source.clone());
        }
        sources
    }
}

/// The variables that some steps may write to a place as they are.
pub fn written_to(place: OutId, steps: &[Step]) -> impl Iterator<Item = VariableId> {
    Node::Block(steps).steps().filter_map(move |step| {
        let Step::Write(out, Output::Variable { variable, .. }) = step else { return None };
        (*out == place).then_some(*variable)
    })
}
