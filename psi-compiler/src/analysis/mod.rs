//! What makes a body safe and fast: facts about the IR, the errors that they show, and the steps that they call for.
//!
//! `passes` has the order of those that change a body. The others answer their questions, apart from `privates` and
//! `uses`, which answer the emitter's about a whole block.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod aliases;
mod borrows;
mod calls;
mod claims;
mod conversions;
mod effects;
mod escapes;
mod handles;
mod hollow;
mod lengths;
mod liveness;
mod orphans;
mod pairs;
mod passes;
mod peepholes;
mod plain;
mod privates;
mod regions;
mod rehearsal;
mod reservations;
mod scratch;
mod search;
mod shared;
mod slices;
mod targets;
#[cfg(test)]
mod tests;
mod uses;

pub use effects::Effects;
pub use passes::analyse;
pub use privates::CallGraph;
pub use regions::Caller;
pub use uses::Uses;
