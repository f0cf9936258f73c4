//! C's operators, on exact integers.

use psi_clang::{Kind, Type};

use super::Checked;
use super::context::{Context, Scope};
use super::convert::cast;
use super::externs::Slot;
use crate::base::{Span, error};
use crate::model::{Expr, ExprKind, types};
use crate::syntax::{self, ExprKind as Syntax};

impl Context<'_, '_> {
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
            Syntax::String(bytes) => Expr::new(types::c_string(true), ExprKind::Text(bytes.clone())),
            Syntax::Bool(value) => Expr::new(types::boolean(), ExprKind::Int((*value).into())),
            Syntax::Null => Expr::new(types::void_pointer(), ExprKind::Int(0)),
            Syntax::Name(name) => self.name(name, expr.span)?,
            Syntax::Unary("*", operand) => {
                match self.scopes.iter().rev().find_map(|scope| current_element(scope, operand)) {
                    Some(element) => element,
                    None => {
                        let pointer = self.operand(operand)?;
                        self.dereference(pointer, operand.span)?
                    }
                }
            }
            Syntax::Unary("!", operand) => {
                Expr::new(types::boolean(), ExprKind::Unary("!", Box::new(self.condition(operand)?)))
            }
            Syntax::Unary(operator, operand) => self.unary(operator, operand)?,
            Syntax::Binary(operator @ ("&&" | "||"), both) => Expr::new(
                types::boolean(),
                ExprKind::Binary(operator, Box::new([self.condition(&both[0])?, self.condition(&both[1])?])),
            ),
            Syntax::Binary(operator, both) => self.binary(operator, both, expr.span)?,
            Syntax::Index(both) => self.index(both)?,
            Syntax::Field(base, field) => self.field(base, field)?,
            Syntax::Assign(both) => self.assign(both)?,
            Syntax::Cast(ty, operand) => self.cast(ty, operand)?,
            Syntax::SizeOfType(name) => {
                let ty = self.checker.c_type(name)?;
                Expr::new(types::size(), ExprKind::Int(self.checker.layout(&ty, name.span)?.size.into()))
            }
            Syntax::SizeOf(operand) => {
                let value = self.operand(operand)?;
                let size = if let ExprKind::Text(bytes) = &value.kind {
                    bytes.len() as u64 + 1
                } else {
                    self.checker.layout(&value.ty, operand.span)?.size
                };
                Expr::new(types::size(), ExprKind::Int(size.into()))
            }
            Syntax::Call(name, arguments) => self.c_call(name, arguments, expr.span)?,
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

    fn unary(&mut self, operator: &'static str, written: &syntax::Expr) -> Checked<Expr> {
        let operand = self.operand(written)?;
        match (operator, operand.ty.integer()) {
            ("+", _) if operand.ty.is_number() => Ok(operand),
            ("-", _) if operand.ty.is_floating() => Ok(match operand.kind {
                ExprKind::Float(value) => Expr::new(types::double(), ExprKind::Float(-value)),
                _ => Expr::new(types::double(), ExprKind::Unary("-", Box::new(cast(operand, &types::double())))),
            }),
            ("-", _) if operand.ty.is_integral() => exact("-", Expr::int(0), operand, written.span),
            // `~0u` is all the bits of its type, as in C.
            ("~", Some(integer)) if !integer.signed && integer.bits >= 32 => {
                let ty = operand.ty.clone();
                Ok(cast(exact("^", Expr::int(integer.max()), operand, written.span)?, &ty))
            }
            ("~", _) if operand.ty.is_integral() => exact("^", Expr::int(-1), operand, written.span),
            _ => Err(error(written.span, format!("`{operator}` cannot be applied to `{}`", operand.ty)).into()),
        }
    }

    fn binary(&mut self, operator: &'static str, [left, right]: &[syntax::Expr; 2], span: Span) -> Checked<Expr> {
        let compares = ["==", "!=", "<", "<=", ">", ">="].contains(&operator);
        if let Some(test) = self
            .comparison_with_null(operator, left, right)?
            .map_or_else(|| self.comparison_with_null(operator, right, left), |test| Ok(Some(test)))?
        {
            return Ok(test);
        }
        let (left, right) = (self.operand(left)?, self.operand(right)?);
        let is_address = |value: &Expr| value.ty.is_pointer() || matches!(value.ty.kind, Kind::Array(..));
        let both = |ty: Type, left, right| Box::new([cast(left, &ty), cast(right, &ty)]);
        if left.ty.is_integral() && right.ty.is_integral() {
            exact(operator, left, right, span)
        } else if left.ty.is_number() && right.ty.is_number() && (compares || "+-*/".contains(operator)) {
            let ty = if compares { types::boolean() } else { types::double() };
            Ok(Expr::new(ty, ExprKind::Binary(operator, both(types::double(), left, right))))
        } else if compares && [&left, &right].iter().all(|value| is_address(value) || value.constant() == Some(0)) {
            Ok(Expr::new(types::boolean(), ExprKind::Binary(operator, both(types::void_pointer(), left, right))))
        } else if operator == "-" && is_address(&left) && is_address(&right) {
            let stride = Expr::int(self.stride(&left.ty, span)?);
            exact("/", exact("-", cast(left, &types::size()), cast(right, &types::size()), span)?, stride, span)
        } else if is_address(&left) && right.ty.is_integral() && "+-".contains(operator) {
            self.advance(left, if operator == "-" { exact("-", Expr::int(0), right, span)? } else { right }, span)
        } else if operator == "+" && left.ty.is_integral() && is_address(&right) {
            self.advance(right, left, span)
        } else {
            Err(error(span, format!("`{operator}` cannot be applied to `{}` and `{}`", left.ty, right.ty)).into())
        }
    }

    /// `$x == NULL` asks about the PHP value, whatever its type.
    fn comparison_with_null(
        &mut self,
        operator: &str,
        value: &syntax::Expr,
        null: &syntax::Expr,
    ) -> Checked<Option<Expr>> {
        if !matches!((operator, &null.kind), ("==" | "!=", Syntax::Null)) {
            return Ok(None);
        }
        let is_null = self
            .as_variable(value)?
            .map(|variable| Expr::new(types::boolean(), ExprKind::Read(variable, crate::model::Read::Is(None))));
        Ok(is_null.map(|is_null| {
            if operator == "==" {
                is_null
            } else {
                Expr::new(types::boolean(), ExprKind::Unary("!", Box::new(is_null)))
            }
        }))
    }

    pub fn conditional(
        &mut self,
        [condition, then, otherwise]: &[syntax::Expr; 3],
        slot: &Slot,
        span: Span,
    ) -> Checked<Expr> {
        let (condition, then, otherwise) =
            (self.condition(condition)?, self.value(then, slot)?, self.value(otherwise, slot)?);
        let ty = match (&then.ty, &otherwise.ty) {
            (left, right) if left.is_void() || right.is_void() => types::void(),
            (left, right) if left.is_number() && types::identity(left) == types::identity(right) && !left.is_byte() => {
                left.clone()
            }
            (left, _) if slot.ty.is_some() => left.clone(),
            (left, right) if left.is_integral() && right.is_integral() => types::exact(),
            (left, right) if left.is_number() && right.is_number() => types::double(),
            (left, right) => {
                let [left, right] = [left, right].map(|ty| super::externs::decayed(ty.clone()));
                if then.constant() == Some(0) && right.is_pointer() {
                    right
                } else if types::identity(&left) == types::identity(&right)
                    || (left.is_pointer()
                        && (otherwise.constant() == Some(0) || super::pointer::compatible(&right, &left)))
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
        let ty = self.checker.c_type(name)?;
        let is_number = |context: &Self, name| {
            context
                .find_variable(name, written.span)
                .is_ok_and(|v| context.body.variables[v].hint.ty == crate::model::PhpType::Int)
        };
        // A string or an array is converted for the pointer that it is cast to, so `(char *) $text` is a copy.
        let is_converted = ty.is_pointer()
            && written.as_variable().map_or(super::call::is_ours(written), |name| !is_number(self, name));
        let is_handle = written.as_variable().is_some_and(|name| {
            self.find_variable(name, written.span).is_ok_and(|v| self.body.variables[v].hint.ty.is_handle())
        });
        let value = match written.as_call() {
            _ if is_handle => self.operand(written)?,
            Some((name, _)) if name == "intval" => self.operand(written)?,
            _ if is_converted => self.value(written, &Slot::of(&ty))?,
            _ if ty.is_number() && written.as_variable().is_some() => self.number_for(written, &ty)?,
            _ => self.operand(written)?,
        };
        let from = super::externs::decayed(value.ty.clone());
        let is_scalar = |ty: &Type| ty.is_integral() || ty.is_pointer();
        if ty.is_void() || (from.is_number() && ty.is_number()) || (is_scalar(&from) && is_scalar(&ty)) {
            self.check_writable(&value, &ty, written)?;
            return Ok(cast(value, &ty));
        }
        Err(error(written.span, format!("cannot cast `{from}` to `{ty}`")).into())
    }
}

/// `*p`, where `p` is a list that is being converted.
fn current_element(scope: &Scope, operand: &syntax::Expr) -> Option<Expr> {
    match scope {
        Scope::Element { name, stars, value }
            if operand.without_stars().as_name() == Some(name) && operand.stars() < *stars =>
        {
            Some(value.clone())
        }
        _ => None,
    }
}

/// An operator on integers, worked out now if both are constants.
pub(super) fn exact(operator: &'static str, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
    let compares = ["==", "!=", "<", "<=", ">", ">="].contains(&operator);
    let ty = if compares { types::boolean() } else { types::exact() };
    let (Some(a), Some(b)) = (left.constant(), right.constant()) else {
        return Ok(Expr::new(
            ty,
            ExprKind::Binary(operator, Box::new([cast(left, &types::exact()), cast(right, &types::exact())])),
        ));
    };
    let count = u32::try_from(b).ok();
    let value = match operator {
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        "<<" => count.and_then(|count| 2_i128.checked_pow(count)?.checked_mul(a)),
        ">>" => count.map(|count| a >> count.min(127)),
        "&" => Some(a & b),
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "==" => Some((a == b).into()),
        "!=" => Some((a != b).into()),
        "<" => Some((a < b).into()),
        "<=" => Some((a <= b).into()),
        ">" => Some((a > b).into()),
        _ => Some((a >= b).into()),
    };
    let cause = if b == 0 { "divides by zero" } else { "overflows" };
    Ok(Expr::new(ty, ExprKind::Int(value.ok_or_else(|| error(span, format!("this always {cause}")))?)))
}
