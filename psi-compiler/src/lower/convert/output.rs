//! C to PHP: numbers and strings, and which conversion fits which PHP type.

use psi_clang::{Kind, Type};

use super::want::Want;
use crate::base::{Span, error, list};
use crate::ir::types::decayed;
use crate::ir::*;
use crate::items::Checked;
use crate::lower::fold::{self, cast};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Builtin, ExprKind as Syntax, Qualifier, ToPhp};

/// A pointer and a number of items, as they were written.
pub struct Counted {
    /// It is about to be followed.
    pub pointer: Expr,
    pub count: Option<(Expr, String)>,
    pub stride: u64,
    pub room: Option<u64>,
    /// What a NULL pointer with no items gives, where any other NULL pointer throws.
    pub empty: Option<Literal>,
}

impl Lowering<'_, '_> {
    /// The step that writes a result.
    pub fn output(&mut self, expr: &syntax::Expr, want: &Want) -> Checked<Step> {
        let Some((builtin, arguments)) = expr.as_to_php() else { return self.unnamed_output(expr, want) };
        let produces = match builtin {
            ToPhp::Int => PhpType::Int,
            ToPhp::Float => PhpType::Float,
            ToPhp::Bool => PhpType::Bool,
            ToPhp::String | ToPhp::Format => PhpType::String,
            ToPhp::Array => PhpType::Array,
            ToPhp::Object | ToPhp::View | ToPhp::Known => PhpType::Object,
            ToPhp::Zval => PhpType::Mixed,
            ToPhp::Void => PhpType::Void,
        };
        want.check_fit(&produces, &format!("`{builtin}`"), expr.span)?;
        let counts = Builtin::ToPhp(builtin).argument_counts();
        let Some((first, rest)) = arguments.split_first().filter(|_| counts.contains(&arguments.len())) else {
            let wanted = match counts.end() {
                1 => "one argument",
                2 => "a value, or a pointer and a length",
                _ => "at least one argument",
            };
            return Err(error(expr.span, format!("`{builtin}` takes {wanted}")).into());
        };

        let repeats = matches!(rest, [syntax::Expr { kind: Syntax::Ellipsis(None), .. }]);
        let on_null = want.on_null(&produces, expr.has(Qualifier::OrEmpty) && !repeats);
        let throws = on_null.is_none();
        let steps = match (builtin, rest) {
            (ToPhp::Array, _) => self.array_output(first, rest, expr.span, want, throws)?,
            (ToPhp::Known, _) => vec![self.known(first, expr.span, want)?.0],
            (ToPhp::Format, _) => self.format(first, rest, want)?,
            (ToPhp::String, [length]) => self.bytes(first, length, want, throws)?,
            (ToPhp::Object | ToPhp::View, _) => {
                let pointer = self.subject(first)?;
                let write = want.write(self.new_handle(builtin, pointer, rest, first.span, want)?);
                self.with_ownership(write, first)?
            }
            (ToPhp::Int | ToPhp::Float | ToPhp::Bool | ToPhp::String | ToPhp::Zval | ToPhp::Void, _) => {
                let value = self.subject(first)?;
                self.scalar(value, &produces, first.span, want)?
            }
        };
        Ok(want.unless_null(steps, on_null))
    }

    /// A result without a `to_…`: a choice between results, `NULL`, `false`, or a value that converts by its type.
    fn unnamed_output(&mut self, expr: &syntax::Expr, want: &Want) -> Checked<Step> {
        if (want.is_open() || matches!(want.hint.ty, PhpType::Float | PhpType::String))
            && let Some((steps, last)) = self.with_number_types(expr, |this, expr| this.output(expr, want))?
        {
            return Ok(Step::Block([steps, vec![last]].concat()));
        }
        match &expr.kind {
            Syntax::Conditional(parts) => {
                let condition = self.condition(&parts[0])?;
                let then = vec![self.output(&parts[1], want)?];
                let choice = Step::If { condition, then, otherwise: vec![self.output(&parts[2], want)?] };
                Ok(want.unless_null(vec![choice], want.is_part().then_some(Literal::Null)))
            }
            Syntax::Match(choice) => {
                let (steps, last) = self.with_arms(choice, expr.span, |this, arms| this.output(arms, want))?;
                Ok(want.unless_null(
                    vec![Step::Block([steps, vec![last]].concat())],
                    want.is_part().then_some(Literal::Null),
                ))
            }
            Syntax::New(class, arguments) => self.construction(class, arguments, expr.span, want),
            Syntax::Coalesce(parts) => {
                if let Some(known) = self.known_or_else(parts, want)? {
                    return Ok(known);
                }
                let (steps, choice) = self.with_first(&parts[0], |this, first, is_missing| {
                    let present = match this.output(first, want)? {
                        // It is known not to be NULL.
                        Step::Follow { body, .. } => Step::Follow { body, on_null: None },
                        present => present,
                    };
                    let present = this.with_ownership(present, &parts[0])?;
                    Ok(Step::If {
                        condition: is_missing,
                        then: vec![this.output(&parts[1], want)?],
                        otherwise: present,
                    })
                })?;
                Ok(Step::Block([steps, vec![choice]].concat()))
            }
            Syntax::Throw(throw) => self.throw(throw),
            Syntax::Array(entries) => self.array_literal(entries, expr.span, want),
            Syntax::String(bytes) if want.hint.includes(&Hint::of(PhpType::String)) => {
                Ok(want.write(Output::Constant(Literal::String(bytes.clone()))))
            }
            Syntax::Call(call) if self.items.privates.contains_key(&call.name.text) => {
                self.private_output(call, expr, want)
            }
            _ if self.is_php(expr) => {
                let (mut steps, last) = self.with_variable(expr, |this, expr| {
                    let variable = this.variable("a result", expr)?;
                    this.variable_output(variable, want).map_or_else(|| this.c_output(expr, want), Ok)
                })?;
                if let (Some(Step::Fetch { is_brief, .. }), Step::Write(_, Output::Variable { check: None, .. })) =
                    (steps.last_mut(), &last)
                {
                    *is_brief = true;
                }
                Ok(if steps.is_empty() { last } else { Step::Block([steps, vec![last]].concat()) })
            }
            Syntax::Null => want
                .check_fit(&PhpType::Void, "`NULL`", expr.span)
                .map(|()| want.write(Output::Constant(Literal::Null))),
            Syntax::Bool(false) if want.hint.or_false => Ok(want.write(Output::Constant(Literal::Bool(false)))),
            Syntax::Call(syntax::Call { name, .. })
                if name.text.starts_with("to_") && !self.items.is_callable(&name.text) =>
            {
                let results = Builtin::names(|builtin| matches!(builtin, Builtin::ToPhp(_)));
                let help = format!("the conversions are {}", list(results.clone(), "and"));
                Err(error(name.span, format!("unknown conversion `{}`", name.text))
                    .suggest(&name.text, results, help)
                    .into())
            }
            _ => self.c_output(expr, want),
        }
    }

    fn c_output(&mut self, expr: &syntax::Expr, want: &Want) -> Checked<Step> {
        let is_array = |variable: &VariableId| {
            matches!(self.ir.body.variables[*variable].hint.ty, PhpType::Array | PhpType::Callable | PhpType::Resource)
        };
        if let Some(variable) =
            expr.as_variable().and_then(|name| self.find_variable(name, expr.span).ok()).filter(is_array)
        {
            want.check_fit(
                &self.ir.body.variables[variable].hint.ty,
                &format!("`{}`", self.text(expr.span)),
                expr.span,
            )?;
        }
        let value = self.subject(expr)?;
        let write = self.implicit_output(value, expr.span, want)?;
        let mut steps = self.with_ownership(write, expr)?;
        Ok(if steps.len() == 1 { steps.remove(0) } else { Step::Block(steps) })
    }

    /// Converts by the PHP type, or by the C type for `mixed`.
    pub fn implicit_output(&mut self, value: Expr, span: Span, want: &Want) -> Checked<Step> {
        if let Some(custom) = self.custom_output(&value, &want.hint, span, want)? {
            return Ok(custom);
        }
        let produces = match (&want.hint.ty, &value.ty.kind) {
            (PhpType::Mixed, _) => self.natural_type(&value, want),
            (_, Kind::Void) if want.hint.nullable => PhpType::Void,
            (PhpType::Union(members), _) => {
                let natural = self.natural_type(&value, want);
                let others = if value.ty.is_number() {
                    &[PhpType::Int, PhpType::Float, PhpType::String][..]
                } else {
                    &[PhpType::String]
                };
                let mut choices = [&natural]
                    .into_iter()
                    .chain(others)
                    .filter(|choice| **choice != PhpType::Int || !value.ty.is_floating());
                choices.find(|choice| members.contains(choice)).unwrap_or(&members[members.len() - 1]).clone()
            }
            (PhpType::Class(class @ ClassRef { id: None, .. }), Kind::Integer(_)) => {
                return Err(self.items.must_be_enum(class));
            }
            (wanted, _) => wanted.clone(),
        };
        let steps = if produces == PhpType::Array {
            self.plain_array(value, span, span, want)?
        } else if produces.is_handle() {
            vec![want.write(self.implicit_handle(value, span, want)?)]
        } else {
            self.scalar(value, &produces, span, want)?
        };
        Ok(want.unless_null(steps, want.on_null(&produces, false)))
    }

    /// What a C value becomes where nothing says what it should.
    fn natural_type(&self, value: &Expr, want: &Want) -> PhpType {
        let ty = decayed(&value.ty);
        let is_array = matches!(&value.ty.kind, Kind::Array(unit, _) if !unit.is_char());
        let is_struct = ty.pointee().is_some_and(|pointee| {
            pointee.is_record() && self.items.layout_of(pointee).is_some() && self.items.class_for(&ty).is_none()
        });
        match &ty.kind {
            Kind::Void => PhpType::Void,
            Kind::Bool => PhpType::Bool,
            Kind::Integer(_) => self.items.enum_for(&ty).filter(|_| !want.is_key()).map_or(PhpType::Int, PhpType::Enum),
            _ if ty.is_floating() => PhpType::Float,
            _ if self.is_ordered() && types::wide_bits(&ty).is_some() => PhpType::String,
            _ if is_array || is_struct || ty.is_record() => PhpType::Array,
            _ if ty.is_c_string() => PhpType::String,
            _ => PhpType::Object,
        }
    }

    fn scalar(&mut self, value: Expr, produces: &PhpType, span: Span, want: &Want) -> Checked<Vec<Step>> {
        let (ty, text) = (decayed(&value.ty), self.text(span));
        let output = match produces {
            PhpType::Void if matches!(value.kind, ExprKind::Local(_)) => Output::Constant(Literal::Null),
            PhpType::Void => return Ok(vec![Step::Evaluate(value), want.write(Output::Constant(Literal::Null))]),
            PhpType::Int if ty.is_number() => Output::Int(value),
            PhpType::Enum(of)
                if ty.is_integral()
                    && types::enum_of_case(&ty).is_none_or(|own| own.eq_ignore_ascii_case(&of.name)) =>
            {
                Output::Case(of.clone(), value)
            }
            PhpType::Enum(of) if ty.is_integral() => {
                return Err(error(span, format!("`{text}` is a case of another enum than `{}`", of.name)).into());
            }
            PhpType::Float if ty.is_number() => Output::Float(cast(value, &types::double())),
            PhpType::Bool if ty.is_number() || ty.is_pointer() => Output::Bool(cast(value, &types::boolean())),
            PhpType::Mixed if ty.is_pointer() => Output::Opaque(value),
            PhpType::String if ty.is_byte() => Output::Byte(value),
            PhpType::String if ty.is_floating() => Output::Decimal(cast(value, &types::double())),
            PhpType::String if ty.is_number() => Output::Decimal(value),
            PhpType::String if matches!(self.ir.provision(&value), Some(Provision::Buffer(..))) => {
                let message = format!("`{text}` is a `buffer`, which is not zeroed, so `to_string` needs a length");
                let help = format!(
                    "give the length that C wrote, as in `to_string({text}, length)`; or use `calloc`, which is zeroed"
                );
                return Err(error(span, message).help(help).into());
            }
            PhpType::String if types::wide_bits(&ty).is_some() => {
                let (bits, room) = (types::wide_bits(&ty).unwrap_or_default(), self.room(&value));
                Output::Wide { pointer: self.followed(value, span), bits, room }
            }
            PhpType::String if ty.pointee().is_some_and(|unit| unit.is_byte() || unit.is_void()) => {
                Output::CString { room: self.room(&value), pointer: self.followed(value, span), is_quiet: false }
            }
            _ => {
                if let Some(custom) = self.custom_output(&value, &Hint::of(produces.clone()), span, want)? {
                    return Ok(vec![custom]);
                }
                let wrong = error(
                    span,
                    format!("`{text}` has the type `{}`, which does not convert to `{produces}`", value.ty),
                );
                let decl = self.names.decl.as_ref().filter(|decl| text.starts_with(&decl.name));
                let callee = decl.and_then(|decl| self.items.callee(&syntax::Name::new(&decl.name, span)).ok());
                let wrong = callee.iter().fold(wrong, |wrong, callee| wrong.note(callee.describe()));
                return Err(wrong.help(advice(&ty, produces, &text)).into());
            }
        };
        Ok(vec![want.write(output)])
    }

    /// The size in bytes of what a pointer or an array has, where the types tell it.
    pub fn room(&self, value: &Expr) -> Option<u64> {
        match (&value.ty.kind, self.ir.provision(value)) {
            // An array of one at the end of a struct is the old way to say that more follow.
            (Kind::Array(_, Some(2..)) | Kind::Record(_), _) => {
                self.items.layout_of(&value.ty).map(|layout| layout.size)
            }
            (Kind::Pointer(_), Some(Provision::Temporary(layout) | Provision::Variable(layout, _))) => {
                Some(layout.size)
            }
            (_, Some(Provision::Literal(bytes))) => Some(bytes.len() as u64 + 1),
            _ => None,
        }
    }

    /// `to_string(p, n)`.
    fn bytes(
        &mut self,
        written: &syntax::Expr,
        length: &syntax::Expr,
        want: &Want,
        throws: bool,
    ) -> Checked<Vec<Step>> {
        let value = self.subject(written)?;
        if value.ty.is_record() {
            self.items.layout(&value.ty, written.span)?;
        } else if !decayed(&value.ty).is_pointer() {
            return Err(
                error(written.span, format!("with a length, `to_string` takes a pointer, not `{}`", value.ty)).into()
            );
        }
        let count = Some((self.integer(length)?, self.text(length.span)));
        let (room, empty) = (self.room(&value), throws.then(|| Literal::String(Vec::new())));
        let counted = Counted { pointer: self.followed(value, written.span), count, stride: 1, room, empty };
        Ok(self.counted(counted, want, |start, length| {
            vec![want.write(Output::Bytes { start, length, hands_over: false })]
        }))
    }

    /// The steps of `write`, with a pointer that is not NULL and a length that has been checked.
    pub fn counted(&mut self, counted: Counted, want: &Want, write: impl FnOnce(Expr, Expr) -> Vec<Step>) -> Vec<Step> {
        let Counted { mut pointer, count, stride, room, empty } = counted;
        let (mut count, text) = count.unzip();
        let mut before = Vec::new();
        let mut is_empty = None;
        if let (ExprKind::Followed(raw, _), Some(count), Some(_)) = (&mut pointer.kind, &mut count, &empty) {
            **raw = self.ir.define((**raw).clone(), &mut before);
            *count = self.ir.define(count.clone(), &mut before);
            let [is_null, is_zero] = [&**raw, count].map(|value| cast(value.clone(), &types::boolean()).negated());
            is_empty = Some(fold::and(is_null, is_zero));
        }

        let mut steps = Vec::new();
        let start = self.ir.define(pointer, &mut steps);
        let length = Box::new(Length { start: start.clone(), count, stride, room, text });
        let length = self.ir.define(Expr::new(types::size(), ExprKind::Length(length)), &mut steps);
        steps.extend(write(start, length));
        let Some((is_empty, empty)) = is_empty.zip(empty) else { return steps };
        before.push(Step::If {
            condition: is_empty.negated(),
            then: steps,
            otherwise: vec![want.write(Output::Constant(empty))],
        });
        before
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
        (None, _) if ty.is_number() => "change the PHP type to one for a number".into(),
        (None, _) => "a struct becomes an `array`".into(),
    }
}
