//! C's operators, on exact integers.

use psi_clang::{Kind, Type};

use super::fold::{self, cast, exact};
use super::lowering::Lowering;
use crate::base::{Span, error};
use crate::ir::types::{compatible, decayed};
use crate::ir::{Expr, ExprKind, PhpType, Provision, Read, types};
use crate::items::{Checked, Slot};
use crate::syntax::{self, Arithmetic, BinaryOp, Bitwise, ExprKind as Syntax, ToC, TypeTest, UnaryOp};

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
            Syntax::Index(both) => self.index(both)?,
            Syntax::Field(base, field) => self.field(base, field)?,
            Syntax::Assign(both) => self.assign(both)?,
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
            Syntax::Call(call) => self.c_call(&call.name, &call.arguments, expr.span)?,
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
        let value = self.operand(expr)?;
        self.truth(value, expr.span)
    }

    pub fn truth(&self, value: Expr, span: Span) -> Checked<Expr> {
        if value.ty.is_number() || value.ty.is_pointer() {
            return Ok(cast(value, &types::boolean()));
        }
        Err(error(span, format!("expected a number or a pointer, found `{}`", value.ty)).into())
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
            _ => self.operand(written)?,
        };
        let ty = operand.ty.clone();
        let xor = |mask: i128, operand| exact(BinaryOp::Bitwise(Bitwise::Xor), Expr::int(mask), operand, written.span);
        match (operator, ty.integer()) {
            (UnaryOp::Dereference, _) => self.dereference(operand, written.span),
            (UnaryOp::Not, _) => Ok(self.truth(operand, written.span)?.negated()),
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
        for (value, null) in [(left, right), (right, left)] {
            if let Some(test) = self.comparison_with_null(operator, value, null)? {
                return Ok(test);
            }
        }
        let left = self.operand(left)?;
        let right = self.operand(right)?;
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

    /// `$x == NULL` asks about the PHP value, whatever its type.
    fn comparison_with_null(
        &mut self,
        operator: BinaryOp,
        value: &syntax::Expr,
        null: &syntax::Expr,
    ) -> Checked<Option<Expr>> {
        if !matches!((operator, &null.kind), (BinaryOp::EQUAL | BinaryOp::NOT_EQUAL, Syntax::Null)) {
            return Ok(None);
        }
        let is_null = self.as_variable(value)?.map(|variable| Expr::read(variable, Read::Is(TypeTest::Null)));
        Ok(is_null.map(|is_null| if operator == BinaryOp::EQUAL { is_null } else { is_null.negated() }))
    }

    pub fn conditional(
        &mut self,
        [condition, then, otherwise]: &[syntax::Expr; 3],
        slot: &Slot,
        span: Span,
    ) -> Checked<Expr> {
        let condition = self.condition(condition)?;
        let then = self.value(then, slot)?;
        let otherwise = self.value(otherwise, slot)?;
        let ty = match (&then.ty, &otherwise.ty) {
            (left, right) if left.is_void() || right.is_void() => types::void(),
            (left, right) if left.is_number() && types::identity(left) == types::identity(right) && !left.is_byte() => {
                left.clone()
            }
            (left, _) if slot.ty.is_some() => left.clone(),
            (left, right) if left.is_integral() && right.is_integral() => types::exact(),
            (left, right) if left.is_number() && right.is_number() => floating(left, right),
            (left, right) => {
                let [left, right] = [left, right].map(decayed);
                if then.constant() == Some(0) && right.is_pointer() {
                    right
                } else if types::identity(&left) == types::identity(&right)
                    || (left.is_pointer() && (otherwise.constant() == Some(0) || compatible(&right, &left)))
                {
                    left
                } else {
                    return Err(error(span, format!("the two sides of `?:` have the types `{left}` and `{right}`"))
                        .help("cast one of them")
                        .into());
                }
            }
        };
        let parts = [condition, cast(then, &ty), cast(otherwise, &ty)];
        Ok(Expr::new(ty, ExprKind::Conditional(Box::new(parts))))
    }

    fn cast(&mut self, name: &syntax::Name, written: &syntax::Expr) -> Checked<Expr> {
        let ty = self.items.c_type(name)?;
        let is_number = |this: &Self, name| {
            this.find_variable(name, written.span).is_ok_and(|v| this.ir.body.variables[v].hint.ty == PhpType::Int)
        };
        // A string or an array is converted for the pointer that it is cast to, so `(char *) $text` is a copy.
        let is_converted =
            ty.is_pointer() && written.as_variable().map_or(written.is_builtin(), |name| !is_number(self, name));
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
            return Ok(cast(value, &ty));
        }
        Err(error(written.span, format!("cannot cast `{from}` to `{ty}`")).into())
    }
}

/// The type in which two numbers are computed, of which at least one has fractions.
fn floating(left: &Type, right: &Type) -> Type {
    [left, right].into_iter().find(|ty| types::is_long_double(ty)).cloned().unwrap_or_else(types::double)
}
