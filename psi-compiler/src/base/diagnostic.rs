//! Errors and warnings, and the sink that all stages share.

use super::source::Span;
use super::suggest::nearest;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    /// Whole lines, such as `help: …`.
    pub notes: Vec<String>,
}

pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic { span, message: message.into(), notes: Vec::new() }
}

impl Diagnostic {
    pub fn note(mut self, note: impl AsRef<str>) -> Self {
        self.notes.push(format!("note: {}", note.as_ref()));
        self
    }

    pub fn help(mut self, help: impl AsRef<str>) -> Self {
        self.notes.push(format!("help: {}", help.as_ref()));
        self
    }

    /// Suggests the candidate nearest to `name`, or else gives the other help.
    pub fn suggest<S: AsRef<str>>(
        self,
        name: &str,
        candidates: impl IntoIterator<Item = S>,
        otherwise: impl AsRef<str>,
    ) -> Self {
        match nearest(name, candidates) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self.help(otherwise),
        }
    }
}

/// What a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    FlexibleArray,
    HeaderWins,
    HiddenArgument,
    LeftOut,
    MissingLibrary,
    NameOfPhp,
    WideString,
}

impl Topic {
    pub fn name(self) -> &'static str {
        match self {
            Topic::FlexibleArray => "of_a_flexible_array",
            Topic::HeaderWins => "that_the_header_wins",
            Topic::HiddenArgument => "of_a_hidden_argument",
            Topic::LeftOut => "that_a_function_is_left_out",
            Topic::MissingLibrary => "of_a_missing_library",
            Topic::NameOfPhp => "of_a_name_that_php_knows",
            Topic::WideString => "of_a_wide_string",
        }
    }
}

#[derive(Default)]
pub struct Sink {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<(Topic, Diagnostic)>,
}

impl Sink {
    pub fn warn(&mut self, topic: Topic, warning: Diagnostic) {
        self.warnings.push((topic, warning));
    }

    pub fn append(&mut self, other: Sink) {
        self.errors.extend(other.errors);
        self.warnings.extend(other.warnings);
    }
}
