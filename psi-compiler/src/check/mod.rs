//! From syntax trees and C's facts to the checked model.

mod call;
mod callback;
mod class;
mod constant;
mod context;
mod convert;
mod expr;
mod externs;
mod fill;
mod handle;
mod import;
mod lets;
mod names;
mod output;
mod output_array;
mod pointer;
mod scratch;
mod signature;
mod statements;
mod text;
mod usage;
mod value;

use std::collections::{BTreeSet, HashMap, HashSet};

use psi_clang::{Facts, Kind, Layout, Record, Type, Value};

use crate::base::{Diagnostic, Sink, Sources, Span, error};
use crate::model::{Block, ExternId, Signature};
use crate::syntax::{self, Item, Name};

/// Why something could not be checked.
enum Stop {
    Error(Diagnostic),
    /// Its cause is reported elsewhere, or Clang has yet to answer a question.
    Silent,
}

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Stop {
        Stop::Error(diagnostic)
    }
}

type Checked<T> = Result<T, Stop>;

pub struct Outcome {
    pub block: Block,
    pub sink: Sink,
    /// Probes that Clang must answer before the rest of this outcome means anything.
    pub questions: BTreeSet<String>,
}

/// `poisoned` has the names whose declarations had errors already.
pub fn check(items: &[Item], facts: &Facts, poisoned: &HashSet<String>, sources: &Sources) -> Outcome {
    let mut checker = Checker::new(facts, poisoned, sources);
    checker.declare_classes(items);
    checker.declare_constants(items);
    let mut functions = HashMap::new();
    for item in items {
        match item {
            Item::Impl(definition) => {
                let name = &definition.signature.name;
                let checked = checker.claim(&mut functions, "function", name).and(checker.function(definition, None));
                let function = checker.report(checked);
                checker.block.functions.extend(function);
            }
            Item::Class(class) => checker.methods(class),
            Item::Startup(call) | Item::Shutdown(call) => {
                let hook = checker.hook(call);
                let hook = checker.report(hook);
                let Block { startup, shutdown, .. } = &mut checker.block;
                if matches!(item, Item::Startup(_)) { startup } else { shutdown }.extend(hook);
            }
            Item::Use(imports) => imports.iter().for_each(|import| checker.import(import)),
            Item::Library(_) | Item::Constant(_) | Item::Pattern(_) | Item::Exception(_) => {}
        }
    }
    checker.block.records = facts.records.clone();
    Outcome { block: checker.block, sink: checker.sink, questions: checker.questions }
}

/// Checks the signature of a `#[psi_impl]`. Its defaults may need Clang too.
pub fn check_signature(
    signature: &syntax::Signature,
    facts: &Facts,
    sources: &Sources,
) -> (Option<Signature>, Outcome) {
    let poisoned = HashSet::new();
    let mut checker = Checker::new(facts, &poisoned, sources);
    let checked = checker.signature(signature, None);
    let signature = checker.report(checked);
    (signature, Outcome { block: checker.block, sink: checker.sink, questions: checker.questions })
}

struct Checker<'a> {
    facts: &'a Facts,
    sources: &'a Sources,
    poisoned: HashSet<String>,
    block: Block,
    sink: Sink,
    questions: BTreeSet<String>,
    externs: HashMap<String, ExternId>,
    /// The index of each PHP constant, by its key.
    constants: HashMap<String, usize>,
}

impl<'a> Checker<'a> {
    fn new(facts: &'a Facts, poisoned: &HashSet<String>, sources: &'a Sources) -> Self {
        let (block, sink, questions, externs, constants) = Default::default();
        Checker { facts, sources, poisoned: poisoned.clone(), block, sink, questions, externs, constants }
    }

    fn report<T>(&mut self, checked: Checked<T>) -> Option<T> {
        match checked {
            Ok(value) => return Some(value),
            Err(Stop::Error(diagnostic)) => self.sink.errors.push(diagnostic),
            Err(Stop::Silent) => {}
        }
        None
    }

    /// An error about a name that is not known, unless its declaration was the mistake.
    fn unknown(&self, name: &str, diagnostic: impl FnOnce() -> Diagnostic) -> Stop {
        if self.poisoned.contains(name) { Stop::Silent } else { diagnostic().into() }
    }

    /// PHP's functions and classes ignore letter case.
    fn claim(&mut self, taken: &mut HashMap<String, Span>, kind: &str, name: &Name) -> Checked<()> {
        if taken.insert(name.text.to_lowercase(), name.span).is_some() {
            let twice = error(name.span, format!("the {kind} `{}` is defined twice", name.text));
            self.sink.errors.push(twice.help("rename one of them; PHP ignores letter case here"));
            return Err(Stop::Silent);
        }
        Ok(())
    }

    /// What Clang says of an expression or a type name.
    fn probe(&mut self, text: &str) -> Checked<Result<&'a Value, &'a String>> {
        self.facts.probes.get(text).map(Result::as_ref).ok_or_else(|| {
            self.questions.insert(text.into());
            Stop::Silent
        })
    }

    fn c_type(&mut self, name: &Name) -> Checked<Type> {
        let words = || name.text.split(' ').filter(|word| word.starts_with(|c: char| c.is_alphabetic() || c == '_'));
        let is_value = |word: &str| self.facts.values.contains_key(word) || self.facts.functions.contains_key(word);
        let is_tagged = words().any(|word| ["struct", "union", "enum"].contains(&word));
        let names_value = !is_tagged && !name.text.contains('[') && words().any(is_value);
        match self.probe(&name.text)? {
            Ok(value) if !names_value => Ok(value.ty.clone()),
            _ if words().any(|word| self.poisoned.contains(word) && !self.facts.names.contains_key(word)) => {
                Err(Stop::Silent)
            }
            _ => {
                let unknown = error(name.span, format!("`{}` is not a C type", self.sources.text(name.span)));
                let word = words().next_back().unwrap_or_default();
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

    fn names_of<'s>(&self, categories: &'s [psi_clang::Category]) -> impl Iterator<Item = &'a str> + use<'a, 's> {
        self.facts.names.iter().filter(|(_, category)| categories.contains(category)).map(|(name, _)| name.as_str())
    }

    fn record(&self, ty: &Type) -> Option<&'a Record> {
        if let Kind::Record(key) = &ty.kind { self.facts.records.get(key) } else { None }
    }

    fn layout_of(&self, ty: &Type) -> Option<Layout> {
        crate::model::types::layout(ty, &self.facts.records)
    }

    fn layout(&self, ty: &Type, span: Span) -> Checked<Layout> {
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
