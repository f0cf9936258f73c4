//! Following pointers: `*`, `[]`, fields, `&` and assignment.

use psi_clang::{Field, Kind, Type};

use super::Checked;
use super::context::{Context, Memory};
use super::convert::cast;
use super::expr::exact;
use super::externs::{Slot, decayed};
use crate::base::{Diagnostic, Span, error, list};
use crate::model::{Expr, ExprKind, Fill, Hint, PhpType, Read, Rule, Source, types};
use crate::syntax::{self, Name};

/// Whether a pointer converts without a cast. Qualifiers do not matter, and `void *` matches all.
pub(super) fn compatible(from: &Type, to: &Type) -> bool {
    match (from.pointee(), to.pointee()) {
        (Some(from), Some(to)) => from.is_void() || to.is_void() || types::identity(from) == types::identity(to),
        _ => false,
    }
}

pub(super) fn load(address: Expr, ty: &Type) -> Expr {
    Expr::new(ty.clone(), ExprKind::Load(Box::new(address), None))
}

/// `address` is the struct's.
pub(super) fn load_field(address: Expr, field: &Field) -> Expr {
    let address =
        Expr::new(Type::pointer_to(field.ty.clone()), ExprKind::Offset(Box::new([address, Expr::int(field.offset)])));
    Expr::new(field.ty.clone(), ExprKind::Load(Box::new(address), field.bits))
}

impl Context<'_, '_> {
    /// A pointer or an array, checked for NULL unless it cannot be.
    pub fn followed(&self, pointer: Expr, span: Span) -> Expr {
        let is_sure = !pointer.ty.is_pointer()
            || matches!(pointer.kind, ExprKind::Address(_) | ExprKind::Text(_) | ExprKind::Followed(..));
        let ty = decayed(pointer.ty.clone());
        if is_sure { cast(pointer, &ty) } else { Expr::new(ty, ExprKind::Followed(Box::new(pointer), self.text(span))) }
    }

    pub fn dereference(&self, pointer: Expr, span: Span) -> Checked<Expr> {
        let (text, ty) = (self.text(span), decayed(pointer.ty.clone()));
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
        match decayed(ty.clone()).pointee() {
            Some(pointee) if !pointee.is_void() => Ok(self.checker.layout(pointee, span)?.size),
            _ => Ok(1),
        }
    }

    pub fn advance(&self, pointer: Expr, count: Expr, span: Span) -> Checked<Expr> {
        let bytes = exact("*", count, Expr::int(self.stride(&pointer.ty, span)?), span)?;
        Ok(Expr::new(decayed(pointer.ty.clone()), ExprKind::Offset(Box::new([pointer, bytes]))))
    }

    pub fn index(&mut self, [base, index]: &[syntax::Expr; 2]) -> Checked<Expr> {
        let (pointer, position) = (self.operand(base)?, self.integer(index)?);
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
        self.checker
            .record(record)?
            .fields
            .iter()
            .find(|field| field.name == name)
            .map(|field| load_field(address, field))
    }

    pub fn field(&mut self, base: &syntax::Expr, name: &Name) -> Checked<Expr> {
        let mut value = self.operand(base)?;
        if decayed(value.ty.clone()).pointee().is_some_and(Type::is_record) {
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
        let fields = self.checker.record(record).map_or(&[][..], |record| &record.fields);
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
        let (address, bits) = match place.kind {
            ExprKind::Load(address, bits) if !place.ty.is_const && !matches!(place.ty.kind, Kind::Array(..)) => {
                (address, bits)
            }
            ExprKind::Call { callee, .. }
                if self.checker.block.externs[callee].access
                    == crate::model::Access::Shim(crate::model::Shim::Value) =>
            {
                (Box::new(self.checker.address_of(&Name::new(text.clone(), target.span), &place.ty, None)), None)
            }
            _ => {
                return Err(error(target.span, format!("cannot assign to `{text}`"))
                    .help("only a C variable or field that is not `const` can be assigned")
                    .into());
            }
        };
        let fill = self.fill(value, &place.ty, bits)?;
        if matches!(&fill, Fill::Value(stored, _) if matches!(self.memory(stored), Memory::Scratch | Memory::Buffer | Memory::Temporary { .. } | Memory::PhpString { .. })
            && !matches!(stored.kind, ExprKind::Lasting(_) | ExprKind::String(_, crate::model::Lifetime::Kept { .. })))
        {
            let message = format!("`{text}` would point to memory that is gone after the call");
            return Err(error(value.span, message)
                .help("store a copy that C owns, such as `strdup($x)`, or use `keep`")
                .into());
        }
        // A struct is built aside, since a fill starts from zeroes and may fail half way.
        let fill = match fill {
            Fill::Struct { .. } => {
                let layout = self.checker.layout(&place.ty, target.span)?;
                Fill::Copy(Expr::new(place.ty.clone(), ExprKind::Temporary(layout, Some(Box::new(fill)))), layout.size)
            }
            fill => fill,
        };
        Ok(Expr::new(place.ty, ExprKind::Store(address, Box::new(fill))))
    }

    /// `&value`, `&NULL` and `&$x`.
    pub fn address(&mut self, operand: &syntax::Expr, slot: &Slot, span: Span) -> Checked<Expr> {
        let expected = slot
            .ty
            .as_ref()
            .map(|ty| ty.pointee().ok_or_else(|| self.mismatch(span, "a pointer", slot)))
            .transpose()?;
        let is_out = matches!(&operand.kind, syntax::ExprKind::Variable(name) if self.find_variable(name, operand.span).is_ok_and(|v| matches!(self.body.variables[v].source, Source::Reference(_))));
        if is_out || matches!(operand.kind, syntax::ExprKind::Null) {
            return self.out_parameter(operand, is_out, slot, span);
        }
        if let Some(name) = operand.as_variable().filter(|_| matches!(operand.kind, syntax::ExprKind::Variable(_))) {
            let variable = self.find_variable(name, operand.span)?;
            if self.body.variables[variable].source != Source::Element {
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
                | syntax::ExprKind::Unary("*", _)
        );
        let own = (is_place || expected.is_none_or(Type::is_void)).then(|| self.operand(operand)).transpose()?;
        let address = match own {
            Some(Expr { kind: ExprKind::Load(address, None), ty }) if is_place => cast(*address, &Type::pointer_to(ty)),
            Some(value)
                if value.ty.is_record()
                    || value.ty.callback().is_some() && matches!(value.kind, ExprKind::Address(_)) =>
            {
                let ty = if value.ty.is_record() { Type::pointer_to(value.ty.clone()) } else { value.ty.clone() };
                cast(value, &ty)
            }
            own => {
                let own_type = own
                    .as_ref()
                    .map(|own| if types::is_exact(&own.ty) { types::int64() } else { decayed(own.ty.clone()) });
                let ty = expected.filter(|ty| !ty.is_void()).cloned().or(own_type).unwrap_or_else(types::void);
                let fill = match own {
                    Some(own) => Fill::Value(self.convert(own, &Slot::of(&ty), operand)?, None),
                    None => self.fill(operand, &ty, None)?,
                };
                let mut layout = self.checker.layout(&ty, span)?;
                layout.size = layout.size.saturating_mul(slot.array.flatten().unwrap_or(1).max(1));
                Expr::new(Type::pointer_to(ty), ExprKind::Temporary(layout, Some(Box::new(fill))))
            }
        };
        Ok(address)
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
        let layout = self.checker.layout(pointee, span)?;
        let Some(name) = operand.as_variable().filter(|_| is_variable) else {
            return Ok(Expr::new(ty.clone(), ExprKind::Temporary(layout, None)));
        };

        let index = self.reference(&Name::new(name, operand.span))?;
        let mut fill = None;
        if pointee.is_number()
            && matches!(
                self.signature.parameters[index].ty.ty,
                PhpType::Int | PhpType::Float | PhpType::Bool | PhpType::Mixed
            )
        {
            let (php, own, read) = match pointee.is_floating() {
                true => (PhpType::Float, types::double(), Read::Float),
                false => (PhpType::Int, types::int64(), Read::Int),
            };
            let initial =
                self.new_variable(name, Hint::of(php), Source::Initial(index), Rule::Cast, index + 1, String::new());
            self.body.variables[initial].is_read = true;
            let value = self.convert(Expr::new(own, ExprKind::Read(initial, read)), &Slot::of(pointee), operand)?;
            fill = Some(Box::new(Fill::Value(value, None)));
        }
        let address = self.bind(Expr::new(ty.clone(), ExprKind::Temporary(layout, fill)), None);
        self.set_from(index, load(address.clone(), pointee), span)?;
        Ok(address)
    }
}
