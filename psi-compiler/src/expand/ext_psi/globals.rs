//! For a C global `x`, the decls `x_get()` and `x_set(x)`.

use psi_clang::Facts;

use super::decl::Decl;
use super::tree;
use super::types::Types;
use crate::syntax::{Expr, Impl, Name, Qualifier, StatementKind};

pub struct Accessor<'a> {
    pub global: &'a str,
    sets: bool,
}

/// What a decl of this name would access.
pub fn accessor(decl: &str) -> Option<Accessor<'_>> {
    let with = |suffix, sets| decl.strip_suffix(suffix).map(|global| Accessor { global, sets });
    with("_get", false).or(with("_set", true))
}

/// The let that a setter stores, out of the way of a global of the same name.
const NEW_VALUE: &str = "new value";

/// Turns a call to an accessor into a read or an assignment. `None` if there is no such global.
pub fn lower(definition: &mut Impl, decl: &Decl, facts: &Facts) -> Option<()> {
    let Accessor { global, sets } = accessor(&decl.name.text)?;
    let ty = &facts.values.get(global)?.ty;
    let mut access = Name::new(global, decl.name.span).to_expr();
    tree::set_return(definition, access.clone(), decl.result.clone());
    if sets {
        let written = decl.arguments.as_ref().and_then(|arguments| arguments.first()?.as_name());
        let argument = written.or(tree::lets(definition).next())?.to_owned();
        tree::rename(definition, &argument, NEW_VALUE);
        let mut value = let_value(definition, NEW_VALUE)?.clone();
        Types::new(facts).value(&mut value, Some(ty));
        // The global outlives the call, so what it points to must too.
        access = tree::assign(global, if ty.is_pointer() { value.qualified(Qualifier::Lasting) } else { value });
    }
    tree::rename(definition, &decl.name.text, global);
    if let Some((value, _)) = tree::return_mut(definition) {
        *value = access;
    }
    if !tree::mentions(definition, NEW_VALUE) {
        tree::remove_let(definition, NEW_VALUE);
    }
    Some(())
}

fn let_value<'d>(definition: &'d Impl, wanted: &str) -> Option<&'d Expr> {
    definition.statements.iter().find_map(|statement| match &statement.kind {
        StatementKind::Let { name, value, .. } if name.text == wanted => Some(value),
        _ => None,
    })
}
