//! Which function is bound where, and under which name.

use std::collections::{BTreeSet, HashMap};

use psi_clang::{Function, glob_matches};

use super::names;
use super::said::Said;
use super::sorts::{Sorter, spelled};
use super::text::Written;
use super::writer::{Writer, by_hand};
use crate::base::{Span, error};
use crate::ir::ClassId;
use crate::items::{HOST, Items, TypePattern};
use crate::survey::{Entry, Fate};
use crate::syntax::{Bind, Fact, FactKind, Item, Name, Rules, Selected, Selector};

pub struct Bound {
    pub entry: Entry,
    /// The position of its class among the items.
    pub class: Option<usize>,
    pub docs: String,
    /// `None` if it is left out.
    pub text: Option<Written>,
}

/// Where a `bind` puts its functions.
#[derive(Clone, Copy)]
struct Target<'t> {
    bind: &'t Bind,
    /// With its position among the items.
    class: Option<(usize, &'t crate::syntax::Class)>,
}

/// Those of classes come first.
fn targets(tree: &[Item]) -> Vec<Target<'_>> {
    let classes = tree
        .iter()
        .enumerate()
        .filter_map(|(at, item)| if let Item::Class(class) = item { Some((at, class)) } else { None });
    let in_classes =
        classes.flat_map(|class| class.1.binds.iter().map(move |bind| Target { bind, class: Some(class) }));
    let others = tree
        .iter()
        .filter_map(|item| if let Item::Bind(bind) = item { Some(Target { bind, class: None }) } else { None });
    in_classes.chain(others).collect()
}

/// Each function that a `bind` matches, in the order of their declarations, with the first such pattern.
fn matches<'t, 'f>(
    tree: &'t [Item],
    facts: &'f psi_clang::Facts,
) -> Vec<(&'f str, &'f Function, Target<'t>, &'t Name)> {
    let targets = targets(tree);
    let patterns =
        || targets.iter().flat_map(|target| target.bind.patterns.iter().map(move |pattern| (*target, pattern)));
    let found = facts.functions.iter().filter_map(|(name, function)| {
        let (target, pattern) = patterns().find(|(_, pattern)| glob_matches(&pattern.text, name))?;
        Some((name.as_str(), function, target, pattern))
    });
    let mut found: Vec<_> = found.collect();
    found.sort_by_key(|(_, function, ..)| function.position);
    found
}

/// Those that the libraries must be asked for.
pub fn symbols(tree: &[Item], facts: &psi_clang::Facts) -> BTreeSet<String> {
    matches(tree, facts).into_iter().filter_map(|(_, function, ..)| function.symbol.clone()).collect()
}

/// `lacking` has the symbols that no linked library has.
pub fn bind(tree: &[Item], lacking: &BTreeSet<String>, items: &mut Items<'_>) -> Vec<Bound> {
    let patterns = check_rules(tree, items);
    let binder = Binder { tree, lacking, sorter: Sorter::new(tree, items), patterns };
    let mut taken = HashMap::new();
    let each = matches(tree, items.facts).into_iter().filter_map(|(c_name, function, target, pattern)| {
        let class = target.class.map(|(_, class)| items.own_class(&class.name.text).ok_or(())).transpose().ok()?;
        let name = match (class, target.bind.namespace.as_str()) {
            (Some(_), _) => names::method(&pattern.text, c_name).unwrap_or_default(),
            (None, "") => c_name.into(),
            (None, namespace) => format!("{namespace}\\{c_name}"),
        };
        let php_name = target.class.map_or(name.clone(), |(_, class)| format!("{}::{name}", class.name.text));
        let mut text = binder.write(c_name, function, target, class, [&name, &php_name], pattern.span);
        if text.is_ok() && *taken.entry(php_name.to_lowercase()).or_insert(c_name) != c_name {
            text = Err(Fate::Unbound(vec![by_hand("an earlier function has the same name to PHP")]));
        }
        let (fate, text) = match text {
            Ok(text) => (Fate::Bound(text.without_marks()), Some(text)),
            Err(fate) => (fate, None),
        };
        let (entry, docs) =
            (Entry { c_name: c_name.into(), php_name, fate }, function.summary.clone().unwrap_or_default());
        Some(Bound { entry, class: target.class.map(|(at, _)| at), docs, text })
    });
    each.collect()
}

/// Reports the patterns that match nothing, and finds the types that selectors name.
fn check_rules(tree: &[Item], items: &mut Items<'_>) -> HashMap<Span, TypePattern> {
    let rules = || tree.iter().filter_map(|item| if let Item::Rules(rules) = item { Some(rules) } else { None });
    let binds = targets(tree).into_iter().flat_map(|target| &target.bind.patterns);
    for pattern in binds.chain(rules().flat_map(|rules| &rules.patterns)) {
        let found = items.functions_matching(pattern);
        items.report(found);
    }
    rules().for_each(|rules| check_positions(rules, items));
    let selectors = rules().flat_map(|rules| &rules.facts).flat_map(Fact::all_selectors);
    let types = selectors.filter_map(|selector| {
        let Selector::Parameters { kind: Some(Selected::Type(written)), .. } = selector else { return None };
        let pattern = items.type_pattern(written);
        Some((written.span, items.report(pattern)?))
    });
    types.collect()
}

struct Binder<'b> {
    tree: &'b [Item],
    lacking: &'b BTreeSet<String>,
    sorter: Sorter<'b>,
    patterns: HashMap<Span, TypePattern>,
}

impl Binder<'_> {
    fn write(
        &self,
        c_name: &str,
        function: &Function,
        target: Target<'_>,
        class: Option<ClassId>,
        [name, php_name]: [&str; 2],
        span: Span,
    ) -> Result<Written, Fate> {
        let rules = self.tree.iter().filter_map(|item| if let Item::Rules(rules) = item { Some(rules) } else { None });
        let rules = rules.filter(|rules| rules.patterns.iter().any(|pattern| glob_matches(&pattern.text, c_name)));
        let facts: Vec<_> = rules.flat_map(|rules| &rules.facts).collect();
        let skip = facts
            .iter()
            .rev()
            .find_map(|fact| if let FactKind::Skip(reason) = &fact.kind { Some(reason) } else { None });
        let unbound = |problem: &str| Err(Fate::Unbound(vec![by_hand(problem)]));
        match skip {
            _ if self.sorter.items.conventions.freeing.contains(c_name) => return Err(Fate::Frees),
            _ if function.symbol.as_ref().is_some_and(|symbol| self.lacking.contains(symbol)) => {
                return Err(Fate::Lacking);
            }
            _ if self.is_written(name, target, class) => return Err(Fate::Replaced),
            Some(reason) => return Err(Fate::Skipped(reason.as_ref().map(|reason| reason.text.clone()))),
            _ if name.is_empty() => return unbound("its pattern leaves no name for a method"),
            _ if class.is_none() && HOST.has_function(name) => return unbound("PHP has a function of that name"),
            _ if function.never_returns => return unbound("it never returns"),
            None => {}
        }
        let said =
            Said { signature: &function.signature, facts: &facts, sorter: &self.sorter, patterns: &self.patterns };
        let mut writer = Writer::new(said, c_name, class, span);
        let gaps = writer.plan();
        if gaps.is_empty() { Ok(Written(writer.finish(&spelled(name), php_name))) } else { Err(Fate::Unbound(gaps)) }
    }

    fn is_written(&self, name: &str, target: Target<'_>, class: Option<ClassId>) -> bool {
        let is_it = |own: &Name| own.text.eq_ignore_ascii_case(name);
        let Some(((_, written), class)) = target.class.zip(class) else {
            return self.tree.iter().any(|item| matches!(item, Item::Impl(own) if is_it(&own.signature.name)));
        };
        written.methods.iter().any(|method| is_it(&method.signature.name))
            || self.sorter.items.block.classes[class].vector_methods.iter().any(|method| is_it(&method.name))
    }
}

/// A number in a fact is a position, however much `length 16` looks like a size.
fn check_positions(rules: &Rules, items: &mut Items<'_>) {
    let functions = rules.patterns.iter().flat_map(|pattern| items.functions_matching(pattern)).flatten();
    let Some(most) = functions.map(|(_, function)| function.signature.parameters.len()).max() else { return };
    for fact in &rules.facts {
        for selector in fact.all_selectors() {
            if let Selector::Position(position) = selector
                && *position > most
            {
                let beyond = error(fact.span, format!("no function of these rules has a parameter {position}"));
                items.sink.errors.push(beyond.help("a number selects a parameter by its position, from 1"));
            }
        }
    }
}
