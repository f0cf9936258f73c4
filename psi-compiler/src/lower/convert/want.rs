//! What PHP expects of a result.

use crate::base::{Span, error};
use crate::ir::*;
use crate::items::Checked;

#[derive(Clone)]
pub struct Want {
    pub out: OutId,
    pub hint: Hint,
    role: Role,
}

#[derive(Clone)]
enum Role {
    Result,
    Argument(String),
    /// Some other place with a type, and what to call it.
    Typed(String),
    /// An array's element or a callable's argument.
    Part,
    /// The same where a case would be no use.
    Key,
}

impl Want {
    pub fn result(hint: &Hint) -> Want {
        Want { out: OutId::RESULT, hint: hint.clone(), role: Role::Result }
    }

    pub fn argument(out: OutId, parameter: &Parameter) -> Want {
        Want { out, hint: parameter.ty.clone(), role: Role::Argument(parameter.name.text.clone()) }
    }

    pub fn typed(out: OutId, hint: Hint, what: &str) -> Want {
        Want { out, hint, role: Role::Typed(what.into()) }
    }

    pub fn is_result(&self) -> bool {
        matches!(self.role, Role::Result)
    }

    pub fn anything(out: OutId) -> Want {
        Want { out, hint: Hint::of(PhpType::Mixed), role: Role::Part }
    }

    pub fn key(out: OutId) -> Want {
        Want { role: Role::Key, ..Want::anything(out) }
    }

    pub fn is_part(&self) -> bool {
        matches!(self.role, Role::Part | Role::Key)
    }

    pub fn is_key(&self) -> bool {
        matches!(self.role, Role::Key)
    }

    /// Whether the value decides its type.
    pub fn is_open(&self) -> bool {
        self.hint.ty == PhpType::Mixed || self.hint.ty.is_union()
    }

    pub fn write(&self, output: Output) -> Step {
        Step::Write(self.out, output)
    }

    /// What PHP gets for a NULL pointer. `None` is an exception.
    pub fn on_null(&self, produces: &PhpType, or_empty: bool) -> Option<Literal> {
        let empty_string = (*produces == PhpType::String).then(|| Literal::String(Vec::new()));
        let empty = empty_string.or((*produces == PhpType::Array).then_some(Literal::EmptyArray));
        match empty {
            Some(empty) if or_empty => Some(empty),
            _ if self.hint.allows_null() => Some(Literal::Null),
            _ if self.hint.or_false => Some(Literal::Bool(false)),
            _ => empty.filter(|_| matches!(self.role, Role::Argument(_))),
        }
    }

    /// One step that runs `steps`, and writes `on_null` if they meet a NULL pointer.
    pub fn unless_null(&self, mut steps: Vec<Step>, on_null: Option<Literal>) -> Step {
        if steps.len() == 1 && !Node::Block(&steps).exprs().any(|expr| matches!(expr.kind, ExprKind::Followed(..))) {
            return steps.remove(0);
        }
        Step::Follow { body: steps, on_null: on_null.map(|value| vec![self.write(Output::Constant(value))]) }
    }

    pub fn check_fit(&self, produces: &PhpType, what: &str, span: Span) -> Checked<()> {
        let hint = &self.hint;
        let (fits, gives) = match produces {
            PhpType::Void => (hint.allows_null(), "null".into()),
            PhpType::Object => (hint.ty.is_handle(), "a handle".into()),
            PhpType::Mixed => (false, "any value".into()),
            _ => (hint.ty.members().contains(produces), format!("`{produces}`")),
        };
        if fits || hint.ty == PhpType::Mixed {
            return Ok(());
        }
        let conversion = match hint.ty {
            PhpType::Void => "void".into(),
            PhpType::Object | PhpType::Class(_) => "to_object".into(),
            PhpType::Enum(_) | PhpType::Resource => String::new(),
            _ => format!("to_{}", hint.ty.members()[0]),
        };
        let subject = match &self.role {
            Role::Argument(name) => format!("the type of `${name}`"),
            Role::Typed(place) => {
                return Err(error(span, format!("{what} gives {gives}, but the type of {place} is `{hint}`")).into());
            }
            Role::Result | Role::Part | Role::Key => "the return type".into(),
        };
        let unfit = error(span, format!("{what} gives {gives}, but {subject} is `{hint}`"));
        let instead =
            if conversion.is_empty() { "leave out the conversion".into() } else { format!("use `{conversion}`") };
        Err(unfit.help(format!("{instead}, or change {subject}")).into())
    }
}
