//! Following pointers: `*`, `[]` and fields.

use psi_clang::{Kind, Type};

use super::fold::{cast, exact, load, load_field};
use super::lowering::Lowering;
use super::names::Scope;
use crate::base::{Diagnostic, Span, error, list};
use crate::ir::types::decayed;
use crate::ir::*;
use crate::items::{Checked, Slot};
use crate::syntax::{self, BinaryOp, Name};

impl Lowering<'_, '_> {
    /// A pointer or an array, checked for NULL unless it cannot be.
    pub fn followed(&self, pointer: Expr, span: Span) -> Expr {
        let is_provided = self.ir.provided(&pointer).is_some_and(|provided| {
            use Provision::*;
            // A closed handle has thrown by now.
            let is_handle =
                matches!(provided.provision, Handle(variable, _) if self.ir.body.variables[variable].is_never_null());
            let is_allocated = matches!(
                provided.provision,
                Literal(_) | Temporary(_) | Variable(..) | Calloc { .. } | Buffer(..) | List { .. }
            );
            !provided.is_optional && (is_handle || is_allocated)
        });
        let is_sure = is_provided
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

    /// If only its address is wanted, it may be the one past the end.
    pub fn index(&mut self, [base, index]: &[syntax::Expr; 2], is_address: bool) -> Checked<Expr> {
        if let Some(byte) = self.byte_of_string([base, index], is_address)? {
            return Ok(byte);
        }
        if self.is_vector(base) {
            return self.element_of_vector([base, index], is_address);
        }
        let (pointer, may_be_last_field) = match &base.kind {
            syntax::ExprKind::Field(record, name) => self.field(record, name)?,
            _ => (self.operand(base)?, self.names.scopes.iter().any(|scope| matches!(scope, Scope::Fields { .. }))),
        };
        let mut position = self.integer(index)?;
        // An array of one at the end of a struct is the old way to say that more follow.
        if let Kind::Array(_, Some(length)) = pointer.ty.kind
            && (length > 1 || !may_be_last_field)
        {
            let most = i128::from(length) - i128::from(!is_address);
            if let Some(outside) = position.constant().filter(|position| !(0..=most).contains(position)) {
                return Err(error(index.span, format!("the index {outside} is outside `{}`", pointer.ty)).into());
            }
            if position.constant().is_none() {
                position = self.within(position, Expr::int(most), index);
            }
        }
        let element = self.dereference(pointer, base.span)?;
        let ExprKind::Load(first, _) = element.kind else { return Ok(element) };
        Ok(load(self.advance(*first, position, base.span)?, &element.ty))
    }

    fn within(&self, position: Expr, most: Expr, written: &syntax::Expr) -> Expr {
        let blame = self.blame(&position, written);
        let blame = Blame { subject: blame.subject.map(|text| format!("the index {text}")), ..blame };
        Expr::new(types::exact(), ExprKind::Within(Box::new([position, cast(most, &types::exact())]), blame))
    }

    fn element_of_vector(&mut self, [base, index]: [&syntax::Expr; 2], is_address: bool) -> Checked<Expr> {
        // The index comes first, as its code could assign another vector.
        let (mut steps, position) = (Vec::new(), self.integer(index)?);
        let position = self.ir.define(position, &mut steps);
        let (more, variable) = self.php_value(base)?;
        steps.extend(more);
        let length = Expr::read(variable, Read::Elements);
        let most = exact(BinaryOp::SUBTRACT, length, Expr::int(i128::from(!is_address)), index.span)?;
        let start = self.handle(variable, None, base.span, &Slot::default())?;
        let element = self.dereference(start, base.span)?;
        let ExprKind::Load(first, _) = element.kind else { return Ok(element) };
        Ok(load(self.advance(*first, self.within(position, most, index), base.span)?.after(steps), &element.ty))
    }

    /// `$text[i]` in an ordered body. As in C, the NUL after its last byte can be read.
    fn byte_of_string(&mut self, [base, index]: [&syntax::Expr; 2], is_address: bool) -> Checked<Option<Expr>> {
        if !self.is_ordered() || !self.is_php_string(base) {
            return Ok(None);
        }
        // Only Clang knows the sign of the target's `char`.
        let byte = self.items.c_type(&syntax::Name::new("const char", base.span))?;
        // The index comes first, as its code could change the string.
        let (mut steps, position) = (Vec::new(), self.integer(index)?);
        let position = self.ir.define(position, &mut steps);
        let (more, variable) = self.php_value(base)?;
        steps.extend(more);
        let position = self.ir.define(self.within(position, Expr::read(variable, Read::Length), index), &mut steps);
        let text = Provision::Text(Text { is_brief: !is_address, ..self.text_of(variable, base, false) });
        let region = if is_address { self.region_of_text(variable) } else { self.ir.region };
        let start = self.ir.provide_in(region, false, &Type::pointer_to(byte), text);
        let ExprKind::Load(start, _) = self.dereference(start, base.span)?.kind else { return Ok(None) };
        let byte = self.dereference(self.advance(*start, position, base.span)?, base.span)?;
        let ExprKind::Load(address, _) = byte.kind else { return Ok(None) };
        Ok(Some(load(address.after(steps), &byte.ty)))
    }

    pub fn field_at(&self, address: Expr, record: &Type, name: &str) -> Option<Expr> {
        self.items
            .record(record)?
            .fields
            .iter()
            .find(|field| field.name == name)
            .map(|field| load_field(address, field))
    }

    /// The field, and whether it is the last of its struct or in a union.
    pub fn field(&mut self, base: &syntax::Expr, name: &Name) -> Checked<(Expr, bool)> {
        if let Some(member) =
            self.c_state(base, name)?.map_or_else(|| self.field_of_case(base, name), |state| Ok(Some(state)))?
        {
            return Ok((member, false));
        }
        let value = self.subject(base)?;
        self.field_of(value, base, name).map_err(|unknown| self.about_members(unknown, base, name))
    }

    fn field_of(&self, mut value: Expr, base: &syntax::Expr, name: &Name) -> Checked<(Expr, bool)> {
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
        let is_own = self.items.fields(&record).iter().any(|field| field.name == name.text);
        let path = self.items.facts.field_paths.get(&name.text).filter(|_| !is_own);
        let mut found = (value, false);
        for step in path.map_or(std::slice::from_ref(&name.text), Vec::as_slice) {
            let mut fields = self.items.fields(&found.0.ty).iter().rev().enumerate();
            let is_last = fields.any(|(from_end, field)| field.name == *step && (from_end == 0 || field.in_union));
            let field = self.field_at(found.0.clone(), &found.0.ty, step);
            found = (field.ok_or_else(|| self.unknown_field(&record, &name.text, name.span))?, is_last);
        }
        Ok(found)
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
}
