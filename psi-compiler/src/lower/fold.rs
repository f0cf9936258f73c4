//! Expressions that need no names, worked out at once where they are constant.

use psi_clang::{Field, Integer, Kind, Type};

use crate::base::{Span, error};
use crate::ir::{Expr, ExprKind, types};
use crate::items::Checked;
use crate::syntax::{Arithmetic, BinaryOp, Bitwise, Comparison, Logic};

/// As a cast does.
pub fn cast(value: Expr, to: &Type) -> Expr {
    let kind = match (&value.kind, &to.kind) {
        (ExprKind::Int(number), Kind::Bool) => ExprKind::Int((*number != 0).into()),
        (ExprKind::Int(number), Kind::Integer(Integer { bits, signed, .. })) => {
            let top_aligned = number << (128 - bits);
            ExprKind::Int(if *signed {
                top_aligned >> (128 - bits)
            } else {
                (top_aligned.cast_unsigned() >> (128 - bits)).cast_signed()
            })
        }
        (ExprKind::Int(number), Kind::Pointer(_)) => ExprKind::Int(*number),
        (ExprKind::Int(number), Kind::Double) => ExprKind::Float(*number as f64),
        _ if to.is_number() && !to.is_byte() && types::identity(&value.ty) == types::identity(to) => value.kind,
        _ => ExprKind::Cast(Box::new(value)),
    };
    Expr::new(to.clone(), kind)
}

/// An operator on integers.
pub fn exact(operator: BinaryOp, left: Expr, right: Expr, span: Span) -> Checked<Expr> {
    let ty = if matches!(operator, BinaryOp::Compare(_)) { types::boolean() } else { types::exact() };
    let (Some(a), Some(b)) = (left.constant(), right.constant()) else {
        return Ok(binary(ty, operator, &types::exact(), left, right));
    };
    let count = u32::try_from(b).ok();
    let value = match operator {
        BinaryOp::Arithmetic(operator) => match operator {
            Arithmetic::Add => a.checked_add(b),
            Arithmetic::Subtract => a.checked_sub(b),
            Arithmetic::Multiply => a.checked_mul(b),
            Arithmetic::Divide => a.checked_div(b),
            Arithmetic::Remainder => a.checked_rem(b),
            Arithmetic::ShiftLeft => count.and_then(|count| 2_i128.checked_pow(count)?.checked_mul(a)),
            Arithmetic::ShiftRight => count.map(|count| a >> count.min(127)),
        },
        BinaryOp::Bitwise(Bitwise::And) => Some(a & b),
        BinaryOp::Bitwise(Bitwise::Or) => Some(a | b),
        BinaryOp::Bitwise(Bitwise::Xor) => Some(a ^ b),
        BinaryOp::Logic(Logic::And) => Some((a != 0 && b != 0).into()),
        BinaryOp::Logic(Logic::Or) => Some((a != 0 || b != 0).into()),
        BinaryOp::Compare(comparison) => Some(i128::from(match comparison {
            Comparison::Equal => a == b,
            Comparison::NotEqual => a != b,
            Comparison::Less => a < b,
            Comparison::LessOrEqual => a <= b,
            Comparison::Greater => a > b,
            Comparison::GreaterOrEqual => a >= b,
        })),
    };
    let cause = if b == 0 { "divides by zero" } else { "overflows" };
    Ok(Expr::new(ty, ExprKind::Int(value.ok_or_else(|| error(span, format!("this always {cause}")))?)))
}

/// An operator on both operands, cast to one type.
pub fn binary(result: Type, operator: BinaryOp, operands: &Type, left: Expr, right: Expr) -> Expr {
    Expr::new(result, ExprKind::Binary(operator, Box::new([cast(left, operands), cast(right, operands)])))
}

pub fn and(left: Expr, right: Expr) -> Expr {
    binary(types::boolean(), BinaryOp::Logic(Logic::And), &types::boolean(), left, right)
}

pub fn or(left: Expr, right: Expr) -> Expr {
    binary(types::boolean(), BinaryOp::Logic(Logic::Or), &types::boolean(), left, right)
}

pub fn load(address: Expr, ty: &Type) -> Expr {
    Expr::new(ty.clone(), ExprKind::Load(Box::new(address), None))
}

/// `address` is the struct's.
pub fn field_address(address: Expr, field: &Field) -> Expr {
    Expr::new(Type::pointer_to(field.ty.clone()), ExprKind::Offset(Box::new([address, Expr::int(field.offset)])))
}

pub fn load_field(address: Expr, field: &Field) -> Expr {
    Expr::new(field.ty.clone(), ExprKind::Load(Box::new(field_address(address, field)), field.bits))
}
