//! The types and values of expressions, found by declaring variables with them after the source.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;

use clang::diagnostic::Severity;
use clang::{Entity, EntityKind, EvaluationResult};

use super::parser::{MAIN_FILE, Parser};
use super::types;
use crate::facts::{Constant, Facts, Request, Storage, Value};
use crate::literal;
use crate::types::{Kind, Type};

const LINES_PER_PROBE: usize = 3;

/// An object-like macro, whose type and value a probe must find.
pub struct ObjectMacro {
    pub name: String,
    pub header: Option<PathBuf>,
}

/// Records declarations under a name.
type Describe = fn(&str, &[Entity<'_>], &mut Facts);

pub fn read(
    parser: &Parser<'_>,
    request: &Request,
    macros: Vec<ObjectMacro>,
    describe: Describe,
    facts: &mut Facts,
) -> Result<(), String> {
    let texts: Vec<&str> = macros.iter().map(|m| m.name.as_str()).chain(request.probes.iter().map(|p| &**p)).collect();
    // Only the preprocessor knows a name that is pasted together, as PCRE2's are.
    let learn_name = |text: &str, typedef: Entity<'_>, ty: &Type, facts: &mut Facts| {
        if !macros.iter().any(|own| own.name == text) || !request.names.iter().any(|name| name == text) {
            return;
        }
        match typedef.get_children().pop().filter(Entity::is_expression) {
            Some(operand) => {
                named_function(operand).into_iter().for_each(|function| describe(text, &[function], facts))
            }
            None => _ = facts.typedefs.insert(text.into(), ty.clone()),
        }
    };
    let mut answers = Vec::new();
    while answers.len() < texts.len() {
        answers.extend(answer_some(parser, &request.source, &texts[answers.len()..], &learn_name, facts)?);
    }
    facts.probes.extend(request.probes.iter().cloned().zip(answers.split_off(macros.len())));
    for (ObjectMacro { name, header }, answer) in macros.into_iter().zip(answers) {
        match answer {
            Ok(value) if value.constant.is_some() || !facts.values.contains_key(&name) => {
                facts.values.insert(name, Value { header, ..value });
            }
            _ => {}
        }
    }
    Ok(())
}

/// Answers at least the first probe. It stops after one whose error made Clang skip its neighbours.
fn answer_some(
    parser: &Parser<'_>,
    source: &str,
    texts: &[&str],
    learn_name: &impl Fn(&str, Entity<'_>, &Type, &mut Facts),
    facts: &mut Facts,
) -> Result<Vec<Result<Value, String>>, String> {
    let mut source = format!("{source}\n\n");
    let first_line = source.matches('\n').count() + 1;
    for (index, text) in texts.iter().enumerate() {
        _ = writeln!(source, "enum {{ psi_reached_{index} }}; typedef __typeof__({text}) psi_type_{index};");
        _ = writeln!(source, "static const __auto_type psi_value_{index} = ({text});");
        _ = writeln!(source, "static const long long psi_address_{index} = (long long) ({text});");
    }
    let unit = parser.parse(&source, false)?;

    let mut errors = HashMap::new();
    for diagnostic in unit.get_diagnostics().iter().filter(|diagnostic| diagnostic.get_severity() >= Severity::Error) {
        let location = diagnostic.get_location().get_expansion_location();
        if location.file.is_some_and(|file| file.get_path().as_os_str() == MAIN_FILE) {
            errors.entry(location.line as usize).or_insert_with(|| diagnostic.get_text());
        }
    }
    let mut declared = HashMap::new();
    for entity in unit.get_entity().get_children() {
        let members = if entity.get_kind() == EntityKind::EnumDecl { entity.get_children() } else { vec![entity] };
        declared.extend(members.into_iter().filter_map(|member| Some((member.get_name()?, member))));
    }

    let reached = |index: &usize| *index == 0 || declared.contains_key(&format!("psi_reached_{index}"));
    let answer = |index: usize| {
        let line = first_line + index * LINES_PER_PROBE;
        let find = |role: &str, line: usize| match errors.get(&line) {
            Some(error) => Err(error.clone()),
            None => declared.get(&format!("psi_{role}_{index}")).copied().ok_or("expected an expression".into()),
        };
        let typedef = find("type", line)?;
        let underlying = typedef.get_typedef_underlying_type().ok_or("expected an expression")?;
        let mut ty = types::convert(underlying, None, facts);
        ty.spelling = types::spell_typeof(typedef, &ty.spelling);
        types::restore_aliases(typedef, &mut ty, facts);
        learn_name(texts[index], typedef, &ty, facts);
        let value = find("value", line + 1).ok();
        let constant = match &ty.kind {
            Kind::Array(unit, _) if unit.is_byte() => value.and_then(string),
            Kind::Pointer(unit) => (value.filter(|_| unit.is_byte()).and_then(string))
                .or_else(|| find("address", line + 2).ok().and_then(evaluate)),
            _ if ty.is_number() => value.and_then(evaluate),
            _ => None,
        };
        Ok(Value { ty, constant, storage: Storage::None, header: None })
    };
    Ok((0..texts.len()).take_while(reached).map(answer).collect())
}

fn named_function(operand: Entity<'_>) -> Option<Entity<'_>> {
    match operand.get_kind() {
        EntityKind::ParenExpr => named_function(operand.get_children().pop()?),
        EntityKind::DeclRefExpr => operand.get_reference().filter(|named| named.get_kind() == EntityKind::FunctionDecl),
        _ => None,
    }
}

/// The number that a variable starts with.
pub fn evaluate(variable: Entity<'_>) -> Option<Constant> {
    match variable.evaluate()? {
        EvaluationResult::SignedInteger(value) => Some(Constant::Int(value.into())),
        EvaluationResult::UnsignedInteger(value) => Some(Constant::Int(value.into())),
        EvaluationResult::Float(value) => Some(Constant::Float(value)),
        _ => None,
    }
}

/// Read from the literal's spelling, since libclang's own evaluation stops at a NUL.
fn string(entity: Entity<'_>) -> Option<Constant> {
    match entity.get_kind() {
        EntityKind::StringLiteral => {
            let spelling = entity.get_name()?;
            let text = spelling.trim_start_matches("u8").strip_prefix('"')?.strip_suffix('"')?;
            literal::unescape(text).ok().map(Constant::String)
        }
        EntityKind::VarDecl | EntityKind::ParenExpr | EntityKind::UnexposedExpr | EntityKind::CStyleCastExpr => {
            string(entity.get_children().pop()?)
        }
        _ => None,
    }
}
