//! C to PHP: numbers and strings, and which conversion fits which PHP type.

use psi_clang::{Kind, Type};

use super::Checked;
use super::context::{Context, Memory, Stage};
use super::convert::cast;
use super::externs::decayed;
use super::usage::all_exprs;
use crate::base::{Span, error};
use crate::model::{Expr, ExprKind, Hint, Length, OnNull, Output, Parameter, PhpType, types};
use crate::syntax::{self, ExprKind as Syntax, Qualifier, RESULTS, StatementKind};

/// What PHP expects.
#[derive(Clone)]
pub(super) struct Want {
    pub hint: Hint,
    /// For messages: "the return type", or an argument.
    subject: String,
    is_set: bool,
    /// Whether it runs exactly once after the call, and not in an array or behind a condition.
    pub is_outermost: bool,
}

impl Want {
    pub fn result(hint: &Hint) -> Want {
        Want { hint: hint.clone(), subject: "the return type".into(), is_set: false, is_outermost: true }
    }

    pub fn argument(parameter: &Parameter) -> Want {
        Want { subject: format!("the type of `${}`", parameter.name.text), is_set: true, ..Want::result(&parameter.ty) }
    }

    /// An array's element or a callable's argument.
    pub fn anything() -> Want {
        Want { is_outermost: false, ..Want::result(&Hint::of(PhpType::Mixed)) }
    }

    fn on_null(&self, produces: &PhpType, or_empty: bool) -> OnNull {
        match produces {
            PhpType::String if or_empty => OnNull::EmptyString,
            PhpType::Array if or_empty => OnNull::EmptyArray,
            _ if self.hint.allows_null() => OnNull::Null,
            _ if self.hint.or_false => OnNull::False,
            PhpType::String if self.is_set => OnNull::EmptyString,
            PhpType::Array if self.is_set => OnNull::EmptyArray,
            _ => OnNull::Throw,
        }
    }
}

impl Context<'_, '_> {
    pub fn output(&mut self, expr: &syntax::Expr, want: &Want) -> Checked<Output> {
        let Some((name, arguments)) = expr.as_call().filter(|_| expr.is_result()) else {
            return self.unnamed_output(expr, want);
        };
        let produces = match name.as_str() {
            "to_int" => PhpType::Int,
            "to_float" => PhpType::Float,
            "to_bool" => PhpType::Bool,
            "to_string" => PhpType::String,
            "to_array" => PhpType::Array,
            "to_object" | "to_view" => PhpType::Object,
            "zval" => PhpType::Mixed,
            _ => PhpType::Void,
        };
        self.check_fit(&produces, &format!("`{name}`"), expr.span, want)?;
        let most = match produces {
            PhpType::Array | PhpType::Object => usize::MAX,
            PhpType::String => 2,
            _ => 1,
        };
        let Some((first, rest)) = arguments.split_first().filter(|_| arguments.len() <= most) else {
            let wanted = match most {
                1 => "one argument",
                2 => "a value, or a pointer and a length",
                _ => "at least one argument",
            };
            return Err(error(expr.span, format!("`{name}` takes {wanted}")).into());
        };

        let output = match produces {
            PhpType::Array => self.array_output(first, rest, expr.span)?,
            _ => {
                let value = self.operand(first)?;
                match (&produces, rest) {
                    (PhpType::Object, _) => self.new_handle(value, rest, name == "to_object", first.span, want)?,
                    (PhpType::String, [length]) => self.bytes(value, first, length, want)?,
                    _ => self.scalar(value, &produces, first.span)?,
                }
            }
        };
        let or_empty = expr.has(Qualifier::OrEmpty) && !matches!(output, Output::Repeat(_));
        Ok(Output::OrElse(want.on_null(&produces, or_empty), Box::new(output)))
    }

    /// A result without a `to_…`: a choice between results, `NULL`, `false`, or a value that converts by its type.
    fn unnamed_output(&mut self, expr: &syntax::Expr, want: &Want) -> Checked<Output> {
        match &expr.kind {
            Syntax::Conditional(parts) => {
                let want = Want { is_outermost: false, ..want.clone() };
                let condition = self.condition(&parts[0])?;
                Ok(Output::Choice(
                    condition,
                    Box::new([self.output(&parts[1], &want)?, self.output(&parts[2], &want)?]),
                ))
            }
            Syntax::Null => self.check_fit(&PhpType::Void, "`NULL`", expr.span, want).map(|()| Output::Null),
            Syntax::Bool(false) if want.hint.or_false => Ok(Output::Bool(self.operand(expr)?)),
            Syntax::Call(name, _) if name.text.starts_with("to_") && !self.checker.is_callable(&name.text) => {
                let unknown = error(name.span, format!("unknown conversion `{}`", name.text));
                Err(unknown
                    .suggest(&name.text, RESULTS, format!("the conversions are {}", crate::base::list(RESULTS, "and")))
                    .into())
            }
            _ => {
                let value = self.operand(expr)?;
                self.implicit_output(value, expr.span, want)
            }
        }
    }

    fn check_fit(&self, produces: &PhpType, what: &str, span: Span, want: &Want) -> Checked<()> {
        let Want { hint, subject, .. } = want;
        let (fits, gives) = match produces {
            PhpType::Void => (hint.allows_null(), "null".into()),
            PhpType::Object => (hint.ty.is_handle(), "a handle".into()),
            PhpType::Mixed => (false, "any value".into()),
            _ => (hint.ty == *produces, format!("`{produces}`")),
        };
        if fits || hint.ty == PhpType::Mixed {
            return Ok(());
        }
        let conversion = match hint.ty {
            PhpType::Void => "void".into(),
            PhpType::Object | PhpType::Class(_) => "to_object".into(),
            _ => format!("to_{}", hint.ty),
        };
        Err(error(span, format!("{what} gives {gives}, but {subject} is `{hint}`"))
            .help(format!("use `{conversion}`, or change {subject}"))
            .into())
    }

    /// Converts by the PHP type, or by the C type for `mixed`.
    pub fn implicit_output(&mut self, value: Expr, span: Span, want: &Want) -> Checked<Output> {
        let ty = decayed(value.ty.clone());
        let is_array = matches!(&value.ty.kind, Kind::Array(unit, _) if !unit.is_char());
        let is_struct = ty.pointee().is_some_and(|pointee| {
            pointee.is_record() && self.checker.layout_of(pointee).is_some() && self.class_for(&ty).is_none()
        });
        let produces = match (&want.hint.ty, &ty.kind) {
            (PhpType::Mixed, Kind::Void) => PhpType::Void,
            (PhpType::Mixed, Kind::Bool) => PhpType::Bool,
            (PhpType::Mixed, Kind::Integer(_)) => PhpType::Int,
            (PhpType::Mixed, _) if ty.is_floating() => PhpType::Float,
            (PhpType::Mixed, _) if is_array || is_struct || ty.is_record() => PhpType::Array,
            (PhpType::Mixed, _) if ty.is_c_string() => PhpType::String,
            (PhpType::Mixed, _) => PhpType::Object,
            (_, Kind::Void) if want.hint.nullable => PhpType::Void,
            (wanted, _) => wanted.clone(),
        };
        let output = match produces {
            PhpType::Array => self.plain_array(value, span, span)?,
            PhpType::Object | PhpType::Class(_) => self.implicit_handle(value, span, want)?,
            _ => self.scalar(value, &produces, span)?,
        };
        Ok(Output::OrElse(want.on_null(&produces, false), Box::new(output)))
    }

    fn scalar(&mut self, value: Expr, produces: &PhpType, span: Span) -> Checked<Output> {
        let (ty, text) = (decayed(value.ty.clone()), self.text(span));
        Ok(match produces {
            PhpType::Void => Output::Void(value),
            PhpType::Int if ty.is_number() => Output::Int(value),
            PhpType::Float if ty.is_number() => Output::Float(cast(value, &types::double())),
            PhpType::Bool if ty.is_number() || ty.is_pointer() => Output::Bool(cast(value, &types::boolean())),
            PhpType::Mixed if ty.is_pointer() => Output::Opaque(value),
            PhpType::String if ty.is_byte() => Output::Byte(value),
            PhpType::String if ty.is_number() => Output::Decimal(value),
            PhpType::String if self.memory(&value) == Memory::Buffer => {
                let help = format!(
                    "give the length that C wrote, as in `to_string({text}, length)`; or use `calloc`, which is zeroed"
                );
                return Err(error(
                    span,
                    format!("`{text}` is a `buffer`, which is not zeroed, so `to_string` needs a length"),
                )
                .help(help)
                .into());
            }
            PhpType::String if ty.pointee().is_some_and(|unit| unit.is_byte() || unit.is_void()) => {
                let room = self.room(&value);
                Output::CString(self.followed(value, span), room)
            }
            _ => {
                let mut wrong = error(
                    span,
                    format!("`{text}` has the type `{}`, which does not convert to `{produces}`", value.ty),
                );
                let decl = self.decl.as_ref().filter(|(name, _)| text.starts_with(name.as_str()));
                if let Some(callee) =
                    decl.and_then(|(name, _)| self.checker.callee(&syntax::Name::new(name, span)).ok())
                {
                    wrong = wrong.note(callee.describe());
                }
                return Err(wrong.help(advice(&ty, produces, &text)).into());
            }
        })
    }

    /// The size in bytes of what a pointer or an array has, where the types tell it.
    pub fn room(&self, value: &Expr) -> Option<u64> {
        match (&value.ty.kind, self.memory(value), &value.kind) {
            // An array of one at the end of a struct is the old way to say that more follow.
            (Kind::Array(_, Some(2..)), ..) => self.checker.layout_of(&value.ty).map(|layout| layout.size),
            (Kind::Pointer(_), Memory::Temporary { size, .. }, _) => Some(size),
            (.., ExprKind::Text(bytes)) => Some(bytes.len() as u64 + 1),
            _ => None,
        }
    }

    pub fn length(&mut self, pointer: &Expr, written: &syntax::Expr) -> Checked<Length> {
        Ok(Length { value: self.integer(written)?, text: self.text(written.span), room: self.room(pointer) })
    }

    /// `to_string(p, n)`.
    fn bytes(&mut self, value: Expr, written: &syntax::Expr, length: &syntax::Expr, want: &Want) -> Checked<Output> {
        let size = value
            .ty
            .is_record()
            .then(|| self.checker.layout(&value.ty, written.span))
            .transpose()?
            .map(|layout| layout.size);
        if size.is_none() && !decayed(value.ty.clone()).is_pointer() {
            return Err(
                error(written.span, format!("with a length, `to_string` takes a pointer, not `{}`", value.ty)).into()
            );
        }
        let mut length = self.length(&value, length)?;
        length.room = length.room.or(size);
        let hands_over = self.memory(&value) == Memory::Buffer
            && self.stage == Stage::After
            && self.scopes.is_empty()
            && self.is_last_use(written, want);
        Ok(Output::Bytes {
            pointer: if size.is_some() { value } else { self.followed(value, written.span) },
            length,
            hands_over,
        })
    }

    /// Handing a buffer over moves it, so nothing that runs later may read any pointer that could lead into it.
    fn is_last_use(&self, buffer: &syntax::Expr, want: &Want) -> bool {
        let is_later = |statement: &&syntax::Statement| match &statement.kind {
            StatementKind::Set { result, .. } => {
                !want.is_set || statement.span.first > buffer.span.last && result.span.first > buffer.span.last
            }
            kind => matches!(kind, StatementKind::Free(_)),
        };
        let reads_memory = |statement: &syntax::Statement| {
            all_exprs(std::slice::from_ref(statement)).any(|expr| {
                let name = expr.as_call().map(|(name, _)| name);
                (expr.as_name().is_some() && expr.as_name() == buffer.as_name())
                    || name.is_some_and(|name| name == "to_string" || name == "to_array")
            })
        };
        let has_implied_strings = self.body.sets.iter().any(|(index, _)| {
            !matches!(self.signature.parameters[*index].ty.ty, PhpType::Int | PhpType::Float | PhpType::Bool)
        });
        !self.statements.iter().filter(is_later).any(reads_memory) && (want.is_set || !has_implied_strings)
    }
}

fn advice(ty: &Type, produces: &PhpType, text: &str) -> String {
    match (ty.pointee(), produces) {
        _ if ty.is_void() => "C returns nothing here, so the PHP type is `void`".into(),
        _ if ty.is_c_string() => "it is text: the PHP type is `string`, and the conversion `to_string`".into(),
        (Some(pointee), PhpType::String) if pointee.is_c_string() => format!("write `to_string(*{text})`"),
        (Some(pointee), PhpType::Int | PhpType::Float) if pointee.is_number() => {
            format!("for the number that it points to, write `*{text}`")
        }
        (Some(_), PhpType::String) => format!("for its bytes, give a length: `to_string({text}, length)`"),
        (Some(_), _) => "a pointer can become an `array`, a handle or a `bool`".into(),
        (None, _) => "a struct becomes an `array`".into(),
    }
}
