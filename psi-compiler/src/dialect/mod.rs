//! `include ext_psi`: ext-psi's dialect, lowered to the syntax that the checker knows.
//!
//! Every leniency is a rewrite of the tree here. Nothing after this module knows which dialect it is looking at.

mod globals;
mod results;
mod values;

use psi_clang::{Facts, Type};

use crate::c::Settings;
use crate::diagnostic::{Diagnostic, error};
use crate::lex::Kind;
use crate::link::Packages;
use crate::load::{Liberties, Piece};
use crate::pipeline::{Pipeline, Unit};
use crate::source::Span;
use crate::syntax::{
    Expr, ExprKind, Hint, Impl, Item, LibrarySource, Name, Pattern, Qualifier, Statement, StatementKind,
};

pub const LIBERTIES: Liberties = Liberties { quoted_includes_are_psi: true, bodies_end_items: true };

/// ext-psi knew the standard integer types without being told.
const PRELUDE: &str = "#define _GNU_SOURCE 1\n#define _FILE_OFFSET_BITS 64\n#include <stddef.h>\n#include <stdint.h>\n#include <sys/types.h>\n";

/// `span` is the `include`, which stands for what no file spells out.
pub fn compile(
    pipeline: &mut Pipeline<'_>,
    mut pieces: Vec<Piece>,
    span: Span,
    outer: &Packages,
) -> Result<Unit, String> {
    let words = pieces
        .iter()
        .flat_map(|piece| &piece.tokens)
        .map(|&token| &pipeline.sources[token])
        .filter(|token| token.kind == Kind::Word);
    let names = words.filter_map(|word| globals::accessed(&word.text)).map(|(name, _)| name.into()).collect();
    let settings = Settings {
        arguments: outer.compiler_flags(),
        prelude: PRELUDE,
        patterns: vec!["*".into()],
        names,
        headers_win: true,
    };
    let (mut c, packages) = pipeline.read_c(&mut pieces, settings)?;
    let (mut items, type_names) = pipeline.parse(&pieces, &mut c);
    if !type_names.is_empty() {
        c.probe(type_names, pipeline.ask())?;
    }

    let warnings = &mut pipeline.sink.warnings;
    items.retain_mut(|item| match item {
        Item::Impl(definition) => lower(definition, &c.facts).map_err(|warning| warnings.push(warning)).is_ok(),
        _ => true,
    });
    items.push(Item::Pattern(Pattern { glob: Name::new("*", span), namespace: "psi".into() }));
    // A file's own constant wins over a header's of the same name.
    let own: Vec<String> = items
        .iter()
        .filter_map(|item| {
            if let Item::Constant(constant) = item {
                constant.name.text.strip_prefix("psi\\").map(String::from)
            } else {
                None
            }
        })
        .collect();
    c.facts.names.extend(
        own.into_iter()
            .map(|name| (name, psi_clang::Category::Variable))
            .filter(|(name, _)| c.facts.values.contains_key(name)),
    );

    // Only the linker can tell which of the declared functions this platform lacks.
    loop {
        let errors_before = pipeline.sink.errors.len();
        let block = pipeline.check(&items, &mut c, Vec::new())?;
        let mut unit = pipeline.unit(items, block, &c);
        let mut report = pipeline.link(&mut unit, &c, &packages);
        let pragmas: Vec<_> =
            report.missing_libraries.extract_if(.., |(source, _)| *source == LibrarySource::Pragma).collect();
        let count = unit.items.len();
        if report.missing_libraries.is_empty() {
            unit.items.retain(|item| {
                let Item::Impl(definition) = item else { return true };
                let missing = report.missing_symbols.iter().find(|(name, _)| mentions(definition, name));
                missing.map(|(name, _)| pipeline.sink.warnings.push(left_out(definition, name))).is_none()
            });
        }
        if unit.items.len() == count {
            pipeline.sink.warnings.extend(pragmas.into_iter().map(|(_, missing)| missing));
            pipeline.sink.errors.extend(report.errors());
            return Ok(unit);
        }
        pipeline.sink.errors.truncate(errors_before);
        items = unit.items;
    }
}

fn mentions(definition: &Impl, wanted: &str) -> bool {
    let mut exprs = definition.statements.iter().flat_map(Statement::exprs).flat_map(Expr::descendants);
    exprs.any(|expr| matches!(&expr.kind, ExprKind::Name(name) | ExprKind::Call(Name { text: name, .. }, _) if name == wanted))
}

fn left_out(definition: &Impl, decl: &str) -> Diagnostic {
    let Name { text: name, span } = &definition.signature.name;
    error(*span, format!("`{name}` is left out, because this platform has no `{decl}`"))
}

/// The C types of the names in one impl, as far as the rewrites need them.
struct Types<'a> {
    facts: &'a Facts,
    /// Innermost last.
    names: Vec<(String, Type)>,
}

impl Types<'_> {
    fn of(&self, name: &str) -> Option<Type> {
        let own = self.names.iter().rev().find(|(other, _)| other == name).map(|(_, ty)| ty);
        own.or(self.facts.values.get(name).map(|value| &value.ty)).cloned()
    }

    fn fields(&self, ty: &Type) -> Option<&[psi_clang::Field]> {
        let psi_clang::Kind::Record(key) = &ty.kind else { return None };
        self.facts.records.get(key).map(|record| &record.fields[..])
    }
}

/// What a pointer or an array has as elements.
fn inner(ty: &Type) -> Option<&Type> {
    match &ty.kind {
        psi_clang::Kind::Pointer(inner) | psi_clang::Kind::Array(inner, _) => Some(inner),
        _ => None,
    }
}

/// `Err` has the warning for an impl that is left out.
fn lower(definition: &mut Impl, facts: &Facts) -> Result<(), Diagnostic> {
    let is_static = definition.signature.r#static.take().is_some();
    let (decl, arguments) = globals::find_decl(definition, facts).map_err(|decl| left_out(definition, &decl))?;
    let mut types = Types { facts, names: Vec::new() };
    let function = decl.as_ref().and_then(|decl| facts.functions.get(decl));
    types.names.extend(decl.zip(function).map(|(decl, function)| (decl, function.signature.result.clone())));
    let parameter_type = |name: &str| arguments.iter().find(|(other, _)| other == name).map(|(_, ty)| ty.clone());

    for statement in &mut definition.statements {
        if let StatementKind::Let { name, value, is_temp: false } = &mut statement.kind {
            let ty = parameter_type(&name.text);
            types.value(value, ty.as_ref());
            types.names.extend(types.own_type(value, ty).map(|ty| (name.text.clone(), ty)));
            if is_static {
                *value = value.clone().qualified(Qualifier::Lasting);
            }
        }
    }
    for statement in &mut definition.statements {
        if let StatementKind::Let { name, value, is_temp: true } = &mut statement.kind {
            types.names.extend(types.of_expr(value).map(|ty| (name.text.clone(), ty)));
        }
    }
    let result = &mut definition.signature.result;
    for statement in &mut definition.statements {
        match &mut statement.kind {
            StatementKind::Return { value, result: conversion } => {
                let conversion = conversion.as_mut().unwrap_or(value);
                widen(result, conversion);
                types.result(conversion);
                *value = value.clone().qualified(Qualifier::Binary);
            }
            StatementKind::Set { result, .. } => types.result(result),
            StatementKind::Free(calls) => calls.iter_mut().for_each(|call| types.free(call)),
            _ => {}
        }
    }
    for parameter in &mut definition.signature.parameters {
        match parameter.ty.name.text.to_lowercase().as_str() {
            "callable" | "mixed" => {}
            _ if parameter.by_reference => {
                parameter.ty =
                    Hint { name: Name::new("mixed", parameter.ty.span), nullable: false, ..parameter.ty.clone() }
            }
            "string" | "object" => parameter.ty.nullable = true,
            _ => {}
        }
    }
    Ok(())
}

/// ext-psi never held a result to the declared type, and PHP now does: so the type gives way.
fn widen(declared: &mut Hint, conversion: &Expr) {
    let Some((name, _)) = conversion.as_call().filter(|_| conversion.is_result()) else { return };
    let ty = declared.name.text.to_lowercase();
    if name.strip_prefix("to_").unwrap_or(&name) != ty {
        (declared.name.text, declared.nullable, declared.or_false) = ("mixed".into(), false, false);
    }
    declared.nullable |= declared.name.text.eq_ignore_ascii_case("object");
}
