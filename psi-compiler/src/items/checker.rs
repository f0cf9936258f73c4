//! What is known of a unit while it is being checked.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use psi_clang::{Facts, Field, Kind, Layout, Record, Type, Value};

use super::type_pattern::TypePattern;
use crate::base::{Diagnostic, Sink, Sources, Span, error};
use crate::ir::{Block, ClassId, ExternId, Hint, PrivateId, Signature, Transfer, types};
use crate::syntax::{self, Name};

/// Why something could not be checked.
pub enum Stop {
    Error(Diagnostic),
    /// Its cause is reported elsewhere, or Clang has yet to answer a question.
    Silent,
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Stop {
        Stop::Error(diagnostic)
    }
}

pub type Checked<T> = Result<T, Stop>;

pub struct Outcome {
    pub block: Block,
    pub sink: Sink,
    /// Probes that Clang must answer before the rest of this outcome means anything.
    pub questions: BTreeSet<String>,
    /// The classes of other blocks that have turned out to be enums, by their names in lower case.
    pub foreign_enums: BTreeSet<String>,
}

/// How a private function is called.
#[derive(Clone)]
pub struct Private {
    pub id: PrivateId,
    /// With only PHP's parameters.
    pub signature: Signature,
    /// Each with its position among all.
    pub c_parameters: Vec<(usize, Name, Type)>,
    pub stores: Vec<StoredParameter>,
    /// Those of the `c_parameters` that it gives to a handle.
    pub adopts: Vec<usize>,
    /// Those of PHP's parameters that a statement of it, or of a function that it calls, takes or gives.
    pub transfers: Vec<(usize, Transfer)>,
}

/// `holder->field = value`, where both are among a private function's C parameters.
#[derive(Clone, Copy)]
pub struct StoredParameter {
    pub value: usize,
    pub holder: usize,
    pub target: Span,
}

/// A `type` item.
pub struct Conversion {
    pub c_type: TypePattern,
    pub hint: Hint,
    pub written: syntax::Conversion,
}

pub struct Check {
    /// Those of its parameters.
    pub types: Vec<TypePattern>,
    pub written: syntax::Check,
}

#[derive(Default)]
pub struct Conventions {
    pub conversions: Vec<Rc<Conversion>>,
    pub checks: Vec<Rc<Check>>,
    /// The C functions that a `free` passes its value to.
    pub freeing: HashSet<String>,
}

/// A part of a class or of the block whose declaration had an error, so that its uses raise no further ones.
#[derive(PartialEq, Eq, Hash)]
pub enum Broken {
    /// A slot, or C state.
    Member(String),
    /// An exception's.
    Property(String),
    Constructor(ClassId),
    /// Any of the class of this name.
    Method(String),
}

pub struct Items<'a> {
    pub facts: &'a Facts,
    pub sources: &'a Sources,
    pub block: Block,
    pub sink: Sink,
    pub conventions: Conventions,
    pub(super) poisoned: HashSet<String>,
    pub broken: HashSet<Broken>,
    /// `None` for one whose signature had an error.
    pub privates: HashMap<String, Option<Private>>,
    /// The names of the functions that scripts get, in lower case.
    pub(super) public_functions: HashSet<String>,
    /// The one that `self::` means.
    pub current_class: Option<ClassId>,
    pub foreign_enums: BTreeSet<String>,
    /// The methods and the hooked properties, which a body cannot use.
    pub for_scripts: HashSet<(ClassId, String)>,
    questions: BTreeSet<String>,
    pub(super) externs: HashMap<(String, String), ExternId>,
    /// The index of each PHP constant, by its key.
    pub(super) constants: HashMap<String, usize>,
    laid_out: RefCell<BTreeSet<String>>,
}

impl<'a> Items<'a> {
    /// `poisoned` has the names whose declarations had errors already.
    pub fn new(facts: &'a Facts, poisoned: HashSet<String>, sources: &'a Sources) -> Self {
        let (sink, privates, public_functions, questions, externs, constants, laid_out) = Default::default();
        let block = Block { records: facts.records.clone(), ..Block::default() };
        Items {
            facts,
            sources,
            poisoned,
            broken: HashSet::new(),
            block,
            sink,
            privates,
            public_functions,
            conventions: Conventions::default(),
            current_class: None,
            for_scripts: HashSet::new(),
            foreign_enums: BTreeSet::new(),
            questions,
            externs,
            constants,
            laid_out,
        }
    }

    pub fn finish(self) -> Outcome {
        let block = Block { laid_out: self.laid_out.into_inner(), ..self.block };
        Outcome { block, sink: self.sink, questions: self.questions, foreign_enums: self.foreign_enums }
    }

    pub fn report<T>(&mut self, checked: Checked<T>) -> Option<T> {
        match checked {
            Ok(value) => return Some(value),
            Err(Stop::Error(diagnostic)) => self.sink.errors.push(diagnostic),
            Err(Stop::Silent) => {}
        }
        None
    }

    /// An error about a name that is not known, unless its declaration was the mistake.
    pub fn unknown(&self, name: &str, diagnostic: impl FnOnce() -> Diagnostic) -> Stop {
        if self.poisoned.contains(name) { Stop::Silent } else { diagnostic().into() }
    }

    /// PHP's functions and classes ignore letter case.
    pub fn claim(&mut self, taken: &mut HashMap<String, Span>, kind: &str, name: &Name) -> Checked<()> {
        if taken.insert(name.text.to_lowercase(), name.span).is_some() {
            let twice = error(name.span, format!("the {kind} `{}` is defined twice", name.text));
            self.sink.errors.push(twice.help("rename one of them; PHP ignores letter case here"));
            return Err(Stop::Silent);
        }
        Ok(())
    }

    /// What Clang says of an expression or a type name.
    pub fn probe(&mut self, text: &str) -> Checked<Result<&'a Value, &'a String>> {
        self.facts.probes.get(text).map(Result::as_ref).ok_or_else(|| {
            self.questions.insert(text.into());
            Stop::Silent
        })
    }

    pub fn c_type(&mut self, name: &Name) -> Checked<Type> {
        let words = || name.text.split(' ').filter(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '_'));
        let is_value = |word: &str| {
            !self.facts.typedefs.contains_key(word)
                && (self.facts.values.contains_key(word) || self.facts.functions.contains_key(word))
        };
        let is_tagged = words().any(|word| ["struct", "union", "enum"].contains(&word));
        let names_value = !is_tagged && !name.text.contains('[') && words().any(is_value);
        match self.probe(&name.text)? {
            Ok(value) if !names_value => Ok(TypePattern::new(&name.text, value.ty.clone(), self.facts).ty),
            _ if words().any(|word| self.poisoned.contains(word) && !self.facts.names.contains_key(word)) => {
                Err(Stop::Silent)
            }
            _ => {
                let unknown = error(name.span, format!("`{}` is not a C type", self.sources.text(name.span)));
                let word = words().next_back().unwrap_or_default();
                if let Some(help) = self.instead_of_type(word)? {
                    return Err(unknown.help(help).into());
                }
                Err(unknown
                    .suggest(
                        word,
                        self.names_of(&[psi_clang::Category::Type]),
                        "`#include` the header that declares it",
                    )
                    .into())
            }
        }
    }

    /// For a word that is a type only in PHP, or only after `struct`.
    fn instead_of_type(&mut self, word: &str) -> Checked<Option<String>> {
        if word == "string" {
            return Ok(Some(
                "a PHP string comes from `format(\"{}\", x)` or `to_string(p)`, and goes in a `$variable`".into(),
            ));
        }
        if self.facts.names.get(word) == Some(&psi_clang::Category::Type) {
            return Ok(None);
        }
        let tagged = format!("struct {word}");
        let is_struct = self.probe(&tagged)?.is_ok_and(|value| types::layout(&value.ty, &self.facts.records).is_some());
        Ok(is_struct.then(|| format!("write `{tagged}`")))
    }

    pub fn names_of<'s>(&self, categories: &'s [psi_clang::Category]) -> impl Iterator<Item = &'a str> + use<'a, 's> {
        self.facts.names.iter().filter(|(_, category)| categories.contains(category)).map(|(name, _)| name.as_str())
    }

    pub fn record(&self, ty: &Type) -> Option<&'a Record> {
        let Kind::Record(key) = &ty.kind else { return None };
        self.laid_out.borrow_mut().insert(key.clone());
        self.facts.records.get(key)
    }

    pub fn fields(&self, ty: &Type) -> &'a [Field] {
        self.record(ty).map_or(&[], |record| &record.fields)
    }

    /// The array of no fixed length that a struct ends in, however deep.
    pub fn flexible_member(&self, ty: &Type) -> Option<&'a Field> {
        let last_fields = std::iter::successors(self.fields(ty).last(), |field| self.fields(&field.ty).last());
        last_fields.last().filter(|field| matches!(field.ty.kind, Kind::Array(_, None | Some(0))))
    }

    pub fn layout_of(&self, ty: &Type) -> Option<Layout> {
        self.record(ty);
        types::layout(ty, &self.facts.records)
    }

    pub fn layout(&self, ty: &Type, span: Span) -> Checked<Layout> {
        self.layout_of(ty).ok_or_else(|| {
            let unknown = error(span, format!("the size of `{ty}` is not known"));
            match ty.kind {
                Kind::Record(_) => {
                    unknown.help("C only declares it, so a pointer to it can be a handle, and nothing else")
                }
                _ => unknown.help("cast the pointer to the type that it really points to"),
            }
            .into()
        })
    }
}
