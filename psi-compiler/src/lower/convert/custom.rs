//! The conversions that `type` items define.

use std::rc::Rc;

use psi_clang::{Field, Type};

use super::rules::is_plain;
use super::want::Want;
use crate::base::{Span, error, is_word_part};
use crate::expand;
use crate::ir::*;
use crate::items::{Applied, Checked, Conversion, Stop};
use crate::lower::builder::unless_null;
use crate::lower::fold::{cast, load};
use crate::lower::lowering::Lowering;
use crate::syntax::{self, Block, Call, ExprKind as Syntax, InstructionKind, Name, PartBody, UnaryOp};

impl Lowering<'_, '_> {
    /// Within its own text, a `type` does not apply.
    fn custom(&self, ty: &Type) -> Option<Applied> {
        self.items.conversion_for(ty).filter(|Applied { conversion, .. }| {
            !self.converting.iter().any(|outer| Rc::ptr_eq(outer, conversion))
                && conversion.written.function_name().text != self.signature.name.text
        })
    }

    /// The `type` by which this variable becomes a `ty`.
    pub(super) fn custom_for(&self, variable: VariableId, ty: &Type) -> Option<Applied> {
        let own = &self.ir.body.variables[variable];
        self.custom(ty).filter(|Applied { conversion, .. }| {
            let is_its_type = conversion.hint.includes(&Hint::of(own.hint.ty.clone()));
            conversion.written.from.is_some() && (is_its_type || own.adapts() || own.hint.ty == PhpType::Mixed)
        })
    }

    /// Whether an array for a pointer to this type is a list of such values, and not one of them.
    pub(super) fn is_custom_element(&self, ty: &Type) -> bool {
        self.custom(ty).is_some_and(|Applied { conversion, by_pointer }| {
            !by_pointer && conversion.written.from.is_some() && conversion.hint.ty != PhpType::Array
        })
    }

    /// The fields that cross without being named. A pointer beside a count may lead to more than one value.
    pub(super) fn crossing<'f>(
        &self,
        fields: &'f [Field],
        has_part: fn(&syntax::Conversion) -> bool,
    ) -> Vec<&'f Field> {
        let crosses = |(index, field): &(usize, &Field)| {
            let is_counted = Field::is_near_count(fields, *index);
            is_plain(&field.ty)
                || self
                    .custom(&field.ty)
                    .is_some_and(|own| has_part(&own.conversion.written) && !(own.by_pointer && is_counted))
        };
        fields.iter().enumerate().filter(crosses).map(|(_, field)| field).collect()
    }

    /// A bare `$x`, by a `from`.
    pub(super) fn custom_value(
        &mut self,
        variable: VariableId,
        applied: &Applied,
        ty: &Type,
        span: Span,
    ) -> Checked<Expr> {
        let own = &applied.conversion.c_type.ty;
        let layout = self.items.layout(own, span)?;
        let (address, mut steps) = self.ir.temporary(&Type::pointer_to(own.clone()), layout);
        steps.extend(self.custom_fill(&address, variable, &applied.conversion, span)?);
        if !applied.by_pointer {
            let value = load(address, own).after(steps);
            let is_null_pointer = own.is_pointer() && self.ir.body.variables[variable].null_is_null();
            return Ok(if is_null_pointer { unless_null(variable, value) } else { value });
        }
        let pointer = cast(address, ty).after(steps);
        Ok(if self.ir.body.variables[variable].null_is_null() { unless_null(variable, pointer) } else { pointer })
    }

    /// The steps that make the zeroes at `address` the C value of a variable.
    pub(super) fn custom_fill(
        &mut self,
        address: &Expr,
        mut variable: VariableId,
        conversion: &Rc<Conversion>,
        span: Span,
    ) -> Checked<Vec<Step>> {
        let (name, part) = conversion.written.from.as_ref().ok_or(Stop::Silent)?;
        if part.needs_order() && !self.is_ordered() {
            let message =
                format!("the `from` of `{}` has a loop, a cleanup or a PHP local", conversion.written.c_type.text);
            return Err(error(span, message).help("make this body `do { … }`, which can hold those").into());
        }
        let (mut steps, ty) = (Vec::new(), &conversion.c_type.ty);
        if !conversion.hint.includes(&Hint::of(self.ir.body.variables[variable].hint.ty.clone())) {
            variable = self.coerced(variable, &conversion.hint, &mut steps, span);
        }
        self.check_captured(variable, name, part, span)?;
        let block = match &part.body {
            PartBody::Value(value) => Block::returning(value.clone(), part.span),
            PartBody::Do(block) => block.clone(),
        };
        let (block, value) = (expand::resolved_block(&block, &name.text, self.items), load(address.clone(), ty));
        self.converting.push(conversion.clone());
        let values = vec![("value".into(), value.clone()), (syntax::Conversion::RESULT.into(), value)];
        let own = self.inlined(values, vec![(name.text.clone(), variable)], |this| match &block.instructions[..] {
            [syntax::Instruction { kind: InstructionKind::Return(Some(value)), .. }] => {
                this.fill(address, value, ty, None)
            }
            _ => this.inlined_block(&block),
        });
        self.converting.pop();
        Ok([steps, own?].concat())
    }

    /// A callback is lent before its statement begins, so it cannot see a value that the statement makes.
    fn check_captured(&self, variable: VariableId, name: &Name, from: &syntax::Part, span: Span) -> Checked<()> {
        let is_written = |(name, own): &(String, VariableId)| *own == variable && name.chars().all(is_word_part);
        let is_made = matches!(self.ir.body.variables[variable].holder, Holder::Step | Holder::Slot { .. });
        let callbacks = from.descendants().into_iter().filter(|expr| matches!(expr.kind, Syntax::Callback(_)));
        let is_captured =
            callbacks.flat_map(syntax::Expr::descendants).any(|expr| expr.as_variable() == Some(&name.text));
        if !is_captured || !is_made || self.names.variables.iter().any(is_written) {
            return Ok(());
        }
        let message =
            format!("the `from` for this value uses `${}` in a callback, which cannot see a temporary", name.text);
        Err(error(span, message).help("pass an argument or a local that has the type after `as`").into())
    }

    /// A value of any type, as an argument of this type would be.
    fn coerced(&mut self, variable: VariableId, hint: &Hint, steps: &mut Vec<Step>, span: Span) -> VariableId {
        let mut values = Values::default();
        let out = self.ir.next_value(&mut values);
        values.steps.push(Step::Write(out, Output::Variable { variable, check: Some(hint.clone()), moves: false }));
        let coerced = self.step_variable(span, hint.clone(), Rule::Weak);
        let Variable { argument, path, .. } = self.ir.body.variables[variable].clone();
        let own = &mut self.ir.body.variables[coerced];
        (own.argument, own.path) = (argument, path);
        steps.push(Step::Produce(coerced, values));
        coerced
    }

    /// The step that writes a C value by a `to`, if it has one that gives what is `wanted`.
    pub(super) fn custom_output(
        &mut self,
        value: &Expr,
        wanted: &Hint,
        span: Span,
        want: &Want,
    ) -> Checked<Option<Step>> {
        let fits = |Applied { conversion, .. }: &Applied| {
            conversion.written.to.is_some() && wanted.includes(&Hint::of(conversion.hint.ty.clone()))
        };
        let Some(Applied { conversion, by_pointer }) = self.custom(&value.ty).filter(fits) else { return Ok(None) };
        let (ty, mut steps) = (&conversion.c_type.ty, Vec::new());
        let pointer = Type::pointer_to(ty.clone());
        let own = if by_pointer || types::is_aggregate(ty) {
            let address = cast(self.followed(value.clone(), span), &pointer);
            load(self.ir.define(address, &mut steps), ty)
        } else {
            let value = if ty.is_pointer() { self.followed(value.clone(), span) } else { value.clone() };
            self.ir.define(value, &mut steps)
        };
        let hint = Hint { nullable: conversion.hint.nullable && want.hint.allows_null(), ..conversion.hint.clone() };
        let inner = Want::typed(want.out, hint, &format!("`{}`", conversion.written.c_type.text));
        let result = expand::resolved_block(&Block::returning(result_of(&conversion.written)?, span), "", self.items);
        self.converting.push(conversion.clone());
        let write =
            self.inlined(vec![("value".into(), own)], Vec::new(), |this| this.output(result.exprs()[0], &inner));
        self.converting.pop();
        steps.push(write?);
        Ok(Some(want.unless_null(steps, want.on_null(&conversion.hint.ty, false))))
    }
}

/// Its `to` as an expression, which for a `do` is a call.
fn result_of(conversion: &syntax::Conversion) -> Checked<syntax::Expr> {
    let part = conversion.to.as_ref().ok_or(Stop::Silent)?;
    let at = |kind| syntax::Expr { kind, span: part.span };
    Ok(match &part.body {
        PartBody::Value(result) => result.clone(),
        PartBody::Do(_) => {
            let address = at(Syntax::Unary(UnaryOp::Address, Box::new(Name::new("value", part.span).to_expr())));
            at(Syntax::Call(Call::new(conversion.function_name(), vec![address])))
        }
    })
}
