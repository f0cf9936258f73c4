//! The types of the values that PHP gets.

use crate::analysis::Effects;
use crate::ir::*;

/// It follows locals and private functions, and says `mixed` where those lead back to themselves.
#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    block: &'a Block,
    body: &'a Body,
    depth: usize,
}

const DEEPEST: usize = 4;

/// In the order of their first appearance.
fn union(alternatives: impl IntoIterator<Item = String>) -> String {
    let mut union = Vec::new();
    for alternative in alternatives {
        if !union.contains(&alternative) {
            union.push(alternative);
        }
    }
    if union.iter().any(|alternative| alternative.starts_with("list<") || alternative.starts_with("array<")) {
        union.retain(|alternative| alternative != "array{}");
    }
    if union.is_empty() || union.iter().any(|alternative| alternative == "mixed") {
        "mixed".into()
    } else {
        union.join("|")
    }
}

/// A key as PHPDoc writes it.
fn key_of_shape(key: &str) -> String {
    let is_plain =
        !key.is_empty() && key.chars().all(|character| character == '_' || character.is_ascii_alphanumeric());
    if is_plain {
        key.into()
    } else {
        format!(
            "'{}'",
            key.replace(char::is_control, " ").replace('\\', "\\\\").replace('\'', "\\'").replace("*/", "*\\/")
        )
    }
}

pub fn hint(hint: &Hint) -> String {
    let mut hint = hint.clone();
    hint.nullable &= !matches!(hint.ty, PhpType::Mixed | PhpType::Void);
    if let PhpType::Class(ClassRef { name, .. }) | PhpType::Enum(EnumRef { name, .. }) = &mut hint.ty {
        name.insert(0, '\\');
    }
    if hint.ty == PhpType::Iterator { format!("\\{hint}") } else { hint.to_string() }
}

pub fn alternatives_of(own: &Hint) -> Vec<String> {
    let name = |ty: &PhpType| if *ty == PhpType::Void { "null".into() } else { hint(&Hint::of(ty.clone())) };
    own.ty
        .members()
        .iter()
        .map(name)
        .chain(own.or_false.then(|| "false".into()))
        .chain(own.nullable.then(|| "null".into()))
        .collect()
}

impl<'a> Outputs<'a> {
    pub fn of(block: &'a Block, body: &'a Body) -> Self {
        Outputs { block, body, depth: 0 }
    }

    /// All that these steps can write to `out`.
    pub fn describe(self, out: OutId, steps: &[Step]) -> String {
        union(self.alternatives(out, steps))
    }

    /// The keys and the values that a generator yields.
    pub fn yielded(self) -> [String; 2] {
        let yields = || {
            Node::Block(&self.body.steps)
                .steps()
                .filter_map(|step| if let Step::Yield(values) = step { values.as_ref() } else { None })
        };
        [0, 1]
            .map(|position| union(yields().flat_map(|values| self.alternatives(values.outs[position], &values.steps))))
    }

    fn alternatives(self, out: OutId, steps: &[Step]) -> Vec<String> {
        #[expect(clippy::wildcard_enum_match_arm, reason = "any other step writes only through the steps within it")]
        let of_step = |(index, step): (usize, &Step)| match step {
            Step::Write(target, output) if *target == out => self.names(out, output, &steps[index + 1..]),
            Step::Private(call) if call.out == out => self.of_private(&self.block.privates[call.function]),
            Step::Follow { body, on_null } => {
                let meets_null = Effects::of(Node::Block(body), self.body).contains(Effects::MEETS_NULL);
                [body]
                    .into_iter()
                    .chain(on_null.iter().filter(|_| meets_null))
                    .flat_map(|steps| self.alternatives(out, steps))
                    .collect()
            }
            Step::Loop(Iteration::Nodes { outs: Some([outermost, each]), .. }, steps) if *outermost == out => {
                self.alternatives(*each, steps)
            }
            // PHPDoc has no recursive types.
            Step::Enqueue(_, target) if *target == Some(out) => vec!["array<string, mixed>".into()],
            other => {
                let blocks = Node::Step(other)
                    .children()
                    .into_iter()
                    .filter_map(|child| if let Node::Block(steps) = child { Some(steps) } else { None });
                blocks.flat_map(|steps| self.alternatives(out, steps)).collect()
            }
        };
        steps.iter().enumerate().flat_map(|(index, step)| of_step((index, step))).collect()
    }

    fn of_private(self, Function { signature, body }: &'a Function) -> Vec<String> {
        let is_vague = matches!(signature.result.ty, PhpType::Array | PhpType::Mixed);
        let is_recursive = std::ptr::eq(body, self.body);
        let own = (is_vague && !is_recursive && self.depth < DEEPEST)
            .then(|| Outputs { body, depth: self.depth + 1, ..self }.alternatives(OutId::RESULT, &body.steps));
        own.filter(|own| !own.contains(&"mixed".into())).unwrap_or_else(|| alternatives_of(&signature.result))
    }

    /// `rest` has the steps that fill an array.
    fn names(self, out: OutId, output: &Output, rest: &[Step]) -> Vec<String> {
        vec![match output {
            Output::Constant(Literal::Bool(value)) => value.to_string(),
            Output::Constant(Literal::EmptyArray) => {
                let entries = rest.iter().filter_map(|step| {
                    if let Step::Insert(array, values) = step { (*array == out).then_some(values) } else { None }
                });
                self.of_entries(entries.collect())
            }
            Output::NextKey => "int".into(),
            Output::Fields(fields) => {
                let fields: Vec<_> = fields
                    .iter()
                    .map(|(key, out)| format!("{}: {}", key_of_shape(key), self.describe(*out, rest)))
                    .collect();
                format!("array{{{}}}", fields.join(", "))
            }
            Output::List(_) => self.of_list(out, rest),
            Output::Variable { variable, check, .. } => return self.of_variable(*variable, check.as_ref()),
            Output::Constant(_)
            | Output::Bool(_)
            | Output::Int(_)
            | Output::Float(_)
            | Output::Decimal(_)
            | Output::Byte(_)
            | Output::Case(..)
            | Output::CString { .. }
            | Output::Bytes { .. }
            | Output::Wide { .. }
            | Output::Joined(_)
            | Output::Handle(_)
            | Output::Known(..)
            | Output::New(..)
            | Output::Unmade(_)
            | Output::Opaque(_) => {
                return alternatives_of(&self.body.type_of(output));
            }
        }]
    }

    fn of_list(self, out: OutId, rest: &[Step]) -> String {
        let element = |step: &Step| {
            if let Step::Append { list, element } = step { (*list == out).then_some(*element) } else { None }
        };
        let written: Vec<_> = rest.iter().filter_map(element).map(|element| self.describe(element, rest)).collect();
        if !written.is_empty() {
            return format!("array{{{}}}", written.join(", "));
        }
        format!(
            "list<{}>",
            Node::Block(rest).steps().find_map(element).map_or("mixed".into(), |element| self.describe(element, rest))
        )
    }

    /// An array with these keys and values.
    fn of_entries(self, entries: Vec<&Values>) -> String {
        let appends = |values: &&Values| matches!(values.steps[0], Step::Write(_, Output::NextKey));
        let keys = entries.iter().flat_map(|values| self.alternatives(values.outs[0], &values.steps));
        let keys = union(
            keys.filter(|key| key != "null")
                .map(|key| if ["int", "string"].contains(&key.as_str()) { key } else { "mixed".into() }),
        );
        let values = entries.iter().flat_map(|values| match values.outs[..] {
            [_, value] => self.alternatives(value, &values.steps),
            _ => vec!["array".into()],
        });
        match union(values) {
            _ if entries.is_empty() => "array{}".into(),
            values if entries.iter().all(appends) => format!("list<{values}>"),
            values if keys == "mixed" => format!("array<{values}>"),
            values => format!("array<{keys}, {values}>"),
        }
    }

    fn of_variable(self, id: VariableId, check: Option<&Hint>) -> Vec<String> {
        let variable = &self.body.variables[id];
        let declared = check
            .filter(|check| check.ty != PhpType::Float || variable.hint.ty != PhpType::Float)
            .unwrap_or(&variable.hint);
        let is_vague = matches!(declared.ty, PhpType::Array | PhpType::Mixed);
        let assigned = (is_vague && self.depth < DEEPEST)
            .then(|| Outputs { depth: self.depth + 1, ..self }.assigned(id))
            .flatten();
        assigned
            .filter(|own| {
                check.is_none()
                    || own.iter().all(|name| {
                        name.starts_with("array") || name.starts_with("list") || (name == "null" && declared.nullable)
                    })
            })
            .unwrap_or_else(|| alternatives_of(declared))
    }

    /// `None` unless the body itself gives it all its values.
    fn assigned(self, id: VariableId) -> Option<Vec<String>> {
        let (mut whole, mut entries) = (Vec::new(), Vec::new());
        for step in self.body.nodes().filter_map(Node::as_step) {
            if let Step::Change { local: target, values, .. } | Step::Produce(target, values) = step
                && *target == id
            {
                match values.outs[..] {
                    [value] => whole.extend(self.alternatives(value, &values.steps)),
                    _ => entries.push(values),
                }
            } else if matches!(step, Step::Declare(local, Some(_)) if *local == id)
                || matches!(step, Step::Private(call) if call.references.contains(&id))
            {
                return None;
            }
        }
        if entries.is_empty() {
            return (!whole.is_empty()).then_some(whole);
        }
        let (arrays, others): (Vec<_>, Vec<_>) =
            whole.into_iter().partition(|name| name.starts_with("array") || name.starts_with("list"));
        let grown = if arrays.iter().all(|name| name == "array{}") { self.of_entries(entries) } else { "array".into() };
        Some([grown].into_iter().chain(others).collect())
    }
}
