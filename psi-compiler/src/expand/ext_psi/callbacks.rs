//! Callbacks: their parameters may go unnamed, and their results are cast.

use psi_clang::{Signature, Type};

use super::tree;
use super::types::Types;
use crate::syntax::{Callback, Expr, ExprKind, Name, Qualifier, ToPhp};

impl Types<'_> {
    pub fn callback(&self, callback: &mut Callback, ty: Option<&Type>) {
        let Some(signature) = ty.and_then(Type::callback) else { return };
        let span = callback.value.span;
        let Some(arguments) = invocation(&mut callback.value) else { return };
        let names = parameter_names(callback.parameters.as_deref(), arguments, signature);
        let types = signature.parameters.iter().map(|parameter| &parameter.ty);
        let inside = self.with(names.iter().map(String::as_str).zip(types));
        arguments.iter_mut().for_each(|argument| inside.result(argument));
        callback.parameters = Some(names.into_iter().map(|name| Name::new(name, span)).collect());

        if callback.value.as_call().is_some() && !matches!(callback.value.as_to_php(), Some((ToPhp::Void, _))) {
            // Innermost, since wrapping must be the first thing that the checker sees.
            tree::qualify(&mut callback.value, Qualifier::Casting);
            let qualifier = if signature.result.is_number() { Qualifier::Wrapping } else { Qualifier::Binary };
            tree::qualify(&mut callback.value, qualifier);
        }
    }
}

/// The arguments of `$fn(…)`.
fn invocation(expr: &mut Expr) -> Option<&mut Vec<Expr>> {
    match &mut expr.kind {
        ExprKind::Invoke(_, arguments) => Some(arguments),
        ExprKind::Call(call) => call.arguments.iter_mut().find_map(invocation),
        _ => None,
    }
}

/// Without a list of names, the callable's arguments are C's in order, whatever the header calls them.
fn parameter_names(written: Option<&[Name]>, arguments: &[Expr], signature: &Signature) -> Vec<String> {
    let declared: Vec<Option<&str>> = match written {
        Some(names) => names.iter().map(|name| Some(name.text.as_str())).collect(),
        None => signature.parameters.iter().map(|parameter| parameter.plain_name()).collect(),
    };
    let name = |index: usize| {
        let used = arguments.get(index).and_then(|argument| argument.descendants().find_map(Expr::as_name));
        let stray = used.filter(|_| written.is_none() && !declared.contains(&used));
        let name = stray.or(declared.get(index).copied().flatten());
        name.map_or_else(|| format!("argument {index}"), String::from)
    };
    (0..signature.parameters.len()).map(name).collect()
}
