//! The private functions that a body calls.

use std::collections::HashSet;

use super::block::Block;
use super::body::Body;
use super::code::Step;
use super::ids::PrivateId;
use super::visit::Node;

impl Body {
    /// One for each call, in its callbacks too.
    pub fn private_calls(&self) -> impl Iterator<Item = PrivateId> {
        self.nodes()
            .filter_map(|node| if let Node::Step(Step::Private(call)) = node { Some(call.function) } else { None })
    }
}

impl Block {
    /// The nodes of a body, and of all the private functions that it can reach.
    pub fn nodes_reached<'b>(&'b self, body: &'b Body) -> impl Iterator<Item = Node<'b>> {
        let (mut work, mut seen) = (vec![body], HashSet::new());
        let bodies = std::iter::from_fn(move || {
            let body = work.pop()?;
            work.extend(body.private_calls().filter(|&id| seen.insert(id)).map(|id| &self.privates[id].body));
            Some(body)
        });
        bodies.flat_map(Body::nodes)
    }
}
