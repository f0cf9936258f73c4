//! Very long conversions, as many small functions: LLVM's time grows much faster than a function's size.

use proc_macro2::TokenStream;
use quote::quote;

use super::printer::Printer;
use crate::analysis::Effects;
use crate::ir::{Iteration, Node, Output, Step};

/// The IR nodes in one function, which are about 16 fields' worth.
const ROOM: usize = 128;

fn size(steps: &[Step]) -> usize {
    Node::Block(steps).descendants().count()
}

/// Whether later steps may use a name that it gives.
fn defines(step: &Step) -> bool {
    matches!(
        step,
        Step::Let(..)
            | Step::Open(..)
            | Step::Unpack { .. }
            | Step::Append { .. }
            | Step::Write(_, Output::Fields(_) | Output::List(_))
    )
}

fn only_converts(step: &Step) -> bool {
    defines(step)
        || matches!(
            step,
            Step::Store(..)
                | Step::Write(..)
                | Step::If { .. }
                | Step::Block(_)
                | Step::Follow { .. }
                | Step::Loop(Iteration::Elements { .. } | Iteration::Items(..), _)
        )
}

impl Printer<'_> {
    /// A function for some of the first steps, and their number, if that is worth it.
    pub fn outlined(self, steps: &[Step]) -> Option<(TokenStream, usize)> {
        let (mut total, mut count) = (0, 0);
        while total < ROOM && steps.get(count).is_some_and(|step| self.can_outline(step)) {
            (total, count) = (total + size(&steps[count..=count]), count + 1);
        }
        // The steps come back here one by one, and only what is within them is divided further.
        (total >= ROOM / 2).then(|| {
            let code = steps[..count].iter().map(|step| self.throwing_at_null().step(step, &[]));
            (quote!(outlined(|| { #(#code)* Ok(()) })?;), count)
        })
    }

    fn can_outline(self, step: &Step) -> bool {
        !defines(step)
            && Node::Step(step).steps().all(only_converts)
            && !(self.catches_null && Effects::of(Node::Step(step), self.body).contains(Effects::MEETS_NULL))
    }
}
