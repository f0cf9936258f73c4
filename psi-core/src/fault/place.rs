//! What an error message blames.

use std::fmt;

use super::throw::{self, Message, Outcome, Thrown};
use crate::zend::api;

/// It is all constants but for the list indexes, so it costs nothing until something is thrown.
#[derive(Clone, Copy)]
pub struct Place {
    /// Counted from 1, or 0 for none.
    pub(crate) argument: u32,
    /// What follows the argument's name. Each `[]` stands for the index of an enclosing list.
    subject: &'static str,
    /// The four innermost of those indexes, the innermost in the lowest bits.
    indexes: u128,
}

impl Place {
    /// The index of an element whose key is no small number.
    pub(crate) const NAMED_KEY: u32 = u32::MAX;

    pub const THIS: Place = Place::named("$this");
    pub const OWNER: Place = Place::named("the callback's owner");

    #[inline(always)]
    pub const fn new(argument: u32, subject: &'static str) -> Place {
        Place { argument, subject, indexes: 0 }
    }

    #[inline(always)]
    pub(crate) const fn argument(index: usize) -> Place {
        Place::new(index as u32 + 1, "")
    }

    #[inline(always)]
    pub(crate) const fn named(subject: &'static str) -> Place {
        Place::new(0, subject)
    }

    #[inline(always)]
    pub(crate) fn key(self, subject: &'static str) -> Place {
        Place { subject, ..self }
    }

    #[inline(always)]
    pub(crate) fn element(self, subject: &'static str, index: usize) -> Place {
        Place { subject, indexes: self.indexes << 32 | index as u128, ..self }
    }

    /// The subject of this one's elements, for lists whose depth only the run time knows.
    pub(crate) fn element_subject(self) -> &'static str {
        const NESTED: &str = "at [][][][]";
        &NESTED[..(self.subject.len().max("at ".len()) + "[]".len()).min(NESTED.len())]
    }

    #[inline(always)]
    pub(crate) fn throw(self, class: &str, complaint: fmt::Arguments<'_>) -> Thrown {
        throw::rarely(move || match self.argument {
            0 => throw::from_function(class, format_args!("{self}{complaint}")),
            argument => throw::about_argument(class, argument, format_args!("{self}{complaint}")),
        })
    }

    pub(crate) fn deprecate_null(self, ty: &str) -> Outcome {
        let message = match self.argument {
            0 => Message::new(format_args!("Passing null for {self}of type {ty} is deprecated")),
            argument => {
                Message::new(format_args!("Passing null to parameter #{argument} {self}of type {ty} is deprecated"))
            }
        };
        // SAFETY: the message ends in a NUL.
        unsafe { api::psi_deprecate(message.as_ptr()) };
        throw::check()
    }
}

/// The subject and a space, or nothing.
impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut depth = self.subject.matches("[]").count() as u32;
        for part in self.subject.split("[]").filter(|_| !self.subject.is_empty()) {
            formatter.write_str(part)?;
            match depth.checked_sub(1).map(|outer| self.indexes.checked_shr(32 * outer)) {
                Some(Some(index)) if index as u32 == Place::NAMED_KEY => formatter.write_str("[…]")?,
                Some(Some(index)) => write!(formatter, "[{}]", index as u32)?,
                Some(None) => formatter.write_str("[]")?,
                None => formatter.write_str(" ")?,
            }
            depth = depth.saturating_sub(1);
        }
        Ok(())
    }
}
