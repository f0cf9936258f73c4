//! A property for a field, as the hooks that it stands for.

use crate::base::error;
use crate::ir::ClassId;
use crate::items::{Checked, Items};
use crate::syntax::{Access, Expr, ExprKind, HookedProperty, Impl, Statement, StatementKind, UnaryOp};

/// Its `get` and its `set`.
pub fn hooks(
    HookedProperty { property, access }: &HookedProperty,
    class: ClassId,
    items: &Items<'_>,
) -> Checked<[Option<Impl>; 2]> {
    let is_readonly = match access {
        Access::Hooks { get, set } => return Ok([get.clone(), set.clone()]),
        Access::Field { is_readonly } => *is_readonly,
    };
    let (name, span) = (&property.name, property.name.span);
    let fields = items.block.classes[class].c_type.pointee().map_or(&[][..], |record| items.fields(record));
    let field = fields.iter().find(|field| field.name == name.text);
    if field.is_some_and(|field| field.ty.is_pointer()) && !is_readonly {
        let help = "make it `readonly`, or write a `set` hook that puts the value in a slot first";
        return Err(error(
            span,
            format!("`{}` is a pointer, and nothing would keep what is assigned to it", name.text),
        )
        .help(help)
        .into());
    }
    // A slot or C state of that name would hide the field.
    let (at, this) = (|kind| Expr { kind, span }, Expr::variable("this", span));
    let base = if field.is_some() { at(ExprKind::Unary(UnaryOp::Dereference, Box::new(this))) } else { this };
    let place = at(ExprKind::Field(Box::new(base), name.clone()));
    let hook = |signature, kind| Impl { signature, statements: vec![Statement { kind, span }] };
    let assignment = at(ExprKind::Assign(Box::new([place.clone(), Expr::variable("value", span)])));
    Ok([
        Some(hook(property.getter(span), StatementKind::Return { value: place, result: None })),
        (!is_readonly).then(|| hook(property.setter(span), StatementKind::Return { value: assignment, result: None })),
    ])
}
