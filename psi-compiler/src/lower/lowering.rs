//! What is known while one body is lowered.

use std::rc::Rc;

use super::builder::Builder;
use super::names::{LetState, Names};
use super::state::{Inference, OrderedBody};
use crate::base::Span;
use crate::expand::Ordered;
use crate::ir::{ClassId, Region, Signature, Step};
use crate::items::{Checked, Conversion, Items};

pub struct Lowering<'l, 'a> {
    pub items: &'l mut Items<'a>,
    pub signature: Signature,
    /// The one that it is a member of.
    pub class: Option<ClassId>,
    pub written: &'l Ordered,
    pub ir: Builder,
    pub names: Names,
    pub stage: Stage,
    /// Each by-reference argument that is assigned, and the step that does so. `None` waits for a written `set`.
    pub sets: Vec<(usize, Option<Step>)>,
    /// The innermost body, if that is ordered.
    pub ordered: Option<OrderedBody>,
    pub inference: Inference,
    /// The `type` items whose text is being lowered.
    pub converting: Vec<Rc<Conversion>>,
    /// That of the impl's call, in a body without `do`. It comes after the `free`s are in place.
    pub waiting_check: Vec<Step>,
    /// Whether a part had an error, which is reported.
    pub has_failed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Before,
    After,
    Callback,
}

impl<'l, 'a> Lowering<'l, 'a> {
    pub fn new(items: &'l mut Items<'a>, signature: Signature, written: &'l Ordered) -> Self {
        let names = Names { lets: written.lets.iter().map(|_| LetState::Waiting).collect(), ..Names::default() };
        let (ir, stage, has_failed) = (Builder::new(), Stage::Before, written.has_errors);
        Lowering {
            items,
            signature,
            class: None,
            written,
            ir,
            names,
            stage,
            sets: Vec::new(),
            ordered: None,
            inference: Inference::default(),
            converting: Vec::new(),
            waiting_check: Vec::new(),
            has_failed,
        }
    }

    pub fn is_ordered(&self) -> bool {
        self.ordered.is_some()
    }

    /// Whether a local or a let hides what C has of this name.
    pub fn is_own_name(&self, name: &str) -> bool {
        self.names.has_local(name) || self.written.find_let(name).is_some()
    }

    /// Lowers a part that is no ordered body, though it may stand in one.
    pub fn unordered<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let ordered = self.ordered.take();
        let lowered = self.nested(lower);
        self.ordered = ordered;
        lowered
    }

    pub fn text(&self, span: Span) -> String {
        self.items.sources.text(span)
    }

    /// Lowers a part whose names, stage and region end with it.
    pub fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let scopes = self.names.scopes.len();
        let variables = self.names.variables.len();
        let (returned, stage, region) = (self.names.returned, self.stage, self.ir.region);
        let barrier = self.names.barrier;
        let lowered = lower(self);
        self.names.barrier = barrier;
        self.names.scopes.truncate(scopes);
        self.names.variables.truncate(variables);
        (self.names.returned, self.stage, self.ir.region) = (returned, stage, region);
        lowered
    }

    pub fn in_region<T>(&mut self, region: Region, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.nested(|this| {
            this.ir.region = region;
            lower(this)
        })
    }

    /// Reports an error, so that the other statements can be checked too.
    pub fn attempt<T>(&mut self, lower: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let lowered = self.nested(lower);
        self.has_failed |= lowered.is_err();
        self.items.report(lowered)
    }
}
