//! The types of the values that PHP gives, as shown by how an impl uses them.

use std::collections::HashMap;

use super::outputs;
use crate::model::{Body, Callback, Elements, Expr, ExprKind, Fill, Read, Source, Step, Text, VariableId};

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
    Callable(&'a Callback),
}

impl<'a> Inputs<'a> {
    pub fn of(body: &'a Body) -> Self {
        let mut inputs = Inputs { body, uses: HashMap::new() };
        for step in &body.before {
            if let Step::Bind(_, value) = step {
                inputs.visit(value);
            }
        }
        body.call.iter().for_each(|(_, call)| inputs.visit(call));
        for callback in &body.callbacks {
            inputs.uses.insert(callback.callable, Use::Callable(callback));
            inputs.visit(&callback.value);
        }
        inputs
    }

    /// The shape of an array, or the signature of a callable.
    pub fn argument(&self, index: VariableId) -> Option<String> {
        let is_argument = matches!(self.body.variables.get(index)?.source, Source::Argument(_) | Source::Reference(_));
        (is_argument && !matches!(self.uses.get(&index)?, Use::Plain(_))).then(|| self.describe(index))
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
            // Such a callable names as many arguments as it expects, which no signature can say.
            Some(Use::Callable(callback)) if callback.spreads => "callable".into(),
            Some(Use::Callable(callback)) => {
                let arguments: Vec<_> = callback.arguments.iter().map(|a| outputs::describe(self.body, a)).collect();
                format!("callable({}): {}", arguments.join(", "), self.describe(callback.returned))
            }
        }
    }

    fn note(&mut self, variable: VariableId, name: &'static str) {
        self.uses.entry(variable).or_insert(Use::Plain(name));
    }

    fn note_text(&mut self, text: &Text) {
        self.uses.insert(text.variable, Use::Plain(if text.nullable { "?string" } else { "string" }));
    }

    fn visit(&mut self, expr: &'a Expr) {
        use ExprKind::*;
        match &expr.kind {
            Read(variable, self::Read::Int) => self.note(*variable, "int"),
            Read(variable, self::Read::Float) => self.note(*variable, "float"),
            Read(variable, self::Read::Bool) => self.note(*variable, "bool"),
            Read(variable, self::Read::Length) => self.note(*variable, "string"),
            Handle { variable, .. } => self.note(*variable, "?object"),
            String(text, _) => self.note_text(text),
            List { elements, .. } => self.visit_elements(elements),
            Temporary(_, Some(fill)) => self.visit_fill(fill),
            Store(address, fill) => {
                self.visit(address);
                self.visit_fill(fill);
            }
            Load(one, _) | Followed(one, _) | Unary(_, one) | Cast(one) | Narrow { value: one, .. } => self.visit(one),
            Buffer(one, _) | Lasting(one) | UnlessNull(_, one) | Required(_, one) => self.visit(one),
            Calloc { count, size, .. } => [count, size].into_iter().for_each(|operand| self.visit(operand)),
            Offset(two) | Binary(_, two) => two.iter().for_each(|operand| self.visit(operand)),
            Conditional(three) => three.iter().for_each(|operand| self.visit(operand)),
            Call { arguments, .. } => arguments.iter().for_each(|argument| self.visit(argument)),
            _ => {}
        }
    }

    fn visit_fill(&mut self, fill: &'a Fill) {
        match fill {
            Fill::Value(value, _) | Fill::Copy(value, _) => self.visit(value),
            Fill::Chars(text, _) => self.note_text(text),
            Fill::Elements(elements, _) => self.visit_elements(elements),
            Fill::Struct { source, keys, members } => {
                members.iter().for_each(|member| self.visit_fill(&member.fill));
                self.uses.insert(source.variable, Use::Struct(keys));
            }
        }
    }

    fn visit_elements(&mut self, elements: &'a Elements) {
        self.visit_fill(&elements.fill);
        self.uses.insert(elements.source.variable, Use::List(elements.element));
    }
}
