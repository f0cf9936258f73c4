//! PHP signatures, widened to what ext-psi let through.

use crate::syntax::{Expr, Hint, Signature};

fn make_mixed(hint: &mut Hint) {
    (hint.name.text, hint.nullable, hint.or_false) = ("mixed".into(), false, false);
}

pub fn loosen_arguments(signature: &mut Signature) {
    for parameter in &mut signature.parameters {
        match parameter.ty.name.text.to_lowercase().as_str() {
            "callable" => {}
            _ if parameter.by_reference => make_mixed(&mut parameter.ty),
            "string" | "object" => parameter.ty.nullable = true,
            _ => {}
        }
    }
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
