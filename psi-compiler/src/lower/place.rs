//! Following pointers: `*`, `[]`, fields, `&` and assignment.

use psi_clang::{Bits, Kind, Type};

use super::fold::{cast, exact, load, load_field};
use super::lowering::Lowering;
use crate::base::{Diagnostic, Span, error, list};
use crate::ir::types::decayed;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::syntax::{self, BinaryOp, Name, UnaryOp};

impl Lowering<'_, '_> {
    /// A pointer or an array, checked for NULL unless it cannot be.
    pub fn followed(&self, pointer: Expr, span: Span) -> Expr {
        let is_own_memory = self.ir.provided(&pointer).is_some_and(|provided| {
            use Provision::*;
            !provided.is_optional
                && matches!(provided.provision, Literal(_) | Temporary(_) | Calloc { .. } | Buffer(..) | List { .. })
        });
        let is_sure = is_own_memory
            || !pointer.ty.is_pointer()
            || matches!(pointer.kind, ExprKind::Address(_) | ExprKind::Followed(..));
        let ty = decayed(&pointer.ty);
        if is_sure { cast(pointer, &ty) } else { Expr::new(ty, ExprKind::Followed(Box::new(pointer), self.text(span))) }
    }

    pub fn dereference(&self, pointer: Expr, span: Span) -> Checked<Expr> {
        let (text, ty) = (self.text(span), decayed(&pointer.ty));
        match ty.pointee() {
            Some(pointee) if pointee.is_void() => {
                Err(error(span, format!("`{text}` has the type `{ty}`, which points to no value"))
                    .help("cast it to the pointer that it really is")
                    .into())
            }
            Some(pointee) if !matches!(pointee.kind, Kind::Function(_) | Kind::Unsupported) => {
                Ok(load(self.followed(pointer, span), pointee))
            }
            _ => Err(error(span, format!("cannot dereference `{text}`, which has the type `{ty}`")).into()),
        }
    }

    /// The size of what a pointer or an array has as elements.
    pub fn stride(&self, ty: &Type, span: Span) -> Checked<u64> {
        match decayed(ty).pointee() {
            Some(pointee) if !pointee.is_void() => Ok(self.items.layout(pointee, span)?.size),
            _ => Ok(1),
        }
    }

    pub fn advance(&self, pointer: Expr, count: Expr, span: Span) -> Checked<Expr> {
        let bytes = exact(BinaryOp::MULTIPLY, count, Expr::int(self.stride(&pointer.ty, span)?), span)?;
        Ok(Expr::new(decayed(&pointer.ty), ExprKind::Offset(Box::new([pointer, bytes]))))
    }

    pub fn index(&mut self, [base, index]: &[syntax::Expr; 2]) -> Checked<Expr> {
        let pointer = self.operand(base)?;
        let position = self.integer(index)?;
        if let (Kind::Array(_, Some(length @ 2..)), Some(position)) = (&pointer.ty.kind, position.constant())
            && !(0..i128::from(*length)).contains(&position)
        {
            return Err(error(index.span, format!("the index {position} is outside `{}`", pointer.ty)).into());
        }
        let element = self.dereference(pointer, base.span)?;
        let ExprKind::Load(first, _) = element.kind else { return Ok(element) };
        Ok(load(self.advance(*first, position, base.span)?, &element.ty))
    }

    pub fn field_at(&self, address: Expr, record: &Type, name: &str) -> Option<Expr> {
        self.items
            .record(record)?
            .fields
            .iter()
            .find(|field| field.name == name)
            .map(|field| load_field(address, field))
    }

    pub fn field(&mut self, base: &syntax::Expr, name: &Name) -> Checked<Expr> {
        let mut value = self.subject(base)?;
        if decayed(&value.ty).pointee().is_some_and(Type::is_record) {
            value = self.dereference(value, base.span)?;
        }
        let record = value.ty.clone();
        if !record.is_record() {
            return Err(error(
                base.span,
                format!("`{}` has the type `{record}`, which has no fields", self.text(base.span)),
            )
            .into());
        }
        Ok(self
            .field_at(value, &record, &name.text)
            .ok_or_else(|| self.unknown_field(&record, &name.text, name.span))?)
    }

    pub fn unknown_field(&self, record: &Type, name: &str, span: Span) -> Diagnostic {
        let fields = self.items.fields(record);
        let names = fields.iter().map(|field| &field.name);
        let help = if fields.is_empty() {
            "C only declares it, without its fields".into()
        } else {
            format!("its fields are {}", list(names.clone(), "and"))
        };
        error(span, format!("`{record}` has no field `{name}`")).suggest(name, names, help)
    }

    pub fn assign(&mut self, [target, value]: &[syntax::Expr; 2]) -> Checked<Expr> {
        let text = self.text(target.span);
        if target.as_variable().is_some() {
            return Err(error(target.span, format!("cannot assign to `{text}` here"))
                .help(format!("use `set {text} = …;`"))
                .into());
        }
        let place = self.operand(target)?;
        let (address, bits) = self.assignable(&place, target.span).ok_or_else(|| {
            error(target.span, format!("cannot assign to `{text}`"))
                .help("only a C variable or field that is not `const` can be assigned")
        })?;
        let mut steps = Vec::new();
        let address = self.ir.define(address, &mut steps);
        // A struct is built aside, since filling one starts from zeroes and may fail half way.
        let stored = match place.ty.is_record() {
            true => {
                Stored::Copy(self.value(value, &Slot::of(&place.ty))?, self.items.layout(&place.ty, target.span)?.size)
            }
            false => {
                let scalar = self.scalar_for(value, &place.ty, bits)?;
                self.ir.claim(&scalar, value.span, ClaimKind::Stored { address: address.clone(), target: target.span });
                Stored::Value(scalar, bits)
            }
        };
        steps.push(Step::Store(address.clone(), stored));
        Ok(Expr::new(place.ty, ExprKind::Load(Box::new(address), bits)).after(steps))
    }

    /// The address, and the bits there.
    fn assignable(&mut self, place: &Expr, span: Span) -> Option<(Expr, Option<Bits>)> {
        if let ExprKind::Load(address, bits) = &place.kind {
            return (!place.ty.is_const && !matches!(place.ty.kind, Kind::Array(..)))
                .then(|| ((**address).clone(), *bits));
        }
        // A macro such as `errno`.
        let is_macro = matches!(place.kind, ExprKind::Call(callee, _) if self.items.block.externs[callee].access == Access::Shim(Shim::Value));
        is_macro.then(|| (self.items.address_of(&Name::new(self.text(span), span), &place.ty, None), None))
    }

    /// `&value`, `&NULL` and `&$x`.
    pub fn address(&mut self, operand: &syntax::Expr, slot: &Slot, span: Span) -> Checked<Expr> {
        let expected = slot
            .ty
            .as_ref()
            .map(|ty| ty.pointee().ok_or_else(|| self.mismatch(span, "a pointer", slot)))
            .transpose()?;
        let is_out = matches!(&operand.kind, syntax::ExprKind::Variable(name) if self.find_variable(name, operand.span).is_ok_and(|v| matches!(self.ir.body.variables[v].source, Source::Reference(_))));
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

        let is_place = matches!(
            operand.kind,
            syntax::ExprKind::Name(_)
                | syntax::ExprKind::Field(..)
                | syntax::ExprKind::Index(_)
                | syntax::ExprKind::Unary(UnaryOp::Dereference, _)
        );
        let own = (is_place || expected.is_none_or(Type::is_void)).then(|| self.operand(operand)).transpose()?;
        if let Some(own) = &own {
            if let ExprKind::Load(address, None) = &own.kind
                && is_place
            {
                return Ok(cast((**address).clone(), &Type::pointer_to(own.ty.clone())));
            }
            if own.ty.is_record() {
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

        let argument = self.reference(&Name::new(name, operand.span))?;
        let (address, mut steps) = self.in_region(Region::Call, |this| this.ir.temporary(ty, layout));
        let declared = &self.signature.parameters[argument].ty.ty;
        if pointee.is_number() && matches!(declared, PhpType::Int | PhpType::Float | PhpType::Bool | PhpType::Mixed) {
            let (php, read) = match pointee.kind {
                Kind::LongDouble { .. } => (PhpType::Float, Read::LongDouble),
                Kind::Float | Kind::Double => (PhpType::Float, Read::Float),
                _ => (PhpType::Int, Read::Int),
            };
            let initial = self.ir.variable(name, Hint::of(php), Source::Initial(argument), argument + 1);
            let value = self.convert(Expr::read(initial, read), &Slot::of(pointee), operand)?;
            steps.push(Step::Store(address.clone(), Stored::Value(value, None)));
        }
        let address = self.ir.bind(address.after(steps), None);
        self.implied_set(argument, load(address.clone(), pointee), span)?;
        Ok(address)
    }
}
