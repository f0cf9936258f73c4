//! C's operators, on exact integers.

use psi_clang::{Kind, Type};

use super::fold::{self, cast, exact};
use super::lowering::Lowering;
use crate::base::{Span, error};
use crate::ir::types::{decayed, floating};
use crate::ir::{Expr, ExprKind, PhpType, Provision, Read, types};
use crate::items::{Checked, Slot};
use crate::syntax::{self, Arithmetic, BinaryOp, Bitwise, ExprKind as Syntax, ToC, UnaryOp};

/// A product of two `uint64_t`s can be too large even for an exact integer. That of their signed values has the same low bits.
fn wrapping_product(value: Expr, to: &Type) -> Expr {
    match value.kind {
        ExprKind::Binary(BinaryOp::MULTIPLY, factors)
            if types::is_exact(&value.ty) && to.integer().is_some_and(|to| to.bits <= 64) =>
        {
            let signed = factors.map(|factor| cast(cast(factor, &types::int64()), &value.ty));
            Expr::new(value.ty, ExprKind::Binary(BinaryOp::MULTIPLY, Box::new(signed)))
        }
        _ => value,
    }
}

impl Lowering<'_, '_> {
    /// A value with its own type.
    pub fn operand(&mut self, expr: &syntax::Expr) -> Checked<Expr> {
        self.value(expr, &Slot::default())
    }

    /// What needs no expected type.
    pub fn plain(&mut self, expr: &syntax::Expr) -> Checked<Expr> {
        Ok(match &expr.kind {
            Syntax::Int { value, unsigned_bits: Some(bits) } => {
                Expr::new(types::integer("unsigned", *bits, false), ExprKind::Int(*value))
            }
            Syntax::Int { value, .. } => Expr::int(*value),
            Syntax::Float(value) => Expr::new(types::double(), ExprKind::Float(*value)),
            Syntax::String(bytes) => self.ir.literal(bytes),
            Syntax::Bool(value) => Expr::new(types::boolean(), ExprKind::Int((*value).into())),
            Syntax::Null => Expr::new(types::void_pointer(), ExprKind::Int(0)),
            Syntax::Name(name) => self.name(name, expr.span)?,
            Syntax::Unary(operator, operand) => self.unary(*operator, operand, expr.span)?,
            Syntax::Binary(operator, both) => self.binary(*operator, both, expr.span)?,
            Syntax::Index(both) => self.index(both, false)?,
            Syntax::Field(base, field) => self.field(base, field)?.0,
            Syntax::Assign(both) => self.assign(both)?,
            Syntax::Update(update, both) => self.update(*update, both, expr.span)?,
            Syntax::Cast(ty, operand) => self.cast(ty, operand)?,
            Syntax::SizeOfType(name) => {
                let ty = self.items.c_type(name)?;
                Expr::new(types::size(), ExprKind::Int(self.items.layout(&ty, name.span)?.size.into()))
            }
            Syntax::SizeOf(operand) => {
                let value = self.operand(operand)?;
                let size = if let ExprKind::Provide(_, Provision::Literal(bytes)) = &value.kind {
                    bytes.len() as u64 + 1
                } else {
                    self.items.layout(&value.ty, operand.span)?.size
                };
                Expr::new(types::size(), ExprKind::Int(size.into()))
            }
            Syntax::Call(_) | Syntax::Indirect(..) => self.c_call(expr)?,
            Syntax::Static(_) => {
                let help = "`keep($x, $owner)` gives C a string that outlives the call";
                return Err(error(expr.span, "`static` memory exists only in `include ext_psi` files")
                    .help(help)
                    .into());
            }
            _ => return Err(error(expr.span, format!("expected a C value, found `{}`", self.text(expr.span))).into()),
        })
    }

    pub fn condition(&mut self, expr: &syntax::Expr) -> Checked<Expr> {
        let has_no_c_truth =
            self.declared_hint(expr).is_some_and(|hint| matches!(hint.ty, PhpType::Enum(_) | PhpType::Resource));
        if (self.is_ordered() || has_no_c_truth) && self.is_php(expr) {
            let (steps, variable) = self.php_value(expr)?;
            return Ok(Expr::read(variable, Read::Truth).after(steps));
        }
        let value = self.operand(expr)?;
        if value.ty.is_number() || value.ty.is_pointer() {
            return Ok(cast(value, &types::boolean()));
        }
        Err(error(expr.span, format!("expected a number or a pointer, found `{}`", value.ty)).into())
    }

    /// As an exact integer.
    pub fn integer(&mut self, expr: &syntax::Expr) -> Checked<Expr> {
        let value = self.operand(expr)?;
        if value.ty.is_integral() {
            return Ok(cast(value, &types::exact()));
        }
        Err(error(expr.span, format!("expected an integer, found `{}`", value.ty)).into())
    }

    /// An operand that may be the element of a list that is being converted, without the star.
    pub fn subject(&mut self, written: &syntax::Expr) -> Checked<Expr> {
        self.names.element_for(written).map_or_else(|| self.operand(written), Ok)
    }

    fn unary(&mut self, operator: UnaryOp, written: &syntax::Expr, span: Span) -> Checked<Expr> {
        if let Some(element) = self.names.element_behind(written).filter(|_| operator == UnaryOp::Dereference) {
            return Ok(element);
        }
        let operand = match operator {
            UnaryOp::Address => return self.address(written, &Slot::default(), span),
            UnaryOp::Not => return Ok(self.condition(written)?.negated()),
            _ => self.operand(written)?,
        };
        let ty = operand.ty.clone();
        let xor = |mask: i128, operand| exact(BinaryOp::Bitwise(Bitwise::Xor), Expr::int(mask), operand, written.span);
        match (operator, ty.integer()) {
            (UnaryOp::Dereference, _) => self.dereference(operand, written.span),
            (UnaryOp::Plus, _) if ty.is_number() => Ok(operand),
            (UnaryOp::Minus, _) if ty.is_floating() => {
                let float = |value| Expr::new(types::double(), ExprKind::Float(value));
                let ExprKind::Float(value) = operand.kind else {
                    return Ok(fold::binary(
                        floating(&ty, &ty),
                        BinaryOp::MULTIPLY,
                        &floating(&ty, &ty),
                        operand,
                        float(-1.0),
                    ));
                };
                Ok(float(-value))
            }
            (UnaryOp::Minus, _) if ty.is_integral() => exact(BinaryOp::SUBTRACT, Expr::int(0), operand, written.span),
            // `~0u` is all the bits of its type, as in C.
            (UnaryOp::Complement, Some(integer)) if !integer.signed && integer.bits >= 32 => {
                Ok(cast(xor(integer.max(), operand)?, &ty))
            }
            (UnaryOp::Complement, _) if ty.is_integral() => xor(-1, operand),
            _ => Err(error(written.span, format!("`{operator}` cannot be applied to `{ty}`")).into()),
        }
    }

    fn binary(&mut self, operator: BinaryOp, [left, right]: &[syntax::Expr; 2], span: Span) -> Checked<Expr> {
        if matches!(operator, BinaryOp::Logic(_)) {
            let left = self.condition(left)?;
            return Ok(fold::binary(types::boolean(), operator, &types::boolean(), left, self.condition(right)?));
        }
        if matches!(operator, BinaryOp::EQUAL | BinaryOp::NOT_EQUAL) {
            return self.equality(operator, [left, right], span);
        }
        self.on_c_values(operator, [left, right], span)
    }

    pub fn on_c_values(&mut self, operator: BinaryOp, [left, right]: [&syntax::Expr; 2], span: Span) -> Checked<Expr> {
        if matches!(operator, BinaryOp::Compare(_)) {
            let comparison =
                syntax::Expr { kind: Syntax::Binary(operator, Box::new([left.clone(), right.clone()])), span };
            if let Some((steps, truth)) = self.with_number_types(&comparison, Self::operand)? {
                return Ok(truth.after(steps));
            }
        }
        let left = self.operand(left)?;
        let right = self.operand(right)?;
        let (left, right) = match left.ty.is_floating() || right.ty.is_floating() {
            true => (self.as_float(left), self.as_float(right)),
            false => (left, right),
        };
        let compares = matches!(operator, BinaryOp::Compare(_));
        let takes_floats = matches!(
            operator,
            BinaryOp::Arithmetic(Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply | Arithmetic::Divide)
        );
        let is_address = |value: &Expr| value.ty.is_pointer() || matches!(value.ty.kind, Kind::Array(..));
        if left.ty.is_integral() && right.ty.is_integral() {
            exact(operator, left, right, span)
        } else if left.ty.is_number() && right.ty.is_number() && (compares || takes_floats) {
            let common = floating(&left.ty, &right.ty);
            Ok(fold::binary(if compares { types::boolean() } else { common.clone() }, operator, &common, left, right))
        } else if compares && [&left, &right].iter().all(|value| is_address(value) || value.constant() == Some(0)) {
            Ok(fold::binary(types::boolean(), operator, &types::void_pointer(), left, right))
        } else if operator == BinaryOp::SUBTRACT && is_address(&left) && is_address(&right) {
            let stride = Expr::int(self.stride(&left.ty, span)?);
            let bytes = exact(operator, cast(left, &types::size()), cast(right, &types::size()), span)?;
            exact(BinaryOp::DIVIDE, bytes, stride, span)
        } else if operator == BinaryOp::SUBTRACT && is_address(&left) && right.ty.is_integral() {
            self.advance(left, exact(operator, Expr::int(0), right, span)?, span)
        } else if operator == BinaryOp::ADD && is_address(&left) && right.ty.is_integral() {
            self.advance(left, right, span)
        } else if operator == BinaryOp::ADD && left.ty.is_integral() && is_address(&right) {
            self.advance(right, left, span)
        } else {
            Err(error(span, format!("`{operator}` cannot be applied to `{}` and `{}`", left.ty, right.ty)).into())
        }
    }

    /// Beside a float, a value that converts to whatever C wants is one too.
    fn as_float(&self, value: Expr) -> Expr {
        match value.kind {
            ExprKind::Read(variable, Read::Int) if self.is_ordered() && self.ir.body.variables[variable].adapts() => {
                Expr::read(variable, Read::Float)
            }
            ExprKind::Sequence(steps, value) => self.as_float(*value).after(steps),
            _ => value,
        }
    }

    fn cast(&mut self, name: &syntax::Name, written: &syntax::Expr) -> Checked<Expr> {
        if self.is_initializer(written) {
            return self.compound_literal(name, written);
        }
        if self.needs_naming(written) {
            let (steps, value) = self.with_variable(written, |this, written| this.cast(name, written))?;
            return Ok(value.after(steps));
        }
        let ty = self.items.c_type(name)?;
        self.check_cast_of_string(&ty, written)?;
        if matches!(written.kind, Syntax::Callback(_)) {
            return self.value(written, &Slot::of(&ty));
        }
        let is_number = |this: &Self, name| {
            this.find_variable(name, written.span).is_ok_and(|v| this.ir.body.variables[v].hint.ty == PhpType::Int)
        };
        // A string or an array is converted for the pointer that it is cast to, so `(char *) $text` is a copy.
        let is_wide_literal =
            self.is_ordered() && types::wide_bits(&ty).is_some() && matches!(written.kind, Syntax::String(_));
        let is_converted = is_wide_literal
            || (ty.is_pointer() && written.as_variable().map_or(written.is_builtin(), |name| !is_number(self, name)));
        let is_handle = written.as_variable().is_some_and(|name| {
            self.find_variable(name, written.span).is_ok_and(|v| self.ir.body.variables[v].hint.ty.is_handle())
        });
        let value = if is_handle || written.is(ToC::Intval) {
            self.operand(written)?
        } else if is_converted {
            self.value(written, &Slot::of(&ty))?
        } else if ty.is_number() && written.as_variable().is_some() {
            self.number_for(written, &ty)?
        } else {
            self.operand(written)?
        };
        let from = decayed(&value.ty);
        let is_scalar = |ty: &Type| ty.is_integral() || ty.is_pointer();
        if ty.is_void() || (from.is_number() && ty.is_number()) || (is_scalar(&from) && is_scalar(&ty)) {
            self.check_pointer(&value, &ty, written)?;
            return Ok(cast(if self.is_ordered() { wrapping_product(value, &ty) } else { value }, &ty));
        }
        Err(error(written.span, format!("cannot cast `{from}` to `{ty}`")).into())
    }
}
