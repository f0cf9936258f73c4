//! One impl in the making.

use psi_clang::Type;

use super::names;
use super::said::{Place, Said, is_named};
use super::sorts::{Sort, Sorter};
use super::text::{mark, quoted};
use crate::base::Span;
use crate::ir::ClassId;
use crate::survey::{Gap, Remedy};
use crate::syntax::FactKind;

pub struct Writer<'w> {
    pub said: Said<'w>,
    pub c_name: &'w str,
    pub class: Option<ClassId>,
    /// The pattern that matched, which is to blame where no rule is.
    pub span: Span,
    /// The position of `$this`.
    pub this: Option<usize>,
    pub names: Vec<String>,
    /// One for each of C's parameters.
    pub passed: Vec<Passed>,
    /// The statements that prepare what C reads.
    pub inputs: Vec<String>,
    /// Those that prepare what C writes, and clean it up.
    pub outputs: Vec<String>,
    /// The `take`s and `give`s after the call.
    pub transfers: Vec<String>,
    /// Those that count references. They call C, which raises a callback's failure, so they follow the `transfers`.
    pub retains: Vec<String>,
    pub values: Vec<Value>,
    /// Whether the result's local is among the `outputs`.
    pub has_declared_result: bool,
}

#[derive(Clone, Default)]
pub struct Passed {
    /// That of PHP's parameter, if there is one.
    pub hint: Option<String>,
    pub default: Option<&'static str>,
    /// What C gets.
    pub argument: String,
    /// What its name means in a rule, if that is not the argument.
    pub meaning: Option<String>,
}

/// One that PHP gets.
pub struct Value {
    pub key: String,
    pub hint: String,
    pub result: String,
}

pub type Planned<T = ()> = Result<T, Gap>;

pub fn facts(problem: impl Into<String>, line: impl Into<String>) -> Gap {
    Gap { problem: problem.into(), remedy: Remedy::Facts(line.into()) }
}

pub fn by_hand(problem: impl Into<String>) -> Gap {
    Gap { problem: problem.into(), remedy: Remedy::Impl }
}

pub fn needs_class(pointer: &Type) -> Gap {
    let c_type = pointer.spelling.replace("const ", "");
    Gap {
        problem: format!("`{c_type}` has no class"),
        remedy: Remedy::Item(format!("class NAME for {c_type} {{ free FUNCTION; }}")),
    }
}

impl<'w> Writer<'w> {
    pub fn new(said: Said<'w>, c_name: &'w str, class: Option<ClassId>, span: Span) -> Self {
        let is_this = |&index: &usize| {
            let is_own = class.is_some_and(|class| said.sorter.wraps(class, said.ty(Place::Parameter(index))));
            is_own
                && !said.role(index).is_some_and(|fact| matches!(fact.kind, FactKind::Fixed(_) | FactKind::Out { .. }))
        };
        let names = names::parameters(said.signature);
        let (this, passed) = ((0..names.len()).find(is_this), vec![Passed::default(); names.len()]);
        let (inputs, outputs, transfers, retains, values, has_declared_result) = Default::default();
        Writer {
            said,
            c_name,
            class,
            span,
            this,
            names,
            passed,
            inputs,
            outputs,
            transfers,
            retains,
            values,
            has_declared_result,
        }
    }

    pub fn sorter(&self) -> &'w Sorter<'w> {
        self.said.sorter
    }

    pub fn sort(&self, ty: &Type) -> Sort {
        self.sorter().sort(ty, self.class)
    }

    pub fn variable(&self, index: usize) -> String {
        format!("${}", if self.this == Some(index) { "this" } else { &self.names[index] })
    }

    pub fn local(&self, place: Place) -> String {
        let facts = self.sorter().items.facts;
        match place {
            Place::Parameter(index) => names::local(&self.names[index], &self.names, facts),
            Place::Result if facts.names.contains_key("result") => "psi_result".into(),
            Place::Result => "result".into(),
        }
    }

    /// How a rule can select just this place.
    pub fn selector(&self, place: Place) -> String {
        let Place::Parameter(index) = place else { return "result".into() };
        self.said.signature.parameters[index].selector(index)
    }

    /// The handles that a script passes, and that stay open.
    pub fn handle_arguments(&self) -> Vec<usize> {
        let is_handle = |&index: &usize| {
            let stays = |kind: &FactKind| matches!(kind, FactKind::Lent | FactKind::Kept);
            matches!(self.sort(self.said.ty(Place::Parameter(index))), Sort::Handle(_))
                && self.said.role(index).is_some_and(|fact| stays(&fact.kind))
        };
        (0..self.names.len()).filter(is_handle).collect()
    }

    /// A rule's expression, over this function's parameters.
    pub fn over_parameters(&self, span: Span) -> String {
        let meaning = |name: &str| {
            let mut parameters = self.said.signature.parameters.iter().enumerate();
            let Passed { argument, meaning, .. } =
                &self.passed[parameters.position(|(index, own)| is_named(name, own, index))?];
            let meaning = meaning.as_ref().unwrap_or(argument);
            let is_atom = !meaning.contains([' ', '&']);
            Some(if is_atom { meaning.clone() } else { format!("({meaning})") }).filter(|_| !meaning.is_empty())
        };
        quoted(span, self.sorter().items.sources, meaning) + &mark(self.span)
    }

    /// The expression or the statement of a rule, for this `value`.
    pub fn over_value(&self, span: Span, value: &str) -> String {
        quoted(span, self.sorter().items.sources, |name| (name == "value").then(|| value.into())) + &mark(self.span)
    }

    /// Whether a check follows the call, and whether that has the result.
    pub fn check(&self) -> (bool, bool) {
        let Some((_, sources)) = self.sorter().items.check_for(self.c_name) else { return (false, false) };
        let has_result = sources.contains(&None);
        // Only a check that has the result can tell whether the handle is still there.
        let is_gone = |&index: &usize| matches!(self.said.role(index).map(|fact| &fact.kind), Some(FactKind::Taken { always }) if *always || !has_result);
        let runs = !sources.iter().flatten().any(is_gone);
        (runs, runs && has_result)
    }

    /// `name` is the function's or the method's.
    pub fn finish(self, name: &str, whole_name: &str) -> String {
        let (here, result) = (mark(self.span), self.local(Place::Result));
        let requirements = self.said.requirements().map(|(condition, span)| {
            let message = format!(
                "{whole_name}(): The arguments must satisfy {}",
                self.sorter().items.sources.text(condition.span)
            );
            let message = psi_clang::literal::quote(message.as_bytes());
            format!("{}if (!({})) throw ValueError({message});", mark(span), self.over_parameters(condition.span))
        });
        let mut statements = [self.inputs.clone(), requirements.collect(), self.outputs.clone()].concat();

        let arguments: Vec<_> = self.passed.iter().map(|passed| passed.argument.as_str()).collect();
        let mut call = format!("{}({}{here})", self.c_name, arguments.join(", "));
        if !self.check().0 && self.sorter().items.check_for(self.c_name).is_some() {
            call = format!("unchecked({call})");
        }
        let (hint, value) = match &self.values[..] {
            [] => ("void".into(), None),
            [only] => (only.hint.clone(), Some(only.result.clone())),
            several => {
                let entries: Vec<_> =
                    several.iter().map(|value| format!("\"{}\" => {}", value.key, value.result)).collect();
                ("array".into(), Some(format!("[{}]", entries.join(", "))))
            }
        };
        let is_used = self.is_returned(Place::Result) || !self.said.counted(Place::Result).is_empty();
        let after_call = [self.transfers.clone(), self.retains.clone()].concat();
        if value.as_ref() == Some(&result) && !self.has_declared_result && after_call.is_empty() {
            statements.push(format!("return {call};"));
        } else {
            statements.push(match (self.has_declared_result, is_used) {
                (true, _) => format!("{result} = {call};"),
                (false, true) => format!("let {result} = {call};"),
                (false, false) => format!("{call};"),
            });
            statements.extend(after_call);
            statements.extend(value.map(|value| format!("return {value};")));
        }
        let modifier = if self.class.is_some() && self.this.is_none() { "static " } else { "" };
        let body: String = statements.iter().map(|statement| format!("    {here}{statement}\n")).collect();
        format!("{here}{modifier}function {name}({}): {hint} do {{\n{body}{here}}}", self.parameters())
    }

    fn parameters(&self) -> String {
        let (mut list, mut may_be_optional) = (Vec::new(), true);
        for (index, Passed { hint, default, .. }) in self.passed.iter().enumerate().rev() {
            let Some(hint) = hint.as_ref().filter(|_| self.this != Some(index)) else { continue };
            may_be_optional &= default.is_some();
            let default = default.filter(|_| may_be_optional).map(|default| format!(" = {default}"));
            list.insert(0, format!("{hint} {}{}", self.variable(index), default.unwrap_or_default()));
        }
        list.join(", ")
    }
}
