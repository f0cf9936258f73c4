//! PHP signatures, widened to what ext-psi let through.

use psi_clang::Parameter;

use crate::syntax::{Expr, ExprKind, Hint, Name, Signature};

fn make_mixed(hint: &mut Hint) {
    *hint = Hint { span: hint.span, ..Hint::of(Name::new("mixed", hint.name.span)) };
}

pub fn loosen_arguments(signature: &mut Signature) {
    for parameter in &mut signature.parameters {
        match parameter.ty.name.text.to_lowercase().as_str() {
            "callable" => parameter.ty.nullable = true,
            _ if parameter.by_reference => make_mixed(&mut parameter.ty),
            "string" | "object" => parameter.ty.nullable = true,
            _ => {}
        }
    }
}

/// Whether this is a callback that must not be a NULL pointer. One whose callable is declared nullable may be.
pub fn may_get_null_callable(value: &Expr, parameter: Option<&Parameter>, signature: &Signature) -> bool {
    let ExprKind::Callback(callback) = &value.kind else { return false };
    let is_nullable = |name: &str| {
        let mut own = signature.parameters.iter().filter(|own| own.name.text == name);
        own.any(|own| own.ty.nullable || own.default.is_some())
    };
    let mut invoked = callback.value.descendants();
    parameter.is_some_and(|parameter| parameter.nonnull)
        || !invoked.any(|expr| matches!(&expr.kind, ExprKind::Invoke(name, _) if is_nullable(&name.text)))
}

/// ext-psi never held a result to the declared type, and PHP now does: so the type gives way.
pub fn loosen_result(declared: &mut Hint, conversion: &Expr) {
    let Some((builtin, _)) = conversion.as_to_php() else { return };
    let name = builtin.to_string();
    if !declared.name.text.eq_ignore_ascii_case(name.strip_prefix("to_").unwrap_or(&name)) {
        make_mixed(declared);
    }
    declared.nullable |= declared.name.text.eq_ignore_ascii_case("object");
}
