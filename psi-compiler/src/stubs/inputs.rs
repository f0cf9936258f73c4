//! The types of the values that PHP gives, as shown by how an impl uses them.

use std::collections::{HashMap, HashSet};

use super::outputs::Outputs;
use crate::ir::*;
use crate::syntax::TypeTest;

pub struct Inputs<'a> {
    body: &'a Body,
    outputs: Outputs<'a>,
    uses: HashMap<VariableId, Use<'a>>,
    tested: HashSet<VariableId>,
}

enum Use<'a> {
    Plain(&'static str),
    Case(&'a EnumRef),
    /// With the variables of its keys.
    Struct(&'a [VariableId]),
    /// With the variable of its element.
    List(VariableId),
    /// The same, with any keys.
    Entries(VariableId),
    /// With its [`Step::Invoke`].
    Callable(&'a Step),
}

impl<'a> Inputs<'a> {
    pub fn of(block: &'a Block, body: &'a Body) -> Self {
        let mut inputs =
            Inputs { body, outputs: Outputs::of(block, body), uses: HashMap::new(), tested: HashSet::new() };
        body.nodes().for_each(|node| inputs.visit(node));
        for callback in &body.callbacks {
            let invoke = callback.steps.iter().find(|step| matches!(step, Step::Invoke { .. }));
            inputs.uses.extend(callback.callable.zip(invoke.map(Use::Callable)));
        }
        inputs
    }

    /// The shape of an array, or the signature of a callable.
    pub fn argument(&self, index: usize) -> Option<String> {
        let id = VariableId::new(index);
        (!matches!(self.uses.get(&id)?, Use::Plain(_) | Use::Case(_))).then(|| self.describe(id))
    }

    fn describe(&self, variable: VariableId) -> String {
        match self
            .uses
            .get(&variable)
            .filter(|_| !self.tested.contains(&variable) || self.body.variables[variable].source != Source::Element)
        {
            None => "mixed".into(),
            Some(Use::Plain(name)) => (*name).into(),
            Some(Use::Case(of)) => format!("\\{}", of.name),
            Some(Use::List(element)) => format!("list<{}>", self.describe(*element)),
            Some(Use::Entries(element)) => format!("array<{}>", self.describe(*element)),
            Some(Use::Struct(keys)) => {
                // A missing field is zero, so every key is optional.
                let key = |&key: &VariableId| format!("{}?: {}", self.body.variables[key].name, self.describe(key));
                format!("array{{{}}}", keys.iter().map(key).collect::<Vec<_>>().join(", "))
            }
            Some(Use::Callable(Step::Invoke { arguments: Values { outs, steps }, spreads: false, result, .. })) => {
                let arguments: Vec<_> = outs.iter().map(|&out| self.outputs.describe(out, steps)).collect();
                format!("callable({}): {}", arguments.join(", "), self.describe(*result))
            }
            // One that spreads names as many arguments as it expects, which no signature can say.
            Some(Use::Callable(_)) => "callable".into(),
        }
    }

    fn visit(&mut self, node: Node<'a>) {
        let source = |array: &ArrayId| self.body.arrays[*array].variable;
        let (variable, usage) = match node {
            Node::Step(Step::Unpack { array, keys, .. }) => (source(array), Use::Struct(keys)),
            Node::Step(Step::Loop(Iteration::Elements { array, element, .. }, _)) => {
                (source(array), Use::List(*element))
            }
            Node::Step(Step::Pass(Pass { kind: PassKind::Foreach(array, [_, value]), .. })) => {
                (source(array), Use::Entries(*value))
            }
            Node::Step(invoke @ Step::Invoke { callable: Some(callable), .. }) => {
                // Two calls may give it different arguments.
                (
                    *callable,
                    if self.uses.contains_key(callable) { Use::Plain("callable") } else { Use::Callable(invoke) },
                )
            }
            Node::Step(Step::Store(_, Stored::Chars(text, _)))
            | Node::Expr(Expr {
                kind: ExprKind::Provide(_, Provision::Text(text) | Provision::Wide(text, _)), ..
            }) => (text.variable, Use::Plain(if text.nullable { "?string" } else { "string" })),
            Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(variable, _)), .. }) => {
                (*variable, Use::Plain("?object"))
            }
            Node::Expr(Expr { kind: ExprKind::Read(variable, read), .. }) if !self.uses.contains_key(variable) => {
                match read {
                    Read::Int => (*variable, Use::Plain("int")),
                    Read::Float | Read::LongDouble => (*variable, Use::Plain("float")),
                    Read::Case(of) => (*variable, Use::Case(of)),
                    Read::Descriptor => (*variable, Use::Plain("resource")),
                    Read::Bool => (*variable, Use::Plain("bool")),
                    Read::Length => (*variable, Use::Plain("string")),
                    // A value whose type the body asks about may have any.
                    Read::Is(test) if *test != TypeTest::Null => return self.tested.extend([*variable]),
                    Read::Count { .. }
                    | Read::Is(_)
                    | Read::Truth
                    | Read::IsSameString(_)
                    | Read::IsAssigned
                    | Read::IsPresent
                    | Read::IsInherited
                    | Read::Elements
                    | Read::Room
                    | Read::HasRoom(_)
                    | Read::Fits(_) => return,
                }
            }
            Node::Block(_) | Node::Step(_) | Node::Expr(_) => return,
        };
        self.uses.insert(variable, usage);
    }
}
