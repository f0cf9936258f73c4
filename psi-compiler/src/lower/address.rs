//! `&`.

use psi_clang::Type;

use super::fold::{cast, load};
use super::lowering::Lowering;
use crate::base::{Span, error};
use crate::ir::types::decayed;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::syntax::{self, Name, UnaryOp};

impl Lowering<'_, '_> {
    /// `&value`, `&NULL` and `&$x`.
    pub fn address(&mut self, operand: &syntax::Expr, slot: &Slot, span: Span) -> Checked<Expr> {
        let expected = slot
            .ty
            .as_ref()
            .map(|ty| ty.pointee().ok_or_else(|| self.mismatch(span, "a pointer", slot)))
            .transpose()?;
        let is_out =
            matches!(&operand.kind, syntax::ExprKind::Variable(name) if self.is_out_parameter(name, operand.span));
        if is_out || matches!(operand.kind, syntax::ExprKind::Null) {
            return self.out_parameter(operand, is_out, slot, span);
        }
        if let Some(name) = operand.as_variable().filter(|_| matches!(operand.kind, syntax::ExprKind::Variable(_))) {
            let variable = self.find_variable(name, operand.span)?;
            if self.ir.body.variables[variable].source != Source::Element {
                let message = format!("`&${name}` is an out-parameter, but `${name}` is not passed by reference");
                return Err(error(span, message)
                    .help(format!(
                        "declare it as `&${name}`; or, to pass only its value, write `&intval(${name})` or the like"
                    ))
                    .into());
            }
        }

        let is_place = !self.is_php(operand)
            && matches!(
                operand.kind,
                syntax::ExprKind::Name(_)
                    | syntax::ExprKind::Field(..)
                    | syntax::ExprKind::Index(_)
                    | syntax::ExprKind::Unary(UnaryOp::Dereference, _)
            );
        let own = match &operand.kind {
            syntax::ExprKind::Index(parts) if is_place => Some(self.index(parts, true)?),
            _ => (is_place || expected.is_none_or(Type::is_void)).then(|| self.operand(operand)).transpose()?,
        };
        if let Some(own) = &own {
            if let ExprKind::Load(address, None) = &own.kind
                && is_place
            {
                return Ok(cast((**address).clone(), &Type::pointer_to(own.ty.clone())));
            }
            if types::is_aggregate(&own.ty) {
                return Ok(cast(own.clone(), &Type::pointer_to(own.ty.clone())));
            }
            if own.ty.callback().is_some() && matches!(own.kind, ExprKind::Address(_)) {
                return Ok(own.clone());
            }
        }

        let own_type = own.as_ref().map(|own| if types::is_exact(&own.ty) { types::int64() } else { decayed(&own.ty) });
        let ty = expected.filter(|ty| !ty.is_void()).cloned().or(own_type).unwrap_or_else(types::void);
        let own = own.map(|own| self.convert(own, &Slot::of(&ty), operand)).transpose()?;
        let mut layout = self.items.layout(&ty, span)?;
        layout.size = layout.size.saturating_mul(slot.array.flatten().unwrap_or(1).max(1));
        let (address, mut steps) = self.ir.temporary(&Type::pointer_to(ty.clone()), layout);
        match own {
            Some(own) => steps.push(Step::Store(address.clone(), Stored::Value(own, None))),
            None => {
                self.check_not_flexible(&ty, operand)?;
                steps.extend(self.fill(&address, operand, &ty, None)?);
            }
        }
        Ok(address.after(steps))
    }

    fn is_out_parameter(&self, name: &str, span: Span) -> bool {
        let source = self.find_variable(name, span).map(|variable| self.ir.body.variables[variable].source);
        match &self.ordered {
            Some(_) => matches!(source, Ok(Source::Local(_))),
            None => matches!(source, Ok(Source::Reference(_))),
        }
    }

    fn out_parameter(&mut self, operand: &syntax::Expr, is_variable: bool, slot: &Slot, span: Span) -> Checked<Expr> {
        let text = self.text(span);
        let Some((ty, pointee)) = slot.ty.as_ref().and_then(|ty| Some((ty, ty.pointee()?))) else {
            let help = "pass it for a pointer parameter; for a variadic one, write a typed value such as `&(int) 0`";
            return Err(error(span, format!("nothing says what type `{text}` points to")).help(help).into());
        };
        if pointee.is_void()
            || pointee.is_char()
            || slot.array.is_some_and(|length| length != Some(1))
            || (pointee.is_byte() && !is_variable && ty.spelling.contains("char"))
        {
            let declared = if slot.array.is_some() { "an array".into() } else { format!("a `{ty}`") };
            let wrong =
                error(span, format!("`{text}` has room for one value, but C takes {declared} and may write more"));
            let wrong = slot.note.iter().fold(wrong, |wrong, note| wrong.note(note));
            return Err(wrong
                .help("pass `calloc(count, size)` or `buffer(size)`, and `set` the result from it")
                .into());
        }
        let layout = self.items.layout(pointee, span)?;
        let Some(name) = operand.as_variable().filter(|_| is_variable) else {
            return Ok(self.ir.provide(ty, Provision::Temporary(layout)));
        };

        if self.is_ordered() {
            return self.ordered_out_parameter(operand, ty, span);
        }
        let argument = self.reference(&Name::new(name, operand.span))?;
        let (address, mut steps) = self.in_region(Region::Call, |this| this.ir.temporary(ty, layout));
        let declared = &self.signature.parameters[argument].ty.ty;
        if pointee.is_number() && matches!(declared, PhpType::Int | PhpType::Float | PhpType::Bool | PhpType::Mixed) {
            let (php, read) = Read::for_number(pointee);
            let initial = self.ir.variable(name, Hint::of(php), Source::Initial(argument), argument + 1);
            let value = self.convert(Expr::read(initial, read), &Slot::of(pointee), operand)?;
            steps.push(Step::Store(address.clone(), Stored::Value(value, None)));
        }
        let address = self.ir.bind(address.after(steps), None);
        self.implied_set(argument, load(address.clone(), pointee), span)?;
        Ok(address)
    }
}
