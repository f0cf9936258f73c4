//! What the rules of a struct name, and what crosses without any.

use psi_clang::{Kind, Type};

use crate::syntax::{self, ExprKind as Syntax, ToC};

/// Whether a field converts without being named, in either direction. Behind other pointers, anything could be.
pub fn is_plain(ty: &Type) -> bool {
    match &ty.kind {
        Kind::Array(element, length) => length.is_some_and(|length| length > 0) && is_plain(element),
        _ => ty.is_number() || ty.is_c_string() || ty.is_record(),
    }
}

/// A rule's `name =`, if it has one, and its value.
pub fn split_rule(rule: &syntax::Expr) -> (Option<&syntax::Expr>, &syntax::Expr) {
    if let Syntax::Assign(parts) = &rule.kind { (Some(&parts[0]), &parts[1]) } else { (None, rule) }
}

/// The `$variables` of an `arrval` rule that are keys of its own array, rather than of a nested one.
pub fn keys_of(rule: &syntax::Expr) -> Vec<&syntax::Expr> {
    match rule.as_to_c() {
        _ if rule.as_variable().is_some() => vec![rule],
        Some((ToC::Arrval, [array, ..])) => keys_of(array),
        _ => rule.operands().into_iter().flat_map(keys_of).collect(),
    }
}
