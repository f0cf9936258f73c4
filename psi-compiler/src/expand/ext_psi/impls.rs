//! One impl, statement by statement.

use psi_clang::{Facts, Parameter, Type};

use super::decl::Decl;
use super::prototypes::Prototypes;
use super::types::{Role, Types};
use super::{globals, signature, tree};
use crate::syntax::{Expr, ExprKind, Impl, Qualifier, StatementKind, ToC, UnaryOp};

/// `Err` has the name of a decl that this platform lacks.
pub fn lower(definition: &mut Impl, facts: &Facts, prototypes: &Prototypes) -> Result<(), String> {
    let mut types = Types::new(facts);
    let decl = Decl::find(definition, facts, prototypes);
    if let Some(decl) = &decl {
        resolve(definition, decl, &mut types)?;
    }
    remove_unused_temps(definition);
    lower_lets(definition, decl.as_ref(), &mut types);
    lower_results(definition, &types);
    signature::loosen_arguments(&mut definition.signature);
    Ok(())
}

/// Makes the `return` say what it calls, reads or assigns.
fn resolve(definition: &mut Impl, decl: &Decl, types: &mut Types<'_>) -> Result<(), String> {
    let (name, facts) = (&decl.name.text, types.facts);
    if let Some(function) = facts.functions.get(name) {
        types.define(name, function.signature.result.clone(), Role::Result);
    } else if decl.arguments.is_none() && facts.values.contains_key(name) {
        return Ok(());
    } else if !facts.macros.contains_key(name) {
        return globals::lower(definition, decl, facts).ok_or_else(|| name.clone());
    }
    if let Some(call) = decl.call() {
        tree::set_return(definition, call, decl.result.clone());
    }
    Ok(())
}

/// A temp may serve only a statement that an `#ifdef` has removed.
fn remove_unused_temps(definition: &mut Impl) {
    let unused = definition.statements.iter().filter_map(|statement| match &statement.kind {
        StatementKind::Let { name, is_temp: true, .. } if !tree::mentions(definition, &name.text) => Some(name),
        _ => None,
    });
    for name in unused.cloned().collect::<Vec<_>>() {
        tree::remove_let(definition, &name.text);
    }
}

fn lower_lets(definition: &mut Impl, decl: Option<&Decl>, types: &mut Types<'_>) {
    let (is_static, facts) = (definition.signature.r#static.take().is_some(), types.facts);
    let parameter_of = |name: &str| decl?.parameter_of(name, facts);
    // One let may be written in terms of a later one.
    for name in tree::lets(definition) {
        parameter_of(name).into_iter().for_each(|parameter| types.define(name, parameter.ty.clone(), Role::Other));
    }
    for statement in &mut definition.statements {
        let StatementKind::Let { name, value, is_temp } = &mut statement.kind else { continue };
        if *is_temp {
            types.of(value).into_iter().for_each(|ty| types.define(&name.text, ty, Role::Other));
            continue;
        }
        let parameter = parameter_of(&name.text);
        types.argument(value, parameter);
        if let Some(ty) = let_type(value, parameter, facts) {
            let is_address = matches!(value.kind, ExprKind::Unary(UnaryOp::Address, _));
            let is_slot = is_address && ty.pointee().is_some_and(Type::is_pointer);
            types.define(&name.text, ty, if is_slot { Role::Slot } else { Role::Other });
        }
        if signature::may_get_null_callable(value, parameter, &definition.signature) {
            tree::qualify(value, Qualifier::NeverNull);
        }
        if is_static {
            tree::qualify(value, Qualifier::Latest);
        }
    }
}

/// Its parameter's type, unless `calloc(1, sizeof(T))` knows better than `void *`.
fn let_type(value: &Expr, parameter: Option<&Parameter>, facts: &Facts) -> Option<Type> {
    let declared = parameter.map(|parameter| parameter.ty.clone());
    let sized = |argument: &Expr| match &argument.kind {
        ExprKind::SizeOfType(name) => facts.probes.get(&name.text)?.as_ref().ok(),
        _ => None,
    };
    let sized = value
        .as_to_c()
        .filter(|(builtin, _)| *builtin == ToC::Calloc)
        .and_then(|(_, sizes)| sizes.iter().find_map(sized));
    let is_vague = declared.as_ref().and_then(Type::pointee).is_none_or(Type::is_void);
    sized.filter(|_| is_vague).map(|sized| Type::pointer_to(sized.ty.clone())).or(declared)
}

fn lower_results(definition: &mut Impl, types: &Types<'_>) {
    for statement in &mut definition.statements {
        match &mut statement.kind {
            StatementKind::Return { value, result } => {
                let conversion = result.as_mut().unwrap_or(value);
                signature::loosen_result(&mut definition.signature.result, conversion);
                types.result(conversion);
                // For the strings among `...$rest`.
                tree::qualify(value, Qualifier::Binary);
            }
            StatementKind::Set { result, .. } => types.result(result),
            StatementKind::Free(calls) => calls.iter_mut().for_each(|call| types.free(call)),
            _ => {}
        }
    }
}
