//! PHP to C: integers wrap, strings may hold NUL, and a value takes the level of pointer that fits.

use psi_clang::{Parameter, Type};

use super::tree::{self, builtin, call, int, without_address};
use super::types::{Types, depth};
use crate::syntax::{BinaryOp, Expr, ExprKind, Qualifier, ToC, UnaryOp};

/// The size of the largest number or pointer.
const LARGEST_SCALAR: u64 = 16;

impl Types<'_> {
    /// Rewrites a let's value for the parameter that it is passed for.
    pub fn argument(&self, expr: &mut Expr, parameter: Option<&Parameter>) {
        match parameter.and_then(|parameter| room_for_null(expr, parameter)) {
            Some(count) => {
                *expr = call(ToC::Calloc, vec![int(count, expr.span), int(LARGEST_SCALAR, expr.span)], expr.span);
            }
            None => self.value(expr, parameter.map(|parameter| &parameter.ty)),
        }
    }

    /// Rewrites a value that becomes this type.
    pub fn value(&self, expr: &mut Expr, ty: Option<&Type>) {
        let mut bare = without_address(expr).clone();
        let has_address = matches!(expr.kind, ExprKind::Unary(UnaryOp::Address, _));
        let pointee = ty.and_then(Type::pointee);
        if self.is_address(&bare, has_address, ty) {
            // `&global` is the global's own address, which a conversion would lose.
            if !matches!(bare.kind, ExprKind::Null) && (!has_address || self.of(&bare).is_none()) {
                self.value(&mut bare, pointee);
            }
            *expr = tree::unary(UnaryOp::Address, bare);
        } else {
            self.convert(&mut bare, ty);
            *expr = bare;
        }
    }

    /// Whether C needs the address of `bare`, whatever was written.
    fn is_address(&self, bare: &Expr, has_address: bool, ty: Option<&Type>) -> bool {
        let Some(ty) = ty else { return has_address };
        let Some(pointee) = ty.pointee().filter(|_| ty.callback().is_none()) else { return false };
        match (&bare.kind, builtin(bare)) {
            (ExprKind::Null | ExprKind::Variable(_), _) => has_address,
            (ExprKind::String(_), _) | (_, Some(ToC::Strval | ToC::Pathval)) => depth(ty) > 1,
            (_, Some(ToC::Arrval)) => self.is_array_address(bare, has_address, ty),
            (ExprKind::Static(_), _) | (_, Some(ToC::Calloc | ToC::Objval | ToC::Zval)) => {
                has_address && pointee.is_pointer()
            }
            _ if self.is_number(bare) => !pointee.is_record(),
            _ => has_address,
        }
    }

    fn is_number(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Null | ExprKind::String(_) | ExprKind::Callback(_) | ExprKind::Static(_) => false,
            ExprKind::Cast(ty, _) => {
                let cast = self.facts.probes.get(&ty.text).and_then(|probe| probe.as_ref().ok());
                cast.is_some_and(|cast| cast.ty.is_number())
            }
            ExprKind::Call(call) if call.name.text == "strlen" => true,
            ExprKind::Call(_) => {
                matches!(builtin(expr), Some(ToC::Intval | ToC::Floatval | ToC::Boolval | ToC::Strlen | ToC::Count))
            }
            ExprKind::Binary(BinaryOp::ADD | BinaryOp::SUBTRACT, both) => {
                both.iter().all(|operand| self.is_number(operand))
            }
            _ => self.of(expr).is_none_or(|ty| ty.is_number()),
        }
    }

    /// Rewrites a value that is at the right level.
    fn convert(&self, expr: &mut Expr, ty: Option<&Type>) {
        let (builtin, is_number) = (builtin(expr), self.is_number(expr));
        match &mut expr.kind {
            ExprKind::Static(scratch) => *expr = (**scratch).clone().qualified(Qualifier::Lasting),
            ExprKind::Null if ty.is_some_and(Type::is_number) => *expr = int(0, expr.span),
            ExprKind::Callback(callback) => self.callback(callback, ty),
            ExprKind::Call(..) if builtin == Some(ToC::Arrval) => self.array(expr, ty),
            ExprKind::Call(..) if builtin == Some(ToC::Strval) => tree::qualify(expr, Qualifier::Binary),
            _ if is_number => {
                if builtin == Some(ToC::Count) {
                    tree::qualify(expr, Qualifier::Casting);
                }
                tree::qualify(expr, Qualifier::Wrapping);
            }
            _ => {}
        }
    }
}

/// How many scalars `&NULL` needs room for, where C may write more than one value there.
fn room_for_null(expr: &Expr, parameter: &Parameter) -> Option<u64> {
    let is_null =
        matches!(&expr.kind, ExprKind::Unary(UnaryOp::Address, operand) if matches!(operand.kind, ExprKind::Null));
    let pointee = parameter.ty.pointee().filter(|_| is_null)?;
    match parameter.array.flatten() {
        Some(length) if pointee.is_number() || pointee.is_pointer() => Some(length.max(1)),
        _ => (pointee.is_void() || pointee.is_byte()).then_some(1),
    }
}
