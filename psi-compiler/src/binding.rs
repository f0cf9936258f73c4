//! Adds what `bind` writes to a block's items, and tells its errors from those in the user's own text.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::base::{Diagnostic, Origin, Sink, Sources, TokenId};
use crate::c::C;
use crate::check;
use crate::expand::rules::{self, Bound};
use crate::ir::{Body, Function};
use crate::items::Items;
use crate::survey::{Entry, Fate};
use crate::syntax::{Item, parse};

const MISFIT: &str = "its parent class has another method of that name";

#[derive(Default)]
pub struct Binding {
    pub entries: Vec<Entry>,
    /// The C types that the new impls spell out.
    pub type_names: Vec<String>,
    /// The tokens of each impl, and its C function.
    functions: Vec<(Range<TokenId>, String)>,
}

pub fn has_rules(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Class(class) => !class.binds.is_empty(),
        _ => matches!(item, Item::Rules(_) | Item::Bind(_)),
    })
}

/// Fails with the questions that Clang must answer first.
pub fn write(
    tree: &[Item],
    c: &C,
    lacking: &BTreeSet<String>,
    sources: &Sources,
    sink: &mut Sink,
) -> Result<Vec<Bound>, Vec<String>> {
    let mut items = declared(tree, c, sources);
    let bound = rules::bind(tree, lacking, &mut items);
    let outcome = items.finish();
    if !outcome.questions.is_empty() {
        return Err(outcome.questions.into_iter().collect());
    }
    sink.append(outcome.sink);
    Ok(bound)
}

fn declared<'a>(tree: &[Item], c: &'a C, sources: &'a Sources) -> Items<'a> {
    let mut items = Items::new(&c.facts, c.poisoned.clone(), sources);
    check::declare(tree, &mut items);
    // The whole check reports these again.
    items.sink = Sink::default();
    items
}

impl Binding {
    pub fn add(all: Vec<Bound>, tree: &mut Vec<Item>, c: &C, sources: &mut Sources, sink: &mut Sink) -> Binding {
        let mut binding = Binding::default();
        for Bound { mut entry, class, docs, text } in all {
            let tokens = sources.add(text.map(|text| text.tokens(sources)).unwrap_or_default());
            let ids: Vec<_> = (tokens.start.index()..tokens.end.index()).map(TokenId::new).collect();
            let parsed = (!ids.is_empty()).then(|| parse::parse_impl(&ids, sources, &c.facts.names, sink)).flatten();
            if let Fate::Bound(code) = &mut entry.fate {
                code.insert_str(0, &doc_comment(&docs));
            }
            if let Some((mut definition, type_names)) = parsed {
                definition.signature.docs = docs;
                match class.map(|at| &mut tree[at]) {
                    Some(Item::Class(class)) => class.methods.push(definition),
                    _ => tree.push(Item::Impl(definition)),
                }
                binding.type_names.extend(type_names);
            }
            binding.functions.push((tokens, entry.c_name.clone()));
            binding.entries.push(entry);
        }
        binding.leave_out_misfits(tree, c, sources);
        binding
    }

    /// Takes back each bound method that cannot override the one which its class inherits, be that written or bound.
    fn leave_out_misfits(&mut self, tree: &mut [Item], c: &C, sources: &Sources) {
        let mut items = declared(tree, c, sources);
        let classes = tree.iter_mut().filter_map(|item| {
            let Item::Class(class) = item else { return None };
            Some((items.own_class(&class.name.text)?, class))
        });
        let mut classes: Vec<_> = classes.collect();
        classes.sort_by_key(|&(id, _)| items.block.ancestry(id).count());
        for (id, class) in classes {
            items.current_class = Some(id);
            class.methods.retain(|method| {
                let Ok(signature) = items.signature(&method.signature, Some(id)) else { return true };
                let bound = self.functions.iter().position(|(tokens, _)| tokens.contains(&signature.name.span.first));
                let misfit = bound.filter(|_| items.check_against_ancestors(&signature, id).is_err());
                match misfit {
                    Some(at) => self.entries[at].fate = Fate::Unbound(vec![rules::by_hand(MISFIT)]),
                    None => items.block.classes[id].methods.push(Function { signature, body: Body::default() }),
                }
                misfit.is_none()
            });
        }
    }

    /// Names the function in each error of a bound one. A rule that fails alike in many has one error.
    pub fn explain(&self, errors: &mut Vec<Diagnostic>, sources: &Sources) {
        let mut alike: HashMap<_, Vec<&str>> = HashMap::new();
        let function_of =
            |error: &Diagnostic| self.functions.iter().find(|(tokens, _)| tokens.contains(&error.span.first));
        let key = |error: &Diagnostic| {
            let place = match &sources[error.span.first].origin {
                Origin::Inline(first, _) => format!("{first:?}"),
                Origin::File(file, range) => format!("{file:?}{range:?}"),
            };
            (place, error.message.clone())
        };
        errors.retain(|error| {
            let Some((_, function)) = function_of(error) else { return true };
            let functions = alike.entry(key(error)).or_default();
            functions.push(function);
            functions.len() == 1
        });
        for error in errors.iter_mut().filter(|error| function_of(error).is_some()) {
            let mut functions = alike[&key(error)].clone();
            functions.dedup();
            let others =
                if functions.len() > 1 { format!(", and for {} more", functions.len() - 1) } else { String::new() };
            error.notes.insert(0, format!("note: in the impl that `bind` writes for `{}`{others}", functions[0]));
        }
    }
}

/// A header's words stay words: a backslash at the end would join the next line to the comment.
fn doc_comment(docs: &str) -> String {
    let words: Vec<_> =
        docs.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { String::new() } else { format!("/// {}\n", words.join(" ").trim_end_matches(['\\', ' '])) }
}
