//! The types of the values that PHP gives, as shown by how an impl uses them.

use std::collections::HashMap;

use super::outputs;
use crate::ir::*;

pub struct Inputs<'a> {
    body: &'a Body,
    uses: HashMap<VariableId, Use<'a>>,
}

enum Use<'a> {
    Plain(&'static str),
    /// With the variables of its keys.
    Struct(&'a [VariableId]),
    /// With the variable of its element.
    List(VariableId),
    /// With its [`Step::Invoke`].
    Callable(&'a Step),
}

impl<'a> Inputs<'a> {
    pub fn of(body: &'a Body) -> Self {
        let mut inputs = Inputs { body, uses: HashMap::new() };
        body.nodes().for_each(|node| inputs.visit(node));
        for callback in &body.callbacks {
            let invoke = callback.steps.iter().find(|step| matches!(step, Step::Invoke { .. }));
            inputs.uses.extend(invoke.map(|invoke| (callback.callable, Use::Callable(invoke))));
        }
        inputs
    }

    /// The shape of an array, or the signature of a callable.
    pub fn argument(&self, index: usize) -> Option<String> {
        let id = VariableId::new(index);
        (!matches!(self.uses.get(&id)?, Use::Plain(_))).then(|| self.describe(id))
    }

    fn describe(&self, variable: VariableId) -> String {
        match self.uses.get(&variable) {
            None => "mixed".into(),
            Some(Use::Plain(name)) => (*name).into(),
            Some(Use::List(element)) => format!("list<{}>", self.describe(*element)),
            Some(Use::Struct(keys)) => {
                // A missing field is zero, so every key is optional.
                let key = |&key: &VariableId| format!("{}?: {}", self.body.variables[key].name, self.describe(key));
                format!("array{{{}}}", keys.iter().map(key).collect::<Vec<_>>().join(", "))
            }
            Some(Use::Callable(Step::Invoke { outs, arguments, spreads: false, result })) => {
                let arguments: Vec<_> = outs.iter().map(|&out| outputs::describe(out, arguments, self.body)).collect();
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
            Node::Step(Step::Store(_, Stored::Chars(text, _)))
            | Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Text(text)), .. }) => {
                (text.variable, Use::Plain(if text.nullable { "?string" } else { "string" }))
            }
            Node::Expr(Expr { kind: ExprKind::Provide(_, Provision::Handle(variable, _)), .. }) => {
                (*variable, Use::Plain("?object"))
            }
            Node::Expr(Expr { kind: ExprKind::Read(variable, read), .. }) if !self.uses.contains_key(variable) => {
                match read {
                    Read::Int => (*variable, Use::Plain("int")),
                    Read::Float | Read::LongDouble => (*variable, Use::Plain("float")),
                    Read::Bool => (*variable, Use::Plain("bool")),
                    Read::Length => (*variable, Use::Plain("string")),
                    Read::Count { .. } | Read::Is(_) | Read::IsPresent | Read::Fits(_) => return,
                }
            }
            Node::Block(_) | Node::Step(_) | Node::Expr(_) => return,
        };
        self.uses.insert(variable, usage);
    }
}
